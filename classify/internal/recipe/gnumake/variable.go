package gnumake

import (
	"slices"
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

type variable struct {
	// texts are the definitions that may hold. Those of a simple variable are expanded already.
	texts       []string
	simple      bool
	commandLine bool
	busy        int
}

func constant(text string) *variable { return &variable{texts: []string{text}, simple: true} }

type assignment struct {
	name, operator, value         string
	export, override, commandLine bool
}

func cutModifiers(text string) (a assignment, rest string) {
	for {
		modifier, rest := cutWord(text)
		if !word.In(modifier, "export override private") || rest == "" || strings.ContainsAny(rest[:1], "=:+?") {
			return a, text
		}
		a.export, a.override, text = a.export || modifier == "export", a.override || modifier == "override", rest
	}
}

func parseAssignment(text string) (assignment, bool) {
	a, text := cutModifiers(text)
	i := indexOutside(text, ":=")
	if i <= 0 {
		return a, false
	}
	end := len(text) - len(strings.TrimLeft(text[i:], ":"))
	if !strings.HasPrefix(text[end:], "=") {
		return a, false
	}
	if i == end && strings.ContainsAny(text[i-1:i], "+?!") {
		i--
	}
	a.name, a.operator, a.value = strings.TrimSpace(text[:i]), text[i:end+1], strings.TrimLeft(text[end+1:], " \t")
	return a, true
}

func (m *makefile) define(name, text string) { m.variables[name] = constant(text) }

func (m *makefile) assign(scope map[string]*variable, a assignment) {
	name := m.expand(a.name)
	m.exported[name] = m.exported[name] || a.export
	old := m.find(name)
	overrides := a.override || a.commandLine
	if old != nil && old.commandLine && !overrides {
		return
	}
	v := &variable{texts: []string{a.value}}
	switch a.operator {
	case "?=":
		if inherited, _ := m.step.Changed(name); old != nil || inherited != "" {
			return
		}
	case "+=":
		v, old = m.appended(old, a.value), nil
	case "!=":
		v = constant(m.shell(m.expand(a.value)))
	case "=":
	default:
		v = constant(m.expand(a.value))
	}
	if m.undecided > 0 && old != nil && len(old.texts) < limit.Alternatives {
		v = &variable{texts: slices.Concat(old.deferred(), v.deferred())}
	}
	v.commandLine = a.commandLine
	scope[name] = v
}

// appended takes a doubtful addition as made, since more words seldom do less.
func (m *makefile) appended(old *variable, text string) *variable {
	if old == nil {
		return &variable{texts: []string{text}}
	}
	if old.simple {
		text = m.expand(text)
	}
	v := &variable{simple: old.simple}
	for _, before := range old.texts {
		// A copy is cheaper than an expansion, and real lists grow by thousands of additions.
		m.step.Spend(len(before) / 8)
		v.texts = append(v.texts, strings.TrimLeft(before+" "+text, " "))
	}
	return v
}

// deferred returns the definitions in a form that can be expanded.
func (v *variable) deferred() []string {
	if !v.simple {
		return v.texts
	}
	return slice.Map(v.texts, func(text string) string { return strings.ReplaceAll(text, "$", "$$") })
}

func (m *makefile) find(name string) *variable {
	for _, scope := range slices.Backward(m.locals) {
		if v := scope[name]; v != nil {
			return v
		}
	}
	return m.variables[name]
}

func (m *makefile) lookUp(name string) string {
	v := m.find(name)
	switch {
	case v == nil:
		return m.undefined(name)
	case v.simple:
		return recipe.OneOf(m.step, v.texts...)
	case v.busy == limit.MakeRounds:
		return word.Unknown
	}
	v.busy++
	values := slice.Map(v.texts, m.expand)
	v.busy--
	return recipe.OneOf(m.step, values...)
}

func (m *makefile) unexpanded(name string) string {
	if v := m.find(name); v != nil {
		return recipe.OneOf(m.step, v.texts...)
	}
	return m.undefined(name)
}

// undefined returns what make itself or the environment gives a variable.
func (m *makefile) undefined(name string) string {
	const builtIn = "MAKE=make,RM=rm -f,CC=cc,CXX=c++,CPP=cc -E,AR=ar,AS=as,LD=ld,SHELL=/bin/sh,MAKEFLAGS=,MFLAGS="
	if value, ok := m.step.Changed(name); ok {
		return value
	}
	for pair := range strings.SplitSeq(builtIn, ",") {
		if key, value, _ := strings.Cut(pair, "="); key == name {
			return value
		}
	}
	switch {
	case name == "CURDIR":
		return m.step.Dir
	case word.In(name, "@D <D ^D *D ?D +D"):
		return m.expand("$(patsubst %/,%,$(dir $" + name[:1] + "))")
	case word.In(name, "@F <F ^F *F ?F +F"):
		return m.expand("$(notdir $" + name[:1] + ")")
	case strings.Trim(name, "0123456789 ") == "":
		return ""
	case !word.Known(name):
		return word.Unknown
	}
	return m.step.Var(name)
}

// within expands with some more variables.
func (m *makefile) within(scope map[string]*variable, run func()) {
	m.locals = append(m.locals, scope)
	run()
	m.locals = m.locals[:len(m.locals)-1]
}
