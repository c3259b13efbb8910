// Package lang works out what a program in Python, JavaScript or another scripting language
// would do. One abstract evaluator serves them all, with a table per language of the library
// calls that have effects. It runs nothing.
package lang

import (
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// Program is one start of an interpreter.
type Program struct {
	Language parse.Language
	// Args follow the script or the inline code on the command line.
	Args []string
	// ShowResult prints the value of the last statement, as node -p does.
	ShowResult bool
	// EachLine runs the code for each line of standard input, and ShowLines then prints the line.
	EachLine, ShowLines bool
}

// Inline follows code that is given as data.
func (p Program) Inline(s *scene.Step, code string) {
	for text := range scene.OneOfEach(s, s.Code(code)) {
		p.follow(&unit{step: s}, text)
	}
}

// File follows a script.
func (p Program) File(s *scene.Step, file string) {
	if !s.Scripts(file, p.Args, func(t *scene.Step, text string) { p.follow(&unit{step: t, file: t.ScriptPath()}, text) }) {
		s.PrintUnknown()
	}
}

func (p Program) follow(u *unit, text string) {
	u.code = text
	m := p.evaluator(u)
	if p.Language == parse.Other {
		u.step.Skim(func() { m.skim(u) })
		u.step.PrintUnknown()
		return
	}
	u.step.Follow(func() { m.start(text) }, func() { p.evaluator(u).skim(u) })
}

// unit is one file or one piece of inline code.
type unit struct {
	step *scene.Step
	// file is empty for inline code.
	file string
	// code is what is skimmed if the walk cannot be finished. It is empty once that is done.
	code string
	// inlined code came through eval, so its lines are not the file's.
	inlined bool
	// module holds the code's variables, and script is what JavaScript calls "module".
	module, script *value
	// starred lists the libraries whose names need no prefix.
	starred []string
}

// evaluator is the state of one program while it is walked.
type evaluator struct {
	*scene.Scene
	Program
	library library
	main    *unit

	// The process.
	dir, stdin string
	fed        bool
	out        scene.Sink
	environ    *value
	argv       *value
	unsaved    []*openFile
	// socket is the program's latest raw connection, if it has one.
	socket *value
	// lastHost is the address of its latest HTTP or ssh client.
	lastHost string

	// The walk.
	frame *frame
	scope *scope
	flow  flow
	// unsure counts the enclosing branches that may not be taken, and journal lists what they assigned.
	unsure  int
	journal []assignment
	// tested holds what the latest test left of each variable.
	tested map[slot]*value
	// jumps counts the breaks and continues that the innermost loop has met.
	jumps int
	// beforeWhere is the call whose result the latest "where" was called on.
	beforeWhere *parse.Node
	// work counts the expressions that are yet to be paid for.
	work  int
	depth int

	modules map[string]*value
	// skims counts the files that were skimmed.
	skims   int
	entered map[*parse.Node]bool
	found   map[lookUp]action
}

func (p Program) evaluator(u *unit) *evaluator {
	s := u.step
	m := &evaluator{
		Scene: s.Scene, Program: p, library: libraryOf(p.Language), main: u,
		dir: s.Dir, stdin: s.Stdin, fed: s.Fed, out: s.Out,
		environ: &value{kind: record, name: environment},
		modules: map[string]*value{}, found: map[lookUp]action{}, entered: map[*parse.Node]bool{}, tested: map[slot]*value{},
	}
	m.argv = m.commandLine()
	m.enter(u)
	return m
}

func (m *evaluator) start(text string) {
	tree := m.parse(text)
	if m.EachLine {
		m.eachLine(tree)
	} else if result := m.eval(tree); m.ShowResult {
		m.step().Print(m.text(result) + "\n")
	}
	m.save()
	// Parts of the program were not modelled, and may pass its input on.
	m.step().PrintUnknown()
	requireWhole(tree)
}

// The costs of a byte of code and of an expression, in the units of [scene.StepCost].
const parseCost, expressionCost = 12, 96

func (m *evaluator) parse(text string) *parse.Node {
	m.Spend(len(text) * parseCost)
	return parse.Parse(m.Language, word.Plain(text))
}

// requireWhole gives up on code of which the parser skipped a part.
func requireWhole(tree *parse.Node) {
	switch tree.Text {
	case parse.TooLong:
		scene.Exceed("tokens of code", limit.Tokens)
	case parse.TooDeep:
		scene.Exceed("levels of nesting", limit.Nesting)
	}
}

func (m *evaluator) commandLine() *value {
	argv := listOf()
	if m.Language == parse.JavaScript {
		argv.items = append(argv.items, textOf("node"))
	}
	if m.Language.In(parse.Python, parse.PHP) || m.Language == parse.JavaScript && m.main.file != "" {
		argv.items = append(argv.items, textOf(m.main.file))
	}
	for _, arg := range m.Args {
		argv.items = append(argv.items, textOf(arg))
		// The shell may make any number of arguments of it.
		argv.open = argv.open || !word.Definite(arg)
	}
	return argv
}

func (m *evaluator) eachLine(tree *parse.Node) {
	m.loop(m.lines(m.input()), func(line *value) {
		m.declare("$_", line)
		if m.eval(tree); m.ShowLines {
			m.step().Print(m.text(m.variable("$_")))
		}
	})
}

// step returns the context of what the program does next.
func (m *evaluator) step() *scene.Step {
	s := *m.frame.unit.step
	s.Dir, s.Stdin, s.Fed, s.Out, s.Outcome = m.dir, m.stdin, m.fed, m.out, nil
	return m.withVariables(&s, m.environ)
}

// stepAt is step with a line on the trail.
func (m *evaluator) stepAt(line int32, label string) *scene.Step {
	s := m.step().As(label)
	if m.frame.unit.file == "" || m.frame.unit.inlined || line == 0 {
		return s
	}
	return s.AtLine(int(line))
}

func (m *evaluator) input() string {
	if !m.fed {
		return word.Unknown
	}
	return m.stdin
}

// thrifty reports that loops are no longer walked turn by turn, nor long texts worked out.
func (m *evaluator) thrifty() bool { return m.frame.unit.step.Thrifty() }

// concat joins texts. One that grows out of bounds becomes unknown.
func (m *evaluator) concat(parts ...string) *value {
	const bytesPerStep, modest = 256, 4 << 10
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if m.work += size / bytesPerStep; size > limit.FileBytes || size > modest && m.thrifty() {
		return textOf(m.Derive(parts...))
	}
	return textOf(strings.Join(parts, ""))
}
