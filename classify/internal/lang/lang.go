// Package lang works out what a program in Python, JavaScript or another scripting language
// would do. One abstract evaluator serves them all, with a table per language of the library
// calls that have effects. It runs nothing.
package lang

import (
	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
)

// Program is one start of an interpreter.
type Program struct {
	Language parse.Language
	// Args follow the script or the inline code on the command line.
	Args []string
	// ShowResult prints the value of the last statement, as node -p does.
	ShowResult bool
	// EachLine runs the code for each line of standard input, and ShowLines then prints the line.
	EachLine, ShowLines bool
}

// Inline follows code that is given as data.
func (p Program) Inline(s *scene.Step, code string) { s.Code(code) }

// File follows a script.
func (p Program) File(s *scene.Step, file string) { s.Script(file, p.Args...) }
