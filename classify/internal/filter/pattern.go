package filter

import (
	"regexp"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/scan"
)

// Syntax is a dialect of regular expressions.
type Syntax int

// The dialects. Extended also covers what Perl's and Rust's have in common with Go's.
const (
	Basic Syntax = iota
	Extended
	Fixed
)

// pattern is a regular expression that matches marked text.
type pattern struct{ re *regexp.Regexp }

// shownGroup names the part of a match that counts, where Perl's look-arounds exclude the rest.
const shownGroup = "shown"

func compile(expression string, fold bool) (pattern, bool) {
	if !word.Known(expression) || len(expression) > limit.PatternBytes {
		return pattern{}, false
	}
	if fold {
		expression = "(?i)" + expression
	}
	re, err := regexp.Compile(expression)
	return pattern{re}, err == nil
}

func (p pattern) matches(text string) bool { return p.re.MatchString(Unmark(text)) }

// find returns the offsets of all matches and their groups.
func (p pattern) find(text string) [][]int {
	plain, offsets := unmark(text)
	found := p.re.FindAllStringSubmatchIndex(plain, -1)
	for _, match := range found {
		for i, at := range match {
			if at >= 0 && offsets != nil {
				match[i] = offsets[at]
			}
		}
	}
	return found
}

func (p pattern) split(text string) []string {
	var parts []string
	from := 0
	for _, match := range p.find(text) {
		parts, from = append(parts, text[from:match[0]]), match[1]
	}
	return append(parts, text[from:])
}

// replace replaces the nth match, and all later ones if all is set. The template may hold & and \1.
func (p pattern) replace(text, template string, nth int, all bool) (string, bool) {
	var b strings.Builder
	from, changed := 0, false
	for i, match := range p.find(text) {
		chosen := i+1 == nth || all && i+1 > nth
		if chosen && b.Len() <= maxOutput {
			b.WriteString(text[from:match[0]])
			expand(&b, template, text, match)
			from, changed = match[1], true
		}
	}
	return b.String() + text[from:], changed
}

func expand(b *strings.Builder, template, text string, match []int) {
	for i := 0; i < len(template) && b.Len() <= maxOutput; i++ {
		switch c := template[i]; {
		case c == '&':
			b.WriteString(group(text, match, 0))
		case c != '\\' || i+1 == len(template):
			b.WriteByte(c)
		case scan.Digit(template[i+1]):
			i++
			b.WriteString(group(text, match, int(template[i]-'0')))
		default:
			i++
			b.WriteByte(escaped(template[i]))
		}
	}
}

func group(text string, match []int, n int) string {
	if 2*n >= len(match) || match[2*n] < 0 {
		return ""
	}
	return text[match[2*n]:match[2*n+1]]
}

// escaped returns what a byte means after a backslash.
func escaped(c byte) byte {
	if i := strings.IndexByte("ntr0", c); i >= 0 {
		return "\n\t\r\x00"[i]
	}
	return c
}

// translate spells an expression in Go's dialect.
func translate(expression string, syntax Syntax) string {
	if syntax == Fixed {
		return regexp.QuoteMeta(expression)
	}
	var b strings.Builder
	for i := 0; i < len(expression); i++ {
		switch c := expression[i]; {
		case c == '[':
			end := bracketEnd(expression, i)
			b.WriteString(expression[i:end])
			i = end - 1
		case c == '\\' && i+1 < len(expression):
			i++
			b.WriteString(translateEscape(expression[i], syntax))
		case syntax == Basic && scan.In(c, basicOperators),
			syntax == Basic && c == '*' && i == 0:
			b.WriteString(`\` + string(c))
		default:
			b.WriteByte(c)
		}
	}
	return withoutLookarounds(b.String())
}

// basicOperators need a backslash in the basic dialect, and are plain characters without one.
const basicOperators = "(){}|+?"

func translateEscape(c byte, syntax Syntax) string {
	switch {
	case c == '<' || c == '>':
		return `\b`
	case syntax == Basic && strings.IndexByte(basicOperators, c) >= 0:
		return string(c)
	}
	return string([]byte{'\\', c})
}

// bracketEnd returns the offset after the bracket expression that opens at start.
func bracketEnd(expression string, start int) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(expression[start+1:], "^"), "]")
	for named := false; rest != ""; rest = rest[1:] {
		switch {
		case strings.HasPrefix(rest, "[:"):
			named = true
		case rest[0] == ']' && !named:
			return len(expression) - len(rest) + 1
		case rest[0] == ']':
			named = false
		}
	}
	return len(expression)
}

// withoutLookarounds handles the usual ones: \K, a look-behind at the start and a look-ahead at the end.
func withoutLookarounds(expression string) string {
	before, shown, cut := strings.Cut(expression, `\K`)
	if !cut {
		before, shown = "", expression
	}
	if rest, ok := strings.CutPrefix(shown, "(?<="); ok {
		before, shown, _ = strings.Cut(rest, ")")
	}
	shown, after, ahead := strings.Cut(shown, "(?=")
	if ahead {
		after = "(?:" + after
	} else if before == "" {
		return expression
	}
	return "(?:" + before + ")(?P<" + shownGroup + ">" + shown + ")" + after
}
