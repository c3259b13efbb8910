package parse

// This file reads the blocks that Ruby closes with "end".

// keywordBlock returns nil if the name starts no block.
func (p *parser) keywordBlock(t token) *Node {
	switch {
	case t.in("if unless"):
		n := p.keywordIf()
		p.accept("end")
		return n
	case t.in("while until"):
		p.skip()
		return p.node(While, "", p.negatedIf(t.is("until"), p.head()), p.bodyToEnd())
	case t.is("for"):
		p.skip()
		target := p.targets()
		p.skip()
		return p.node(Each, "", target, p.head(), p.bodyToEnd())
	case t.is("begin"):
		p.skip()
		return p.bodyToEnd()
	case t.is("def"):
		return p.keywordFunction()
	case t.in("class module"):
		return p.rubyClass()
	case t.is("case"):
		return p.rubyCase()
	}
	return nil
}

// head reads a condition or a collection, and the keyword that may follow it.
func (p *parser) head() *Node {
	inHead := p.inHead
	p.inHead = true
	n := p.tuple()
	p.inHead = inHead
	p.acceptAny("then do")
	return n
}

func (p *parser) keywordIf() *Node {
	negated := p.skip().is("unless")
	n := p.node(If, "", p.negatedIf(negated, p.head()), p.statements("elsif else end"))
	switch {
	case p.at("elsif"):
		n.Kids = append(n.Kids, p.nested(p.keywordIf))
	case p.accept("else"):
		n.Kids = append(n.Kids, p.statements("end"))
	}
	return n
}

// bodyToEnd reads statements, their handlers and "end".
func (p *parser) bodyToEnd() *Node {
	const clauses = "rescue catch else ensure finally end"
	inHead := p.inHead
	p.inHead = false
	body, handlers := p.statements(clauses), p.node(Block, "")
	for p.acceptAny("rescue catch else") {
		handlers.Kids = append(handlers.Kids, p.statements(clauses))
	}
	n := p.node(Try, "", body, handlers)
	if p.acceptAny("ensure finally") {
		n.Kids = append(n.Kids, p.statements("end"))
	}
	p.accept("end")
	p.inHead = inHead
	return n
}

func (p *parser) keywordFunction() *Node {
	p.skip()
	name := ""
	for more := !p.at("("); more; more = p.acceptAny(". :") {
		name = p.skip().text
	}
	parameters := p.parameters()
	if !p.peek().first && p.accept("=") && !p.at("(") {
		return p.node(Function, name, parameters, p.expression(lowest))
	}
	return p.node(Function, name, parameters, p.bodyToEnd())
}

func (p *parser) rubyClass() *Node {
	p.skip()
	name, bases := "", p.node(List, "")
	for more := true; more; more = p.accept("::") {
		name = p.skip().text
	}
	if p.accept("<") {
		bases.Kids = append(bases.Kids, p.expression(prefixed))
	}
	return p.node(Class, name, bases, p.bodyToEnd())
}

func (p *parser) rubyCase() *Node {
	p.skip()
	var subject *Node
	if !p.peek().first {
		subject = p.expression(either)
	}
	p.accept(";")
	var arms []arm
	for p.peek().in("when in else") {
		var a arm
		if !p.skip().is("else") {
			a.labels = []*Node{p.node(Spread, "", p.head())}
		}
		a.body = p.statements("when in else end")
		arms = append(arms, a)
	}
	p.accept("end")
	return p.cases(subject, arms)
}

// withBlock adds the block that is next to a call, as its last argument.
func (p *parser) withBlock(n *Node) *Node {
	if !n.Is(Call) {
		n = p.located(Call, n)
	}
	n.Kids = append(n.Kids, p.rubyBlock())
	return n
}

func (p *parser) rubyBlock() *Node {
	if p.at("{") {
		return p.inside(func() *Node { return p.node(Function, "", p.blockParameters(), p.statements("")) })
	}
	p.accept("do")
	return p.node(Function, "", p.blockParameters(), p.nested(p.bodyToEnd))
}

func (p *parser) blockParameters() *Node {
	if !p.accept("|") {
		return p.node(List, "", p.node(Name, "it"))
	}
	parameters := p.parametersUntil("|")
	p.accept("|")
	return parameters
}
