package lang

import (
	"encoding/base64"
	"encoding/hex"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
)

// decodes is the action of a function that undoes an encoding. Without a value, the second argument names it.
type decodes string

func (a decodes) apply(c *call) *value {
	encoding, encoded := string(a), c.text(c.arg(0, ""))
	if encoding == "" {
		encoding = strings.TrimSuffix(c.text(c.arg(1, "")), "url")
	}
	if !word.In(encoding, "base64 hex zlib rot13 rot_13") {
		return c.arg(0, "")
	}
	m := c.evaluator
	return textOf(m.Lazy(func() (string, bool) {
		var plain []byte
		var err error
		switch text := strings.TrimSpace(m.Resolve(encoded)); encoding {
		case "base64":
			plain, err = base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text))
		case "hex":
			plain, err = hex.DecodeString(text)
		}
		return word.Clean(string(plain)), plain != nil && err == nil
	}, encoded, m.Data(capability.Origin{Kind: capability.Decoded, Source: encoding})))
}
