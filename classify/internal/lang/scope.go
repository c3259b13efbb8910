package lang

import (
	"slices"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

type scope struct {
	up   *scope
	vars map[string]*value
}

type slot struct {
	scope *scope
	name  string
}

// assignment holds the value that a variable had, so that a branch can be undone.
type assignment struct {
	slot
	old *value
}

func (m *evaluator) set(at slot, v *value) {
	if m.unsure > 0 {
		m.journal = append(m.journal, assignment{at, at.scope.vars[at.name]})
	}
	if at.scope.vars == nil {
		at.scope.vars = map[string]*value{}
	}
	at.scope.vars[at.name] = v
}

func (m *evaluator) declare(name string, v *value) { m.set(slot{m.scope, name}, v) }

// assign sets the variable that is in sight, or else makes one in the function.
func (m *evaluator) assign(name string, v *value) {
	owner := m.frame.scope
	for s := m.scope; s != nil; s = s.up {
		// Ruby's instance variables outlive the method.
		if s.vars[name] != nil || s.up == nil && strings.HasPrefix(name, "@") {
			owner = s
			break
		}
	}
	m.set(slot{owner, name}, v)
}

func (m *evaluator) variable(name string) *value {
	for s := m.scope; s != nil; s = s.up {
		if v := s.vars[name]; v != nil {
			return v
		}
	}
	return nil
}

// bind gives a value to a variable, a member, or a pattern that takes it apart.
func (m *evaluator) bind(target *parse.Node, v *value, set func(name string, v *value)) {
	if target.Is(parse.Assign) {
		if v == nil || v.kind == nothing && m.Language == parse.JavaScript {
			v = m.eval(target.Kid(1))
		}
		target = target.Kid(0)
	}
	if v == nil {
		v = unknown()
	}
	if target == nil {
		return
	}
	switch target.Kind {
	case parse.Name:
		if target.Text == parse.Everything {
			m.importAll(v)
		} else {
			set(target.Text, v)
		}
	case parse.List:
		m.bindItems(target.Kids, v, set)
	case parse.Record:
		for _, entry := range target.Kids {
			if entry.Is(parse.Pair) {
				m.bind(entry.Kid(1), m.lookIn(v, m.text(m.eval(entry.Kid(0)))), set)
			} else {
				m.bind(entry.Kid(0), v, set)
			}
		}
	case parse.Member:
		m.store(m.eval(target.Kid(0)), target.Text, v)
	case parse.Index:
		m.store(m.eval(target.Kid(0)), m.text(m.eval(target.Kid(1))), v)
	default:
	}
}

func (m *evaluator) bindItems(targets []*parse.Node, v *value, set func(name string, v *value)) {
	for i, target := range targets {
		if target.Is(parse.Spread) {
			m.bind(target.Kid(0), m.slice(v, numberOf(i), nil), set)
		} else {
			m.bind(target, m.index(v, numberOf(i)), set)
		}
	}
}

// store sets a member or an entry.
func (m *evaluator) store(owners *value, key string, v *value) {
	for _, owner := range owners.alternatives() {
		switch {
		case owner.is(record) && word.Definite(key):
			if old := owner.field(key); old != nil && m.unsure > 0 {
				owner.put(key, m.oneOf(old, v))
			} else {
				owner.put(key, v)
			}
		case owner.is(list):
			owner.items, owner.open = append(slices.Clip(owner.items), v), true
		case owner.write != nil && key == "body":
			owner.write(m.text(v))
		case owner.is(record):
			owner.text = m.derive(textOf(owner.text), v).text
		case owner.is(data) && !word.Definite(owner.text):
			owner.text = m.derive(owner, v).text
		}
	}
}

// flow says how a statement ended.
type flow uint8

const (
	proceeding flow = iota
	breaking
	continuing
	returning
	throwing
	exiting
)

// either walks ways of which one is taken. Afterwards each variable holds what any of them may have left in it.
func (m *evaluator) either(ways ...func() *value) *value {
	var (
		results []*value
		changed []slot
		left    = map[slot][]*value{}
		// goesOn counts the ways that reach the next statement, and setBy those of them that set a variable.
		goesOn  int
		setBy   = map[slot]int{}
		mildest = exiting
	)
	for way := range scene.OneOfEach(m.frame.unit.step, ways) {
		start := len(m.journal)
		m.unsure++
		result := way()
		m.unsure--
		m.undo(start, func(at slot, v *value) {
			// What a test left of a value on a way out is not seen by the code below.
			testedOnWayOut := m.flow != proceeding && m.tested[at] == v
			if testedOnWayOut && (m.flow >= throwing || m.owns(at.scope)) {
				return
			}
			if left[at] == nil {
				changed = append(changed, at)
			}
			if left[at] = append(left[at], v); m.flow == proceeding {
				setBy[at]++
			}
		})
		if m.flow == proceeding {
			goesOn++
			results = append(results, result)
		}
		mildest, m.flow = min(mildest, m.flow), proceeding
	}
	for _, at := range changed {
		if setBy[at] < goesOn {
			left[at] = append(left[at], at.scope.vars[at.name])
		}
		m.set(at, m.oneOf(left[at]...))
	}
	m.flow = mildest
	return m.oneOf(results...)
}

// owns reports a scope of the running function.
func (m *evaluator) owns(inner *scope) bool {
	for ; inner != nil; inner = inner.up {
		if inner == m.frame.scope {
			return true
		}
	}
	return false
}

// undo takes back the assignments from a point of the journal on, and reports each variable's last value.
func (m *evaluator) undo(start int, report func(at slot, v *value)) {
	if len(m.journal) == start {
		return
	}
	m.work += len(m.journal) - start
	seen := map[slot]bool{}
	for _, a := range slices.Backward(m.journal[start:]) {
		if !seen[a.slot] {
			seen[a.slot] = true
			report(a.slot, a.scope.vars[a.name])
		}
		a.scope.vars[a.name] = a.old
	}
	m.journal = m.journal[:start]
}

// perhaps walks code that may not run.
func (m *evaluator) perhaps(code func()) {
	m.either(func() *value { code(); return nil }, func() *value { return nil })
}
