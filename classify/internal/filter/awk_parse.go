package filter

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
)

// node is a statement or an expression of awk. Its op is an operator, a keyword or one of the kinds below.
type node struct {
	op, text string
	kids     []*node
}

const (
	literalNode  = "literal"
	patternNode  = "pattern"
	variableNode = "variable" // with the subscripts as kids, if any
	callNode     = "call"
	listNode     = "list"
	joinNode     = "join"
	ruleNode     = "rule" // a condition, which may be nil, and a list
	// A printNode has print or printf as its text. It may be the first kid of a redirectNode, which has >, >> or | as its text.
	printNode    = "output"
	redirectNode = "redirect"
	// An otherNode is parsed for the effects inside it, and cannot be evaluated.
	otherNode = "other"
)

type awkParser struct {
	scanner
	depth  int
	failed bool
	// printing is set where > and | redirect.
	printing bool
}

// binaryLevels lists the operators from the loosest to the tightest. The empty level is concatenation.
var binaryLevels = [...]string{"||", "&&", "in", "!~ ~", "<= >= == != < >", "|& |", "", "+ -", "* / % ^"}

const nameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" + digits

func (p *awkParser) blanks() {
	for p.while(" \t\r"); p.take("\\\n"); {
		p.while(" \t\r")
	}
	if p.take("#") {
		p.until("\n")
	}
}

func (p *awkParser) gaps(set string) {
	for p.blanks(); p.while(set) != ""; {
		p.blanks()
	}
}

func (p *awkParser) peek(set string) bool {
	p.blanks()
	return p.rest != "" && strings.IndexByte(set, p.rest[0]) >= 0
}

// accept takes a whole token: not the "|" of "||", the "+" of "+=" or the "in" of "index".
func (p *awkParser) accept(token string) bool {
	p.blanks()
	rest, ok := strings.CutPrefix(p.rest, token)
	if ok && rest != "" {
		named := strings.Contains(nameBytes, token[:1]) && strings.Contains(nameBytes, rest[:1])
		ok = !named && !word.In(token+rest[:1], "|| ++ -- += -= *= /= %= ^= == != !~ <= >= >>")
	}
	if ok {
		p.rest = rest
	}
	return ok
}

func (p *awkParser) acceptAny(tokens string) string {
	for token := range strings.FieldsSeq(tokens) {
		if p.accept(token) {
			return token
		}
	}
	return ""
}

func (p *awkParser) expect(token string) {
	if !p.accept(token) {
		p.fail()
	}
}

func (p *awkParser) fail() *node {
	p.failed, p.rest = true, ""
	return &node{op: otherNode}
}

// deeper counts a level of the tree, and returns the function that leaves it.
func (p *awkParser) deeper() func() {
	before := p.depth
	if p.depth++; p.depth > limit.AwkDepth {
		p.fail()
	}
	return func() { p.depth = before }
}

func (p *awkParser) program() (rules []*node) {
	for p.gaps(";\n"); p.rest != ""; p.gaps(";\n") {
		var condition *node
		if p.acceptAny("function func") != "" {
			p.until("{")
			condition = &node{op: otherNode}
		} else if !p.peek("{") {
			condition = p.expression()
		}
		if p.accept(",") {
			condition = &node{op: otherNode, kids: []*node{condition, p.expression()}}
		}
		action := &node{op: printNode, text: "print"}
		if p.peek("{") {
			action = p.statement()
		}
		rules = append(rules, &node{op: ruleNode, kids: []*node{condition, action}})
	}
	return rules
}

func (p *awkParser) statement() *node {
	defer p.deeper()()
	p.gaps("\n")
	switch keyword := p.acceptAny("{ ; if printf print next exit for while do return delete break continue nextfile"); keyword {
	case "{":
		block := &node{op: listNode}
		for p.gaps(";\n"); p.rest != "" && !p.peek("}"); p.gaps(";\n") {
			block.kids = append(block.kids, p.statement())
		}
		p.expect("}")
		return block
	case ";":
		return &node{op: listNode}
	case "if":
		n := &node{op: "?", kids: []*node{p.primary(), p.statement(), {op: listNode}}}
		if p.gaps(";\n"); p.accept("else") {
			n.kids[2] = p.statement()
		}
		return n
	case "print", "printf":
		return p.print(keyword)
	case "next", "exit":
		return &node{op: keyword, kids: p.arguments()}
	case "for", "while":
		return &node{op: otherNode, kids: []*node{p.primary(), p.statement()}}
	case "do":
		return &node{op: otherNode, kids: []*node{p.statement()}}
	case "":
		return p.expression()
	}
	return &node{op: otherNode, kids: p.arguments()}
}

func (p *awkParser) print(keyword string) *node {
	p.printing = true
	n := &node{op: printNode, text: keyword, kids: p.arguments()}
	if len(n.kids) == 1 && n.kids[0].op == listNode {
		n.kids = n.kids[0].kids
	}
	if how := p.acceptAny(">> > |& |"); how != "" {
		n = &node{op: redirectNode, text: how, kids: []*node{n, p.expression()}}
	}
	p.printing = false
	return n
}

func (p *awkParser) arguments() (list []*node) {
	for p.blanks(); p.rest != "" && !p.peek(";\n})]>|"); {
		if list = append(list, p.expression()); !p.accept(",") {
			break
		}
		p.gaps("\n")
	}
	return list
}

// enclosed also takes the semicolons in the head of a for loop.
func (p *awkParser) enclosed(closing string) []*node {
	outside := p.printing
	p.printing = false
	list := p.arguments()
	for p.accept(";") {
		list = append(list, p.arguments()...)
	}
	p.expect(closing)
	p.printing = outside
	return list
}

func (p *awkParser) expression() *node {
	defer p.deeper()()
	left := p.binary(0)
	if p.accept("?") {
		chosen := p.expression()
		p.expect(":")
		return &node{op: "?", kids: []*node{left, chosen, p.expression()}}
	}
	switch op := p.acceptAny("= += -= *= /= %= ^="); op {
	case "":
		return left
	case "=":
		return &node{op: "=", kids: []*node{left, p.expression()}}
	default:
		return update(left, op[:1], p.expression())
	}
}

func update(target *node, op string, by *node) *node {
	return &node{op: "=", text: op, kids: []*node{target, by}}
}

func (p *awkParser) binary(level int) *node {
	if level == len(binaryLevels) {
		return p.unary()
	}
	left := p.binary(level + 1)
	defer func(depth int) { p.depth = depth }(p.depth)
	for op := p.operator(level); op != ""; op = p.operator(level) {
		p.deeper()
		left = &node{op: op, kids: []*node{left, p.binary(level + 1)}}
	}
	return left
}

func (p *awkParser) operator(level int) string {
	if binaryLevels[level] == "" {
		ahead := *p
		if p.peek(`"$(`+nameBytes) && ahead.acceptAny("in else") == "" {
			return joinNode
		}
		return ""
	}
	if p.printing && p.peek(">|") && !strings.HasPrefix(p.rest, "||") {
		return ""
	}
	op := p.acceptAny(binaryLevels[level])
	if op != "" {
		p.gaps("\n")
	}
	return op
}

func (p *awkParser) unary() *node {
	defer p.deeper()()
	one := &node{op: literalNode, text: "1"}
	switch op := p.acceptAny("++ -- ! - +"); op {
	case "++", "--":
		return update(p.unary(), op[:1], one)
	case "!":
		return &node{op: op, kids: []*node{p.unary()}}
	case "-", "+":
		return &node{op: op, kids: []*node{{op: literalNode}, p.unary()}}
	}
	n := p.primary()
	switch p.acceptAny("++ --") {
	case "++":
		return &node{op: "-", kids: []*node{update(n, "+", one), one}}
	case "--":
		return &node{op: "+", kids: []*node{update(n, "-", one), one}}
	}
	return n
}

func (p *awkParser) primary() *node {
	defer p.deeper()()
	switch p.blanks(); {
	case p.take(`"`):
		text, _ := p.delimited('"', false)
		return &node{op: literalNode, text: unescape(text)}
	case p.take("/"):
		text, _ := p.delimited('/', true)
		return &node{op: patternNode, text: text}
	case p.take("$"):
		return &node{op: "$", kids: []*node{p.primary()}}
	case p.take("("):
		return &node{op: listNode, kids: p.enclosed(")")}
	case p.peek("." + digits):
		return &node{op: literalNode, text: p.while(".e" + digits)}
	case p.accept("getline"):
		return p.getline()
	case p.peek(nameBytes):
		return p.named(p.while(nameBytes))
	case p.rest != "" && !word.Known(p.rest[:1]):
		return &node{op: otherNode, text: p.advance(min(len(word.Unknown), len(p.rest)))}
	}
	return p.fail()
}

// getline has the file that it reads as its only kid, if there is one.
func (p *awkParser) getline() *node {
	if p.peek("$" + nameBytes) {
		p.primary()
	}
	n := &node{op: "getline"}
	if p.accept("<") {
		n.kids = []*node{p.primary()}
	}
	return n
}

func (p *awkParser) named(name string) *node {
	switch {
	case p.take("("), word.In(name, "system substr length") && p.accept("("):
		return &node{op: callNode, text: name, kids: p.enclosed(")")}
	case name == "length":
		return &node{op: callNode, text: name}
	case p.take("["):
		return &node{op: variableNode, text: name, kids: p.enclosed("]")}
	}
	return &node{op: variableNode, text: name}
}
