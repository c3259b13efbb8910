package lang

import (
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
)

// closure is a function of the program.
type closure struct {
	node  *parse.Node
	scope *scope
	unit  *unit
	self  *value
}

// frame is one call of a function, or the top level of a unit.
type frame struct {
	up    *frame
	unit  *unit
	node  *parse.Node
	scope *scope
	// results holds what the function may return.
	results []*value
	yielded *value
	// block is the one that Ruby's yield calls.
	block *value
}

func (m *evaluator) function(n *parse.Node) *value {
	return &value{kind: function, code: &closure{node: n, scope: m.scope, unit: m.frame.unit}}
}

func (v *value) boundTo(self *value) *value {
	code := *v.code
	code.self = self
	return &value{kind: function, code: &code}
}

func (m *evaluator) define(n *parse.Node, v *value) *value {
	if n.Text != "" {
		m.declare(n.Text, v)
	}
	return v
}

func (m *evaluator) class(n *parse.Node) *value {
	c := &value{kind: record, name: class, base: m.optional(n.Kid(0).Kid(0))}
	outer := m.scope
	m.scope = &scope{up: outer, vars: map[string]*value{}}
	if body := n.Kid(1); body != nil {
		for _, statement := range body.Kids {
			m.eval(statement)
		}
	}
	c.fields, m.scope = m.scope.vars, outer
	for _, v := range c.fields {
		// Only Ruby's methods see each other by their bare names.
		if v.is(function) && v.code.scope.up == outer && m.Language != parse.Ruby {
			v.code.scope = outer
		}
	}
	return c
}

func (m *evaluator) construct(of *value, c *call) *value {
	object := &value{kind: record, base: of}
	for name := range strings.FieldsSeq("__init__ constructor initialize __construct") {
		if constructor := m.inherited(object, name); constructor.is(function) {
			m.run(constructor.code, c)
			return object
		}
	}
	// A class without a constructor is likely one that only holds data.
	if c.named != nil {
		m.merge(object, c.named)
	}
	if len(c.args) > 0 {
		object.text = m.deriveHidden(c.args...).text
	}
	return object
}

// run walks a function of the program.
func (m *evaluator) run(code *closure, c *call) *value {
	if !m.mayEnter(code) {
		return m.deriveHidden(c.args...)
	}
	outer, jumps := m.scope, m.jumps
	m.scope = &scope{up: code.scope}
	f := &frame{up: m.frame, unit: code.unit, node: code.node, scope: m.scope}
	if m.Language == parse.Ruby {
		if f.block = c.callback(); code.node.Text == "" {
			f.block = m.frame.block
		}
	}
	m.frame = f
	m.bindParameters(code, c)
	var last *value
	if body := func() { last = m.eval(code.node.Kid(1)) }; code.unit.module == f.up.unit.module || code.unit.module == m.main.module {
		body()
	} else {
		m.inModule(code.unit, body)
	}
	if m.flow == proceeding && !m.Language.In(parse.Python, parse.JavaScript) {
		f.results = append(f.results, last)
	}
	// The program ends here only if the function has no other way out.
	if m.flow != exiting || len(f.results) > 0 {
		m.flow = proceeding
	}
	m.frame, m.scope, m.jumps = f.up, outer, jumps
	if f.yielded != nil {
		return f.yielded
	}
	return m.oneOf(f.results...)
}

// mayEnter follows recursion one level down. Short of budget, it walks a committed function only once.
func (m *evaluator) mayEnter(code *closure) bool {
	n, active := code.node, 0
	for f := m.frame; f != nil; f = f.up {
		if f.node == n {
			active++
		}
	}
	again := m.entered[n]
	m.entered[n] = true
	spared := again && code.unit.step.Thrifty() && code.unit.step.Trusted()
	return active < 2 && !spared
}

func (m *evaluator) bindParameters(code *closure, c *call) {
	var parameters []*parse.Node
	if list := code.node.Kid(0); list != nil {
		parameters = list.Kids
	}
	args := m.bindSelf(code.self, parameters, c.args)
	if m.Language == parse.Perl {
		m.declare("@_", listOf(args...))
	}
	isBlock := m.Language == parse.Ruby && code.node.Text == ""
	if isBlock && len(parameters) > 1 && len(args) == 1 {
		m.bindItems(parameters, args[0], m.declare)
		return
	}
	for _, parameter := range parameters {
		name := parameter
		if parameter.Is(parse.Assign) {
			name = parameter.Kid(0)
		}
		switch {
		case parameter.Is(parse.Spread) && parameter.Text == "**":
			m.bind(parameter.Kid(0), c.named, m.declare)
		case parameter.Is(parse.Spread):
			m.bind(parameter.Kid(0), listOf(args...), m.declare)
			args = nil
		case c.named.field(name.Text) != nil:
			m.bind(parameter, c.named.field(name.Text), m.declare)
		case len(args) > 0:
			m.bind(parameter, args[0], m.declare)
			args = args[1:]
		case c.vague:
			m.bind(name, nil, m.declare)
		default:
			m.bind(parameter, nil, m.declare)
		}
	}
}

// bindSelf makes an object known to its method, and returns the arguments.
func (m *evaluator) bindSelf(self *value, parameters []*parse.Node, args []*value) []*value {
	switch {
	case self == nil:
	case m.Language == parse.JavaScript:
		m.declare("this", self)
	case m.Language != parse.Python:
		m.declare("$this", self)
		m.declare("self", self)
	case len(parameters) > 0 && word.In(parameters[0].Text, "self cls"):
		return append([]*value{self}, args...)
	}
	return args
}

// callBack calls a function that was handed over as a value. It may really run later, so its exit ends nothing.
func (m *evaluator) callBack(f *value, args ...*value) *value {
	before := m.flow
	result := m.invoke(f, &call{evaluator: m, args: args, vague: true})
	m.flow = before
	return result
}
