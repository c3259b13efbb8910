package lang

import (
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
)

// entry says what some functions, or some attributes, of a library do.
type entry struct {
	// owners and names are separated by spaces. Built-in functions have no owner.
	owners, names string
	does          action
}

// action is what a function does. It returns the result, or nil if the call is not what its name suggests.
type action interface{ apply(c *call) *value }

// fn is the action of an irregular function.
type fn func(c *call) *value

func (f fn) apply(c *call) *value { return f(c) }

const (
	// anyData owns the methods and attributes of texts, paths, lists, records and open files.
	anyData = "*"
	method  = anyData + "."
	// builtIn stands for no owner in a list of owners.
	builtIn = "-"
)

// library holds the tables of one language, and those that all share.
type library struct{ routines, attributes, dataMethods, dataAttributes []entry }

func libraryOf(language parse.Language) library {
	l := library{dataMethods: dataMethods, dataAttributes: dataAttributes}
	switch language {
	case parse.Python:
		l.routines, l.attributes = pythonRoutines, pythonAttributes
	case parse.JavaScript:
		l.routines, l.attributes = javaScriptRoutines, javaScriptAttributes
	case parse.Ruby:
		l.routines, l.attributes = rubyRoutines, rubyAttributes
	case parse.Perl:
		l.routines, l.attributes = perlRoutines, perlAttributes
	case parse.PHP:
		l.routines, l.attributes = phpRoutines, phpAttributes
	default:
	}
	return l
}

type lookUp struct {
	name      string
	attribute bool
}

// routine returns the action of a function, or nil.
func (m *evaluator) routine(name string) action {
	if m.Language == parse.JavaScript {
		name = strings.TrimSuffix(name, "Sync")
	}
	return m.find(lookUp{name, false}, m.library.routines, m.library.dataMethods)
}

// attribute returns the action that gives an attribute's value, or nil.
func (m *evaluator) attribute(name string) action {
	return m.find(lookUp{name, true}, m.library.attributes, m.library.dataAttributes)
}

func (m *evaluator) find(key lookUp, own, shared []entry) action {
	does, seen := m.found[key]
	if seen {
		return does
	}
	owner, name := builtIn, key.name
	if i := strings.LastIndexByte(name, '.'); i >= 0 {
		owner, name = name[:i], name[i+1:]
	}
	if does = search(own, owner, name); does == nil && owner == anyData {
		does = search(shared, owner, name)
	}
	m.found[key] = does
	return does
}

func search(table []entry, owner, name string) action {
	for i := range table {
		if word.In(owner, table[i].owners) && word.In(name, table[i].names) {
			return table[i].does
		}
	}
	return nil
}

// reordered applies an action to the arguments at the given positions, for functions that take them in another order.
type reordered struct {
	positions string
	does      action
}

func (a reordered) apply(c *call) *value {
	other := c.withArgs()
	for _, digit := range a.positions {
		if arg := c.arg(int(digit-'0'), ""); arg != nil {
			other.args = append(other.args, arg)
		}
	}
	return a.does.apply(other)
}

// constant is an attribute with a fixed text.
type constant string

func (a constant) apply(*call) *value { return textOf(string(a)) }

// alias is an attribute or a call that gives a symbol of another name.
type alias string

func (a alias) apply(*call) *value { return symbolOf(string(a)) }

// identity returns the first argument.
func identity(c *call) *value { return c.arg(0, "") }

func derives(c *call) *value { return c.derive(append(c.from(0), c.named)...) }

func derivesHidden(c *call) *value { return c.deriveHidden(c.args...) }

// measures is for results that say nothing of the content: a length, a test, a type.
func measures(*call) *value { return unknown() }

func exits(c *call) *value {
	if message := c.arg(0, ""); message.is(data) {
		c.step().PrintErr(message.text)
	}
	c.flow = exiting
	return unknown()
}

func commandLine(c *call) *value { return c.argv }

func scriptArguments(c *call) *value {
	return c.slice(c.argv, numberOf(len(c.argv.items)-len(c.Args)), nil)
}
