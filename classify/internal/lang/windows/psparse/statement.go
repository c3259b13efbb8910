package psparse

import (
	"strings"

	"guard/classify/internal/word"
)

// script reads a file, or a block after its opening brace.
func (p *parser) script(closer byte) *Node {
	source := p.rest
	for p.keyword("using") {
		p.skipToLineEnd()
	}
	parameters := p.nothing()
	if p.afterLines(func() bool { p.attributes(); return p.keyword("param") }) {
		parameters = p.parameters()
	}
	body := p.statements(closer)
	source = source[:len(source)-len(p.rest)]
	return p.node(Script, strings.TrimSuffix(source, string(closer)), parameters, body)
}

// attributes returns the types and attributes before a parameter, each in its brackets.
func (p *parser) attributes() string {
	var all strings.Builder
	for p.skipLines(); p.at("["); p.skipLines() {
		all.WriteString("[" + p.typeName() + "]")
	}
	return all.String()
}

func (p *parser) parameters() *Node {
	list := p.nothing()
	if p.skipLines(); p.accept("(") == "" {
		return list
	}
	for {
		attributes := p.node(Literal, p.attributes())
		if !p.at("$") {
			p.close(")")
			return list
		}
		name, fallback := p.variable().Text, p.nothing()
		if p.skipLines(); p.accept("=") != "" {
			fallback = p.methodArgument()
		}
		list.Kids = append(list.Kids, p.node(Parameter, name, attributes, fallback))
		p.skipLines()
		p.accept(",")
	}
}

// statements reads up to and with the closer, which is 0 for the end of the text.
func (p *parser) statements(closer byte) *Node {
	defer func(outer bool) { p.inArguments = outer }(p.inArguments)
	p.inArguments = false
	list := p.nothing()
	for p.skipLines(); p.rest != ""; p.skipLines() {
		switch size := len(p.rest); {
		case closer != 0 && p.rest[0] == closer:
			p.take(1)
			return list
		case p.accept(";", "&&", "||") != "":
		default:
			if statement := p.statement(); len(p.rest) < size {
				list.Kids = append(list.Kids, statement)
			} else {
				p.Stray = p.take(1) != ""
			}
		}
	}
	p.Unclosed = p.Unclosed || closer != 0
	return list
}

// enclosed reads statements in parentheses or braces.
func (p *parser) enclosed(opener string, closer byte) *Node {
	if !p.afterLines(func() bool { return p.accept(opener) != "" }) {
		p.Stray = true
		return p.nothing()
	}
	return p.statements(closer)
}

func (p *parser) condition() *Node { return p.enclosed("(", ')') }
func (p *parser) body() *Node      { return p.enclosed("{", '}') }

func (p *parser) statement() *Node {
	const keywords = "if while do for foreach switch try trap function filter class enum begin process end clean " +
		"return break continue exit throw"
	defer p.restoreDepth(p.depth)
	p.deeper()
	if p.at(":") && startsName(p.rest[1:]) {
		p.take(1 + nameSize(p.rest[1:]))
		p.skipLines()
	}
	line, keyword := p.line, p.nextWord()
	var n *Node
	if word.In(keyword, keywords) {
		p.take(len(keyword))
		n = p.compound(keyword)
	} else {
		n = p.chain()
	}
	n.Line = line
	return n
}

func (p *parser) compound(keyword string) *Node {
	switch keyword {
	case "if":
		return p.ifStatement()
	case "while":
		return p.node(Loop, "", p.nothing(), p.condition(), p.nothing(), p.body())
	case "do":
		return p.doStatement()
	case "for":
		return p.forStatement()
	case "foreach":
		return p.forEach()
	case "switch":
		return p.switchStatement()
	case "try":
		return p.try()
	case "trap":
		p.attributes()
		return p.node(Try, "", p.nothing(), p.nothing(), p.body())
	case "function", "filter":
		return p.function(keyword)
	case "class", "enum":
		header, _, _ := strings.Cut(p.rest, "{")
		p.take(len(header))
		stray := p.Stray
		p.body()
		p.Stray = stray
		return p.nothing()
	case "begin", "process", "end", "clean":
		return p.node(Section, keyword, p.body())
	}
	return p.node(Jump, keyword, p.optionalChain())
}

func (p *parser) optionalChain() *Node {
	if p.skipSpace(); p.atEnd() && !p.at("&") {
		return p.nothing()
	}
	return p.statement()
}

func (p *parser) ifStatement() *Node {
	n := p.node(If, "", p.condition(), p.body())
	for p.keyword("elseif") {
		n.Kids = append(n.Kids, p.condition(), p.body())
	}
	if p.keyword("else") {
		n.Kids = append(n.Kids, p.body())
	}
	return n
}

func (p *parser) doStatement() *Node {
	body := p.body()
	if p.keyword("until") {
		return p.node(Loop, "do", p.nothing(), p.node(Unary, "-not", p.condition()), p.nothing(), body)
	}
	p.keyword("while")
	return p.node(Loop, "do", p.nothing(), p.condition(), p.nothing(), body)
}

func (p *parser) forStatement() *Node {
	n := p.node(Loop, "")
	p.close("(")
	for range 3 {
		p.skipLines()
		n.Kids = append(n.Kids, p.optionalChain())
		p.skipSpace()
		p.accept(";")
	}
	p.close(")")
	n.Kids = append(n.Kids, p.body())
	return n
}

func (p *parser) forEach() *Node {
	p.close("(")
	if p.skipLines(); !p.at("$") {
		return p.nothing()
	}
	name := p.variable().Text
	p.skipLines()
	p.take(nameSize(p.rest)) // in
	return p.node(ForEach, name, p.statements(')'), p.body())
}

func (p *parser) switchStatement() *Node {
	n := p.node(Switch, "")
	for p.skipLines(); p.accept("-") != ""; p.skipLines() {
		n.Text += " " + strings.ToLower(p.take(nameSize(p.rest)))
	}
	n.Kids = append(n.Kids, p.argument())
	p.close("{")
	for p.skipLines(); p.rest != "" && !p.atAny(")}|&,"); p.skipLines() {
		if p.accept(";") == "" {
			n.Kids = append(n.Kids, p.argument(), p.body())
		}
	}
	p.close("}")
	return n
}

func (p *parser) try() *Node {
	n := p.node(Try, "", p.body(), p.nothing())
	for p.keyword("catch") {
		for p.attributes(); p.accept(",") != ""; {
			p.attributes()
		}
		n.Kids = append(n.Kids, p.body())
	}
	if p.keyword("finally") {
		n.Kids[1] = p.body()
	}
	return n
}

func (p *parser) function(keyword string) *Node {
	p.skipLines()
	name, parameters := p.word().Text, p.parameters()
	p.close("{")
	script := p.script('}')
	if !parameters.Empty() {
		script.Kids[0] = parameters
	}
	if keyword == "filter" {
		script.Kids[1] = p.node(Statements, "", p.node(Section, "process", script.Kids[1]))
	}
	return p.node(Function, name, script)
}

func (p *parser) chain() *Node {
	first := p.pipeline()
	if !p.at("&&") && !p.at("||") {
		return first
	}
	n := p.node(Chain, "", first)
	var operators []string
	for p.at("&&") || p.at("||") {
		operators = append(operators, p.take(2))
		p.skipLines()
		if keyword := p.nextWord(); word.In(keyword, "exit throw return") {
			n.Kids = append(n.Kids, p.statement())
		} else {
			n.Kids = append(n.Kids, p.pipeline())
		}
	}
	n.Text = strings.Join(operators, " ")
	return n
}

func (p *parser) pipeline() *Node {
	n := p.node(Pipeline, "")
	for {
		if p.atExpression() {
			value := p.expression()
			if p.skipSpace(); len(n.Kids) == 0 && p.atAssignment() {
				operator := p.takeUntil("=")
				p.skipLines()
				return p.node(Assign, operator, value, p.statement())
			}
			n.Kids = append(n.Kids, value)
			for p.skipSpace(); p.redirect(&n.Kids); {
				p.skipSpace()
			}
			p.Stray = p.Stray || !p.atEnd()
		} else {
			n.Kids = append(n.Kids, p.command()...)
		}
		if !p.afterLines(func() bool { return !p.at("||") && p.accept("|") != "" }) {
			return p.simplest(n)
		}
		p.skipLines()
	}
}

// simplest makes a pipeline of one expression that expression, whose value is then not taken apart.
func (p *parser) simplest(pipeline *Node) *Node {
	if len(pipeline.Kids) == 1 && pipeline.Kids[0].Kind != Command {
		return pipeline.Kids[0]
	}
	return pipeline
}

func (p *parser) atAssignment() bool {
	computes := p.atAny("+-*/%") && p.peek(1) == '='
	return computes || p.at("=") || p.at("??=")
}
