package lang

import (
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

func standardInput(c *call) *value { return textOf(c.input()) }

func standardOutput(c *call) *value {
	m, name := c.evaluator, c.name
	return &value{text: word.Unknown, write: func(data string) { m.step().As(name).Print(data) }}
}

func standardError(c *call) *value {
	m, name := c.evaluator, c.name
	return &value{text: word.Unknown, write: func(data string) { m.step().As(name).PrintErr(data) }}
}

// prints is the action of a function that shows its arguments.
type prints struct {
	// between separates the arguments, and after follows them.
	between, after string
	errors         bool
}

func (a prints) apply(c *call) *value {
	parts := slice.Map(c.args, c.text)
	if len(parts) == 0 && (c.Language == parse.Perl || c.EachLine) {
		parts = []string{c.text(c.variable("$_"))}
	}
	between, after := a.between, a.after
	if v := c.arg(-1, "sep"); v != nil {
		between = c.text(v)
	}
	if v := c.arg(-1, "end"); v != nil {
		after = c.text(v)
	}
	switch text := c.concat(strings.Join(parts, between), after).text; {
	case c.writeTo(c.arg(-1, "file"), text):
	case a.errors:
		c.step().PrintErr(text)
	default:
		c.step().Print(text)
	}
	return unknown()
}
