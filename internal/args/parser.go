package args

import (
	"strings"
	"unicode/utf8"

	"guard/internal/slice"
)

type parser struct {
	Parsed
	grammar string
	style   Style
	// rest is what is left of count arguments, and at the index of the one whose flags are being taken.
	rest      []string
	count, at int
}

// spec is one flag of a grammar.
type spec struct {
	name   string
	values string // "", "=", "==" or "=?"
	listed bool
}

func (p *parser) take() string {
	arg := slice.At(p.rest, 0)
	p.rest = p.rest[min(1, len(p.rest)):]
	return arg
}

func (p *parser) isFlag(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	if p.style&Guessed != 0 && (strings.Trim(name, "-") == "" || strings.ContainsAny(name, " \t\n")) {
		return false
	}
	if len(arg) < 2 {
		return false
	}
	return arg[0] == '-' || arg[0] == '+' && p.style&Shell != 0
}

// flag takes one argument's flags. It reports a lone flag that is not listed, and so may take the next argument.
func (p *parser) flag(arg string) (mayWantValue bool) {
	p.at = p.count - len(p.rest) - 1
	typed, value, attached := strings.Cut(arg, "=")
	long := arg[1] == '-' || p.style&Whole != 0
	if p.style&Guessed != 0 && strings.ContainsAny(arg[1:], "-=") {
		long = long || p.lookUp(arg[:2]).values == ""
	}
	if long || len(typed) > 2 {
		if s := p.lookUp(typed); s.listed || long {
			p.add(s, typed, value, attached)
			return !s.listed && !attached
		}
	}
	for cluster := arg[1:]; cluster != ""; {
		_, size := utf8.DecodeRuneInString(cluster)
		typed, cluster = arg[:1]+cluster[:size], cluster[size:]
		s := p.lookUp(typed)
		if s.values != "" && p.style&Shell == 0 || strings.HasPrefix(cluster, "=") {
			p.add(s, typed, strings.TrimPrefix(cluster, "="), cluster != "")
			return false
		}
		p.add(s, typed, "", false)
		mayWantValue = !s.listed && typed == arg
	}
	return mayWantValue
}

func (p *parser) add(s spec, typed, value string, attached bool) {
	f := Flag{Name: s.name, Value: value, Typed: typed, At: p.at, Attached: attached, Open: !s.listed && !attached}
	if !attached && (s.values == "=" || s.values == "==") {
		f.Value = p.take()
	}
	if s.values == "==" {
		f.Second = p.take()
	}
	p.Flags = append(p.Flags, f)
}

func (p *parser) lookUp(typed string) spec {
	found := spec{name: typed}
	abbreviates := p.style&Abbreviated != 0 && len(typed) > 2 && typed[1] == '-'
	for entry := range strings.FieldsSeq(p.grammar) {
		spellings := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(entry, "=?"), "="), "=")
		name, _, _ := strings.Cut(spellings, "|")
		for spelling := range strings.SplitSeq(spellings, "|") {
			s := spec{name, entry[len(spellings):], true}
			if spelling == typed || p.style&Whole != 0 && strings.TrimLeft(spelling, "-") == strings.TrimLeft(typed, "-") {
				return s
			}
			if abbreviates && !found.listed && strings.HasPrefix(spelling, typed) {
				found = s
			}
		}
	}
	return found
}
