package word

import (
	"guard/internal/slice"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Match reports whether the text fits a pattern of wildcards. A star also matches slashes.
func Match(pattern, text string) bool {
	// After a mismatch only the last star needs to take one more rune, which bounds the work.
	var afterStar, retry string
	starred := false
	for pattern != "" || text != "" {
		if rest, ok := strings.CutPrefix(pattern, Star); ok {
			pattern, afterStar, retry, starred = rest, rest, text, true
			continue
		}
		if r, size := utf8.DecodeRuneInString(text); pattern != "" && text != "" {
			if rest, ok := matchRune(pattern, r); ok {
				pattern, text = rest, text[size:]
				continue
			}
		}
		if !starred || retry == "" {
			return false
		}
		_, size := utf8.DecodeRuneInString(retry)
		retry = retry[size:]
		pattern, text = afterStar, retry
	}
	return true
}

// MatchAny reports whether the text fits one of the typed patterns in a list separated by spaces.
// Each pattern has at most one star.
func MatchAny(list, text string) bool {
	for pattern := range strings.SplitSeq(list, " ") {
		prefix, suffix, starred := strings.Cut(pattern, "*")
		fitsEnds := starred && strings.HasPrefix(text, prefix) && strings.HasSuffix(text[len(prefix):], suffix)
		if fitsEnds || pattern == text {
			return true
		}
	}
	return false
}

// Mentions reports whether the text holds any part in a list separated by spaces.
func Mentions(text, list string) bool {
	return slice.Any(strings.SplitSeq(list, " "), func(part string) bool { return strings.Contains(text, part) })
}

func matchRune(pattern string, r rune) (rest string, ok bool) {
	if rest, ok := strings.CutPrefix(pattern, One); ok {
		return rest, true
	}
	if class, ok := strings.CutPrefix(pattern, Class); ok {
		return matchClass(class, r)
	}
	want, size := utf8.DecodeRuneInString(pattern)
	return pattern[size:], want == r
}

func matchClass(class string, r rune) (rest string, ok bool) {
	rest = class
	negated := strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "^")
	if negated {
		rest = rest[1:]
	}
	for first := true; rest != ""; first = false {
		if rest[0] == ']' && !first {
			return rest[1:], ok != negated
		}
		if name, after, named := cutClassName(rest); named {
			ok, rest = ok || inNamedClass(name, r), after
			continue
		}
		low, size := utf8.DecodeRuneInString(rest)
		high := low
		if rest = rest[size:]; len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
			high, size = utf8.DecodeRuneInString(rest[1:])
			rest = rest[1+size:]
		}
		inRange := low <= r && r <= high
		ok = ok || inRange || Plain(string(low)) == string(r)
	}
	return class, r == '['
}

func cutClassName(text string) (name, rest string, ok bool) {
	if text, ok = strings.CutPrefix(text, Class+":"); !ok {
		return "", "", false
	}
	return strings.Cut(text, ":]")
}

func inNamedClass(name string, r rune) bool {
	switch name {
	case "alpha":
		return unicode.IsLetter(r)
	case "digit":
		return unicode.IsDigit(r)
	case "alnum":
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	case "upper":
		return unicode.IsUpper(r)
	case "lower":
		return unicode.IsLower(r)
	case "space", "blank":
		return unicode.IsSpace(r)
	}
	return true
}
