package psparse

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"guard/classify/internal/word"
	"guard/internal/scan"
)

// atExpression tells the start of an expression from that of a command.
func (p *parser) atExpression() bool {
	_, size := p.numberAhead()
	return p.atAny(`$('"[{-+!,`) || p.atCompound() || size > 0
}

// atCompound reports the start of an array, a table or a here-string.
func (p *parser) atCompound() bool { return p.at("@") && scan.In(p.peek(1), `({'"`) }

// numberAhead reads a number that comes next. One that starts a word, as in 7z, is none.
func (p *parser) numberAhead() (value string, size int) {
	if !p.atAny("0123456789") {
		return "", 0
	}
	if size = nameSize(p.rest); p.peek(size) == '.' && p.peek(size+1) >= '0' && p.peek(size+1) <= '9' {
		size += 1 + nameSize(p.rest[size+1:])
	}
	typed, factor := strings.ToLower(p.rest[:size]), 1.0
	for i, unit := range [...]string{"kb", "mb", "gb", "tb", "pb"} {
		if digits, ok := strings.CutSuffix(typed, unit); ok {
			typed, factor = digits, float64(int64(1)<<(10*(i+1)))
		}
	}
	if strings.HasPrefix(typed, "0x") {
		typed += "p0"
	}
	number, err := strconv.ParseFloat(strings.TrimRight(typed, "lud"), 64)
	if err != nil {
		return "", 0
	}
	return strconv.FormatFloat(number*factor, 'f', -1, 64), size
}

func (p *parser) expression() *Node {
	defer p.restoreDepth(p.depth)
	p.deeper()
	test := p.binary(1)
	if p.skipSpace(); !p.at("?") || p.at("??") {
		return test
	}
	p.take(1)
	then := p.expression()
	p.close(":")
	return p.node(Group, "$(", p.node(If, "", test, then, p.expression()))
}

func (p *parser) methodArgument() *Node {
	defer func(outer bool) { p.inArguments = outer }(p.inArguments)
	p.inArguments = true
	return p.expression()
}

// operatorAhead returns the binary operator that comes next, and how tightly it binds. That is 0 if there is none.
func (p *parser) operatorAhead() (operator string, binding int) {
	switch {
	case p.atAssignment(), p.at("*>"):
		return "", 0
	case p.at("-") && startsName(p.rest[1:]):
		operator = strings.ToLower(p.rest[:1+nameSize(p.rest[1:])])
	case p.at(".."), p.at("??"):
		operator = p.rest[:2]
	case p.atAny("+-*/%"):
		operator = p.rest[:1]
	default:
		return "", 0
	}
	const comparisons = 2
	for i, operators := range [...]string{"-and -or -xor", "-band -bor -bxor", comparisons: "", "??", "+ -", "* / %",
		"-f", ".."} {
		if word.In(operator, operators) {
			return operator, i + 1
		}
	}
	return operator, comparisons + 1
}

func (p *parser) binary(loosest int) *Node {
	defer p.restoreDepth(p.depth)
	left := p.list()
	for {
		p.skipSpace()
		operator, binding := p.operatorAhead()
		if binding < loosest {
			return left
		}
		p.take(len(operator))
		p.deeper()
		left = p.node(Binary, operator, left, p.binary(binding+1))
	}
}

func (p *parser) list() *Node {
	list := p.node(List, "", p.unary())
	for p.skipSpace(); !p.inArguments && p.accept(",") != ""; p.skipSpace() {
		list.Kids = append(list.Kids, p.unary())
	}
	if len(list.Kids) == 1 {
		return list.Kids[0]
	}
	return list
}

func (p *parser) unary() *Node {
	defer p.restoreDepth(p.depth)
	p.deeper()
	p.skipLines()
	switch {
	case p.at("++"), p.at("--"):
		return p.node(Increment, p.take(2)+"x", p.unary())
	case p.accept(",") != "":
		return p.node(List, "", p.unary())
	case p.atAny("-+!"):
		operator := p.take(1)
		if operator == "-" && startsName(p.rest) {
			operator += strings.ToLower(p.take(nameSize(p.rest)))
		}
		return p.node(Unary, operator, p.unary())
	case p.at("["):
		name := p.typeName()
		if p.skipSpace(); p.atAny(`$('"[{@!0123456789`) || p.at("-") && !startsName(p.rest[1:]) {
			return p.node(Cast, name, p.unary())
		}
		return p.postfix(p.node(Type, name))
	}
	value := p.postfix(p.primary())
	if p.at("++") || p.at("--") {
		return p.node(Increment, "x"+p.take(2), value)
	}
	return value
}

// typeName reads what stands in square brackets, which may hold further brackets and an attribute's strings.
func (p *parser) typeName() string {
	start := p.rest
	for open := 0; p.rest != ""; {
		if p.atAny(`'"`) {
			p.quoted()
		} else if c := p.take(1); c == "[" {
			open++
		} else if c == "]" {
			if open--; open == 0 {
				return strings.TrimPrefix(strings.ToLower(start[1:len(start)-len(p.rest)-1]), "system.")
			}
		}
	}
	p.Unclosed = true
	return ""
}

func (p *parser) primary() *Node {
	defer p.restoreDepth(p.depth)
	p.deeper()
	if opener := p.accept("(", "$(", "@("); opener != "" {
		return p.node(Group, opener, p.statements(')'))
	}
	if value, size := p.numberAhead(); size > 0 {
		p.take(size)
		return p.node(Number, value)
	}
	switch {
	case p.at("$"):
		return p.variable()
	case p.atAny(`'"`):
		return p.quoted()
	case p.at("@'"), p.at(`@"`):
		return p.hereString()
	case p.accept("@{") != "":
		return p.table()
	case p.accept("{") != "":
		return p.script('}')
	}
	// A hole, which another shell's variable left here, is a value.
	n := p.word()
	p.Stray = p.Stray || word.Known(n.Text)
	return n
}

func (p *parser) table() *Node {
	defer func(outer bool) { p.inArguments = outer }(p.inArguments)
	p.inArguments = false
	n := p.node(Table, "")
	for p.skipLines(); p.rest != "" && !p.atAny(")}|&,"); p.skipLines() {
		if p.accept(";") != "" {
			continue
		}
		key := p.memberName()
		p.close("=")
		p.skipLines()
		n.Kids = append(n.Kids, key, p.statement())
	}
	p.close("}")
	return n
}

func (p *parser) memberName() *Node {
	if size := nameSize(p.rest); size > 0 {
		return p.node(Literal, p.take(size))
	}
	return p.primary()
}

func (p *parser) atMemberName(offset int) bool {
	return offset < len(p.rest) && (nameSize(p.rest[offset:min(len(p.rest), offset+utf8.UTFMax)]) > 0 ||
		strings.IndexByte(`$'"(`, p.rest[offset]) >= 0)
}

func (p *parser) postfix(owner *Node) *Node {
	defer p.restoreDepth(p.depth)
	for ; ; p.deeper() {
		if p.at("?.") || p.at("?[") {
			p.take(1)
		}
		switch {
		case p.at(".\n") || p.at(".\r\n"):
			p.take(1)
			p.skipLines()
			owner = p.member(owner)
		case p.at(".") && p.atMemberName(1), p.at("::") && p.atMemberName(2):
			p.accept(".", "::")
			owner = p.member(owner)
		case p.accept("[") != "":
			outer := p.inArguments
			p.inArguments = false
			owner = p.node(Index, "", owner, p.expression())
			p.inArguments = outer
			p.close("]")
		default:
			return owner
		}
	}
}

func (p *parser) member(owner *Node) *Node {
	n := p.node(Member, "", owner, p.memberName())
	if p.at("{") {
		return p.node(Method, "", owner, n.Kids[1], p.primary())
	}
	if p.accept("(") == "" {
		return n
	}
	n.Kind = Method
	for p.skipLines(); p.rest != "" && !p.atEnd(); p.skipLines() {
		n.Kids = append(n.Kids, p.methodArgument())
		if p.skipLines(); p.accept(",") == "" {
			break
		}
	}
	p.close(")")
	return n
}
