package catalog

import (
	"iter"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

// No entry lists every flag of its program, so the word that seems to name a command may be the value of the flag
// before it. This file holds the second reading of such a line. Other lines do not pay for it.

// otherReadings yields the command as it reads if its first operand is a flag's value, then if the next one is too.
func (c *command) otherReadings() iter.Seq[*command] {
	return func(yield func(*command) bool) {
		for last := c; len(last.IfValue) > 0; {
			c.SpendWords(len(last.IfValue) + len(last.Flags))
			next := *last
			next.Parsed = args.Parse(c.grammar, c.style, last.IfValue)
			next.Flags = slices.Concat(last.Flags, next.Flags)
			if last = &next; !yield(last) {
				return
			}
		}
	}
}

// readingWithProgram returns the other reading in which the operand at an index starts a command, or nil.
// There is none if that operand already names a program.
func (c *command) readingWithProgram(at int) *command {
	if len(c.IfValue) == 0 || c.namesProgram(c.Operand(at)) {
		return nil
	}
	passed := c.Operand(at)
	for other := range c.otherReadings() {
		if other.AfterDashes != nil || other.startsCommand(passed, other.From(at)) {
			if first := c.Operand(at); !strings.Contains(first, "/") && c.Which(first) != "" {
				return nil
			}
			return other
		}
		passed = other.Operand(at)
	}
	return nil
}

// startsCommand reports whether the words are a command of their own, and not the arguments of an unknown
// program that is named by the word before them.
func (c *command) startsCommand(before string, argv []string) bool {
	if len(argv) == 0 {
		return false
	}
	if mayBeProgram := strings.Trim(before, "abcdefghijklmnopqrstuvwxyz-_") == ""; mayBeProgram {
		return isEvidentCommand(argv, c.lookUp)
	}
	return c.namesProgram(argv[0])
}

// isEvidentCommand reports a known program with arguments, unless its name is also a common subcommand.
func isEvidentCommand(argv []string, lookUp func(string) *program) bool {
	const commonSubcommands = "install link patch trash init format migrate task"
	return len(argv) > 1 && !word.In(argv[0], commonSubcommands) && lookUp(programName(argv[0])) != nil
}

// namesProgram reports a known program, a package that has one, or a script.
func (c *command) namesProgram(name string) bool {
	const dataEndings = ".toml .json .yml .yaml .xml .ini .cfg .conf .env .lock .txt .log .db .pem"
	if c.lookUp(programName(binaryOf(name))) != nil {
		return true
	}
	return !word.In(path.Ext(name), dataEndings) && c.Kind(name) == world.File
}
