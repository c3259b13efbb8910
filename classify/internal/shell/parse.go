package shell

import (
	"cmp"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/scene"
	"guard/internal/limit"
)

// parseCost is that of one byte of code, in the units of [scene.StepCost].
const parseCost = 8

// parse reads code as Bash, or else as Zsh. After an error it still returns the statements
// before it, since a shell would run those.
func parse(text string) ([]*syntax.Stmt, error) {
	checkSize(text)
	text = endComments(text)
	statements, err := parseAs(syntax.LangBash, text)
	if err != nil {
		if asZsh, zshErr := parseAs(syntax.LangZsh, text); zshErr == nil {
			return asZsh, nil
		}
	}
	return statements, err
}

// checkSize bounds the syntax tree, which takes a few hundred bytes for each word.
func checkSize(text string) {
	if len(text) > limit.CodeBytes {
		scene.Exceed("bytes of code", limit.CodeBytes)
	}
	if len(text) <= limit.CodeWords/3 {
		return
	}
	words := 0
	// An operator is listed more than once, since it starts a whole statement.
	for _, separator := range " \t\n;;&&|||<>$`'\"+," {
		words += strings.Count(text, string(separator))
	}
	if words > limit.CodeWords {
		scene.Exceed("words of code", limit.CodeWords)
	}
}

// checkCount ends the call before a list is walked that is sure to pass the limit on commands.
func checkCount(statements int) {
	if statements > limit.Steps {
		scene.Exceed("commands", limit.Steps)
	}
}

func parseAs(variant syntax.LangVariant, text string) ([]*syntax.Stmt, error) {
	var statements []*syntax.Stmt
	var failure error
	for statement, err := range syntax.NewParser(syntax.Variant(variant)).StmtsSeq(&boundedReader{rest: text}) {
		if err != nil {
			failure = err
		} else if failure == nil {
			statements = append(statements, statement)
			checkCount(len(statements))
		}
	}
	return statements, failure
}

// boundedReader ends the call before the parser overflows the stack or fills the memory, from which there is no recovery.
type boundedReader struct {
	rest  string
	reads int
	// baseline is how much the process had allocated at the first look.
	baseline uint64
}

func (r *boundedReader) Read(p []byte) (int, error) {
	const maxFrames, readsPerLook = 30 * limit.Nesting, 32
	var frame [1]uintptr
	if len(r.rest) > len(p) && runtime.Callers(maxFrames, frame[:]) > 0 {
		scene.Exceed("levels of nesting", limit.Nesting)
	}
	if r.reads++; r.reads%readsPerLook == 0 {
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		if r.baseline = cmp.Or(r.baseline, memory.TotalAlloc); memory.TotalAlloc-r.baseline > limit.SyntaxBytes {
			scene.Exceed("bytes of parsed code", limit.SyntaxBytes)
		}
	}
	n, err := strings.NewReader(r.rest).Read(p)
	r.rest = r.rest[n:]
	return n, err
}

// endComments blanks a backslash at the end of a comment. The parser takes it for a continuation,
// which would turn the next line's command into arguments.
func endComments(text string) string {
	suspect := false
	for line := range strings.Lines(text) {
		suspect = suspect || strings.HasSuffix(line, "\\\n") && strings.Contains(line, "#")
	}
	// Each pass can uncover further comments, on the lines that were swallowed before.
	for pass := 0; suspect && pass < limit.Alternatives; pass++ {
		edited := []byte(text)
		for _, comment := range comments(text) {
			start := int(comment.Hash.Offset())
			if n := strings.IndexByte(text[start:], '\n'); n > 0 && text[start+n-1] == '\\' {
				edited[start+n-1] = ' '
			}
		}
		text, suspect = string(edited), string(edited) != text
	}
	return text
}

func comments(text string) []syntax.Comment {
	file, _ := syntax.NewParser(syntax.KeepComments(true)).Parse(&boundedReader{rest: text}, "")
	if file == nil {
		return nil
	}
	var all []syntax.Comment
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Comment:
			all = append(all, *node)
		case *syntax.Stmt:
			// Walk visits only the first of the comments after a statement.
			all = append(all, node.Comments...)
		}
		return true
	})
	return all
}

// Parses reports whether the text is shell code.
func Parses(text string) bool {
	_, err := parse(text)
	return err == nil
}

// spelled returns a word without its quotes and backslashes, or "" if a part of it needs expanding.
func spelled(parts []syntax.WordPart) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(strings.ReplaceAll(part.Value, `\`, ""))
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(spelled(part.Parts))
		default:
			return ""
		}
	}
	return b.String()
}
