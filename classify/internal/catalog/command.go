package catalog

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

// command is one use of a program, with its arguments parsed.
type command struct {
	*scene.Step
	args.Parsed
	// name is the program, and sub the innermost subcommand, as they were typed.
	name, sub string
	// path holds all subcommands so far, each after a space.
	path string
	// visit is nil unless the program has a place.
	visit *visit
	// argv holds the unparsed arguments after the innermost subcommand.
	argv []string

	grammar args.Grammar
	style   args.Style
	dryRun  string
	// lookUp comes in as a field, since a table may not refer to itself.
	lookUp func(name string) *program
}

// inner is the step for a command or code that this one runs: it adds this one to the trail.
func (c *command) inner() *scene.Step { return c.Via(c.Label) }

// parseFirst parses the first arguments again, for programs whose flags end at a certain one.
func (c *command) parseFirst(count int) args.Parsed {
	// Each flag is looked for in the whole grammar.
	c.SpendWords(count * len(c.grammar) / 8)
	return args.Parse(c.grammar, c.style, c.argv[:count])
}

// doesNothing reports a command that only prints its help or its version, or rehearses.
func (c *command) doesNothing() bool {
	if c.sub == "" && slices.Equal(c.argv, []string{"--version"}) {
		return true
	}
	return slices.ContainsFunc(c.Flags, func(f args.Flag) bool {
		idles := word.MatchAny("--help --help-*", f.Name) || word.In(f.Name, c.dryRun)
		return idles && !word.In(f.Value, "false none no 0")
	})
}

// orFile returns the value, or the content of the file that it names after an at sign.
func (c *command) orFile(value string) string {
	if file, ok := strings.CutPrefix(value, "@"); ok {
		return c.InputFile(file)
	}
	return value
}

// argumentValue is orFile for the tools of clouds and forges, which also take "file://" and expand "~".
func (c *command) argumentValue(arg string) string {
	for _, prefix := range [...]string{"@", "file://", "fileb://"} {
		if file, ok := strings.CutPrefix(arg, prefix); ok {
			return c.InputFile(c.Tilde(file))
		}
	}
	return arg
}

// printLine ends a command that cannot fail.
func (c *command) printLine(text string) {
	c.Print(text + "\n")
	c.Succeed()
}

// destroyResource reports the deletion of something that is not a file.
func (c *command) destroyResource(kind string, names ...string) {
	target := strings.TrimSpace(kind + " " + firstFew(names))
	c.Affect(capability.InfraDestroy, target, "")
}

// afterDashes drops the "--" that may stand between a machine's name and its command.
func afterDashes(argv []string) []string {
	if slice.At(argv, 0) == "--" {
		return argv[1:]
	}
	return argv
}

// afterLast returns what follows the last of the separators, or all of the text if it has none.
func afterLast(text, separators string) string {
	return text[strings.LastIndexAny(text, separators)+1:]
}

// firstFew joins as many names as a message has room for.
func firstFew(names []string) string {
	const maxNamed = 3
	return strings.Join(names[:min(len(names), maxNamed)], " ")
}
