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
	// reads lists the variables that its calls have looked at, and walked holds the inputs of each call.
	reads  []string
	walked map[string]bool
}

// inputs spells all that a call's effects depend on. Unknown values count as alike unless their origins differ.
func (f *function) inputs(s *scene.Step, st *state, argv []string) string {
	texts := slices.Clone(argv)
	for _, name := range f.reads {
		for _, v := range st.get(name).alternatives() {
			texts = append(append(texts, name), v.items...)
		}
	}
	text := strings.Join(texts, "\x00")
	s.Spend(len(text))
	return word.Fill(text, func(int) string { return word.Unknown }) + strconv.Itoa(len(s.Secrets(text))+len(s.Foreign(text)))
}

// call is a running function or sourced file.
type call struct {
	up      *call
	body    *syntax.Stmt
	returns *flow
	locals  []string
}

func (w walker) define(st *state, declaration *syntax.FuncDecl) *state {
	functions := &w.process.shared.functions
	*functions = append(*functions, &function{body: declaration.Body, home: w.Step, walked: map[string]bool{}})
	for _, name := range append(slices.Clip(declaration.Names), declaration.Name) {
		if name != nil {
			st = st.put(keyFunction+name.Value, strconv.Itoa(len(*functions)-1))
		}
	}
	return st
}

// callOnce spares a script that is short of budget a call that was walked with the same inputs.
func (p *pass) callOnce(f *function, argv []string, outer *scene.Step) flow {
	shared := p.process.shared
	if p.ScriptPath() != "" && p.Thrifty() && f.walked[f.inputs(p.Step, p.st, argv)] {
		shared.read = append(shared.read, f.reads...)
		p.step().PrintUnknown()
		return either(p.st)
	}
	earlier := len(shared.read)
	result := p.within(outer).callFunction(p.st, f, argv)
	f.reads = slices.Compact(slices.Sorted(slices.Values(append(f.reads, shared.read[earlier:]...))))
	f.reads = slices.DeleteFunc(f.reads, func(name string) bool { return name == keyArguments })
	shared.read = append(shared.read[:earlier], f.reads...)
	f.walked[f.inputs(p.Step, p.st, argv)] = true
	return result
}

func (w walker) callFunction(st *state, f *function, argv []string) flow {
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
	if running >= limit.Recursion || running > 0 && w.Thrifty() {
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
