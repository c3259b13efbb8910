package word

import (
	"strconv"
	"strings"
)

// Unescape interprets C-style backslash escapes, as $'...' and printf do. With echo set, an
// octal escape may start with an extra zero.
func Unescape(text string, echo bool) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		var escaped string
		escaped, text = escape(after, echo)
		b.WriteString(escaped)
	}
}

func escape(text string, echo bool) (escaped, rest string) {
	if text == "" {
		return `\`, ""
	}
	if i := strings.IndexByte(`abeEfnrtv\'"?`, text[0]); i >= 0 {
		return "\a\b\x1b\x1b\f\n\r\t\v\\'\"?"[i : i+1], text[1:]
	}
	digits, base, width := text[1:], 16, 2
	switch text[0] {
	case 'x':
	case 'u':
		width = 4
	case 'U':
		width = 8
	default:
		if digits, base, width = text, 8, 3; echo && text[0] == '0' {
			width++
		}
	}
	for n := min(width, len(digits)); n > 0; n-- {
		code, err := strconv.ParseUint(digits[:n], base, 32)
		switch {
		case err != nil:
		case text[0] == 'u' || text[0] == 'U':
			return Clean(string(rune(code))), digits[n:]
		case byte(code) == holeLead:
			return "\uFFFD", digits[n:]
		default:
			return string([]byte{byte(code)}), digits[n:]
		}
	}
	return `\`, text
}
