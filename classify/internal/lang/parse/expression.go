package parse

import (
	"strings"

	"guard/classify/internal/word"
)

// The levels of precedence.
const (
	lowest = iota + 1
	assigning
	aboveAssignment // the conditional expression
	either
	both
	comparing
	combining
	adding
	multiplying
	prefixed
)

func precedence(operator string) int {
	switch operator {
	case "=", "+=", "-=", "*=", "/=", "|=", ".=", "**=", "//=", "||=", "&&=", "??=":
		return assigning
	case "?", ":=":
		return aboveAssignment
	case "||", "??":
		return either
	case "&&":
		return both
	case "==", "!=", "<", ">", "<=", ">=", "<=>", "=~", "!~", "in", "not in", "instanceof":
		return comparing
	case "|", "&", "^", "<<", "..", "...":
		return combining
	case "+", "-":
		return adding
	case "*", "/", "%", "//", "**":
		return multiplying
	}
	return 0
}

// operator returns the infix operator that is next, in one spelling for all languages, and its precedence.
func (p *parser) operator() (string, int) {
	t := p.peek()
	if t.kind != operatorToken && t.kind != nameToken || p.endsBefore(t) {
		return "", 0
	}
	text := t.text
	switch {
	case t.in("and or") && p.language != JavaScript:
		if text = "&&"; t.text == "or" {
			text = "||"
		}
		if p.language != Python {
			return text, lowest
		}
	case p.language == Python && text == "if":
		return text, aboveAssignment
	case p.language == Python && text == "not":
		text = "not in"
	case text == "===", p.language == Python && text == "is", p.language == Perl && text == "eq":
		text = "=="
	case text == "!==", p.language == Perl && text == "ne":
		text = "!="
	case text == ".":
		text = "+"
	case p.language == Perl && text == "//":
		text = "??"
	}
	return text, precedence(text)
}

// expression reads operators of the given precedence and above.
func (p *parser) expression(level int) *Node {
	return p.nested(func() *Node { return p.infix(p.unary(), level) })
}

func (p *parser) infix(left *Node, level int) *Node {
	for {
		operator, binds := p.operator()
		if binds < level {
			return left
		}
		p.skip()
		switch {
		case operator == "?":
			left = p.conditional(left)
		case operator == "if":
			condition := p.expression(either)
			p.accept("else")
			left = p.node(If, "", condition, left, p.expression(aboveAssignment))
		case operator == "not in":
			p.accept("in")
			left = p.node(Unary, "!", p.node(Binary, "in", left, p.expression(binds+1)))
		case operator == "==" && p.language == Python && p.accept("not"):
			left = p.node(Binary, "!=", left, p.expression(binds+1))
		case operator == "=", operator == ":=":
			left = p.assignment(left, p.expression(assigning))
		case binds == assigning:
			operator = strings.Replace(strings.TrimSuffix(operator, "="), ".", "+", 1)
			left = p.assignment(left, p.node(Binary, operator, left, p.expression(assigning)))
		default:
			left = p.node(Binary, operator, left, p.expression(binds+1))
		}
	}
}

func (p *parser) conditional(condition *Node) *Node {
	if p.accept(":") {
		return p.node(Binary, "||", condition, p.expression(assigning))
	}
	then := p.expression(assigning)
	p.accept(":")
	return p.node(If, "", condition, then, p.expression(assigning))
}

func (p *parser) assignment(target, value *Node) *Node {
	local := target == nil || !p.outer[target.Text]
	if p.language == PHP || p.language == Python && local {
		return p.node(Declare, "", target, value)
	}
	return p.node(Assign, "", target, value)
}

func (p *parser) unary() *Node {
	switch t := p.peek(); {
	case t.kind != operatorToken && t.kind != nameToken:
	case t.is("not") && p.language != JavaScript:
		p.skip()
		return p.node(Unary, "!", p.expression(comparing))
	case t.in("! - + ~ ++ -- #"), t.in(p.keywords("typeof void delete", JavaScript)):
		p.skip()
		return p.node(Unary, t.text, p.expression(prefixed))
	case t.in("* ** ..."):
		p.skip()
		return p.node(Spread, t.text, p.expression(aboveAssignment))
	case t.in(`await \ & @ ::`):
		p.skip()
		return p.expression(prefixed)
	case t.in(p.keywords("my our local", Perl)):
		p.skip()
		target := p.expression(prefixed)
		if p.accept("=") {
			return p.node(Declare, "", target, p.expression(assigning))
		}
		return target
	}
	return p.postfix(p.primary())
}

func (p *parser) postfix(n *Node) *Node {
	for n != nil {
		t := p.peek()
		if p.endsBefore(t) && !t.in(p.keywords(". &.", Ruby)) {
			break
		}
		next := p.suffix(n, t)
		if next == nil {
			break
		}
		n = next
	}
	return n
}

// suffix reads one member, subscript or call after an operand. It returns nil if none follows.
func (p *parser) suffix(n *Node, t token) *Node {
	switch {
	case t.kind == operatorToken && word.In(t.text, p.memberOperators()):
		p.skip()
		return p.member(n)
	case t.is("("):
		return p.call(n)
	case p.takesBareArguments(n, t):
		return p.bareCall(n)
	case t.is("["), t.is("{") && p.language == Perl && !t.spaced:
		return p.inside(func() *Node { return p.subscript(n) })
	case t.in(p.keywords("{ do", Ruby)) && (t.is("{") || !p.inHead):
		return p.withBlock(n)
	case t.in("++ --") && !t.first:
		p.skip()
		return p.node(Unary, t.text, n)
	case p.language == JavaScript:
		return p.scriptSuffix(n, t)
	}
	return nil
}

func (p *parser) memberOperators() string {
	switch p.language {
	case Perl:
		return "-> ::"
	case PHP:
		return `-> ?-> :: \`
	default:
		return ". ?. &. ::"
	}
}

func (p *parser) member(owner *Node) *Node {
	if p.peek().kind != nameToken {
		// Brackets follow, as in a?.[0] and $a->{key}.
		return owner
	}
	name := p.skip().text
	n := p.node(Member, name, owner)
	// Ruby and Perl call a method by naming it.
	called := p.language.In(Ruby, Perl) && (name[0] < 'A' || name[0] > 'Z')
	if t := p.peek(); called && !t.in("( =") && !p.takesBareArguments(n, t) {
		return p.located(Call, n)
	}
	return n
}

func (p *parser) subscript(owner *Node) *Node {
	t := p.peek()
	bareWord := t.kind == nameToken && t.text[0] != '$'
	if p.language == Perl && bareWord && p.look(1).kind == endToken {
		return p.node(Index, "", owner, p.node(String, t.text))
	}
	key := p.tuple()
	switch {
	case p.accept(":"):
		return p.node(Slice, "", owner, key, p.expression(aboveAssignment))
	case key.Is(Binary) && strings.HasPrefix(key.Text, ".."):
		return p.node(Slice, "", owner, key.Kid(0), key.Kid(1))
	}
	return p.node(Index, "", owner, key)
}
