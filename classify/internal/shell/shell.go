// Package shell is an abstract interpreter for shell code. It runs nothing: it works out which
// commands could run with which arguments, and hands each to the scene.
package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/scene"
)

// walker is the context in which a statement is walked. It is copied on the way down.
type walker struct {
	*scene.Step
	process *process
	// redirected holds the descriptors that enclosing statements changed, innermost last.
	redirected []descriptor
	capture    *capture
	loop       *loop
	call       *call
	// tested is set where a failure is examined, so that set -e does not apply.
	tested bool
}

// process is one shell or subshell.
type process struct {
	descriptors []descriptor
	exits       flow
	shared      *shared

	traps []trap
	// assigned lists what variables were given since the first trap was set.
	assigned []variable
}

// shared is what a shell and its subshells have in common.
type shared struct {
	functions []*function
	// read lists the variables that running functions have looked at.
	read []string
}

// Run walks code in a new shell. argv gives $0, $1 and so on; without it they are unknown.
func Run(s *scene.Step, code string, argv []string) {
	s.Follow(func() {
		start(s, argv, func(w walker, st *state) flow { return w.code(st, code) })
	}, func() { Skim(s, code, argv) })
}

func start(s *scene.Step, argv []string, body func(walker, *state) flow) {
	var st *state
	st = st.put(keyDir, s.Dir).put(keyOutput, "").put("IFS", defaultIFS)
	if len(argv) > 0 {
		st = st.put("0", argv[0]).set(keyArguments, value{items: argv[1:]})
	}
	if letters, _ := s.Changed(scene.ShellOptions); letters != "" {
		st, s = st.withOptions("-"+letters, ""), s.With(scene.ShellOptions, "")
	}
	w := walker{Step: s, process: &process{shared: &shared{}}}
	w.process.descriptors = []descriptor{{n: "0", data: s.Stdin, fed: s.Fed}, {n: "1", sink: s.Out}, {n: "2", sink: s.Err}}
	if s.Out == nil {
		w.subshell(st, body)
		return
	}
	s.Print(w.output(st, body))
}

// code walks text in the current shell.
func (w walker) code(st *state, text string) flow {
	w.Spend(len(text) * parseCost)
	// Bash takes a carriage return for an ordinary character and the parser for white space, and either can hide a command.
	if strings.Contains(text, "\r") {
		statements, _ := parse(strings.ReplaceAll(text, "\r", "\u240D"))
		w.statements(st, statements)
	}
	statements, err := parse(text)
	result := w.statements(st, statements)
	if err != nil {
		w.As("the command").Opaque("it does not parse as shell code (" + err.Error() + ")")
		if st = merge(result.any(), st); w.ScriptPath() != "" {
			w.Skim(func() { w.skim(st, text) })
		}
		result = either(st)
	}
	return result
}

// subshell walks a body whose changes to the shell do not last, and returns its own final states.
func (w walker) subshell(st *state, body func(walker, *state) flow) flow {
	outer := w.process
	w.process = &process{shared: outer.shared, descriptors: append(slices.Clip(outer.descriptors), w.redirected...)}
	w.redirected, w.loop = nil, nil
	if w.call != nil {
		w.call = &call{up: w.call, returns: &w.process.exits}
	}
	result := body(w, st)
	result = result.or(w.process.exits)
	w.runTraps(result.any())
	return result
}

// isolated is subshell for a body whose output joins the enclosing one.
func (w walker) isolated(st *state, body func(walker, *state) flow) flow {
	result := w.subshell(st, body)
	keep := func(end *state) *state {
		if end == nil {
			return nil
		}
		return st.store(keyOutput, end.get(keyOutput))
	}
	return flow{keep(result.ok), keep(result.failed)}
}

func (w walker) within(s *scene.Step) walker {
	w.Step = s
	return w
}

func (w walker) statements(st *state, list []*syntax.Stmt) flow {
	result := flow{ok: st}
	for _, statement := range list {
		if st = result.any(); st == nil {
			break
		}
		result = w.statement(st, statement)
		if result.failed != nil && w.stopsOnFailure(result.failed, statement) {
			w.process.exits = w.process.exits.or(flow{failed: result.failed})
			result.failed = nil
		}
	}
	return result
}

func (w walker) stopsOnFailure(st *state, statement *syntax.Stmt) bool {
	if w.tested || statement.Negated || st.only(keyExitOnError) == "" {
		return false
	}
	switch cmd := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		return cmd.Op == syntax.Pipe
	case *syntax.CallExpr, *syntax.TestClause, *syntax.Subshell:
		return true
	}
	return false
}

func (w walker) statement(st *state, statement *syntax.Stmt) flow {
	if st == nil {
		return flow{}
	}
	w.Tick()
	w.Step = w.Fork()
	w.tested = w.tested || statement.Negated
	run := func(w walker, st *state) flow { return w.redirect(st, statement) }
	switch {
	case statement.Background || statement.Coprocess || statement.Disown:
		return flow{ok: merge(st, w.isolated(st, run).any())}
	case statement.Negated:
		return run(w, st).negated()
	}
	return run(w, st)
}

func (w walker) compound(st *state, command syntax.Command) flow {
	switch cmd := command.(type) {
	case *syntax.Block:
		return w.statements(st, cmd.Stmts)
	case *syntax.Subshell:
		return w.isolated(st, func(w walker, st *state) flow { return w.statements(st, cmd.Stmts) })
	case *syntax.BinaryCmd:
		if cmd.Op == syntax.AndStmt || cmd.Op == syntax.OrStmt {
			return w.andOr(st, cmd)
		}
		return w.pipeline(st, cmd)
	case *syntax.IfClause:
		return w.ifClause(st, cmd)
	case *syntax.CaseClause:
		return w.caseClause(st, cmd)
	case *syntax.WhileClause:
		return w.whileClause(st, cmd)
	case *syntax.ForClause:
		return w.forClause(st, cmd)
	case *syntax.FuncDecl:
		return flow{ok: w.define(st, cmd)}
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return w.statement(st, cmd.Stmt)
		}
	case *syntax.CoprocClause:
		w.subshell(st, func(w walker, st *state) flow { return w.coprocess(st, cmd) })
	}
	return flow{ok: st}
}

// coprocess undoes the parser's guess that the first word of a simple command is the coprocess's name.
func (w walker) coprocess(st *state, cmd *syntax.CoprocClause) flow {
	statement := *cmd.Stmt
	if simple, ok := statement.Cmd.(*syntax.CallExpr); ok && cmd.Name != nil {
		statement.Cmd = &syntax.CallExpr{Args: append([]*syntax.Word{cmd.Name}, simple.Args...)}
	}
	return w.statement(st, &statement)
}
