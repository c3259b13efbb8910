package lang

import (
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

type kind uint8

const (
	// data is text, a path or an open file. Whatever is unknown is data too: a hole.
	data kind = iota
	number
	boolean
	nothing
	list
	// A record is a dictionary, an object, a class or a local module.
	record
	// A choice is one of its items.
	choice
	function
	// A symbol is something of a library, known by the way to it: "boto3.client().delete_bucket".
	symbol
	expression // a regular one
	// An envValue is the value of whichever environment variable fits the pattern in its text.
	envValue
)

// The names that give a value a special role.
const (
	environment  = "environment" // a record that falls back on the environment
	class        = "class"       // a record that makes objects
	pathObject   = "path"        // data with the methods of a path
	extension    = "extension"   // data that is the end of a listed name
	variableText = "variable"    // data that is the value of an environment variable
	response     = "response"    // data that answers a request which is already made
)

// value is what an expression may be. A nil value is one that is absent.
type value struct {
	kind kind
	// open says that a list's items are only samples: there may be more, or none.
	open bool
	// folder says that a symbol may be a Python package without a file of its own.
	folder bool
	// text is the value of data, and for other kinds whatever else flowed into them.
	text string
	name string

	items  []*value
	keys   []string
	fields map[string]*value
	// base is an object's class, or a class's parent.
	base *value
	code *closure
	// write takes what is written to a file, a socket or a child process.
	write func(data string)
	link  *link

	// proof is what a test tells about a listed name, and wider is the name before such a test.
	proof *proof
	wider *value
}

// link is what a value is connected to.
type link struct {
	// address is the base URL of a client, or the file of a module.
	address  string
	database sql.Database
	// place, if not nil, gives a step the client's database or account as where its effects land.
	place func(*scene.Step) *scene.Step
	// dormant is set on a subcommand that the command line does not name.
	dormant bool
}

func textOf(text string) *value { return &value{text: text} }

func pathOf(p string) *value { return &value{text: p, name: pathObject} }

func unknown() *value { return textOf(word.Unknown) }

func none() *value { return &value{kind: nothing} }

func numberOf(n int) *value { return &value{kind: number, text: strconv.Itoa(n)} }

func booleanOf(b bool) *value { return &value{kind: boolean, text: strconv.FormatBool(b)} }

func listOf(items ...*value) *value { return &value{kind: list, items: items} }

// someOf returns a list of unknown length, whose items are like these.
func someOf(items ...*value) *value { return &value{kind: list, items: items, open: true} }

func textsOf(texts []string) *value { return listOf(slices.Clip(slice.Map(texts, textOf))...) }

func symbolOf(name string) *value { return &value{kind: symbol, name: name, text: word.Unknown} }

// is reports whether there is a value, and it is of one of the kinds.
func (v *value) is(kinds ...kind) bool { return v != nil && slices.Contains(kinds, v.kind) }

// literal returns the text of data that is fully known.
func (v *value) literal() (string, bool) {
	if !v.is(data) || !word.Definite(v.text) {
		return "", false
	}
	return v.text, true
}

func (v *value) integer() (int, bool) {
	if !v.is(number) {
		return 0, false
	}
	n, err := strconv.ParseInt(v.text, 0, 32)
	return int(n), err == nil
}

func (v *value) field(key string) *value {
	if v == nil {
		return nil
	}
	return v.fields[key]
}

func (v *value) put(key string, item *value) {
	if v.fields == nil {
		v.fields = map[string]*value{}
	}
	if v.fields[key] == nil {
		v.keys = append(v.keys, key)
	}
	v.fields[key] = item
}

// alternatives undoes oneOf.
func (v *value) alternatives() []*value {
	if v.is(choice) {
		return v.items
	}
	return []*value{v}
}

func same(a, b *value) bool {
	plain := a.kind <= nothing && a.write == nil && a.proof == nil
	equal := a.kind == b.kind && a.text == b.text
	return a == b || plain && equal
}

// oneOf returns a value that is any of those given. Absent ones do not count.
func (m *evaluator) oneOf(values ...*value) *value {
	var options []*value
	m.work += len(values) / 4
	for _, v := range values {
		for _, option := range v.alternatives() {
			if option == nil || option.wider != nil && slices.Contains(values, option.wider) {
				continue
			}
			if !slices.ContainsFunc(options, func(o *value) bool { return same(o, option) }) {
				options = append(options, option)
			}
		}
		if len(options) > limit.Alternatives {
			return m.derive(values...)
		}
	}
	switch len(options) {
	case 0:
		return unknown()
	case 1:
		return options[0]
	}
	return &value{kind: choice, items: options}
}

// across applies an operation to each value that v may be.
func (m *evaluator) across(v *value, operation func(*value) *value) *value {
	if !v.is(choice) {
		return operation(v)
	}
	var results []*value
	for option := range scene.OneOfEach(m.frame.unit.step, v.items) {
		m.work++
		results = append(results, operation(option))
	}
	return m.oneOf(results...)
}

// text spells a value. That of a collection is unknown, but gives away what is in it.
func (m *evaluator) text(v *value) string {
	switch {
	case v == nil:
		return ""
	case v.kind == nothing && (m.Language == parse.Python || m.Language == parse.JavaScript):
		return "undefined"
	case v.kind <= nothing, v.kind == symbol:
		return v.text
	case v.kind == envValue:
		return m.settings(v.text)
	case v.kind == choice:
		return m.OneOf(slice.Map(v.items, m.text)...)
	}
	return m.Derive(m.contents(v))
}

// contents joins the unknown parts of all that the values hold.
func (m *evaluator) contents(values ...*value) string {
	var b strings.Builder
	todo := slices.Clone(values)
	for i := 0; i < len(todo) && i < limit.ValueParts; i++ {
		v := todo[i]
		if m.work++; v == nil || v.code != nil {
			continue
		}
		if holdsMore := v.items != nil || v.keys != nil; holdsMore && slices.Contains(todo[:i], v) {
			continue
		}
		switch {
		case v.kind == envValue:
			b.WriteString(m.settings(v.text))
		case v.name == environment:
			b.WriteString(m.step().Environment())
		case !word.Known(v.text):
			b.WriteString(v.text)
		}
		todo = append(todo, v.items[:min(len(v.items), limit.ValueParts)]...)
		for _, key := range v.keys[:min(len(v.keys), limit.ValueParts)] {
			todo = append(todo, v.fields[key])
		}
	}
	return b.String()
}

// derive returns an unknown value that gives the inputs away.
func (m *evaluator) derive(inputs ...*value) *value { return textOf(m.Derive(m.contents(inputs...))) }

// deriveHidden returns an unknown value that may carry the inputs, but does not show them.
func (m *evaluator) deriveHidden(inputs ...*value) *value {
	return textOf(m.DeriveHidden(m.contents(inputs...)))
}

// texts spells the values, with a list standing for its items.
func (m *evaluator) texts(values ...*value) []string {
	var all []string
	for _, v := range values {
		if v.is(list) {
			all = append(all, slice.Map(v.items, m.text)...)
		} else if v != nil && !v.is(nothing, record, function) {
			all = append(all, m.text(v))
		}
	}
	m.work += len(all)
	return all
}

// options lists the texts that one with alternatives may be.
func (m *evaluator) options(text string) []string {
	all := []string{text}
	for i := 0; i < len(all) && len(all) < limit.LoopTurns; {
		if split := m.Options(all[i]); len(split) > 1 {
			all = slices.Replace(all, i, i+1, split...)
		} else {
			i++
		}
	}
	return all
}
