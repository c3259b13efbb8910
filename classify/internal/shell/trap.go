package shell

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
)

// trap is a handler that was set on some path. All are kept, since any may run before a later one replaces it.
type trap struct {
	code string
	// home is the step that set it, and from the states in which that happened.
	home *scene.Step
	from *state
	// since is the length of the process's list of assignments at that time.
	since int
	// onExit is set unless only a signal or an error runs it.
	onExit bool
}

func (p *pass) trap(argv []string) {
	operands := args.Parse("", args.Leading, argv).Operands
	if len(operands) < 2 || operands[0] == "-" || operands[0] == "" {
		return
	}
	onExit := slices.ContainsFunc(operands[1:], func(signal string) bool { return word.In(signal, "EXIT exit 0") })
	for _, code := range p.step().Code(operands[0]) {
		traps := p.process.traps
		if i := slices.IndexFunc(traps, func(t trap) bool { return t.code == code }); i >= 0 {
			traps[i].from, traps[i].onExit = merge(traps[i].from, p.st), traps[i].onExit || onExit
			continue
		}
		p.process.traps = append(p.process.traps, trap{code, p.Step, p.st, len(p.process.assigned), onExit})
	}
}

func (w walker) runTraps(end *state) {
	for _, t := range w.process.traps {
		handler := w.within(w.InScriptOf(t.home).Via("trap"))
		handler.Perhaps(!t.onExit, func() { handler.code(t.view(end, w.process.assigned[t.since:]), t.code) })
	}
}

// view leaves out of the final state the values that only paths without the trap have.
func (t trap) view(end *state, assigned []variable) *state {
	return combine(end, t.from, func(name string, last, first *variable) *variable {
		if last == nil || !syntax.ValidName(name) {
			return cmp.Or(last, first)
		}
		seen := slices.DeleteFunc(slices.Clone(last.values), func(v value) bool {
			later := func(a variable) bool { return a.name == name && a.values[0].equal(v) }
			return !slices.ContainsFunc(first.alternatives(), v.equal) && !slices.ContainsFunc(assigned, later)
		})
		if len(seen) == 0 {
			return last
		}
		return &variable{name: name, values: seen, exported: last.exported}
	})
}
