package catalog

import (
	"strings"

	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// scriptAndFiles returns a program that is given by flags, in files or as the first operand, and the other operands.
func scriptAndFiles(c *command, operands []string) (script string, files []string) {
	parts := c.Values("-e")
	for _, file := range c.Values("-f") {
		data := c.InputFile(file)
		c.RunForeign(c.Foreign(data))
		parts = append(parts, c.Resolve(data))
	}
	if len(parts) == 0 && len(operands) > 0 {
		parts, operands = operands[:1], operands[1:]
	}
	if script = strings.Join(parts, "\n"); len(script) > limit.FilterScript {
		scene.Exceed("bytes in a program for "+c.name, limit.FilterScript)
	}
	return word.Plain(script), operands
}

func unknownResult(string) (string, bool) { return "", false }

// secretsIn returns a hole with the secrets in the data, or nothing if it has none.
func (c *command) secretsIn(data string) string {
	if len(c.Secrets(data)) == 0 {
		return ""
	}
	return c.Derive(data)
}

func editInPlace(c *command, files []string, change filter.Func, added string) {
	ending := c.Value("-i")
	backsUp := ending != "" && ending != "inplace"
	for _, file := range files {
		if backsUp && !word.HasWildcard(file) && !c.Selects(file) {
			c.Copy(file, file+ending, scene.Transfer{Onto: true})
		}
		c.Edit(file, change, added)
	}
}

// editInBatch is an editor that takes its commands from flags or from its input. Without any, it only shows the files.
func editInBatch(c *command) {
	commands, files := c.Values("-c"), []string(nil)
	for _, operand := range c.Operands {
		if command, ok := strings.CutPrefix(operand, "+"); ok {
			commands = append(commands, command)
		} else if operand != "-" {
			files = append(files, operand)
		}
	}
	if c.Fed {
		commands = append(commands, strings.Split(c.Resolve(c.Stdin), "\n")...)
	}
	writes := len(c.Values("-S")) > 0
	for _, command := range commands {
		command = strings.TrimLeft(strings.TrimPrefix(word.Plain(command), "silent"), ": ")
		if code, ok := strings.CutPrefix(command, "!"); ok {
			c.inner().Shell(code)
		}
		last := strings.TrimSpace(afterLast(command, "|"))
		writes = writes || word.Blank(command) || word.In(strings.TrimSuffix(last, "!"), "w wq x wa wqa xa write update")
	}
	if !writes {
		c.Print(c.Derive(c.Input(files)))
		return
	}
	for _, file := range files {
		c.Edit(file, nil, commands...)
	}
}
