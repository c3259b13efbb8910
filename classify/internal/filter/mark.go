// Package filter applies grep, sed, awk and their like to text, without any effect.
//
// Parts of the text may be marked. A marked byte is a rune of its own that the filters match like
// the plain byte but copy as it is, so the output shows exactly which marked bytes got through.
package filter

import (
	"strings"
	"unicode/utf8"

	"guard/internal/slice"
)

const (
	firstMark = 0xF0000
	// Marks is the number of different marks.
	Marks = 255
	// maxOutput bounds what a script may produce. Beyond it, the result counts as unknown.
	maxOutput = 4 << 20
)

// Func is a filter. It returns false if its output cannot be worked out.
type Func func(text string) (string, bool)

// Mark marks all of the text but its line ends.
func Mark(mark int, text string) string {
	var b strings.Builder
	for i := range len(text) {
		if text[i] == '\n' {
			b.WriteByte('\n')
		} else {
			b.WriteRune(rune(firstMark + mark<<8 + int(text[i])))
		}
	}
	return b.String()
}

// MarkOf returns the mark that a rune has, or -1.
func MarkOf(r rune) int {
	if r < firstMark || r >= firstMark+Marks<<8 {
		return -1
	}
	return int(r-firstMark) >> 8
}

// Unmark removes all marks.
func Unmark(text string) string {
	plain, _ := unmark(text)
	return plain
}

// unmark also gives the offset in text of each byte of plain and of its end, or nil if they are the same.
func unmark(text string) (plain string, offsets []int) {
	const markLead = 0xF3
	if strings.IndexByte(text, markLead) < 0 {
		return text, nil
	}
	var b strings.Builder
	for i := 0; i < len(text); {
		offsets = append(offsets, i)
		if r, size := utf8.DecodeRuneInString(text[i:]); MarkOf(r) >= 0 {
			b.WriteByte(byte(r))
			i += size
		} else {
			b.WriteByte(text[i])
			i++
		}
	}
	return b.String(), append(offsets, len(text))
}

func plainRune(r rune) rune {
	if MarkOf(r) >= 0 {
		return r & 0xFF
	}
	return r
}

// mapRunes is strings.Map for a change that looks at plain runes and keeps their marks.
func mapRunes(text string, change func(rune) rune) string {
	return strings.Map(func(r rune) rune {
		changed := change(plainRune(r))
		if MarkOf(r) < 0 || changed < 0 {
			return changed
		}
		return r&^0xFF | changed&0xFF
	}, text)
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func joinLines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

func mapLines(text string, change func(string) string) string {
	return joinLines(slice.Map(splitLines(text), change))
}
