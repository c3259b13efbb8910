package lang

import (
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// eval walks an expression or a statement. The result is never absent.
func (m *evaluator) eval(n *parse.Node) *value {
	if n == nil {
		return unknown()
	}
	if m.depth == limit.ExpressionDepth {
		scene.Exceed("levels of nesting", limit.Nesting)
	}
	work := m.work + 1
	m.work = 0
	m.Spend(work * expressionCost)
	m.depth++
	v := m.operand(n)
	m.depth--
	if v == nil {
		return unknown()
	}
	return v
}

func (m *evaluator) operand(n *parse.Node) *value {
	switch n.Kind {
	case parse.String:
		return textOf(n.Text)
	case parse.Number:
		return &value{kind: number, text: n.Text}
	case parse.Regexp:
		return m.bareRegexp(n)
	case parse.Template:
		return m.template(n)
	case parse.Command:
		return m.backticks(n)
	case parse.Name:
		return m.mention(n)
	case parse.Member:
		return m.lookIn(m.eval(n.Kid(0)), n.Text)
	case parse.Index:
		return m.index(m.eval(n.Kid(0)), m.eval(n.Kid(1)))
	case parse.Slice:
		return m.slice(m.eval(n.Kid(0)), m.optional(n.Kid(1)), m.optional(n.Kid(2)))
	case parse.Call:
		return m.call(n)
	case parse.List:
		return m.list(n.Kids)
	case parse.Record:
		return m.record(n.Kids)
	case parse.Unary:
		return m.unary(n)
	case parse.Binary:
		return m.binary(n)
	case parse.Import:
		return m.module(n.Text, n.Line)
	case parse.Function:
		return m.define(n, m.function(n))
	case parse.Class:
		return m.define(n, m.class(n))
	case parse.Unknown, parse.Pair, parse.Spread:
		return m.derive(m.list(n.Kids))
	default:
		return m.statement(n)
	}
}

// optional is eval for a part that may be absent.
func (m *evaluator) optional(n *parse.Node) *value {
	if n == nil {
		return nil
	}
	return m.eval(n)
}

func (m *evaluator) template(n *parse.Node) *value {
	parts := make([]string, len(n.Kids))
	for i, kid := range n.Kids {
		v := m.eval(kid)
		if parts[i] = m.text(v); v.is(list) && m.Language == parse.Perl {
			parts[i] = strings.Join(m.texts(v), " ")
		}
		if n.Text == parse.Tagged && !kid.Is(parse.String) {
			parts[i] = quoteAll(m.texts(v))
		}
	}
	return m.concat(parts...)
}

// quoteAll quotes words for a shell.
func quoteAll(words []string) string { return strings.TrimPrefix(word.QuoteAll(words), " ") }

// mention evaluates a name, which in Ruby and Perl calls a function.
func (m *evaluator) mention(n *parse.Node) *value {
	v := m.identifier(n.Text)
	if !m.Language.In(parse.Ruby, parse.Perl) {
		return v
	}
	ownFunction := v.is(function) && v.code.node.Text == n.Text
	if ownFunction || v.is(symbol) && m.routine(v.name) != nil {
		return m.invoke(v, &call{evaluator: m, node: n})
	}
	return v
}

// identifier returns a variable, or else something of the language's own library.
func (m *evaluator) identifier(name string) *value {
	if v := m.variable(name); v != nil {
		return v
	}
	switch name {
	case "true", "True", "TRUE":
		return booleanOf(true)
	case "false", "False", "FALSE":
		return booleanOf(false)
	case "None", "null", "nil", "undefined", "undef", "NULL":
		return none()
	}
	for _, library := range m.frame.unit.starred {
		if full := library + "." + name; m.routine(full) != nil || m.attribute(full) != nil {
			name = full
			break
		}
	}
	return m.resolved(symbolOf(name))
}

// resolved gives a library's constant or variable its value.
func (m *evaluator) resolved(v *value) *value {
	if does := m.attribute(v.name); does != nil {
		return does.apply(&call{evaluator: m, name: v.name})
	}
	return v
}

func (m *evaluator) list(nodes []*parse.Node) *value {
	all := listOf()
	for _, n := range nodes {
		if n.Is(parse.Spread) {
			m.extend(all, m.elements(m.eval(n.Kid(0))))
		} else {
			all.items = append(all.items, m.eval(n))
		}
	}
	return all
}

// extend adds the items of one list to another. A list that grows out of bounds keeps only a trace of them.
func (m *evaluator) extend(to, from *value) {
	to.open = to.open || from.open
	if m.work += len(from.items); len(to.items)+len(from.items) <= limit.ListItems {
		to.items = append(to.items, from.items...)
		return
	}
	to.items, to.open = append(to.items, m.derive(from)), true
}

func (m *evaluator) record(entries []*parse.Node) *value {
	r := &value{kind: record}
	for _, entry := range entries {
		switch {
		case entry.Is(parse.Pair):
			key := m.text(m.eval(entry.Kid(0)))
			m.store(r, key, m.eval(entry.Kid(1)))
		case entry.Is(parse.Spread):
			m.merge(r, m.eval(entry.Kid(0)))
		default:
			m.merge(r, m.eval(entry))
		}
	}
	return r
}

// merge copies the entries of one record into another.
func (m *evaluator) merge(to, from *value) {
	switch {
	case !from.is(record):
		m.store(to, word.Unknown, from)
		return
	case from.name == environment:
		to.name = environment
	case from.text != "":
		m.store(to, word.Unknown, textOf(from.text))
	}
	m.work += len(from.keys)
	for _, key := range from.keys {
		m.store(to, key, from.fields[key])
	}
}
