// Package windows walks PowerShell and cmd, as package shell walks bash. It runs nothing. A variable holds a small set
// of possible values, a branch that known values rule out is not taken, and other programs go to the catalog.
package windows

import (
	"maps"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/internal/limit"
	"guard/internal/world"
)

// process is what a PowerShell and a cmd process have in common: their state, and the ways through their code.
type process struct {
	// Step has the trail and the script. Its folder and environment are those that the process started with.
	*scene.Step
	// state is nil where no run gets.
	state state
	// jumps holds the states of the runs that have left for a loop's end, a label or the like, and last the newest.
	jumps map[string]state
	last  state
	// line is 0 outside a script file.
	line int
	// failed, if not nil, takes the state after a command of a chain that can tell whether it fails.
	failed *outcome
}

type outcome struct {
	told  bool
	state state
}

// state holds the variables, and under names that no variable has the functions, the environment and the folder.
type state map[slot]value

// slot is a name in lower case, in the scope of that depth.
type slot struct {
	scope int
	name  string
}

const environment = "env:"

var (
	folderSlot      = slot{name: "<folder>"}
	folderStackSlot = slot{name: "<folders>"}
)

func newProcess(s *scene.Step) *process {
	return &process{Step: s, state: state{folderSlot: textOf(s.Dir)}, jumps: map[string]state{}}
}

func (p *process) alive() bool { return p.state != nil }

func (p *process) set(name slot, v value) {
	if p.Spend(v.size()); p.alive() {
		v.optional = false
		p.state[name] = v
	}
}

// lookUp finds a name in its scope or in one further out, and else asks the fallback.
func (p *process) lookUp(name slot, fallback func() value) value {
	v, found := p.state[name]
	further := func() value {
		if name.scope == 0 {
			return fallback()
		}
		return p.lookUp(slot{name.scope - 1, name.name}, fallback)
	}
	if !found {
		return further()
	}
	if at := slices.IndexFunc(v.items, func(item value) bool { return item.kind == absent }); at >= 0 {
		return p.oneOf(append(slices.Delete(slices.Clone(v.items), at, at+1), further())...)
	}
	return v
}

func (p *process) copyOfState() state {
	p.SpendWords(4 * len(p.state))
	return maps.Clone(p.state)
}

// merged returns the state of the runs in either of two, which it uses up.
func (p *process) merged(a, b state) state {
	if a == nil {
		return b
	} else if b == nil {
		return a
	}
	p.SpendWords(4 * (len(a) + len(b)))
	var differing []slot
	for name, v := range a {
		if w, found := b[name]; !found || !v.equal(w) {
			differing = append(differing, name)
		}
	}
	for name := range b {
		if _, found := a[name]; !found {
			differing = append(differing, name)
		}
	}
	// Holes are numbered as they are made, so the order must not be the map's.
	slices.SortFunc(differing, slot.compare)
	for _, name := range differing {
		a[name] = p.oneOf(a.orAbsent(name), b.orAbsent(name))
	}
	return a
}

func (a slot) compare(b slot) int {
	if a.scope != b.scope {
		return a.scope - b.scope
	}
	return strings.Compare(a.name, b.name)
}

func (s state) orAbsent(name slot) value {
	if v, found := s[name]; found {
		return v
	}
	return value{kind: absent}
}

// ways walks several ways, of which a run takes one, and returns what any of them gives.
func (p *process) ways(count int, walk func(way int) value) value {
	if count == 1 || !p.alive() {
		return walk(0)
	}
	before, after, ways := p.state, state(nil), p.Ways()
	var results []value
	for way := range count {
		if way > 0 {
			ways.Next()
		}
		p.state = before
		p.state = p.copyOfState()
		// A way that leaves without a result, as by throw, gives none.
		if result := walk(way); p.alive() || result.kind != null {
			results = append(results, result)
		}
		after = p.merged(after, p.state)
	}
	ways.End()
	p.state = after
	return p.oneOf(results...)
}

// branch walks the ways that a condition leaves open. Either function may be nil.
func (p *process) branch(condition truth, then, otherwise func() value) value {
	open := [...][]func() value{maybe: {then, otherwise}, yes: {then}, no: {otherwise}}[condition]
	return p.ways(len(open), func(way int) value {
		if open[way] == nil {
			return value{}
		}
		return open[way]()
	})
}

// combine calls the function for each way to pick from the choices among the values.
func (p *process) combine(values []value, walk func(picked []value) value) value {
	values, count := slices.Clone(values), 1
	for i, v := range values {
		if n := len(v.alternatives()); count*n <= limit.Alternatives {
			count *= n
		} else {
			values[i] = textOf(p.string(v))
		}
	}
	return p.ways(count, func(way int) value {
		picked := make([]value, len(values))
		for i, v := range values {
			alternatives := v.alternatives()
			picked[i], way = alternatives[way%len(alternatives)], way/len(alternatives)
		}
		return walk(picked)
	})
}

// each is combine for one value.
func (p *process) each(v value, walk func(value) value) value {
	return p.combine([]value{v}, func(picked []value) value { return walk(picked[0]) })
}

// jump sends the present runs to the place where the target is caught.
func (p *process) jump(target string) {
	if p.alive() {
		p.last = p.copyOfState()
		p.jumps[target], p.state = p.merged(p.jumps[target], p.state), nil
	}
}

// catch returns the state of the runs that jumped to the target during the walk.
func (p *process) catch(target string, walk func()) state {
	outer := p.jumps[target]
	delete(p.jumps, target)
	walk()
	caught := p.jumps[target]
	p.jumps[target] = outer
	return caught
}

// rejoin goes on after the walk with the runs that jumped to the target too.
func (p *process) rejoin(target string, walk func()) {
	caught := p.catch(target, walk)
	p.state = p.merged(p.state, caught)
}

// chain walks commands that && and || join. After &&, a command is as sure as the one before it.
func (p *process) chain(operators []string, walk func(link int)) {
	defer func(outer *outcome) { p.failed = outer }(p.failed)
	var failed state
	start := p.Mark()
	run := func(link int) {
		if !p.alive() {
			return
		}
		result := &outcome{}
		p.failed = result
		if walk(link); !result.told {
			result.state = p.copyOfState()
		}
		failed = p.merged(failed, result.state)
	}
	run(0)
	for i, operator := range operators {
		if operator == "&&" {
			run(i + 1)
			continue
		}
		succeeded := p.state
		p.state, failed = failed, nil
		p.Perhaps(succeeded != nil, func() { p.IfFailed(start, p.Mark(), func() { run(i + 1) }) })
		p.state = p.merged(succeeded, p.state)
	}
	p.state = p.merged(p.state, failed)
}

// act gives a command its step, in each folder that the process may be in.
func (p *process) act(label string, do func(s *scene.Step) value) value {
	if !p.alive() {
		return value{}
	}
	return p.each(p.state[folderSlot], func(folder value) value {
		p.Tick()
		s := p.As(label)
		if p.line > 0 {
			s = s.AtLine(p.line)
		}
		s.Dir, s.Env = folder.text, p.environment()
		p.set(folderSlot, folder)
		return do(s)
	})
}

// changeFolder may fail unless the folder is known to exist, and may succeed even if it is missing now.
// onFailure is walked in the runs where it fails, and may be nil.
func (p *process) changeFolder(s *scene.Step, target string, onFailure func()) {
	kind, exists := s.Exists(target)
	isFolder := exists && kind == world.Dir
	// A project's own script is taken to find the folders that it works in.
	sure := isFolder || s.Selects(target) || s.Trusted()
	after := p.copyOfState()
	after[folderSlot] = textOf(s.Path(target))
	if sure {
		p.state = nil
	} else if onFailure != nil {
		onFailure()
	}
	if p.failed != nil {
		p.failed.told, p.failed.state, p.state = true, p.merged(p.failed.state, p.state), nil
	}
	p.state = p.merged(after, p.state)
}

func (p *process) pushFolder() {
	p.set(folderStackSlot, listOf([]value{p.state[folderSlot], p.state[folderStackSlot]}))
}

func (p *process) popFolder() {
	p.each(p.state[folderStackSlot], func(stack value) value {
		if stack.kind == list {
			p.set(folderSlot, stack.items[0])
			p.set(folderStackSlot, stack.items[1])
		}
		return value{}
	})
}

// continuedIn takes the trail and the script of a command's step, for code that runs in this process.
func (p *process) continuedIn(s *scene.Step) *scene.Step {
	t := s.Fork()
	t.Env = p.Env
	return t
}
