package redact

import "strings"

const (
	blanks = " \t\r\n"
	quotes = `"'`
	// wordEnds are the characters that end a value without quotes.
	wordEnds = blanks + quotes + "`;&|<>)"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isAlnum(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }
func isName(c byte) bool  { return isAlnum(c) || oneOf(c, "_-.") }
func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// at is text[i], or 0 outside the text.
func at(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// skip returns the first position from i on whose character fails the test.
func skip(text string, i int, test func(byte) bool) int {
	for i < len(text) && test(text[i]) {
		i++
	}
	return i
}

// until returns the first position from i on that holds one of the stops, or the text's end.
func until(text string, i int, stops string) int {
	if n := strings.IndexAny(text[i:], stops); n >= 0 {
		return i + n
	}
	return len(text)
}

func some(text string, test func(byte) bool) bool {
	return skip(text, 0, func(c byte) bool { return !test(c) }) < len(text)
}

// listed reports whether a list of words, with a space before and after each, holds the word.
func listed(list, word string) bool { return word != "" && strings.Contains(list, " "+word+" ") }

// span is a part of a text.
type span struct{ start, end int }

// valueAt reads the value that starts at i, and returns it without its quotes.
func valueAt(text string, i int) (value span, quoted bool) {
	if at(text, i) == '$' && at(text, i+1) == '\'' {
		i++
	}
	switch {
	case oneOf(at(text, i), quotes):
		return span{i + 1, closingQuote(text, i)}, true
	case at(text, i) == '\\' && oneOf(at(text, i+1), quotes):
		inner, _, _ := strings.Cut(text[i+2:], text[i:i+2])
		return span{i + 2, i + 2 + len(inner)}, true
	}
	end := i
	for end < len(text) && !oneOf(text[end], wordEnds) {
		if text[end] == '\\' && !oneOf(at(text, end+1), quotes+"\n") {
			end++
		}
		end++
	}
	return span{i, i + len(strings.TrimRight(text[i:min(end, len(text))], `\,`))}, false
}

// closingQuote finds the partner of the quote at open, or the text's end.
func closingQuote(text string, open int) int {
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

// isReference reports a variable, a substitution or a placeholder. "$2b$12$..." and "$ecret1" are values.
func isReference(value string) bool {
	switch {
	case strings.HasPrefix(value, "$("), strings.HasPrefix(value, "${{"), value == "$", value == "…":
		return true
	case strings.HasPrefix(value, "${"):
		return !strings.ContainsAny(value, "-=")
	case strings.HasPrefix(value, "$"):
		name := value[1:]
		return skip(name, 0, isName) == len(name) && (!some(name, isLower) || !some(name, isDigit))
	}
	return strings.HasPrefix(value, "[") && (strings.HasSuffix(value, " bytes]") || skip(value, 1, isDigit) == len(value))
}

func isPath(value string) bool {
	first, _, nested := strings.Cut(value, "/")
	return nested && (first == "" || listed(" . .. ~ ", first))
}
