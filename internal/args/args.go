// Package args is the one argument parser. The catalog, policy, selfguard, redaction and the hook use it.
package args

import (
	"slices"

	"guard/internal/names"
	"guard/internal/slice"
)

// Grammar lists a program's flags, separated by spaces. The spellings of one flag are joined by
// "|", and the first is the name to ask for. A flag that takes a value ends in "=", one that
// takes two in "==", and one whose value is optional and must be attached in "=?":
//
//	-r|-R|--recursive -t|--target-directory= --backup=? --arg==
//
// Unlisted flags are taken to have no value, so list those that take one and those you ask for.
// Where the first operand names a command, also list the common ones without a value: see [Parsed.IfValue].
type Grammar string

// Style holds the habits of a program's own parser.
type Style uint8

// The styles. Without any, flags and operands mix freely and short flags cluster.
const (
	// Leading flags end at the first operand, as a wrapper's do.
	Leading Style = 1 << iota
	// Abbreviated long flags may be cut to any prefix, as with getopt_long and git.
	Abbreviated
	// Whole flags never cluster, and one dash is as good as two, as with Go's flag package.
	Whole
	// Shell flags may begin with a plus, and those in a cluster take their values from the next arguments.
	Shell
	// Guessed is for a grammar that lists few flags: "-auto-approve" is one flag, and "- a list" is none.
	Guessed
)

// Flag is one flag as it was given.
type Flag struct {
	// Name is the grammar's first spelling, or the typed one if the flag is not listed.
	Name  string
	Value string
	// Second is the second value of a flag that takes two.
	Second string
	// Typed is the spelling that was used, without any value.
	Typed string
	// At is the index of the argument that holds the flag, and Attached says that it holds the value too.
	At       int
	Attached bool
	// Open is set if the flag is not listed and has no value attached, so that it may take the next argument.
	Open bool
}

// Parsed is an argument list, taken apart.
type Parsed struct {
	Flags    []Flag
	Operands []string
	// AfterDashes holds the tail of Operands that followed "--". It is nil if there was no "--".
	AfterDashes []string
	// IfValue is nil unless the first operand follows a flag that the grammar does not list, and so may be
	// that flag's value. It then holds the arguments after that operand, to be parsed for the other reading.
	IfValue []string
}

// Parse takes an argument list apart.
func Parse(grammar Grammar, style Style, argv []string) Parsed {
	p := parser{grammar: string(grammar), style: style, rest: argv, count: len(argv)}
	mayWantValue := false
	for len(p.rest) > 0 {
		arg := p.take()
		switch {
		case arg == "--":
			p.AfterDashes = append([]string{}, p.rest...)
			p.Operands = append(p.Operands, p.rest...)
			return p.Parsed
		case !p.isFlag(arg):
			if mayWantValue && p.Operands == nil {
				p.IfValue = p.rest
			}
			p.Operands = append(p.Operands, arg)
			if style&Leading != 0 {
				p.Operands = append(p.Operands, p.rest...)
				return p.Parsed
			}
		default:
			mayWantValue = p.flag(arg)
		}
	}
	return p.Parsed
}

// Has reports whether any of the flags, separated by spaces, was given and not set to false.
func (p *Parsed) Has(flags string) bool {
	return slices.ContainsFunc(p.Flags, func(f Flag) bool { return f.Value != "false" && names.In(f.Name, flags) })
}

// Value returns the last value given to any of the flags, or "".
func (p *Parsed) Value(flags string) string {
	for _, f := range slices.Backward(p.Flags) {
		if names.In(f.Name, flags) {
			return f.Value
		}
	}
	return ""
}

// Values returns every value given to any of the flags, in order.
func (p *Parsed) Values(flags string) []string {
	var values []string
	for _, f := range p.Flags {
		if names.In(f.Name, flags) {
			values = append(values, f.Value)
		}
	}
	return values
}

// Operand returns the operand at an index, or "".
func (p *Parsed) Operand(i int) string { return slice.At(p.Operands, i) }

// From returns the operands from an index on.
func (p *Parsed) From(i int) []string { return p.Operands[min(i, len(p.Operands)):] }

// BeforeDashes returns the operands before any "--".
func (p *Parsed) BeforeDashes() []string { return p.Operands[:len(p.Operands)-len(p.AfterDashes)] }
