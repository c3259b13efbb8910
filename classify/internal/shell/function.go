package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

type function struct {
	body *syntax.Stmt
	// home is the step at the definition, which knows the script that the body belongs to.
	home *scene.Step
	// calls counts the calls so far, by what is known of their arguments.
	calls map[callKey]int
}

type callKey struct {
	arguments string
	origins   int
}

// repeats reports a call in a script that need not be walked, because many with the same arguments were.
// Nested calls under many alternatives would otherwise multiply past the limit.
func (f *function) repeats(s *scene.Step, argv []string) bool {
	text := strings.Join(argv, "\x00")
	key := callKey{word.Fill(text, func(int) string { return word.Unknown }), len(s.Secrets(text)) + len(s.Foreign(text))}
	f.calls[key]++
	switch {
	case s.ScriptPath() == "":
		return false
	case s.Hurried():
		return f.calls[key] > 1
	case word.Known(text):
		return f.calls[key] > 2*limit.LoopTurns
	}
	return f.calls[key] > limit.Alternatives
}

// call is a running function or sourced file.
type call struct {
	up      *call
	body    *syntax.Stmt
	returns *flow
	locals  []string
}

func (w walker) define(st *state, declaration *syntax.FuncDecl) *state {
	functions := w.process.functions
	*functions = append(*functions, function{declaration.Body, w.Step, map[callKey]int{}})
	for _, name := range append(slices.Clip(declaration.Names), declaration.Name) {
		if name != nil {
			st = st.put(keyFunction+name.Value, strconv.Itoa(len(*functions)-1))
		}
	}
	return st
}

func (w walker) callFunction(st *state, index int, argv []string) flow {
	const maxRecursion = 2
	f := (*w.process.functions)[index]
	if multiplies(f.body, argv[0]) {
		w.As(argv[0]).Affect(capability.ForkBomb, argv[0], "start copies of itself until the machine stalls")
		return either(st)
	}
	running := 0
	for c := w.call; c != nil; c = c.up {
		if c.body == f.body {
			running++
		}
	}
	if running >= maxRecursion || running > 0 && w.Hurried() {
		return either(st)
	}
	w.Step, w.loop = w.InScriptOf(f.home), nil
	w.call = &call{up: w.call, body: f.body, returns: &flow{}, locals: []string{keyArguments}}
	result := w.statement(st.set(keyArguments, value{items: argv[1:]}), f.body)
	return result.or(*w.call.returns).each(func(end *state) *state {
		for _, name := range w.call.locals {
			end = end.store(name, st.get(name))
		}
		return end
	})
}

// multiplies reports a function that unconditionally starts itself in new processes.
func multiplies(body *syntax.Stmt, name string) bool {
	var calls func(statement *syntax.Stmt, forked bool) int
	calls = func(statement *syntax.Stmt, forked bool) int {
		forked = forked || statement.Background
		var inner []*syntax.Stmt
		switch cmd := statement.Cmd.(type) {
		case *syntax.CallExpr:
			if forked && len(cmd.Args) == 1 && spelled(cmd.Args[0].Parts) == name {
				return 1
			}
		case *syntax.Block:
			inner = cmd.Stmts
		case *syntax.Subshell:
			inner = cmd.Stmts
		case *syntax.BinaryCmd:
			if cmd.Op == syntax.Pipe {
				inner, forked = []*syntax.Stmt{cmd.X, cmd.Y}, true
			}
		}
		n := 0
		for _, s := range inner {
			n += calls(s, forked)
		}
		return n
	}
	return calls(body, false) > 0
}
