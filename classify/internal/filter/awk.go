package filter

import (
	"maps"
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/slice"
)

// Awk is a parsed awk program.
type Awk struct {
	// Broken is set if a part could not be parsed.
	Broken bool

	rules     []*node
	variables map[string]string
}

// ParseAwk parses a program that starts with the given variables, without compiling its patterns.
func ParseAwk(program string, variables map[string]string) *Awk {
	p := awkParser{scanner: scanner{program}}
	rules := p.program()
	return &Awk{Broken: p.failed, rules: rules, variables: variables}
}

// Selective reports whether the program treats lines differently by their place or content.
func (a *Awk) Selective() bool {
	return slices.ContainsFunc(a.rules, func(rule *node) bool { return rule.kids[0] != nil || rule.has("?") })
}

func (n *node) has(op string) bool {
	return n != nil && (n.op == op || slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.has(op) }))
}

// Outside is what an awk program can reach besides its input and output.
type Outside struct {
	// Record stands for any part of the input.
	Record string
	// Run runs shell code with the given input, and returns its output.
	Run   func(code, input string) string
	Read  func(file string) string
	Write func(file, data string, appends bool)
	// Variable returns an environment variable, or all of them for the empty name.
	Variable func(name string) string
}

// Reach visits every statement once, whatever its condition, and tells outside what it does there.
// It returns the data from outside or from the starting variables that the program may print.
func (a *Awk) Reach(outside Outside) string {
	r := reach{Outside: outside, variables: maps.Clone(a.variables)}
	for _, rule := range a.rules {
		r.value(rule)
	}
	return r.printed.String()
}

type reach struct {
	Outside
	variables map[string]string
	printed   strings.Builder
}

// value gives text with a hole for all that is not spelled out.
func (r *reach) value(n *node) string {
	if n == nil {
		return ""
	}
	if n.op == redirectNode {
		return r.redirect(n.text, r.output(n.kids[0]), r.value(n.kids[1]))
	}
	if n.op == printNode {
		r.printed.WriteString(strings.ReplaceAll(r.output(n), r.Record, ""))
		return ""
	}
	kids := slice.Map(n.kids, r.value)
	switch n.op {
	case literalNode:
		return n.text
	case joinNode, listNode:
		return strings.Join(kids, "")
	case "$":
		return r.Record
	case variableNode:
		return r.variable(n.text, kids)
	case "=":
		const longest = 4096
		if r.variables[n.kids[0].text] = kids[1]; n.text != "" || len(kids[1]) > longest {
			r.variables[n.kids[0].text] = word.Unknown
		}
	case "getline":
		if len(kids) > 0 {
			r.printed.WriteString(r.Read(kids[0]))
		}
	case "|", "|&":
		r.printed.WriteString(r.Run(kids[0], ""))
	case callNode:
		return r.call(n.text, kids)
	}
	return word.Unknown
}

func (r *reach) variable(name string, subscripts []string) string {
	switch value, set := r.variables[name]; {
	case name == "ENVIRON" && len(subscripts) > 0 && word.Known(subscripts[0]):
		return r.Variable(subscripts[0])
	case name == "ENVIRON" && len(subscripts) > 0:
		return r.Variable("")
	case set:
		return value
	}
	return word.Unknown
}

func (r *reach) call(name string, arguments []string) string {
	switch {
	case name == "system" && len(arguments) > 0:
		r.printed.WriteString(r.Run(arguments[0], ""))
	case name == "sprintf":
		return format(arguments)
	}
	return word.Unknown
}

func (r *reach) output(n *node) string {
	switch values := slice.Map(n.kids, r.value); {
	case len(values) == 0:
		return r.Record
	case n.text == "printf":
		return format(values)
	default:
		return strings.Join(values, " ") + "\n"
	}
}

func (r *reach) redirect(how, data, to string) string {
	if how[0] == '|' {
		r.printed.WriteString(r.Run(to, data))
	} else {
		r.Write(to, data, how == ">>")
	}
	return ""
}

// format is printf without padding. A precision still shortens a string.
func format(arguments []string) string {
	if len(arguments) == 0 {
		return ""
	}
	var b strings.Builder
	for s, rest := (scanner{arguments[0]}), arguments[1:]; s.rest != ""; {
		b.WriteString(s.until("%"))
		s.next()
		_, precision, _ := strings.Cut(s.while("-+ #."+digits), ".")
		switch verb := s.next(); {
		case verb == '%':
			b.WriteByte('%')
		case verb != 0 && len(rest) > 0:
			value := rest[0]
			if n, ok := numberOr(precision, len(value)); ok && verb == 's' {
				value = substring(value, 1, n)
			}
			b.WriteString(value)
			rest = rest[1:]
		}
	}
	return b.String()
}

func substring(text string, from, length int) string {
	runes := []rune(text)
	start := min(max(from-1, 0), len(runes))
	return string(runes[start : start+min(max(length, 0), len(runes)-start)])
}
