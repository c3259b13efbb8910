package lang

import (
	"strings"

	"github.com/google/shlex"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// rewritten applies a change to text. That of a file is put off until something needs it.
func (m *evaluator) rewritten(text string, change func(string) (string, bool), inputs ...string) *value {
	inputs = append(inputs, text)
	if word.Blank(text) && !m.Selects(text) {
		return textOf(m.Lazy(func() (string, bool) {
			if known := m.Resolve(text); !word.Blank(known) {
				return change(known)
			}
			return "", false
		}, inputs...))
	}
	if !m.thrifty() {
		if changed, ok := change(text); ok {
			return m.concat(changed)
		}
	}
	return textOf(m.Derive(inputs...))
}

// trims is the action of the methods that strip text or change its case.
func trims(c *call) *value {
	cutset, name := " \t\r\n", strings.ToLower(c.method())
	if chars := c.arg(1, ""); chars != nil {
		cutset = c.text(chars)
	}
	return c.rewritten(c.text(c.arg(0, "")), func(text string) (string, bool) {
		switch {
		case strings.Contains(name, "lower"), name == "downcase":
			return strings.ToLower(text), true
		case strings.Contains(name, "upper"), name == "upcase":
			return strings.ToUpper(text), true
		case word.In(name, "lstrip trimstart ltrim"):
			return strings.TrimLeft(text, cutset), true
		case word.In(name, "rstrip trimend rtrim chomp"):
			return strings.TrimRight(text, cutset), true
		}
		return strings.Trim(text, cutset), true
	})
}

// replaces is the action of a method that replaces a text or a regular expression.
type replaces struct{ firstOnly bool }

func (a replaces) apply(c *call) *value {
	subject, old, replacement := c.text(c.arg(0, "")), c.arg(1, ""), c.arg(2, "")
	switch {
	case old == nil || replacement == nil:
		return nil
	case old.is(expression):
		return c.substitute(subject, old, replacement, !a.firstOnly || strings.Contains(old.name, "g"))
	case !old.is(data), replacement.is(function), word.HasWildcard(subject) && old.text != "":
		return c.derive(c.args...)
	case old.text == subject:
		return replacement
	}
	count, counted := c.arg(3, "count").integer()
	if a.firstOnly {
		count = 1
	} else if !counted {
		count = -1
	}
	with := c.text(replacement)
	return c.rewritten(subject, func(text string) (string, bool) {
		if !word.Known(old.text) && !strings.Contains(text, old.text) || strings.Count(text, old.text)*len(with) > limit.FileBytes {
			return "", false
		}
		return strings.Replace(text, old.text, with, count), true
	}, with)
}

func splits(c *call) *value {
	text, by := c.text(c.arg(0, "")), c.arg(1, "sep")
	separator, known := by.literal()
	if by.is(expression) {
		separator = strings.NewReplacer(`\r?\n`, "\n", `\n`, "\n").Replace(by.text)
		known = len(separator) == 1
	}
	pieces, counted := c.arg(2, "maxsplit").integer()
	switch {
	case word.Blank(text) && separator == "=":
		// What comes before the sign is a name.
		return listOf(textOf(c.DeriveHidden(text)), textOf(c.Derive(text)))
	case word.Blank(text), by != nil && !known, word.HasWildcard(text), c.thrifty():
		return c.pieces(text)
	case by == nil:
		return c.counted(strings.Fields(text))
	case counted && c.Language == parse.Python:
		return c.counted(strings.SplitN(text, separator, pieces+1))
	case counted && c.Language != parse.JavaScript:
		return c.counted(strings.SplitN(text, separator, pieces))
	}
	return c.counted(strings.Split(text, separator))
}

func (m *evaluator) counted(texts []string) *value {
	m.work += len(texts)
	return textsOf(texts)
}

func partitions(c *call) *value {
	text, separator := c.text(c.arg(0, "")), c.text(c.arg(1, ""))
	if before, after, found := strings.Cut(text, separator); found {
		return textsOf([]string{before, separator, after})
	}
	if word.Definite(text) {
		return textsOf([]string{text, "", ""})
	}
	return listOf(derivesHidden(c), unknown(), derives(c))
}

func splitsLines(c *call) *value {
	all := c.lines(c.text(c.arg(0, "")))
	for _, line := range all.items {
		if c.method() == "splitlines" {
			line.text = strings.TrimRight(line.text, "\r\n")
		}
	}
	return c.visited(all)
}

// splitsWords splits as a shell would.
func splitsWords(c *call) *value {
	text := c.text(c.arg(0, ""))
	words, err := shlex.Split(text)
	if err != nil || word.Blank(text) {
		return c.pieces(text)
	}
	return c.counted(words)
}

func quotes(c *call) *value { return c.concat(quoteAll(c.texts(c.arg(0, "")))) }

// joinsTexts takes the list and the separator in either order.
func joinsTexts(c *call) *value {
	items, separator := c.arg(0, ""), c.arg(1, "")
	if !items.is(list) && separator != nil {
		if items.name == pathObject && !separator.is(list) {
			return joins{restart: true}.apply(c)
		}
		items, separator = c.elements(separator), items
		if c.Language == parse.JavaScript || c.Language == parse.Ruby {
			return derives(c)
		}
	}
	between := c.text(separator)
	if separator == nil && c.Language == parse.JavaScript {
		between = ","
	}
	parts := c.texts(items)
	if items != nil && items.open && !word.HasWildcard(strings.Join(parts, "")) {
		// The items may come any number of times, so the text is not all known.
		parts = append(parts, word.Unknown)
	}
	var joined []string
	for _, part := range parts {
		joined = append(joined, between, part)
	}
	return c.concat(joined[min(1, len(joined)):]...)
}

// tests is the action of a method that looks for a text. Its value has a star where other text may be.
type tests string

func (a tests) apply(c *call) *value {
	subject := c.arg(0, "")
	if subject.is(list) {
		return c.contains(subject, c.oneOf(c.arg(1, "")))
	}
	parts := c.texts(c.arg(1, ""))
	result := unknown()
	for i, part := range parts {
		if !word.Definite(part) {
			return unknown()
		}
		switch test := c.fits(subject, strings.Replace(word.Glob(string(a)), "x", part, 1)); {
		case c.truth(test) == yes:
			return test
		case i == 0, c.truth(result) == no:
			result = test
		default:
			result = c.proven(unknown(), eitherProves(result, test))
		}
	}
	return result
}

// spells is the action of the functions that turn a value into text.
func spells(c *call) *value {
	v := c.arg(0, "")
	if encoding, _ := c.arg(1, "").literal(); word.In(encoding, "base64 base64url hex") {
		return derives(c)
	}
	if v.is(data) && v.write == nil {
		return textOf(v.text)
	}
	return textOf(c.text(v))
}
