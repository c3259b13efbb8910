package lang

import (
	"cmp"
	"slices"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// answer is the outcome of a test.
type answer uint8

const (
	maybe answer = iota
	yes
	no
)

func answerOf(b bool) answer {
	if b {
		return yes
	}
	return no
}

func (m *evaluator) truth(v *value) answer {
	switch {
	case v == nil, v.kind == nothing:
		return no
	case v.kind == boolean:
		return answerOf(v.text == "true")
	case v.kind == number && v.text != "0", v.kind == function:
		return yes
	case v.kind == number && m.Language != parse.Ruby:
		return no
	case v.kind == data && (v.write != nil || v.text == "0"):
	case v.kind == data && word.Definite(v.text):
		return answerOf(v.text != "" || m.Language == parse.Ruby)
	case v.kind == list && !v.open && len(v.items) > 0:
		return yes
	case v.kind == choice:
		first := m.truth(v.items[0])
		if slice.All(v.items, func(o *value) bool { return m.truth(o) == first }) {
			return first
		}
	}
	return maybe
}

func (m *evaluator) unary(n *parse.Node) *value {
	operand := n.Kid(0)
	if n.Text == "delete" && operand.Is(parse.Member, parse.Index) || word.In(n.Text, "++ --") {
		m.bind(operand, unknown(), m.assign)
		return nil
	}
	switch v := m.eval(operand); {
	case n.Text == "!":
		return m.not(v)
	case n.Text == "-" && v.is(number):
		return &value{kind: number, text: "-" + v.text}
	case n.Text == "keys":
		return m.keys(v)
	}
	return nil
}

func (m *evaluator) not(v *value) *value {
	if known := m.truth(v); known != maybe {
		return booleanOf(known == no)
	}
	result := unknown()
	if v.proof != nil {
		result.proof = &proof{patterns: v.proof.patterns, when: !v.proof.when}
	}
	return result
}

func (m *evaluator) binary(n *parse.Node) *value {
	left := m.eval(n.Kid(0))
	switch n.Text {
	case "&&", "||", "??":
		return m.logical(n, left)
	case "=~":
		return m.applyRegexp(n.Kid(1), left, n.Kid(0))
	case "!~":
		return m.not(m.applyRegexp(n.Kid(1), left, nil))
	}
	right := m.eval(n.Kid(1))
	varies := left.is(choice) || right.is(choice)
	if n.Text == "+" && varies && !left.alternatives()[0].is(list) {
		return m.concat(m.text(left), m.text(right))
	}
	return m.across(left, func(a *value) *value {
		return m.across(right, func(b *value) *value { return m.combine(n.Text, a, b) })
	})
}

// logical evaluates the right side only if the left one may call for it.
func (m *evaluator) logical(n *parse.Node, left *value) *value {
	operator, test, right := n.Text, n.Kid(0), n.Kid(1)
	var second *value
	goOn := func() *value { second = m.eval(right); return second }
	if operator == "&&" {
		// Where the left side is the result, it is empty, and so shows nothing.
		result := m.branch(test, left, goOn, func() *value { return booleanOf(false) })
		return m.proven(result, bothProve(left, second))
	}
	kept := slices.DeleteFunc(slices.Clone(left.alternatives()), func(o *value) bool { return o.is(nothing) })
	if operator == "??" && len(kept) > 0 && m.truth(left) == no {
		return left
	}
	result := m.branch(test, left, func() *value { return m.oneOf(kept...) }, goOn)
	return m.proven(result, eitherProves(left, second))
}

func (m *evaluator) combine(operator string, a, b *value) *value {
	switch operator {
	case "==":
		return m.equal(a, b)
	case "!=":
		return m.not(m.equal(a, b))
	case "<", ">", "<=", ">=":
		return compare(operator, a, b)
	case "in":
		return m.contains(b, a)
	case "+":
		return m.add(a, b)
	case "/":
		if !a.is(number) && !b.is(number) {
			return pathOf(joinPaths([]string{m.text(a), m.text(b)}, true))
		}
	case "%":
		if a.is(data) {
			return m.percentFormat(a.text, b)
		}
	case "<<":
		if a.is(list) || a.write != nil {
			return pushes{}.apply(&call{evaluator: m, args: []*value{a, b}})
		}
	case "|":
		if a.is(record) {
			return makesRecord(&call{evaluator: m, args: []*value{a, b}})
		}
	}
	return m.deriveHidden(a, b)
}

func (m *evaluator) add(a, b *value) *value {
	switch {
	case a.is(list):
		sum := listOf()
		m.extend(sum, a)
		m.extend(sum, m.elements(b))
		return sum
	case a.is(number) && b.is(number):
		// Counters are left unknown, since loops are not walked to their end.
		return unknown()
	case a.name == pathObject && m.Language == parse.Ruby:
		return pathOf(joinPaths([]string{a.text, m.text(b)}, true))
	}
	return m.concat(m.text(a), m.text(b))
}

func compare(operator string, a, b *value) *value {
	x, known := a.integer()
	y, bothKnown := b.integer()
	if !known || !bothKnown {
		return unknown()
	}
	sign := string("<=>"[cmp.Compare(x, y)+1])
	return booleanOf(strings.Contains(operator, sign))
}

func (m *evaluator) equal(a, b *value) *value {
	plain := func(v *value) bool { return v.kind <= nothing && word.Definite(v.text) }
	ofScript := a.name == scriptModule || b.name == scriptModule
	sameSort := a.kind == b.kind || a.is(nothing) || b.is(nothing)
	switch {
	case a.is(record) && b.is(record) && ofScript:
		return booleanOf(a == b)
	case plain(a) && plain(b) && sameSort:
		return booleanOf(a.kind == b.kind && a.text == b.text)
	case b.is(nothing) && a.is(data) && !word.Blank(a.text):
		return booleanOf(false)
	case plain(b) && a.name == extension:
		return m.fits(a, word.Star+b.text)
	case plain(b) && b.is(data):
		return m.fits(a, b.text)
	}
	return unknown()
}

func (m *evaluator) contains(whole, part *value) *value {
	if !whole.is(list) {
		if text, ok := part.literal(); ok && whole.is(data) {
			return m.fits(whole, word.Star+text+word.Star)
		}
		return unknown()
	}
	result := booleanOf(false)
	for _, item := range whole.items {
		m.work++
		switch test := m.across(part, func(p *value) *value { return m.equal(p, item) }); {
		case m.truth(test) == yes && !whole.open:
			return test
		case m.truth(test) == no:
		case m.truth(result) == no && m.truth(test) == maybe:
			result = test
		default:
			result = m.proven(unknown(), eitherProves(result, test))
		}
	}
	if whole.open {
		return unknown()
	}
	return result
}
