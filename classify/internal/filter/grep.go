package filter

import (
	"slices"
	"strings"
)

// Grep is a search that prints what it finds.
type Grep struct {
	Patterns []string
	Syntax   Syntax
	// Fold ignores letter case, Words and Lines match only whole ones, and Only prints just the matches.
	Fold, Invert, Words, Lines, Only bool
	// Before and After count lines of context. Max, if not 0, ends the search after so many matching lines.
	Before, After, Max int
	// Replace, if not nil, takes the place of each match. It may hold $1.
	Replace *string
}

// Apply implements [Func].
func (g Grep) Apply(text string) (string, bool) {
	p, ok := g.compile()
	if !ok {
		return "", false
	}
	var out []string
	lines := splitLines(text)
	found, next, contextEnd := 0, 0, 0
	for i, line := range lines {
		switch {
		case (g.Max == 0 || found < g.Max) && p.matches(line) != g.Invert:
			if !g.Only {
				out = append(out, lines[max(next, i-g.Before):i]...)
			}
			out = append(out, g.shown(p, line)...)
			found, next, contextEnd = found+1, i+1, i+1+g.After
		case i < contextEnd && !g.Only:
			out, next = append(out, line), i+1
		}
	}
	return joinLines(out), true
}

func (g Grep) compile() (pattern, bool) {
	var alternatives []string
	for _, typed := range g.Patterns {
		for expression := range strings.SplitSeq(typed, "\n") {
			alternatives = append(alternatives, translate(expression, g.Syntax))
		}
	}
	expression := "(?:" + strings.Join(alternatives, "|") + ")"
	switch {
	case g.Lines:
		expression = "^" + expression + "$"
	case g.Words:
		expression = `\b` + expression + `\b`
	}
	return compile(expression, g.Fold)
}

func (g Grep) shown(p pattern, line string) []string {
	template := "&"
	if g.Replace != nil {
		template = strings.NewReplacer(`\`, `\\`, "&", `\&`, "${", `\`, "}", "", "$", `\`).Replace(*g.Replace)
	}
	if !g.Only {
		line, _ = p.replace(line, template, 1, true)
		return []string{line}
	}
	var parts []string
	for _, match := range p.find(line) {
		var b strings.Builder
		expand(&b, template, line, match[2*max(p.re.SubexpIndex(shownGroup), 0):])
		parts = append(parts, b.String())
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// ReplaceAll is a [Func] that puts Replace in the place of each match, and keeps all lines.
func (g Grep) ReplaceAll(text string) (string, bool) {
	p, ok := g.compile()
	if !ok {
		return "", false
	}
	return mapLines(text, func(line string) string { return strings.Join(g.shown(p, line), "") }), true
}
