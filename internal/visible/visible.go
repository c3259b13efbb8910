// Package visible escapes the characters with which text could move a cursor, hide itself or
// read in another order than it runs.
package visible

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Line makes text safe to print on one line.
func Line(text string) string { return escape(text, "", goEscape) }

// Lines is like [Line], but keeps line feeds and tabs.
func Lines(text string) string { return escape(text, "\n\t", goEscape) }

// JSON makes encoded JSON safe to print, without changing what it decodes to.
func JSON(encoded string) string { return escape(encoded, "\n\t", jsonEscape) }

func escape(text, keep string, spell func(char string) string) string {
	var out strings.Builder
	copied := 0
	for i, r := range text {
		if ' ' <= r && r <= '~' {
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		invalid := r == utf8.RuneError && size == 1
		if invalid || hidden(r) && !strings.ContainsRune(keep, r) {
			out.WriteString(text[copied:i])
			out.WriteString(spell(text[i : i+size]))
			copied = i + size
		}
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func hidden(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) }

func goEscape(char string) string { return strings.Trim(strconv.QuoteToASCII(char), `"`) }

func jsonEscape(char string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(char)) {
		fmt.Fprintf(&out, `\u%04x`, unit)
	}
	return out.String()
}
