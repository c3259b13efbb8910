package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
)

// wraps is the action of a program that runs the command in its operands, on this machine.
type wraps struct {
	// skip counts the operands before the command, such as timeout's duration.
	skip int
	// dashed programs take operands of their own, and the command after "--".
	dashed bool
	// joined programs hand their operands to a shell as one line, unless one of the direct flags is given.
	// Others do so if one of the viaShell flags is.
	joined           bool
	direct, viaShell string
	// line names the flags whose value is a line for a shell.
	line string
	// dir names the flags that change the directory, home those that start in the home, and set those that give NAME=value.
	dir, home, set string
	// assigns lets NAME=value words precede the command.
	assigns bool
	// opensShell programs start a shell if they get no command.
	opensShell bool
	// program, if not empty, is what the operands are the arguments of.
	program string
	// rewrite, if not nil, turns the operands into the command that they stand for.
	rewrite func(c *command, argv []string) []string
}

func (w wraps) apply(c *command) { w.run(c, c.inner()) }

func (w wraps) run(c *command, s *scene.Step) {
	if other := c.readingWithProgram(w.skip); other != nil && !w.dashed {
		w.run(other, s)
	}
	argv := append(strings.Fields(w.program), w.operands(c)...)
	if c.Has(w.home) {
		s = s.In(s.HomeDir())
	}
	if c.Has(w.dir) {
		s = s.In(c.Value(w.dir))
	}
	for _, assignment := range c.Values(w.set) {
		s, _ = s.WithAll([]string{assignment})
	}
	// The last word is the command, even if it is a line such as "echo A=1".
	if last := len(argv) - 1; w.assigns && last > 0 {
		var rest []string
		s, rest = s.WithAll(argv[:last])
		argv = argv[last-len(rest):]
	}
	if w.rewrite != nil && len(argv) > 0 {
		argv = w.rewrite(c, argv)
	}
	lines := c.Values(w.line)
	for _, line := range lines {
		s.Shell(line)
	}
	switch isLine := w.joined && !c.Has(w.direct) || c.Has(w.viaShell); {
	case len(argv) > 0 && isLine:
		s.Shell(strings.Join(argv, " "))
		if losesQuotes(argv) {
			s.Exec(argv...)
		}
	case len(argv) > 0:
		s.Exec(argv...)
	case len(lines) > 0:
	case w.opensShell:
		shellFromStdin(s, nil)
	default:
		c.PrintUnknown()
	}
}

// losesQuotes reports a command that means something else once its words are joined, as in
// "watch sh -c 'a b'". What its author meant counts as well.
func losesQuotes(argv []string) bool {
	return len(argv) > 1 && slices.ContainsFunc(argv[1:], func(arg string) bool { return strings.Contains(arg, " ") })
}

// operands returns the command. More flags may follow the skipped operands, as in "flock FILE -c LINE".
func (w wraps) operands(c *command) []string {
	switch {
	case w.dashed:
		return c.AfterDashes
	case w.skip == 0:
		return c.Operands
	}
	rest := args.Parse(c.grammar, args.Leading, c.From(w.skip))
	c.Flags = append(c.Flags, rest.Flags...)
	return rest.Operands
}

// runsLines is the action of a program each of whose operands is a line for a shell, as are the values of these flags.
type runsLines string

func (flags runsLines) apply(c *command) {
	for _, line := range slices.Concat(c.Values(string(flags)), c.Operands) {
		c.inner().Shell(line)
	}
}

// lineIfSingle reads one word with spaces in it as a line for a shell.
func lineIfSingle(_ *command, argv []string) []string {
	if len(argv) == 1 && strings.ContainsAny(argv[0], " \t\n;") {
		return []string{"sh", "-c", argv[0]}
	}
	return argv
}

// afterNumber drops a priority that may be left out.
func afterNumber(_ *command, argv []string) []string {
	if word.Digits(argv[0]) || word.Blank(argv[0]) {
		return argv[1:]
	}
	return argv
}

// sameAs is the action of a subcommand that is another program under a second name.
type sameAs string

func (a sameAs) apply(c *command) { c.Exec(append([]string{string(a)}, afterDashes(c.argv)...)...) }
