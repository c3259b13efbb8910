package parse

import (
	"slices"

	"guard/classify/internal/word"
	"guard/internal/limit"
)

// maxDepth bounds the parser's recursion. A bracket takes two levels. What lies deeper is skipped.
const maxDepth = 2 * limit.Nesting

type parser struct {
	language Language
	tokens   []token
	// pos is the next token, and end the closing bracket of those that are being read.
	pos, end int
	lines    []int32
	depth    int
	tooDeep  bool
	// outer holds the names that Python's global and nonlocal statements have listed.
	outer map[string]bool
	// inHead is set in the head of a loop, where "do" starts the body and not a block argument.
	inHead bool
}

// Parse returns the statements of a program as a Block.
func Parse(language Language, src string) *Node {
	p := parser{language: language, tokens: tokenize(language, src), lines: []int32{0}}
	p.end = len(p.tokens)
	for i := range len(src) {
		if src[i] == '\n' {
			p.lines = append(p.lines, int32(i+1))
		}
	}
	program := p.statements("")
	if p.tooDeep {
		program.Text = TooDeep
	} else if len(p.tokens) > limit.Tokens {
		program.Text = TooLong
	}
	return program
}

func (p *parser) look(n int) token {
	if p.pos+n >= p.end {
		return token{first: true}
	}
	return p.tokens[p.pos+n]
}

func (p *parser) peek() token { return p.look(0) }

func (p *parser) done() bool { return p.pos >= p.end }

// is reports whether the token is this keyword, operator or opening bracket.
func (t token) is(text string) bool {
	return t.text == text && t.kind != stringToken && t.kind != regexpToken
}

// in is like is, for a list separated by spaces.
func (t token) in(list string) bool {
	return t.kind != stringToken && t.kind != regexpToken && word.In(t.text, list)
}

func (p *parser) at(text string) bool { return p.peek().is(text) }

// skip passes and returns one token, with all that it encloses.
func (p *parser) skip() token {
	t := p.peek()
	if t.kind == openToken {
		p.pos = int(t.match)
	}
	p.pos = min(p.pos+1, p.end)
	return t
}

func (p *parser) accept(text string) bool { return p.at(text) && p.skip().kind != endToken }

func (p *parser) acceptAny(list string) bool { return p.peek().in(list) && p.skip().kind != endToken }

// afterBrackets returns the token that follows the brackets which are next.
func (p *parser) afterBrackets() token { return p.look(int(p.peek().match) + 1 - p.pos) }

// inside reads what the next brackets enclose. Whatever the reader leaves is skipped, so no error spreads past them.
func (p *parser) inside(read func() *Node) *Node {
	if p.peek().kind != openToken {
		return nil
	}
	end, inHead := p.end, p.inHead
	p.end, p.inHead = int(p.peek().match), false
	p.pos++
	n := p.nested(read)
	p.pos, p.end, p.inHead = p.end+1, end, inHead
	return n
}

// nested calls a reader that may recurse.
func (p *parser) nested(read func() *Node) *Node {
	if p.depth == maxDepth {
		p.tooDeep = true
		return p.node(Unknown, "")
	}
	p.depth++
	n := read()
	p.depth--
	return n
}

// position returns the line of a token, from 1, and its column.
func (p *parser) position(index int) (line, column int32) {
	offset := p.tokens[min(index, len(p.tokens)-1)].offset
	after, _ := slices.BinarySearch(p.lines, offset+1)
	return int32(after), offset - p.lines[after-1]
}

// column returns that of the next token.
func (p *parser) column() int32 {
	_, column := p.position(p.pos)
	return column
}

func (*parser) node(kind Kind, text string, kids ...*Node) *Node {
	return &Node{Kind: kind, Text: text, Kids: kids}
}

// located is node for what may have an effect, and so needs a line: that of the token just read.
func (p *parser) located(kind Kind, kids ...*Node) *Node {
	line, _ := p.position(p.pos - 1)
	return &Node{Kind: kind, Line: line, Kids: kids}
}

// statements reads up to one of the keywords, or to the closing bracket.
func (p *parser) statements(until string) *Node {
	return p.statementsWhile(func() bool { return !p.peek().in(until) })
}

func (p *parser) statementsWhile(more func() bool) *Node {
	block := p.node(Block, "")
	for !p.done() && more() {
		if p.accept(";") {
			continue
		}
		start := p.pos
		if n := p.nested(p.statement); p.pos == start {
			p.skip()
		} else if n != nil {
			block.Kids = append(block.Kids, n)
		}
	}
	return block
}

func (p *parser) statement() *Node {
	switch p.language {
	case Python:
		return p.pythonStatement()
	case Ruby:
		return p.modified(p.simpleStatement())
	default:
		return p.bracedStatement()
	}
}

// endsBefore reports whether a line break before the token ends an expression that is complete.
func (p *parser) endsBefore(t token) bool { return t.first && p.language.In(Python, Ruby) }

func (p *parser) atStatementEnd() bool {
	return p.peek().first || p.peek().in("; end if unless")
}

// simpleStatement reads an expression, an assignment or a jump.
func (p *parser) simpleStatement() *Node {
	n := p.tuple()
	if p.language == Python && p.at(":") && !p.peek().first {
		p.skip()
		p.expression(aboveAssignment)
	}
	if (n.Is(List) || p.language == Python) && p.accept("=") {
		return p.assignment(n, p.nested(p.simpleStatement))
	}
	if t := p.peek(); !t.first && t.kind == operatorToken && precedence(t.text) == assigning {
		return p.infix(n, lowest)
	}
	return n
}

// tuple reads expressions that are separated by commas.
func (p *parser) tuple() *Node {
	level := lowest
	if p.language == Python {
		level = aboveAssignment
	}
	n := p.expression(level)
	if !p.at(",") {
		return n
	}
	list := p.node(List, "", n)
	atNextStatement := func() bool { return p.language == Python && p.peek().first }
	for p.accept(",") && !p.at("=") && !atNextStatement() {
		if p.language == Ruby {
			level = aboveAssignment
		}
		list.Kids = append(list.Kids, p.expression(level))
	}
	return list
}

// keywords returns the list if the language is one of those given.
func (p *parser) keywords(list string, languages ...Language) string {
	if p.language.In(languages...) {
		return list
	}
	return ""
}

// modified reads the conditions and loops that Ruby and Perl put after a statement.
func (p *parser) modified(n *Node) *Node {
	for p.peek().in(p.keywords("if unless while until for foreach rescue", Ruby, Perl)) && (p.language == Perl || !p.peek().first) {
		keyword := p.skip().text
		head := p.tuple()
		switch keyword {
		case "if", "unless":
			n = p.node(If, "", p.negatedIf(keyword == "unless", head), n)
		case "while", "until":
			n = p.node(While, "", p.negatedIf(keyword == "until", head), n)
		case "rescue":
			n = p.node(Try, "", n, p.node(Block, "", head))
		default:
			n = p.node(Each, "", p.node(Name, "$_"), head, n)
		}
	}
	return n
}

func (p *parser) negatedIf(negate bool, n *Node) *Node {
	if negate {
		return p.node(Unary, "!", n)
	}
	return n
}

// arm is one case of a switch. It has no labels if it is the default.
type arm struct {
	labels []*Node
	body   *Node
}

// cases spells a switch as a chain of conditions.
func (p *parser) cases(subject *Node, arms []arm) *Node {
	held := p.node(Name, "(subject)")
	var chain *Node
	for _, a := range arms {
		if a.labels == nil {
			chain = a.body
		}
	}
	for _, a := range slices.Backward(arms) {
		if a.labels != nil {
			chain = p.node(If, "", p.node(Binary, "in", held, p.node(List, "", a.labels...)), a.body, chain)
		}
	}
	return p.node(Block, "", p.node(Declare, "", held, subject), chain)
}
