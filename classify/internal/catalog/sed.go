package catalog

import (
	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

func runSed(c *command) {
	operands := c.Operands
	// BSD's -i takes the backup's ending as a word of its own.
	isEnding := len(operands) > 1 && (operands[0] == "" || word.In(operands[0], ".bak .orig .backup .tmp"))
	if c.Has("-i") && c.Value("-i") == "" && isEnding {
		operands = operands[1:]
	}
	script, files := scriptAndFiles(c, operands)
	syntax := filter.Basic
	if c.Has("-E") {
		syntax = filter.Extended
	}
	sed := filter.ParseSed(script, syntax)
	sed.Quiet = c.Has("-n")
	f := scene.Filter{Apply: sed.Apply, Patterns: script, Selective: sed.Selective()}
	if c.Has("-z") || len(sed.Reads) > 0 {
		f.Apply = unknownResult
	}
	added := sed.Inserts + sedEffects(c, sed, files)
	switch {
	case c.Has("-i"):
		editInPlace(c, files, f.Apply, added)
	case len(files) == 0 && c.Selects(c.Stdin):
		c.Print(c.Stdin)
	default:
		c.Print(c.Filter(c.Input(files), f) + c.secretsIn(added))
	}
}

// sedEffects follows the commands that reach outside the text, and returns what they bring in.
func sedEffects(c *command, sed *filter.Sed, files []string) (added string) {
	for _, file := range sed.Reads {
		added += c.Read(file)
	}
	for _, file := range sed.Writes {
		c.Write(file, c.Derive(c.Input(files)))
	}
	for _, code := range sed.Runs {
		c.inner().Shell(code)
	}
	if sed.RunsLines {
		c.inner().Shell(c.Filter(c.Input(files), scene.Filter{Apply: sed.Apply}))
	}
	return added
}

// replaceInFiles is sd, which edits the files that it is given.
func replaceInFiles(c *command) {
	replacement := word.Plain(c.Operand(1))
	grep := filter.Grep{Patterns: []string{word.Plain(c.Operand(0))}, Syntax: filter.Extended, Replace: &replacement}
	if c.Has("-F") {
		grep.Syntax = filter.Fixed
	}
	if files := c.From(2); len(files) > 0 && !c.Has("-p") {
		editInPlace(c, files, grep.ReplaceAll, replacement)
	} else {
		c.Print(c.Filter(c.Input(files), scene.Filter{Apply: grep.ReplaceAll}) + c.secretsIn(replacement))
	}
}
