package word

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"guard/internal/scan"
)

// Definite reports whether the text stands for itself alone: it has no hole and no wildcard.
func Definite(text string) bool { return Known(text) && !HasWildcard(text) }

// Digits reports whether the text is one or more decimal digits.
func Digits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// Number returns the integer that the text spells, or else the fallback.
func Number(text string, fallback int) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return fallback
}

// Alphanumeric reports whether the rune is an ASCII letter or digit.
func Alphanumeric(r rune) bool { return 0 <= r && r < utf8.RuneSelf && scan.Alnum(byte(r)) }

// NameByte reports whether the byte is an ASCII letter, a digit or an underscore.
func NameByte(c byte) bool { return scan.Alnum(c) || c == '_' }

// NounIn is [In] for a noun that may be in the plural.
func NounIn(noun, list string) bool {
	if stem, plural := strings.CutSuffix(noun, "ies"); plural && In(stem+"y", list) {
		return true
	}
	return In(noun, list) || In(strings.TrimSuffix(noun, "s"), list) || In(strings.TrimSuffix(noun, "es"), list)
}
