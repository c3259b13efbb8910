package lang

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// form says how a function takes a command.
type form uint8

const (
	// A shellLine is the first argument.
	shellLine form = iota
	// A vector is a list, or a program with a list or more words after it. The option "shell" makes it a line.
	vector
	// lineOrWords is a line if there is one argument, and else a vector.
	lineOrWords
	// renamed is a program and then all its words, the name that it sees included.
	renamed
)

// starts is the action of a function that runs a command.
type starts struct {
	form form
	// captures says that the output is the result, unless an option says otherwise.
	captures bool
}

func (a starts) apply(c *call) *value {
	c.save()
	s, run := c.childStep(), a.command(c)
	stdin, stdout := c.streams()
	switch {
	case stdin != nil:
		s = s.Feed(c.text(stdin))
	case c.socket != nil && namesShell(c.texts(c.args...)):
		// Each language has its own ways to join a child to a connection, and a program that opens one and then a shell means to.
		s = s.Feed(c.socket.text)
	}
	output := s.Capture(run)
	switch {
	case stdout != nil && c.writeTo(stdout, output):
	case stdout.is(data) && stdout.text == "inherit", stdout == nil && !a.captures:
		s.Print(output)
		output = word.Unknown
	}
	child := &value{text: output, write: func(input string) { run(s.Feed(input)) }}
	if a.captures {
		child.write = func(input string) { child.text = s.Feed(input).Capture(run) }
	}
	return c.delivered(child)
}

func (a starts) command(c *call) func(*scene.Step) {
	words := c.texts(c.args...)
	if len(words) == 0 {
		words = c.texts(c.option("args cmd command"))
	}
	first := c.arg(0, "args cmd command")
	lone := len(words) == 1 && !first.is(list)
	switch {
	case len(words) == 0:
		return func(*scene.Step) {}
	case a.form == shellLine && !first.is(list), a.form == lineOrWords && lone:
		return c.shell(words[0])
	case c.truth(c.option("shell")) == yes && c.Language == parse.Python, c.truth(c.option("shell")) == maybe && lone:
		return c.shell(words[0])
	case c.truth(c.option("shell")) == yes:
		return c.shell(strings.Join(words, " "))
	case a.form == renamed && len(words) > 1:
		words = slices.Delete(words, 1, 2)
	}
	return func(s *scene.Step) {
		for option := range scene.OneOfEach(s, c.options(strings.Join(words, "\x00"))) {
			s.Exec(strings.Split(option, "\x00")...)
		}
	}
}

func namesShell(words []string) bool {
	if len(words) == 0 {
		return false
	}
	program, _, _ := strings.Cut(strings.TrimPrefix(words[0], "exec "), " ")
	return word.In(path.Base(program), "sh bash dash zsh ash ksh cmd cmd.exe powershell pwsh")
}

func (m *evaluator) shell(line string) func(*scene.Step) {
	if before, _, joined := strings.Cut(line, "<&"); joined && m.socket != nil {
		line = strings.TrimRight(before, "0")
	}
	return func(s *scene.Step) { s.Shell(line) }
}

func (c *call) childStep() *scene.Step {
	s := c.step()
	s = s.Via(s.Label)
	if dir := c.option("cwd chdir dir"); dir != nil {
		s = s.In(unlisted(c.text(dir)))
	}
	return c.withVariables(s, c.option("env"))
}

// streams returns what the options connect to a child's input and output. Each is absent if they leave it alone.
func (c *call) streams() (stdin, stdout *value) {
	stdin, stdout = c.option("input stdin_data stdin in"), c.option("stdout out")
	if stdio := c.option("stdio"); stdio.is(list) {
		stdout = c.index(stdio, numberOf(1))
	} else if stdio != nil {
		stdout = stdio
	}
	if c.truth(c.option("capture_output")) != no {
		stdout = unknown()
	}
	return stdin, stdout
}

func (m *evaluator) backticks(n *parse.Node) *value {
	c := &call{evaluator: m, node: n, name: "`…`", args: []*value{m.template(n)}}
	return starts{captures: true}.apply(c)
}

// signals is the action of kill, which the catalog knows.
type signals struct{ pid int }

func (a signals) apply(c *call) *value {
	if pid, known := c.arg(a.pid, "").integer(); known && pid == -1 {
		c.step().Exec("kill", "-9", "-1")
	}
	return unknown()
}
