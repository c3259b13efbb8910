package psparse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"guard/classify/internal/scene"
	"guard/internal/limit"
)

// Result is a parsed program.
type Result struct {
	Script *Node
	// Size counts its nodes.
	Size int
	// Unclosed is set for a quote or a bracket that is left open, and Stray for any text that was out of place.
	Unclosed, Stray bool
}

// Parse reads a program. Past a limit it calls [scene.Exceed].
func Parse(code string) Result {
	p := parser{rest: plainPunctuation(code), line: 1}
	p.Script = p.script(0)
	return p.Result
}

// plainPunctuation replaces the typographic dashes and quotes that PowerShell takes for its own.
func plainPunctuation(code string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '–', '—', '―':
			return '-'
		case '‘', '’', '‚', '‛':
			return '\''
		case '“', '”', '„':
			return '"'
		case '\u00A0':
			return ' '
		}
		return r
	}, code)
}

type parser struct {
	Result
	rest        string
	line, depth int
	// inArguments is set where a comma parts a method's arguments, and so makes no list.
	inArguments bool
}

func (p *parser) node(kind Kind, text string, kids ...*Node) *Node {
	if p.Size++; p.Size > limit.Tokens {
		scene.Exceed("tokens of PowerShell", limit.Tokens)
	}
	return &Node{kind, text, kids, p.line}
}

func (p *parser) nothing() *Node { return p.node(Statements, "") }

// deeper bounds the depth of the tree. The caller sets the depth back.
func (p *parser) deeper() {
	if p.depth++; p.depth > limit.PowerShellDepth {
		scene.Exceed("levels of nesting in PowerShell", limit.PowerShellDepth)
	}
}

func (p *parser) restoreDepth(depth int) { p.depth = depth }

// peek returns 0 past the end.
func (p *parser) peek(offset int) byte {
	if offset < len(p.rest) {
		return p.rest[offset]
	}
	return 0
}

func (p *parser) at(prefix string) bool { return strings.HasPrefix(p.rest, prefix) }

func (p *parser) atAny(characters string) bool {
	return p.rest != "" && strings.IndexByte(characters, p.rest[0]) >= 0
}

func (p *parser) take(n int) string {
	text := p.rest[:min(n, len(p.rest))]
	p.rest = p.rest[len(text):]
	p.line += strings.Count(text, "\n")
	return text
}

// accept takes the first of the texts that comes next, and returns it or "".
func (p *parser) accept(texts ...string) string {
	for _, text := range texts {
		if p.at(text) {
			return p.take(len(text))
		}
	}
	return ""
}

func (p *parser) close(closer string) {
	p.skipLines()
	if p.accept(closer) == "" {
		p.Unclosed, p.Stray = p.Unclosed || p.rest == "", true
	}
}

// takeUntil returns the text before the end, and passes both.
func (p *parser) takeUntil(end string) string {
	text, _, found := strings.Cut(p.rest, end)
	p.take(len(text) + len(end))
	p.Unclosed = p.Unclosed || !found
	return text
}

func (p *parser) skipToLineEnd() {
	line, _, _ := strings.Cut(p.rest, "\n")
	p.take(len(line))
}

// nameSize measures the letters, digits and underscores at the start of a text.
func nameSize(text string) int {
	end := strings.IndexFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if end < 0 {
		return len(text)
	}
	return end
}

func startsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return first == '_' || unicode.IsLetter(first)
}

// skipSpace passes white space and comments, but not the end of a line.
func (p *parser) skipSpace() {
	for p.rest != "" {
		switch {
		case p.accept("`\n", "`\r\n") != "":
		case p.at("<#"):
			p.takeUntil("#>")
		case p.at("#"):
			p.skipToLineEnd()
		case p.rest[0] <= ' ' && p.rest[0] != '\n':
			p.take(1)
		default:
			return
		}
	}
}

func (p *parser) skipLines() {
	for p.skipSpace(); p.accept("\n") != ""; {
		p.skipSpace()
	}
}

// afterLines looks past the ends of lines for something that goes on with a statement, and stays put if it is
// not there.
func (p *parser) afterLines(found func() bool) bool {
	rest, line := p.rest, p.line
	if p.skipLines(); found() {
		return true
	}
	p.rest, p.line = rest, line
	return false
}

// nextWord returns the word that comes next in lower case, if it could be a keyword.
func (p *parser) nextWord() string {
	const longest = len("dynamicparam")
	size := nameSize(p.rest[:min(len(p.rest), longest+1)])
	if after := p.peek(size); after > ' ' && !strings.ContainsRune("(){};[", rune(after)) {
		return ""
	}
	return strings.ToLower(p.rest[:size])
}

// keyword takes a word that goes on with a statement, such as "else".
func (p *parser) keyword(name string) bool {
	return p.afterLines(func() bool { return p.nextWord() == name && p.take(len(name)) != "" })
}

func (p *parser) atEnd() bool { return p.rest == "" || p.atAny("\n;)}|") || p.at("&") }
