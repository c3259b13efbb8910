package parse

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/scan"
)

func (p *parser) call(callee *Node) *Node {
	n := p.located(Call, callee)
	return p.inside(func() *Node {
		p.perlLead(n)
		n.Kids = append(n.Kids, p.items("(")...)
		return n
	})
}

// takesBareArguments reports whether the token starts the arguments of a call without parentheses.
func (p *parser) takesBareArguments(callee *Node, t token) bool {
	if !callee.Is(Name, Member) || scan.In(callee.Text[0], "$@") {
		return false
	}
	switch p.language {
	case Ruby:
		splat := t.in("* ** & ! ->") && !p.look(1).spaced
		spacedOperand := t.spaced && (t.is("[") || splat)
		value := p.startsValue(t) && !t.in("if unless while until")
		return !t.first && (spacedOperand || value)
	case Perl:
		return p.startsValue(t) || t.in(`[ \`) || startsPerlBlock(callee, t)
	case PHP:
		return callee.Is(Name) && word.In(callee.Text, "echo print include include_once require require_once") && p.startsValue(t)
	default:
		return false
	}
}

func (p *parser) startsValue(t token) bool {
	switch t.kind {
	case nameToken:
		return !p.reserved(t)
	case openToken:
		return t.in("\" `")
	default:
		return t.kind == stringToken || t.kind == numberToken || t.kind == regexpToken
	}
}

func (p *parser) bareCall(callee *Node) *Node {
	n := p.located(Call, callee)
	p.perlLead(n)
	inHead := p.inHead
	// A block after the arguments belongs to this call, not to the last argument.
	p.inHead = true
	for more := true; more; more = p.accept(",") {
		n.Kids = append(n.Kids, p.item("("))
	}
	p.inHead = inHead
	return n
}

// perlLead reads what Perl puts before the arguments without a comma: the block of map, the handle of print.
func (p *parser) perlLead(call *Node) {
	callee, t := call.Kid(0), p.peek()
	switch {
	case p.language != Perl || !callee.Is(Name):
	case startsPerlBlock(callee, t):
		call.Kids = append(call.Kids, p.node(Function, "", p.node(List, "", p.node(Name, "$_")), p.braces()))
	case !word.In(callee.Text, "print printf say"):
	case t.kind == nameToken && t.text[0] <= 'Z' && p.startsValue(p.look(1)):
		call.Kids[0] = p.node(Member, "write", p.node(Name, p.skip().text))
	}
}

func startsPerlBlock(callee *Node, t token) bool {
	return t.is("{") && word.In(callee.Text, "map grep sort")
}

// parameters reads a function's parameters, if brackets are next.
func (p *parser) parameters() *Node {
	if !p.at("(") {
		return p.node(List, "")
	}
	return p.inside(func() *Node { return p.parametersUntil("") })
}

// parametersUntil gives a parameter with a default value as an Assign.
func (p *parser) parametersUntil(end string) *Node {
	list := p.node(List, "")
	for !p.done() && !p.peek().in(end) {
		if n := p.parameter(end); n != nil {
			list.Kids = append(list.Kids, n)
		}
		for !p.done() && !p.peek().in(end) && !p.skip().is(",") {
		}
	}
	return list
}

func (p *parser) parameter(end string) *Node {
	atName := func() bool { return p.at("...") || strings.HasPrefix(p.peek().text, "$") }
	for p.language == PHP && !p.done() && !atName() {
		p.skip()
	}
	for p.peek().in("public private protected readonly") && p.look(1).kind == nameToken || p.at("&") {
		p.skip()
	}
	if t := p.peek(); p.acceptAny("* ** ...") {
		return p.node(Spread, t.text, p.pattern())
	}
	n := p.pattern()
	p.accept("?")
	named := end != ":" && p.accept(":")
	if named && p.language != Ruby {
		p.skipType()
	}
	keyword := named && p.language == Ruby
	if n != nil && (p.accept("=") || keyword) {
		return p.node(Assign, "", n, p.expression(combining+1))
	}
	return n
}

// pattern reads a name, or brackets that take a value apart.
func (p *parser) pattern() *Node {
	switch t := p.peek(); t.kind {
	case nameToken:
		return p.node(Name, p.skip().text)
	case openToken:
		return p.inside(func() *Node { return p.collection(t.text) })
	default:
		return nil
	}
}

// targets reads the variables of a loop.
func (p *parser) targets() *Node {
	list := p.parametersUntil("in of =")
	if len(list.Kids) == 1 {
		return list.Kids[0]
	}
	return list
}
