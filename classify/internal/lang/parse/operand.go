package parse

import "strings"

// primary reads an operand. It returns nil, and passes nothing, if none is next.
func (p *parser) primary() *Node {
	switch t := p.peek(); t.kind {
	case numberToken:
		return p.node(Number, p.skip().text)
	case stringToken:
		return p.adjacentStrings()
	case regexpToken:
		return p.regexp()
	case openToken:
		return p.brackets(t.text)
	case nameToken:
		return p.named(t)
	case operatorToken:
		if p.language == Ruby && p.accept("->") {
			parameters := p.parameters()
			return p.node(Function, "", parameters, p.rubyBlock().Kid(1))
		}
	default:
	}
	return nil
}

func (p *parser) regexp() *Node {
	pattern := p.skip().text
	operation, flags, _ := strings.Cut(p.skip().text, ":")
	n := p.node(Regexp, pattern, p.node(String, flags))
	switch replacement := p.skip().text; {
	case operation == "s" && !strings.Contains(flags, "e"):
		n.Kids = append(n.Kids, p.node(String, replacement))
	case operation != "":
		n.Kids = append(n.Kids, p.node(Unknown, ""))
	}
	return n
}

// adjacentStrings reads a string, and in Python those that follow it.
func (p *parser) adjacentStrings() *Node {
	joined := p.node(Template, "")
	for {
		if p.peek().kind == stringToken {
			joined.Kids = append(joined.Kids, p.node(String, p.skip().text))
		} else {
			joined.Kids = append(joined.Kids, p.template(Template))
		}
		t := p.peek()
		isString := t.kind == stringToken || t.is(`"`)
		if p.language != Python || t.first || !isString {
			break
		}
	}
	if len(joined.Kids) == 1 {
		return joined.Kids[0]
	}
	return joined
}

func (p *parser) template(kind Kind) *Node {
	return p.inside(func() *Node {
		n := p.located(kind)
		for !p.done() {
			if p.peek().kind == openToken {
				n.Kids = append(n.Kids, p.inside(p.tuple))
			} else {
				n.Kids = append(n.Kids, p.node(String, p.skip().text))
			}
		}
		if kind == Template && len(n.Kids) == 1 {
			return n.Kids[0]
		}
		return n
	})
}

func (p *parser) brackets(opener string) *Node {
	switch opener {
	case `"`:
		return p.adjacentStrings()
	case "`":
		return p.template(Command)
	case "(":
		if p.language == JavaScript && p.atArrow() {
			return p.arrow()
		}
		return p.inside(p.parenthesized)
	}
	return p.inside(func() *Node { return p.collection(opener) })
}

func (p *parser) parenthesized() *Node {
	if p.language == Ruby {
		return p.statements("")
	}
	n := p.collection("(")
	lone := n.Is(List) && len(n.Kids) == 1 && !p.tokens[p.pos-1].is(",")
	if lone && (p.language != Perl || !n.Kid(0).Is(Name)) {
		return n.Kids[0]
	}
	return n
}

// collection reads a list or a record, which are told apart by their items.
func (p *parser) collection(opener string) *Node {
	n := p.node(List, "", p.items(opener)...)
	first := n.Kid(0)
	mayBeRecord := first == nil || first.Is(Spread) || p.language == JavaScript
	switch {
	case first.Is(Each):
		return first
	case first.Is(Pair), opener == "{" && mayBeRecord:
		n.Kind = Record
	}
	return n
}

// items reads the rest of the brackets as a list separated by commas.
func (p *parser) items(opener string) []*Node {
	var items []*Node
	for !p.done() {
		start := p.pos
		if n := p.item(opener); n != nil {
			items = append(items, n)
		}
		if !p.accept(",") && p.pos == start {
			p.skip()
		}
	}
	return items
}

func (p *parser) item(opener string) *Node {
	if p.language == JavaScript && opener == "{" && !p.at("...") {
		return p.property()
	}
	if p.peek().kind == nameToken && p.peek().text[0] != '$' && p.look(1).in(p.labelEnds()) {
		key := p.node(String, p.skip().text)
		p.skip()
		return p.node(Pair, "", key, p.expression(assigning))
	}
	n := p.expression(assigning)
	if p.accept("=>") || opener == "{" && p.accept(":") {
		n = p.node(Pair, "", n, p.expression(assigning))
	}
	if p.language == Python && p.peek().in("for async") {
		return p.comprehension(n)
	}
	return n
}

// labelEnds lists what may follow the name of a named argument.
func (p *parser) labelEnds() string {
	switch p.language {
	case Ruby, PHP:
		return ":"
	case Perl:
		return "=>"
	case JavaScript:
		return ""
	default:
		return "="
	}
}

func (p *parser) named(t token) *Node {
	if n := p.jump(t); n != nil {
		return n
	}
	switch {
	case p.reserved(t):
		return nil
	case t.is("lambda") && p.language == Python:
		return p.lambda()
	case p.language == Ruby:
		if n := p.keywordBlock(t); n != nil {
			return n
		}
	case p.language != Python:
		if n := p.bracedOperand(t); n != nil {
			return n
		}
	}
	p.skip()
	n := p.located(Name)
	n.Text = t.text
	return n
}

// reserved reports a keyword that cannot start an operand.
func (p *parser) reserved(t token) bool {
	switch p.language {
	case Python:
		return t.in("for in if else as")
	case Ruby:
		return t.in("end then else elsif when in rescue ensure do and or")
	case Perl:
		return t.in("if unless while until for foreach and or x eq ne lt gt le ge cmp")
	default:
		return false
	}
}

// jump reads return and its kin, which several languages allow inside an expression.
func (p *parser) jump(t token) *Node {
	var kind Kind
	switch {
	case t.is("return"):
		kind = Return
	case t.is("yield"):
		kind = Yield
	case t.is("throw"), t.in(p.keywords("raise", Python, Ruby)), t.in(p.keywords("die croak", Perl)):
		kind = Throw
	case t.is("break"), t.in(p.keywords("last", Perl)):
		kind = Break
	case t.is("continue"), t.in(p.keywords("next", Perl, Ruby)):
		kind = Continue
	default:
		return nil
	}
	p.skip()
	if kind == Yield && p.acceptAny("from *") {
		return p.node(Yield, "", p.node(Spread, "", p.tuple()))
	}
	if p.atStatementEnd() {
		return p.node(kind, "")
	}
	return p.node(kind, "", p.tuple())
}
