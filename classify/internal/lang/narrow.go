package lang

import (
	"guard/classify/internal/lang/parse"
	"guard/internal/slice"
)

// narrow drops the values that the outcome of a test rules out for the variables in it.
func (m *evaluator) narrow(test *parse.Node, outcome bool) {
	switch {
	case test.Is(parse.Name):
		m.keep(test.Text, func(v *value) bool { return m.truth(v) != answerOf(!outcome) })
	case test.Is(parse.Unary) && test.Text == "!":
		m.narrow(test.Kid(0), !outcome)
	case !test.Is(parse.Binary):
	case test.Text == "&&" && outcome, test.Text == "||" && !outcome:
		m.narrow(test.Kid(0), outcome)
		m.narrow(test.Kid(1), outcome)
	case test.Text == "==" || test.Text == "!=":
		m.narrowEqual(test.Kid(0), test.Kid(1), outcome == (test.Text == "=="))
		m.narrowEqual(test.Kid(1), test.Kid(0), outcome == (test.Text == "=="))
	}
}

func (m *evaluator) narrowEqual(name, other *parse.Node, equal bool) {
	if !name.Is(parse.Name) || !m.variable(name.Text).is(choice) {
		return
	}
	// Anything else could have an effect if it were evaluated again.
	if other.Is(parse.String, parse.Number) || other.Is(parse.Name) && m.variable(other.Text) == nil {
		compared := m.eval(other)
		m.keep(name.Text, func(v *value) bool { return m.truth(m.equal(v, compared)) != answerOf(!equal) })
	}
}

func (m *evaluator) keep(name string, fits func(*value) bool) {
	for s := m.scope; s != nil; s = s.up {
		v := s.vars[name]
		if v == nil {
			continue
		}
		kept := slice.Filter(v.alternatives(), fits)
		if at := (slot{s, name}); len(kept) > 0 && len(kept) < len(v.alternatives()) {
			m.tested[at] = m.oneOf(kept...)
			m.set(at, m.tested[at])
		}
		return
	}
}
