package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/word"
	"guard/internal/world"
)

func not(s status) status { return [...]status{yes: no, no: yes, maybe: maybe}[s] }

func and(a, b status) status {
	if a == no || b == no {
		return no
	}
	return max(a, b)
}

func or(a, b status) status { return not(and(not(a), not(b))) }

// condition evaluates the expression of [[ ]].
func (p *pass) condition(expr syntax.TestExpr) status {
	p.Tick()
	switch node := expr.(type) {
	case *syntax.Word:
		return p.unaryTest("-n", p.text(node))
	case *syntax.ParenTest:
		return p.condition(node.X)
	case *syntax.UnaryTest:
		if operand, ok := node.X.(*syntax.Word); ok && node.Op != syntax.TsNot {
			return p.unaryTest(node.Op.String(), p.text(operand))
		}
		return not(p.condition(node.X))
	case *syntax.BinaryTest:
		return p.binaryCondition(node)
	}
	return maybe
}

func (p *pass) binaryCondition(node *syntax.BinaryTest) status {
	left, leftIsWord := node.X.(*syntax.Word)
	right, rightIsWord := node.Y.(*syntax.Word)
	switch op := node.Op.String(); {
	case op == "&&":
		return and(p.condition(node.X), p.condition(node.Y))
	case op == "||":
		return or(p.condition(node.X), p.condition(node.Y))
	case !leftIsWord || !rightIsWord:
		return maybe
	case op == "==" || op == "=":
		return matches(p.pattern(right), p.Resolve(p.text(left)))
	case op == "!=":
		return not(matches(p.pattern(right), p.Resolve(p.text(left))))
	default:
		return p.binaryTest(p.text(left), op, p.text(right))
	}
}

// test evaluates the arguments of [ ].
func (p *pass) test(argv []string) status {
	switch {
	case len(argv) == 0:
		return no
	case len(argv) == 1:
		return p.unaryTest("-n", argv[0])
	case len(argv) == 3 && argv[0] != "!":
		return p.binaryTest(argv[0], argv[1], argv[2])
	case len(argv) == 3 && word.In(argv[1], "= == !="):
	// The exclamation mark may be the left side.
	case argv[0] == "!" && len(argv) <= 4:
		return not(p.test(argv[1:]))
	case len(argv) == 2:
		return p.unaryTest(argv[0], argv[1])
	}
	return maybe
}

// unaryTest never rules a missing file out, since any earlier program may have made it.
func (p *pass) unaryTest(op, operand string) status {
	switch operand = p.Resolve(operand); {
	case op == "-z":
		return not(p.unaryTest("-n", operand))
	case op == "-n" && !word.Blank(operand):
		return statusOf(operand != "")
	case !word.In(op, "-e -a -f -d -r"):
		return maybe
	case operand == "":
		return no
	}
	kind, exists := p.step().Exists(operand)
	if !exists || op == "-r" && kind != world.File {
		return maybe
	}
	noFile, noFolder := op == "-f" && kind != world.File, op == "-d" && kind != world.Dir
	return statusOf(!noFile && !noFolder)
}

func (p *pass) binaryTest(left, op, right string) status {
	left, right = p.Resolve(left), p.Resolve(right)
	if !word.Definite(left) || !word.Definite(right) {
		return maybe
	}
	if word.In(op, "= == !=") {
		return statusOf((left == right) != (op == "!="))
	}
	if i := slices.Index(strings.Fields("-eq -ne -lt -le -gt -ge"), op); i >= 0 {
		if n := calculate(strings.Fields("== != < <= > >=")[i], parseNumber(left), parseNumber(right)); n.known {
			return statusOf(n.n != 0)
		}
	}
	return maybe
}
