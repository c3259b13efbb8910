package catalog

import (
	"cmp"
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
	{names: "base64 gbase64 base32 basenc", flags: "-d|-D|--decode -w|--wrap|-b|--break= -o|--output= --input= --base16 --base32", does: fn(recodeBase)},
	{names: "xxd", flags: "-r|-revert -p|-ps|-plain -c|-cols= -g|-groupsize= -l|-len= -s|-seek= -o= -n=", does: fn(recodeHex)},
	{names: "od", flags: "-A|--address-radix= -t|--format= -j|--skip-bytes= -N|--read-bytes=", does: garbles{}},
	{names: "hexdump hd hexyl", flags: "-e= -f= -n|--length= -s|--skip=", does: garbles{}},
	{names: "iconv", flags: "-f|--from-code= -t|--to-code= -o|--output=", does: garbles{output: "-o"}},
	{names: "uuencode qrencode", flags: "-o|--output= -t|--type= -r|--read-from=", does: garbles{output: "-o"}},
	{names: "uudecode", flags: "-o|--output-file=", does: fn(decodeOpaque)},
	{names: "rev", does: fn(reverseLines)},
	{names: "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum sum md5 xxhsum", does: fn(printNothingOfInput)},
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

func recodeBase(c *command) {
	encode, decode := base64.StdEncoding.EncodeToString, base64.RawStdEncoding.DecodeString
	switch {
	case c.name == "base32" || c.Has("--base32"):
		encode, decode = base32.StdEncoding.EncodeToString, base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString
	case c.Has("--base16"):
		encode, decode = hex.EncodeToString, hex.DecodeString
	}
	data := c.Input(append(c.Values("--input"), c.Operands...))
	if c.Has("-d") {
		c.Output(c.Value("-o"), c.decoded(data, decodeWith(decode)))
	} else {
		c.Output(c.Value("-o"), c.encoded(data, encode))
	}
}

func recodeHex(c *command) {
	data := c.InputFile(cmp.Or(c.Operand(0), "-"))
	if c.Has("-r") {
		c.Output(c.Operand(1), c.decoded(data, decodeWith(hex.DecodeString)))
		return
	}
	if c.Has("-l") && !c.Has("-s") {
		data = c.Filter(data, scene.Filter{Apply: filter.End{Count: c.Value("-l"), Bytes: true}.Apply})
	}
	c.Output(c.Operand(1), c.Derive(data))
}

func decodeOpaque(c *command) {
	c.Output(c.Value("-o"), c.decoded(c.Input(c.Operands), unknownResult))
}

// reverseLines counts as a decoder, except in the middle of `rev | cut | rev`, where its input is no literal.
func reverseLines(c *command) {
	data := c.Input(c.Operands)
	if word.Known(data) {
		c.Print(c.decoded(data, filter.Reverse))
	} else {
		c.Print(c.Filter(data, scene.Filter{Apply: filter.Reverse}))
	}
}

func decodeBase64(text string) (string, bool) {
	return decodeWith(base64.RawStdEncoding.DecodeString)(text)
}
