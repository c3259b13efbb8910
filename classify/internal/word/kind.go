package word

import (
	"strconv"
	"strings"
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
func Alphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// NounIn is [In] for a noun that may be in the plural.
func NounIn(noun, list string) bool {
	stem, plural := strings.CutSuffix(noun, "ies")
	return In(noun, list) || plural && In(stem+"y", list) || In(strings.TrimSuffix(noun, "s"), list) || In(strings.TrimSuffix(noun, "es"), list)
}
