// Package word defines how partly known text is held in a plain string.
//
// A part that cannot be worked out is one private-use rune, a hole. The scene knows what each
// hole stands for and where its data came from. Since a hole is a single rune, it survives
// slicing, joining, quoting and parsing as another language, and its origins travel with it.
// Wildcards that the shell would expand are runes of their own, apart from a quoted * ? or [.
package word

import (
	"iter"
	"strings"
	"unicode/utf8"

	"guard/internal/names"
)

const (
	firstHole = 0x100000
	// MaxHole is the greatest number that a hole can have.
	MaxHole = 0xFFFD
	// holeLead is the first byte of every hole, and of no other rune.
	holeLead = 0xF4
)

// Unknown is the hole for data of no interesting origin.
const Unknown = "\U00100000"

// The wildcards.
const (
	Star  = "\uFDD0"
	One   = "\uFDD1"
	Class = "\uFDD2" // the bracket that opens a character class

	wildcardLead = "\xEF\xB7"
)

// Hole returns the hole with the given number.
func Hole(n int) string { return string(rune(firstHole + n)) }

// IsHole reports whether the rune is a hole.
func IsHole(r rune) bool { return r >= firstHole }

// Known reports whether the text has no holes.
func Known(text string) bool { return strings.IndexByte(text, holeLead) < 0 }

// Holes yields the number of each hole in the text.
func Holes(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := text[len(Prefix(text)):]; rest != ""; rest = rest[len(Prefix(rest)):] {
			r, size := utf8.DecodeRuneInString(rest)
			if rest = rest[size:]; IsHole(r) && !yield(int(r-firstHole)) {
				return
			}
		}
	}
}

// Fill replaces each hole by what the function returns for its number.
func Fill(text string, with func(n int) string) string {
	if Known(text) {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	for n := range Holes(text) {
		before, after, _ := strings.Cut(text, Hole(n))
		b.WriteString(before)
		b.WriteString(with(n))
		text = after
	}
	b.WriteString(text)
	return b.String()
}

// Prefix returns the text before the first hole.
func Prefix(text string) string {
	if i := strings.IndexByte(text, holeLead); i >= 0 {
		return text[:i]
	}
	return text
}

// Blank reports whether the text has a hole, and nothing else but holes and white space.
func Blank(text string) bool {
	return !Known(text) && strings.TrimFunc(text, func(r rune) bool { return IsHole(r) || r <= ' ' }) == ""
}

// HasWildcard reports whether the text is a pattern.
func HasWildcard(text string) bool {
	return strings.Contains(text, wildcardLead) && strings.ContainsAny(text, Star+One+Class)
}

// Plain turns wildcards back into the characters that were typed.
func Plain(text string) string {
	if !HasWildcard(text) {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, Star, "*"), One, "?"), Class, "[")
}

// Glob turns *, ? and closed brackets into wildcards, for programs that expand patterns themselves.
func Glob(text string) string {
	if !strings.ContainsAny(text, "*?[") {
		return text
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "*", Star), "?", One)
	if end := strings.LastIndexByte(text, ']'); end > 0 {
		text = strings.ReplaceAll(text[:end], "[", Class) + text[end:]
	}
	return text
}

// Clean makes text from outside safe to hold: it cannot forge a hole or a wildcard.
func Clean(text string) string {
	if Definite(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if IsHole(r) || strings.ContainsRune(Star+One+Class, r) {
			return '\uFFFD'
		}
		return r
	}, text)
}

// In is [names.In].
func In(name, list string) bool { return names.In(name, list) }
