package catalog

import (
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// renameFiles serves both programs of this name: Perl's takes an expression, and util-linux's a text and its replacement.
func renameFiles(c *command) {
	first := word.Plain(c.Operand(0))
	files, keep := c.From(2), c.Has("-o -i")
	renamed := func(file string) string { return strings.Replace(file, first, word.Plain(c.Operand(1)), 1) }
	if word.MatchAny("s/* s|* s#* s,* y/*", first) {
		files, keep = c.From(1), !c.Has("-f")
		renamed = func(file string) string { return substituted(c, first, file) }
	}
	here, _ := c.LocalPath(".")
	for _, operand := range files {
		matches := c.Matches(operand)
		for _, file := range matches[:min(len(matches), limit.LoopTurns)] {
			// The change applies to each path as the shell would spell it.
			if !strings.HasPrefix(operand, "/") {
				file = strings.TrimPrefix(file, here+"/")
			}
			c.Move(file, renamed(file), scene.Transfer{Onto: true, Keep: keep})
		}
	}
}

// substituted applies a Perl substitution, which sed reads alike but for the spelling of groups.
func substituted(c *command, expression, text string) string {
	expression = strings.NewReplacer("$1", `\1`, "$2", `\2`, "$3", `\3`).Replace(expression)
	result := c.Feed(text + "\n").Capture(func(s *scene.Step) { s.Exec("sed", "-E", expression) })
	return strings.TrimSuffix(c.Resolve(result), "\n")
}
