package catalog

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"strings"

	"guard/capability"
	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

var encoderPrograms = []program{
	{names: "base64 gbase64 base32 basenc", flags: "-d|-D|--decode -w|--wrap|-b|--break= -o|--output= --input= --base16 --base32", does: converts{by: recodeBase, from: "--input", to: "-o"}},
	{names: "xxd", flags: "-r|-revert -p|-ps|-plain -c|-cols= -g|-groupsize= -l|-len= -s|-seek= -o= -n=", does: converts{by: recodeHex, inOut: true}},
	{names: "od", flags: "-A|--address-radix= -t|--format= -j|--skip-bytes= -N|--read-bytes=", does: converts{by: garbling}},
	{names: "hexdump hd hexyl", flags: "-e= -f= -n|--length= -s|--skip=", does: converts{by: garbling}},
	{names: "iconv", flags: "-f|--from-code= -t|--to-code= -o|--output=", does: converts{by: garbling, to: "-o"}},
	{names: "uuencode qrencode", flags: "-o|--output= -t|--type= -r|--read-from=", does: converts{by: garbling, to: "-o"}},
	{names: "uudecode", flags: "-o|--output-file=", does: converts{by: opaqueDecoding, to: "-o"}},
	{names: "rev", does: converts{by: reverseLines}},
	{names: "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum sum md5 xxhsum", does: hidesInput{}},
}

// decoded returns what a decoder makes of the data. Code in it counts as foreign, since nobody could read it in the command.
func (c *command) decoded(data string, decode filter.Func) string {
	mark := c.Data(capability.Origin{Kind: capability.Decoded, Source: c.Label})
	return c.Lazy(func() (string, bool) {
		text := c.Resolve(data)
		if !word.Known(text) {
			return "", false
		}
		text, ok := decode(text)
		return word.Clean(text), ok
	}, mark, data)
}

func (c *command) encoded(data string, encode func([]byte) string) string {
	return c.Lazy(func() (string, bool) {
		text := c.Resolve(data)
		return encode([]byte(text)) + "\n", word.Known(text)
	}, data)
}

func decodeWith(decode func(string) ([]byte, error)) filter.Func {
	return func(text string) (string, bool) {
		data, err := decode(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
		return string(data), err == nil
	}
}

func recodeBase(c *command, data string) string {
	encode, decode := base64.StdEncoding.EncodeToString, base64.RawStdEncoding.DecodeString
	switch {
	case c.name == "base32" || c.Has("--base32"):
		encode, decode = base32.StdEncoding.EncodeToString, base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString
	case c.Has("--base16"):
		encode, decode = hex.EncodeToString, hex.DecodeString
	}
	if c.Has("-d") {
		return c.decoded(data, decodeWith(decode))
	}
	return c.encoded(data, encode)
}

func recodeHex(c *command, data string) string {
	if c.Has("-r") {
		return c.decoded(data, decodeWith(hex.DecodeString))
	}
	if c.Has("-l") && !c.Has("-s") {
		data = c.Filter(data, scene.Filter{Apply: filter.End{Count: c.Value("-l"), Bytes: true}.Apply})
	}
	return c.Derive(data)
}

func opaqueDecoding(c *command, data string) string { return c.decoded(data, unknownResult) }

// reverseLines counts as a decoder, except in the middle of `rev | cut | rev`, where its input is no literal.
func reverseLines(c *command, data string) string {
	if word.Known(data) {
		return c.decoded(data, filter.Reverse)
	}
	return c.Filter(data, scene.Filter{Apply: filter.Reverse})
}
