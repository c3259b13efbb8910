package lang

import (
	"strconv"
	"strings"

	"guard/classify/internal/word"
)

// percentFormat fills in a printf format.
func (m *evaluator) percentFormat(format string, arguments *value) *value {
	if word.Blank(format) {
		return m.derive(textOf(format), arguments)
	}
	if !arguments.is(list) {
		arguments = listOf(arguments)
	}
	var parts []string
	for next := 0; ; {
		before, spec, found := strings.Cut(format, "%")
		end := strings.IndexAny(spec, "%sdrifgx")
		if strings.HasPrefix(spec, "(") {
			key, _, _ := strings.Cut(spec, ")")
			parts, format = append(parts, before, m.text(m.lookIn(m.index(arguments, numberOf(0)), key[1:]))), spec[min(len(spec), len(key)+2):]
			continue
		}
		if !found || end < 0 {
			return m.concat(append(parts, format)...)
		}
		filled := "%"
		if spec[end] != '%' {
			filled = m.text(m.index(arguments, numberOf(next)))
			next++
		}
		parts, format = append(parts, before, filled), spec[end+1:]
	}
}

func formatsPercent(c *call) *value {
	return c.percentFormat(c.text(c.arg(0, "")), listOf(c.from(1)...))
}

// formatsBraces is the action of Python's str.format.
func formatsBraces(c *call) *value {
	format := c.text(c.arg(0, ""))
	if word.Blank(format) {
		return derives(c)
	}
	var parts []string
	for next := 1; ; {
		before, rest, _ := strings.Cut(format, "{")
		if after, doubled := strings.CutPrefix(rest, "{"); doubled {
			parts, format = append(parts, before, "{"), after
			continue
		}
		field, after, closed := strings.Cut(rest, "}")
		if !closed {
			return c.concat(append(parts, format)...)
		}
		field, _, _ = strings.Cut(field, ":")
		at, err := strconv.Atoi(field)
		switch at++; {
		case field == "":
			at, next = next, next+1
		case err != nil:
			at = -1
		}
		parts, format = append(parts, before, c.text(c.oneOf(c.arg(at, field)))), after
	}
}
