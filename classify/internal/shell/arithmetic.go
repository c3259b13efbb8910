package shell

import (
	"cmp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/word"
	"guard/internal/scan"
)

// number is the result of arithmetic.
type number struct {
	n     int
	known bool
}

func (n number) String() string {
	if !n.known {
		return word.Unknown
	}
	return strconv.Itoa(n.n)
}

func parseNumber(text string) number {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 0, 0)
	return number{int(n), err == nil}
}

func (w walker) arithmeticCommand(st *state, expr syntax.ArithmExpr) flow {
	return w.each(st, func(p *pass) flow { return p.nonZero(expr) })
}

func (p *pass) nonZero(expr syntax.ArithmExpr) flow {
	if expr == nil {
		return flow{ok: p.st}
	}
	if n := p.arithmetic(expr); n.known {
		return statusOf(n.n != 0).flow(p.st)
	}
	return either(p.st)
}

func (p *pass) arithmetic(expr syntax.ArithmExpr) number {
	outer := p.Step
	p.Step = p.Fork()
	defer func() { p.Step = outer }()
	switch node := expr.(type) {
	case *syntax.Word:
		text := p.text(node)
		if syntax.ValidName(text) {
			if text = p.named(text).text(); text == "" {
				return number{0, true}
			}
		}
		return parseNumber(text)
	case *syntax.ParenArithm:
		return p.arithmetic(node.X)
	case *syntax.UnaryArithm:
		return p.unary(node)
	case *syntax.BinaryArithm:
		return p.binary(node)
	}
	return number{}
}

func (p *pass) store(target syntax.ArithmExpr, n number) number {
	if name, ok := target.(*syntax.Word); ok && syntax.ValidName(name.Lit()) {
		p.assign(name.Lit(), scalar(n.String()))
	}
	return n
}

func (p *pass) unary(node *syntax.UnaryArithm) number {
	x := p.arithmetic(node.X)
	switch op := node.Op.String(); op {
	case "++", "--":
		if changed := p.store(node.X, calculate(op[:1], x, number{1, true})); !node.Post {
			return changed
		}
		return x
	case "!":
		return calculate("==", x, number{0, true})
	default:
		return calculate(op, number{0, true}, x)
	}
}

func (p *pass) binary(node *syntax.BinaryArithm) number {
	op := node.Op.String()
	if op == "=" {
		return p.store(node.X, p.arithmetic(node.Y))
	}
	x, before := p.arithmetic(node.X), p.st
	y := p.arithmetic(node.Y)
	switch {
	case word.In(op, "&& || ? :"):
		// The right side may not be evaluated.
		p.st = merge(before, p.st)
	case strings.HasSuffix(op, "=") && !word.In(op, "== != <= >="):
		return p.store(node.X, calculate(strings.TrimSuffix(op, "="), x, y))
	}
	return calculate(op, x, y)
}

func calculate(op string, x, y number) number {
	a, b := x.n, y.n
	switch {
	case !x.known || !y.known:
	case op == "+":
		return number{a + b, true}
	case op == "-":
		return number{a - b, true}
	case op == "*":
		return number{a * b, true}
	case op == "/" && b != 0:
		return number{a / b, true}
	case op == "%" && b != 0:
		return number{a % b, true}
	case op == "&&":
		return truthValue(a != 0 && b != 0)
	case op == "||":
		return truthValue(a != 0 || b != 0)
	case op == "!=":
		return truthValue(a != b)
	case word.In(op, "== < <= > >="):
		return truthValue(scan.In("<=>"[cmp.Compare(a, b)+1], op))
	}
	return number{}
}

func truthValue(holds bool) number {
	if holds {
		return number{1, true}
	}
	return number{0, true}
}
