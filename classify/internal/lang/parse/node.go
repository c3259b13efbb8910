// Package parse reads Python, JavaScript, TypeScript, Ruby, Perl and PHP into one
// small tree. It never fails: what it does not understand is skipped up to the next statement or
// closing bracket. It takes linear time, and its recursion is bounded.
package parse

import "slices"

// Language selects the syntax. TypeScript is read as JavaScript.
type Language uint8

// The languages.
const (
	Python Language = iota
	JavaScript
	Ruby
	Perl
	PHP
	// Other stands for any language that is not parsed.
	Other
)

// In reports whether the language is one of those given.
func (l Language) In(languages ...Language) bool { return slices.Contains(languages, l) }

// Kind says what a node is.
type Kind uint8

// The kinds of node. The comments name the text, then the children; those in brackets may be nil or absent.
const (
	Unknown  Kind = iota // something that is not modelled: what it is made of
	String               // the value
	Number               // the digits
	Regexp               // the pattern: flags, [replacement]
	Template             // parts to join
	Command              // parts to join and give to a shell
	Name                 // the name
	Member               // the name: owner
	Index                // owner, key
	Slice                // owner, [from], [to]
	Call                 // callee, arguments
	Pair                 // a named argument or an entry: key, value
	Spread               // value
	List                 // items
	Record               // pairs and spreads
	Unary                // the operator: operand
	Binary               // the operator: left, right
	Assign               // target, value; the variable may belong to an outer scope
	Declare              // target, value; the variable belongs to this scope
	Import               // the module
	Block                // statements
	If                   // condition, then, [else]
	Each                 // target, collection, body
	While                // condition, body
	Switch               // a body that Break leaves
	Try                  // body, handlers, [finally]
	With                 // resource, [target], body
	Function             // the name, if any: parameters, body
	Class                // the name: bases, body
	Return               // [value]
	Yield                // [value]
	Throw                // [value]
	Break
	Continue
)

// Node is an expression or a statement.
type Node struct {
	Kind Kind
	Line int32
	Text string
	Kids []*Node
}

// Kid returns the child at an index, or nil.
func (n *Node) Kid(i int) *Node {
	if n == nil || i >= len(n.Kids) {
		return nil
	}
	return n.Kids[i]
}

// Is reports whether there is a node, and it is of one of the kinds.
func (n *Node) Is(kinds ...Kind) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Texts that give a node a special meaning.
const (
	// Collecting marks an Each whose value is the list of what its body yields.
	Collecting = "collecting"
	// Scoped marks a Block with variables of its own.
	Scoped = "scoped"
	// Tagged marks a Template whose values are handed over apart from its text.
	Tagged = "tagged"
	// TooLong and TooDeep mark the Block of a program that was not read in full.
	TooLong = "too long"
	TooDeep = "too deep"
	// Everything is the Name that takes all the names of a module.
	Everything = "*"
)
