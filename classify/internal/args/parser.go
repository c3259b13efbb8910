package args

import (
	"strings"
	"unicode/utf8"
)

type parser struct {
	Parsed
	grammar string
	style   Style
	rest    []string
}

// spec is one flag of a grammar.
type spec struct {
	name   string
	values string // "", "=", "==" or "=?"
}

func (p *parser) take() string {
	if len(p.rest) == 0 {
		return ""
	}
	arg := p.rest[0]
	p.rest = p.rest[1:]
	return arg
}

// flag takes one argument's flags. It reports a lone flag that is not listed, and so may take the next argument.
func (p *parser) flag(arg string) (mayWantValue bool) {
	typed, value, attached := strings.Cut(arg, "=")
	long := arg[1] == '-' || p.style&Whole != 0
	if long || len(typed) > 2 {
		if s, listed := p.lookUp(typed); listed || long {
			p.add(s, typed, value, attached)
			return !listed && !attached
		}
	}
	for cluster := arg[1:]; cluster != ""; {
		_, size := utf8.DecodeRuneInString(cluster)
		typed, cluster = "-"+cluster[:size], cluster[size:]
		s, listed := p.lookUp(typed)
		if s.values != "" || strings.HasPrefix(cluster, "=") {
			p.add(s, typed, strings.TrimPrefix(cluster, "="), cluster != "")
			return false
		}
		p.add(s, typed, "", false)
		mayWantValue = !listed && typed == arg
	}
	return mayWantValue
}

func (p *parser) add(s spec, typed, value string, attached bool) {
	f := Flag{Name: s.name, Value: value, Typed: typed}
	if !attached && (s.values == "=" || s.values == "==") {
		f.Value = p.take()
	}
	if s.values == "==" {
		f.Second = p.take()
	}
	p.Flags = append(p.Flags, f)
}

func (p *parser) lookUp(typed string) (spec, bool) {
	found, listed := spec{name: typed}, false
	abbreviates := p.style&Abbreviated != 0 && len(typed) > 2 && typed[1] == '-'
	for entry := range strings.FieldsSeq(p.grammar) {
		spellings := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(entry, "=?"), "="), "=")
		name, _, _ := strings.Cut(spellings, "|")
		for spelling := range strings.SplitSeq(spellings, "|") {
			s := spec{name, entry[len(spellings):]}
			if spelling == typed || p.style&Whole != 0 && strings.TrimLeft(spelling, "-") == strings.TrimLeft(typed, "-") {
				return s, true
			}
			if abbreviates && !listed && strings.HasPrefix(spelling, typed) {
				found, listed = s, true
			}
		}
	}
	return found, listed
}
