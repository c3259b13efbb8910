package parse

// This file reads the statements of the languages that put blocks in braces.

func (p *parser) bracedStatement() *Node {
	switch t := p.peek(); {
	case t.is("{"):
		return p.braces()
	case t.kind != nameToken:
	case t.is("if"), t.in(p.keywords("unless", Perl)):
		return p.bracedIf()
	case t.in("for foreach"):
		return p.bracedFor()
	case t.is("while"), t.in(p.keywords("until", Perl)):
		p.skip()
		return p.node(While, "", p.negatedIf(t.is("until"), p.inside(p.tuple)), p.body())
	case t.is("try") && p.look(1).is("{"):
		return p.bracedTry()
	case t.is("switch"):
		return p.bracedSwitch()
	case t.in("function sub class") && p.look(1).kind == nameToken:
		return p.bracedOperand(t)
	case t.in(p.keywords("BEGIN END", Perl)):
		p.skip()
		return p.braces()
	case t.in(p.keywords("use no package namespace", Perl, PHP)):
		for !p.done() && !p.at("{") && !p.skip().is(";") {
		}
		return nil
	case t.in(p.keywords("public private protected static final abstract const", PHP)):
		p.skip()
		return nil
	case p.language == JavaScript:
		return p.scriptStatement(t)
	}
	return p.modified(p.simpleStatement())
}

func (p *parser) braces() *Node {
	if !p.at("{") {
		return nil
	}
	return p.inside(func() *Node {
		block := p.statements("")
		if p.language == JavaScript || p.language == Perl {
			block.Text = Scoped
		}
		return block
	})
}

func (p *parser) body() *Node {
	n := p.nested(p.statement)
	p.accept(";")
	return n
}

func (p *parser) bracedIf() *Node {
	negated := p.skip().is("unless")
	n := p.node(If, "", p.negatedIf(negated, p.inside(p.tuple)), p.body())
	switch {
	case p.peek().in("elsif elseif"):
		n.Kids = append(n.Kids, p.nested(p.bracedIf))
	case p.accept("else"):
		n.Kids = append(n.Kids, p.body())
	}
	return n
}

func (p *parser) bracedFor() *Node {
	p.skip()
	p.acceptAny("await my our")
	variable := p.node(Name, "$_")
	if p.peek().kind == nameToken {
		variable.Text = p.skip().text
	}
	loop := p.inside(func() *Node { return p.loopHead(variable) })
	body := p.body()
	switch {
	case loop.Is(Each):
		loop.Kids = append(loop.Kids, body)
	case loop.Is(Block):
		loop.Kids = append(loop.Kids, p.node(While, "", nil, body))
	}
	return loop
}

// loopHead returns an Each without its body, or a Block with the clauses of a counting loop.
func (p *parser) loopHead(variable *Node) *Node {
	p.acceptAny("const let var")
	after := p.look(1)
	if p.peek().kind == openToken {
		after = p.afterBrackets()
	}
	if after.in("in of") {
		target := p.pattern()
		if p.skip().is("in") && p.language == JavaScript {
			return p.node(Each, "", target, p.node(Unary, "keys", p.tuple()))
		}
		return p.node(Each, "", target, p.tuple())
	}
	collection := p.tuple()
	switch {
	case p.accept("as"):
		if variable = p.pattern(); p.accept("=>") {
			variable = p.pattern()
		}
	case !p.done():
		return p.node(Block, "", collection, p.statements(""))
	}
	return p.node(Each, "", variable, collection)
}

func (p *parser) bracedTry() *Node {
	p.skip()
	body, handlers := p.braces(), p.node(Block, "")
	for p.accept("catch") {
		p.parameters()
		handlers.Kids = append(handlers.Kids, p.braces())
	}
	if p.accept("finally") {
		return p.node(Try, "", body, handlers, p.braces())
	}
	return p.node(Try, "", body, handlers)
}

func (p *parser) bracedSwitch() *Node {
	p.skip()
	subject := p.inside(p.tuple)
	return p.inside(func() *Node {
		var arms []arm
		for !p.done() {
			var a arm
			isDefault := false
			for ; p.peek().in("case default"); p.acceptAny(": ;") {
				if p.skip().is("default") {
					isDefault = true
				} else {
					a.labels = append(a.labels, p.expression(either))
				}
			}
			if a.body = p.statements("case default"); isDefault {
				a.labels = nil
			}
			arms = append(arms, a)
		}
		return p.node(Switch, "", p.cases(subject, arms))
	})
}

// bracedOperand reads an operand that starts with a keyword. It returns nil if the name is none.
func (p *parser) bracedOperand(t token) *Node {
	next := p.look(1)
	switch {
	case t.is("function"), t.in(p.keywords("sub", Perl)):
		return p.function()
	case t.is("class"):
		return p.class()
	case t.is("new") && next.kind != operatorToken:
		return p.construction()
	case t.is("do") && next.is("{"):
		p.skip()
		return p.node(While, "", nil, p.braces())
	case t.is("eval") && next.is("{"):
		p.skip()
		return p.node(Try, "", p.braces(), p.node(Block, "", nil))
	case p.language == PHP && t.is("fn"):
		p.skip()
		return p.arrow()
	case t.in(p.keywords("async", JavaScript)) && (next.kind == nameToken || next.is("(")):
		p.skip()
		return p.nested(p.primary)
	case p.language == JavaScript && next.is("=>"):
		return p.arrow()
	}
	return nil
}

func (p *parser) function() *Node {
	p.skip()
	p.acceptAny("* &")
	name := ""
	if p.peek().kind == nameToken {
		name = p.skip().text
	}
	return p.method(name)
}

// method reads a function from its parameters on.
func (p *parser) method(name string) *Node {
	p.skipTypeArguments()
	parameters := p.parameters()
	if p.accept("use") {
		p.skip()
	}
	if p.accept(":") {
		p.skipType()
	}
	return p.node(Function, name, parameters, p.braces())
}

// construction reads "new X" as a call of X.
func (p *parser) construction() *Node {
	p.skip()
	class := p.nested(p.primary)
	for p.acceptAny(`. \ ::`) {
		class = p.node(Member, p.skip().text, class)
	}
	if p.skipTypeArguments(); p.at("(") {
		return p.call(class)
	}
	return p.located(Call, class)
}

func (p *parser) class() *Node {
	p.skip()
	name, bases := "", p.node(List, "")
	if p.peek().kind == nameToken && !p.at("extends") {
		name = p.skip().text
	}
	if p.skipTypeArguments(); p.accept("extends") {
		bases.Kids = append(bases.Kids, p.expression(prefixed))
	}
	for !p.done() && !p.at("{") && !p.at(";") {
		p.skip()
	}
	if p.language == JavaScript {
		return p.node(Class, name, bases, p.inside(p.classMembers))
	}
	return p.node(Class, name, bases, p.braces())
}
