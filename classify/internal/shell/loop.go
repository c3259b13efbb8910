package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// loop collects the states that break and continue leave.
type loop struct {
	up               *loop
	broken, repeated *state
}

// turn walks a loop's body once. It returns the state for the next turn, and the one that breaks out.
func (w walker) turn(st *state, body []*syntax.Stmt) (next, broken *state) {
	w.loop = &loop{up: w.loop}
	ended := w.statements(st, body).any()
	return merge(ended, w.loop.repeated), w.loop.broken
}

// repeat walks a loop turn by turn while its course is certain, and then until a few more turns cover all the rest.
func (w walker) repeat(st *state, test func(*state) flow, turn func(*state) (next, broken *state)) flow {
	var done *state
	uncertain := 0
	for n := 0; st != nil; n++ {
		condition := test(st)
		done = merge(done, condition.failed)
		if condition.ok == nil {
			break
		}
		var next, broken *state
		w.Perhaps(done != nil, func() { next, broken = turn(condition.ok) })
		done = merge(done, broken)
		mayHaveEnded := uncertain > 0 || done != nil
		if mayHaveEnded || n >= limit.LoopTurns || w.Thrifty() {
			uncertain++
		}
		switch {
		case next == nil, merge(st, next) == st:
			return either(done)
		case uncertain == 0:
			st = next
		case uncertain == limit.UncertainTurns || w.Thrifty():
			return either(widen(merge(done, st), merge(test(next).failed, next)))
		case uncertain == 1:
			st = merge(st, next)
		default:
			st = widen(st, next)
		}
	}
	return either(done)
}

func (w walker) whileClause(st *state, clause *syntax.WhileClause) flow {
	onlyStarts := len(clause.Do) > 0 && slice.All(clause.Do, func(s *syntax.Stmt) bool { return s.Background })
	if onlyStarts && !clause.Until && w.testing().statements(st, clause.Cond).failed == nil {
		w.As("the loop").Affect(capability.ForkBomb, "a loop", "start processes until the machine stalls")
	}
	return w.repeat(st, func(st *state) flow {
		condition := w.testing().statements(st, clause.Cond)
		if clause.Until {
			return condition.negated()
		}
		return condition
	}, func(st *state) (*state, *state) { return w.turn(st, clause.Do) })
}

func (w walker) forClause(st *state, clause *syntax.ForClause) flow {
	if counted, ok := clause.Loop.(*syntax.CStyleLoop); ok {
		return w.repeat(w.arithmeticCommand(st, counted.Init).any(),
			func(st *state) flow { return w.arithmeticCommand(st, counted.Cond) },
			func(st *state) (*state, *state) {
				next, broken := w.turn(st, clause.Do)
				return w.arithmeticCommand(next, counted.Post).any(), broken
			})
	}
	words := clause.Loop.(*syntax.WordIter)
	return w.each(st, func(p *pass) flow {
		var items []string
		if words.InPos.IsValid() {
			items = p.fields(words.Items...)
		} else {
			items = p.lookUp(keyArguments).items
		}
		return w.iterate(p.st, words.Name.Value, items, clause.Do)
	})
}

func (w walker) iterate(st *state, name string, items []string, body []*syntax.Stmt) flow {
	var done *state
	for i, item := range items {
		if st == nil {
			break
		}
		if i == limit.LoopTurns || w.Thrifty() {
			return w.anyOf(st, name, items[i:], body).or(either(done))
		}
		if !word.Definite(item) {
			st = w.anyOf(st, name, items[i:i+1], body).any()
			done = merge(done, st)
			continue
		}
		next, broken := w.turn(st.put(name, item), body)
		st, done = next, merge(done, broken)
	}
	return either(merge(st, done))
}

// anyOf walks a loop that takes any of the items any number of times.
func (w walker) anyOf(st *state, name string, items []string, body []*syntax.Stmt) flow {
	var values []value
	for _, item := range slices.Backward(items) {
		if len(values) == limit.Alternatives {
			values = append(values, scalar(w.Derive(items...)))
			break
		}
		values = append(values, scalar(w.Pick(item)))
	}
	// Setting the variable first lets a body that changes nothing else be walked only once.
	ended := w.repeat(st.set(name, values...), either, func(st *state) (*state, *state) { return w.turn(st.set(name, values...), body) })
	return ended.or(either(st))
}
