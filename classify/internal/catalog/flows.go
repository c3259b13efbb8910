package catalog

import (
	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// converts is the action of a program that makes its output from the files in its operands, or from its input.
type converts struct {
	// by returns the output. It is nil if the data passes unchanged.
	by func(c *command, data string) string
	// from lists the flags that name further files to read, and to those that name the file to write.
	from, to string
	// inOut says that the first operand is the file to read, and the second the one to write.
	inOut bool
	// noOperands says that only flags name files.
	noOperands bool
}

func (a converts) apply(c *command) {
	if a.noOperands {
		c.Operands = nil
	}
	files, output := append(c.Values(a.from), c.Operands...), c.Value(a.to)
	if a.inOut {
		files, output = files[:min(len(files), 1)], c.Operand(1)
	}
	data := c.Input(files)
	if a.by != nil {
		data = a.by(c, data)
	}
	c.Output(output, data)
}

// garbling gives the input away in a form that cannot be worked out.
func garbling(c *command, data string) string { return c.Derive(data) }

func newLayout(c *command, data string) string {
	return c.Filter(data, scene.Filter{Apply: filter.Same})
}

func pickingLines(c *command, data string) string {
	return c.keptLines(data, scene.Filter{Apply: filter.Same})
}

func sorting(c *command, data string) string {
	return c.keptLines(data, scene.Filter{Apply: filter.Sort})
}

// hidesInput is the action of a program whose output holds nothing of its input. to is as in converts.
type hidesInput struct{ to string }

func (a hidesInput) apply(c *command) { c.Output(c.Value(a.to), word.Unknown) }

// eachOperand is the action of a program that does the same to every path that it is given.
type eachOperand func(s *scene.Step, path string)

func (do eachOperand) apply(c *command) {
	for _, operand := range c.Operands {
		do(c.Step, operand)
	}
}

func overwrite(s *scene.Step, path string) { s.Write(path, word.Unknown) }

func editUnseen(s *scene.Step, path string) { s.Edit(path, nil) }
