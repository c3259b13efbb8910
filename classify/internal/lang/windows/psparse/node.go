// Package psparse parses PowerShell. It always gives a tree: what it cannot read is passed over, and noted in [Result].
package psparse

import "strings"

// Node is a part of a program. The comments on the kinds say what Text and Kids hold.
type Node struct {
	Kind Kind
	Text string
	Kids []*Node
	Line int
}

// Kind says what a node is.
type Kind uint8

// The kinds of statement. A part that is left out is an empty Statements.
const (
	Statements Kind = iota // the statements
	If                     // conditions and bodies in turn, and perhaps one more body for else
	Loop                   // "do" if the body comes first; start, condition, step, body
	ForEach                // the variable; the items, the body
	Switch                 // its flags; the subject, then patterns and bodies in turn
	Try                    // the body, the finally block, the catch blocks
	Function               // the name; a Script
	Section                // "begin", "process" or "end"; the body
	Jump                   // "return", "break", "continue", "exit" or "throw"; the value
	Assign                 // the operator; the target, the value
	Chain                  // "&&" and "||" with spaces between; the pipelines
	Pipeline               // the stages
	Command                // "&", "." or nothing; the name, the arguments
	Redirect               // the operator; the file. It is a stage of its own.
)

// The kinds of argument and expression.
const (
	Bare      Kind = iota + Redirect + 1 // a word without quotes
	Flag                                 // the name without its dash; the value after a colon, if any
	Splat                                // the variable
	Verbatim                             // the text after --%
	Literal                              // the text
	Number                               // its value in decimal
	Template                             // the parts
	Variable                             // the name
	Group                                // "(", "$(" or "@("; Statements
	List                                 // the items
	Table                                // keys and values in turn
	Script                               // its source; Statements of Parameter, the body
	Parameter                            // the name; its types and attributes as a Literal, the default
	Type                                 // the name in lower case
	Cast                                 // the type; the operand
	Unary                                // the operator; the operand
	Increment                            // "++" or "--" with an "x" for the operand's side; the operand
	Binary                               // the operator in lower case; both operands
	Member                               // the owner, the name
	Method                               // the owner, the name, the arguments
	Index                                // the owner, the index
)

// Empty reports a part that was left out.
func (n *Node) Empty() bool { return n.Kind == Statements && len(n.Kids) == 0 }

// Is reports whether the node is of a kind and has a text, in any letter case.
func (n *Node) Is(kind Kind, text string) bool {
	return n.Kind == kind && strings.EqualFold(n.Text, text)
}

// Find returns the first node at or below this one that passes the test, or nil.
func (n *Node) Find(test func(*Node) bool) *Node {
	if test(n) {
		return n
	}
	for _, kid := range n.Kids {
		if found := kid.Find(test); found != nil {
			return found
		}
	}
	return nil
}
