package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/args"
	"guard/classify/internal/word"
)

// ifFlag applies an action if a flag fits one of the patterns.
type ifFlag struct {
	patterns string
	then     action
}

func (a ifFlag) apply(c *command) {
	applyIf(c, a.then, slices.ContainsFunc(c.Flags, func(f args.Flag) bool {
		return f.Value != "false" && word.MatchAny(a.patterns, f.Name)
	}))
}

// ifWord applies an action if an operand, in lower case, fits one of the patterns.
type ifWord struct {
	patterns string
	then     action
}

func (a ifWord) apply(c *command) {
	applyIf(c, a.then, slices.ContainsFunc(c.Operands, func(operand string) bool {
		return word.MatchAny(a.patterns, strings.ToLower(c.Resolve(operand)))
	}))
}

// ifValue applies an action if one of the flags has one of the values.
type ifValue struct {
	flags, values string
	then          action
}

func (a ifValue) apply(c *command) {
	applyIf(c, a.then, slices.ContainsFunc(c.Values(a.flags), func(value string) bool { return word.MatchAny(a.values, value) }))
}

func applyIf(c *command, then action, holds bool) {
	if holds {
		then.apply(c)
	} else {
		c.PrintUnknown()
	}
}

// all applies several actions.
type all []action

func (actions all) apply(c *command) {
	for _, a := range actions {
		a.apply(c)
	}
}
