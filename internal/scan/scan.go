// Package scan finds positions in text byte by byte, for the scanners that are written by hand.
package scan

import "strings"

// Digit reports whether the byte is a decimal digit.
func Digit(c byte) bool { return '0' <= c && c <= '9' }

// Letter reports whether the byte is an ASCII letter.
func Letter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// Alnum reports whether the byte is an ASCII letter or digit.
func Alnum(c byte) bool { return Digit(c) || Letter(c) }

// In reports whether the byte is one of those in the set.
func In(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// While returns the first position from i on whose byte fails the test, or the text's end.
func While(text string, i int, test func(byte) bool) int {
	for i < len(text) && test(text[i]) {
		i++
	}
	return i
}

// Until returns the first position from i on that holds one of the stops, or the text's end.
func Until(text string, i int, stops string) int {
	if n := strings.IndexAny(text[i:], stops); n >= 0 {
		return i + n
	}
	return len(text)
}

// ClosingQuote finds the partner of the quote at open, or the text's end. A backslash counts only in double quotes.
func ClosingQuote(text string, open int) int {
	for i := open + 1; i < len(text); i++ {
		if text[i] == text[open] {
			return i
		}
		if text[i] == '\\' && text[open] == '"' {
			i++
		}
	}
	return len(text)
}
