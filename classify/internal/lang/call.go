package lang

import (
	"cmp"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// call is one call, with its arguments evaluated. For a method of data, the owner is the first argument.
type call struct {
	*evaluator
	node *parse.Node
	// name is the way to the function, such as "shutil.rmtree", and callee the symbol of that name.
	name   string
	callee *value
	args   []*value
	// named is the record of the named arguments, if there are any.
	named *value
	// vague says that there may be more arguments than these.
	vague bool
	// filtered says that a "where" follows the call.
	filtered bool
}

func (m *evaluator) call(n *parse.Node) *value {
	target, filtered := n.Kid(0), m.beforeWhere == n
	if target.Is(parse.Member) {
		if strings.HasPrefix(target.Text, "where") {
			m.beforeWhere = target.Kid(0)
		}
		owners := m.eval(target.Kid(0))
		c := m.arguments(n)
		c.filtered = filtered
		return m.across(owners, func(owner *value) *value { return m.callMethod(owner, target.Text, *c) })
	}
	var callees *value
	if target.Is(parse.Name) {
		callees = m.identifier(target.Text)
	} else {
		callees = m.eval(target)
	}
	c := m.arguments(n)
	if !callees.is(choice) {
		return m.invoke(callees, c)
	}
	return m.across(callees, func(callee *value) (result *value) {
		one := *c
		m.perhaps(func() { result = m.invoke(callee, &one) })
		return result
	})
}

func (m *evaluator) arguments(n *parse.Node) *call {
	c := &call{evaluator: m, node: n}
	var named []*parse.Node
	for _, arg := range n.Kids[1:] {
		switch {
		case arg == nil:
		case arg.Is(parse.Pair), arg.Is(parse.Spread) && arg.Text == "**":
			named = append(named, arg)
		case arg.Is(parse.Spread):
			all := listOf(c.args...)
			m.extend(all, m.elements(m.eval(arg.Kid(0))))
			c.args, c.vague = all.items, c.vague || all.open
		case arg.Is(parse.Regexp):
			c.args = append(c.args, regexpOf(arg))
		default:
			c.args = append(c.args, m.eval(arg))
		}
	}
	if named != nil {
		c.named = m.record(named)
		c.vague = c.vague || c.named.text != ""
	}
	return c
}

func (m *evaluator) callMethod(owner *value, name string, c call) *value {
	switch {
	case owner.is(symbol) && (name != "then" || c.callback() == nil):
		return m.invoke(m.resolved(m.below(owner, name)), &c)
	case owner.name == class && name == "new":
		return m.invoke(owner, &c)
	case owner.is(function) && word.In(name, "call bind"):
		if m.Language == parse.JavaScript {
			c.args = c.from(1)
		}
		if name == "bind" {
			return owner
		}
		return m.invoke(owner, &c)
	case owner.is(record):
		if member := m.inherited(owner, name); member != nil {
			return m.invoke(member, &c)
		}
	}
	c.name, c.args = name, append([]*value{owner}, c.args...)
	if result := c.perform(m.routine(method + name)); result != nil {
		return result
	}
	c.args, c.callee = c.args[1:], owner
	return c.unmodelled()
}

func (m *evaluator) invoke(callee *value, c *call) *value {
	switch {
	case m.flow != proceeding:
		return unknown()
	case callee.is(function):
		return m.run(callee.code, c)
	case callee.name == class && callee.is(record):
		return m.construct(callee, c)
	case callee.is(symbol):
		c.name, c.callee = callee.name, callee
		if result := c.perform(m.routine(callee.name)); result != nil {
			return result
		}
	case len(c.args) == 0 && c.named == nil:
		// Ruby and Perl read a member by calling it.
		return callee
	}
	c.callee = callee
	return c.unmodelled()
}

// perform applies an action, once for each value that the first argument may be. It returns nil if the action does not fit.
func (c *call) perform(does action) *value {
	switch {
	case does == nil:
		return nil
	case !c.arg(0, "").is(choice):
		return does.apply(c)
	}
	return c.across(c.args[0], func(first *value) *value {
		one := c.withArgs(append([]*value{first}, c.args[1:]...)...)
		return cmp.Or(does.apply(one), c.deriveHidden(one.args...))
	})
}

// withArgs returns the same call with other arguments.
func (c *call) withArgs(args ...*value) *call {
	other := *c
	other.args = args
	return &other
}

// method returns the last part of the call's name.
func (c *call) method() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }

// arg returns an argument by its position, or by one of its names.
func (c *call) arg(i int, names string) *value {
	if i >= 0 && i < len(c.args) {
		return c.args[i]
	}
	return fieldOf(c.named, names)
}

func (c *call) from(i int) []*value { return c.args[min(i, len(c.args)):] }

// option returns a named argument, or an entry of a record of options.
func (c *call) option(names string) *value {
	for _, arg := range c.args {
		if v := fieldOf(arg, names); v != nil {
			return v
		}
	}
	return fieldOf(c.named, names)
}

func fieldOf(r *value, names string) *value {
	if !r.is(record) {
		return nil
	}
	for name := range strings.FieldsSeq(names) {
		if v := r.field(name); v != nil && v.kind != nothing {
			return v
		}
	}
	return nil
}

// callback returns the last argument if it is a function.
func (c *call) callback() *value {
	if last := slice.Last(c.args); last.is(function) {
		return last
	}
	return nil
}

// blocks reports whether a callback takes the result alone, and not after an error.
func (c *call) blocks() bool { return c.Language != parse.JavaScript }

// delivered hands a result to the call's callback, if it has one.
func (c *call) delivered(result *value) *value {
	switch callback := c.callback(); {
	case callback == nil:
	case c.blocks():
		return c.callBack(callback, result)
	default:
		c.callBack(callback, unknown(), result)
	}
	return result
}

// step returns the context for the call's effects.
func (c *call) step() *scene.Step { return c.stepAt(c.line(), strings.ReplaceAll(c.name, ".[]", "")) }

func (c *call) line() int32 {
	if c.node == nil {
		return 0
	}
	return c.node.Line
}
