package redact

import (
	"strings"

	"guard/internal/scan"
)

const (
	blanks = " \t\r\n"
	quotes = `"'`
	// wordEnds are the characters that end a value without quotes.
	wordEnds = blanks + quotes + "`;&|<>)"
)

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isName(c byte) bool  { return scan.Alnum(c) || scan.In(c, "_-.") }
func isSpace(c byte) bool { return c == ' ' || c == '\t' }

// at is text[i], or 0 outside the text.
func at(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func some(text string, test func(byte) bool) bool {
	return scan.While(text, 0, func(c byte) bool { return !test(c) }) < len(text)
}

// listed reports whether a list of words, with a space before and after each, holds the word.
func listed(list, word string) bool { return word != "" && strings.Contains(list, " "+word+" ") }

// span is a part of a text.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

// valueAt reads the value that starts at i, and returns it without its quotes.
func valueAt(text string, i int) (value span, quoted bool) {
	if at(text, i) == '$' && at(text, i+1) == '\'' {
		i++
	}
	switch {
	case scan.In(at(text, i), quotes):
		return span{i + 1, scan.ClosingQuote(text, i)}, true
	case at(text, i) == '\\' && scan.In(at(text, i+1), quotes):
		inner, _, _ := strings.Cut(text[i+2:], text[i:i+2])
		return span{i + 2, i + 2 + len(inner)}, true
	}
	end := i
	for end < len(text) && !scan.In(text[end], wordEnds) {
		if text[end] == '\\' && !scan.In(at(text, end+1), quotes+"\n") {
			end++
		}
		end++
	}
	return span{i, i + len(strings.TrimRight(text[i:min(end, len(text))], `\,`))}, false
}

// isReference reports a variable, a substitution or a placeholder. "$2b$12$..." and "$ecret1" are values.
func isReference(value string) bool {
	switch {
	case strings.HasPrefix(value, "$("), strings.HasPrefix(value, "${{"), value == "$", value == "…":
		return true
	case strings.HasPrefix(value, "${"):
		return !strings.ContainsAny(value, "-=")
	case strings.HasPrefix(value, "$"):
		name := value[1:]
		return scan.While(name, 0, isName) == len(name) && (!some(name, isLower) || !some(name, scan.Digit))
	}
	return strings.HasPrefix(value, "[") &&
		(strings.HasSuffix(value, " bytes]") || scan.While(value, 1, scan.Digit) == len(value))
}

func isPath(value string) bool {
	first, _, nested := strings.Cut(value, "/")
	return nested && (first == "" || listed(" . .. ~ ", first))
}
