package lang

import (
	"cmp"

	"guard/capability"
	"guard/classify/internal/lang/parse"
)

func (m *evaluator) statement(n *parse.Node) *value {
	switch n.Kind {
	case parse.Assign, parse.Declare:
		return m.assignment(n)
	case parse.Block:
		return m.block(n)
	case parse.If:
		return m.branch(n.Kid(0), m.eval(n.Kid(0)), func() *value { return m.optional(n.Kid(1)) }, func() *value { return m.optional(n.Kid(2)) })
	case parse.Each:
		return m.each(n)
	case parse.While:
		m.while(n)
	case parse.Switch:
		m.loop(listOf(unknown()), func(*value) { m.eval(n.Kid(0)) })
	case parse.Try:
		return m.try(n)
	case parse.With:
		m.with(n)
	case parse.Yield:
		return m.yield(n)
	default:
		m.jump(n)
	}
	return nil
}

func (m *evaluator) assignment(n *parse.Node) *value {
	v := m.eval(n.Kid(1))
	if n.Kind == parse.Declare {
		m.bind(n.Kid(0), v, m.declare)
	} else {
		m.bind(n.Kid(0), v, m.assign)
	}
	return v
}

func (m *evaluator) block(n *parse.Node) *value {
	if outer := m.scope; n.Text == parse.Scoped {
		m.scope = &scope{up: outer}
		defer func() { m.scope = outer }()
	}
	// Most languages let a function be called above its definition.
	for _, statement := range n.Kids {
		if statement.Is(parse.Function) && m.Language != parse.Python {
			m.eval(statement)
		}
	}
	var last *value
	for _, statement := range n.Kids {
		if m.flow != proceeding {
			break
		}
		last = m.eval(statement)
	}
	return last
}

// branch walks the ways that the condition does not rule out.
func (m *evaluator) branch(test *parse.Node, condition *value, then, otherwise func() *value) *value {
	switch m.truth(condition) {
	case yes:
		return then()
	case no:
		return otherwise()
	default:
		return m.either(
			func() *value { m.assume(condition, true); m.narrow(test, true); return then() },
			func() *value { m.assume(condition, false); m.narrow(test, false); return otherwise() },
		)
	}
}

// while walks the body once.
func (m *evaluator) while(n *parse.Node) {
	goesOn := m.truth(m.eval(n.Kid(0)))
	if onlyForks(n.Kid(1)) && (goesOn == yes || onlyForks(n.Kid(0))) {
		m.step().As("fork").Affect(capability.ForkBomb, "a loop that only forks", "")
	}
	if goesOn != no {
		m.loop(someOf(unknown()), func(*value) { m.eval(n.Kid(1)) })
	}
}

func onlyForks(n *parse.Node) bool {
	for n.Is(parse.Try, parse.Call) || n.Is(parse.Block) && len(n.Kids) == 1 {
		n = n.Kid(0)
	}
	return n.Is(parse.Name, parse.Member) && n.Text == "fork"
}

func (m *evaluator) each(n *parse.Node) *value {
	collected, outer := listOf(), m.frame.yielded
	if n.Text == parse.Collecting {
		m.frame.yielded = collected
		defer func() { m.frame.yielded = outer }()
	}
	unsure := m.unsure
	m.loop(m.elements(m.eval(n.Kid(1))), func(item *value) {
		m.bind(n.Kid(0), item, m.declare)
		// An inner loop of a comprehension collects a list of its own.
		if inner := m.eval(n.Kid(2)); inner.is(list) && n.Text == parse.Collecting {
			m.extend(collected, inner)
		}
		collected.open = collected.open || m.unsure > unsure
	})
	return collected
}

// loop walks a body for each item of a list.
func (m *evaluator) loop(items *value, body func(item *value)) {
	outerJumps := m.jumps
	m.jumps = 0
	for rest := items.items; len(rest) > 0 && m.flow == proceeding; {
		item, sure := rest[0], !items.open
		if rest = rest[1:]; len(rest) > 0 && m.thrifty() {
			item, rest, sure = m.oneOf(item, m.oneOf(rest...)), nil, false
		}
		if sure {
			body(item)
		} else {
			m.perhaps(func() { body(item) })
		}
		if m.flow == breaking && m.jumps == 1 {
			break
		}
		// After a jump that may have been taken, nothing that follows it is certain.
		if m.jumps > 0 {
			m.flow = proceeding
		}
	}
	if m.jumps > 0 {
		m.flow = proceeding
	}
	m.jumps = outerJumps
}

func (m *evaluator) try(n *parse.Node) *value {
	result := m.eval(n.Kid(0))
	if handlers := n.Kid(1).Kids; len(handlers) > 0 {
		// The body may have failed before it reached its jump, so the code below counts too.
		m.flow = proceeding
		for _, handler := range handlers {
			m.perhaps(func() { m.eval(handler) })
		}
	}
	if cleanup := n.Kid(2); cleanup != nil {
		ended := m.flow
		m.flow = proceeding
		m.eval(cleanup)
		m.flow = max(m.flow, ended)
	}
	return result
}

func (m *evaluator) with(n *parse.Node) {
	dir := m.dir
	resource := m.eval(n.Kid(0))
	entered := m.dir != dir
	if resource.is(list) && resource.name == generator {
		resource = m.oneOf(resource.items...)
	}
	m.bind(n.Kid(1), resource, m.declare)
	if m.eval(n.Kid(2)); entered {
		m.dir = dir
	}
}

// generator names the list of what a function yields.
const generator = "generator"

func (m *evaluator) yield(n *parse.Node) *value {
	items := m.list(n.Kids)
	if block := m.frame.block; block != nil {
		return m.callBack(block, items.items...)
	}
	if m.frame.yielded == nil {
		m.frame.yielded = &value{kind: list, name: generator, open: true}
	}
	items.open = items.open || m.unsure > 0
	m.extend(m.frame.yielded, items)
	return nil
}

func (m *evaluator) jump(n *parse.Node) {
	result := m.optional(n.Kid(0))
	switch n.Kind {
	case parse.Return:
		m.frame.results = append(m.frame.results, cmp.Or(result, none()))
		m.flow = max(m.flow, returning)
	case parse.Throw:
		m.flow = throwing
	case parse.Break:
		m.flow = breaking
		m.jumps++
	default:
		m.flow = continuing
		m.jumps++
	}
}
