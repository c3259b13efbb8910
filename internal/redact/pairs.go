package redact

import (
	"strings"

	"guard/internal/scan"
	"guard/internal/secrets"
)

// hidePairs covers NAME=value, --name=value, "name": "value", name: value and name => 'value'.
func hidePairs(e *editor) {
	text := e.text
	for i := scan.Until(text, 0, "=:"); i < len(text); i = scan.Until(text, i+1, "=:") {
		name := nameBefore(text, i)
		level := secrets.Of(name.of(text))
		if level == secrets.Public {
			continue
		}
		value, level := pairValue(text, name, i, level)
		if e.source && isExpression(text, value) {
			continue
		}
		if mustGo(level, value.of(text)) {
			e.hide(value.start, value.end)
		}
		i = max(i, value.end-1)
	}
}

// nameBefore finds the name that the separator at i belongs to.
func nameBefore(text string, i int) span {
	const longestGap, longestName = 16, 80
	end := i
	for i-end < longestGap && scan.In(at(text, end-1), ` \]`+quotes) {
		end--
	}
	start := end
	for end-start < longestName && isName(at(text, start-1)) {
		start--
	}
	if at(text, start-1) == '/' || at(text, start-1) == '[' && at(text, end) == ']' {
		return span{end, end} // a file's name, or a rule's
	}
	return span{start, end}
}

// pairValue reads the value after a separator, and says how far the name can be believed in this form.
func pairValue(text string, name span, separator int, level secrets.Secrecy) (span, secrets.Secrecy) {
	start := separator + 1
	if scan.In(at(text, start), "=>") || at(text, name.start-1) == '{' && at(text, start) == '-' {
		start++
	}
	colon := text[separator] == ':'
	if colon || name.end < separator {
		start = scan.While(text, start, isSpace)
	}
	opener := at(text, name.start-1)
	insideQuotes := scan.In(opener, quotes) && name.end == separator
	if insideQuotes && at(text, start) == opener {
		return span{start, start}, secrets.Public // as in grep 'TOKEN='
	}
	value, quoted := valueAt(text, start)
	switch {
	case quoted:
	case colon && name.of(text) == "PASS":
		level = secrets.Doubtful // a test's result
	case insideQuotes:
		value = restOfLine(text, start, string(rune(opener)))
	case colon && startsLine(text, name.start):
		value = restOfLine(text, start, "")
	case colon && start == separator+1:
		level = min(level, secrets.Doubtful) // as in npm run token:refresh
	case colon:
		if rest := afterScheme(text, span{start, len(text)}); rest.start > start {
			value, _ = valueAt(text, rest.start)
		}
	}
	return value, level
}

// startsLine reports whether only indentation comes before i, as with a header or a YAML key.
func startsLine(text string, i int) bool {
	before := strings.TrimRight(text[:i], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// afterScheme leaves the "Bearer" of a header's value readable.
func afterScheme(text string, value span) span {
	end := scan.While(text[:value.end], value.start, scan.Alnum)
	if at(text, end) == ' ' && listed(" bearer basic token digest bot apikey ", strings.ToLower(text[value.start:end])) {
		value.start = min(end+1, value.end)
	}
	return value
}

func restOfLine(text string, start int, quote string) span {
	rest := strings.TrimRight(text[start:scan.Until(text, start, "\r\n"+quote)], `\`)
	return afterScheme(text, span{start, start + len(rest)})
}
