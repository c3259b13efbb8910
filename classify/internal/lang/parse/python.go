package parse

import "strings"

func (p *parser) pythonStatement() *Node {
	column := p.column()
	if p.at("async") && p.look(1).in("def for with") {
		p.skip()
	}
	switch t := p.peek(); {
	case t.is("if"):
		return p.pythonIf(column)
	case t.in("for while"):
		return p.pythonLoop(column)
	case t.is("try"):
		return p.pythonTry(column)
	case t.is("with"):
		return p.pythonWith(column)
	case t.in("def class"):
		return p.pythonDefinition(column)
	case t.in("import from"):
		return p.pythonImport()
	case t.is("match") && p.atMatch():
		return p.pythonMatch(column)
	case t.in("global nonlocal"):
		p.noteOuterNames()
		return nil
	case t.is("@"):
		p.skip()
		p.expression(lowest)
		return nil
	case t.in("assert del"):
		p.skip()
		return p.node(Unary, strings.Replace(t.text, "del", "delete", 1), p.tuple())
	}
	return p.simpleStatement()
}

// suite reads the body of the statement that starts in the given column.
func (p *parser) suite(column int32) *Node {
	for !p.peek().first && !p.skip().is(":") {
	}
	if !p.peek().first {
		return p.statementsWhile(func() bool { return !p.peek().first })
	}
	return p.statementsWhile(func() bool { return p.deeperThan(column) })
}

func (p *parser) deeperThan(column int32) bool { return !p.peek().first || p.column() > column }

// atClause reports whether the statement in the given column goes on with the keyword.
func (p *parser) atClause(keyword string, column int32) bool {
	return p.at(keyword) && p.column() == column
}

func (p *parser) pythonIf(column int32) *Node {
	p.skip()
	n := p.node(If, "", p.expression(aboveAssignment), p.suite(column))
	switch {
	case p.atClause("elif", column):
		n.Kids = append(n.Kids, p.nested(func() *Node { return p.pythonIf(column) }))
	case p.atClause("else", column):
		n.Kids = append(n.Kids, p.clause(column))
	}
	return n
}

func (p *parser) clause(column int32) *Node {
	p.skip()
	return p.suite(column)
}

func (p *parser) pythonLoop(column int32) *Node {
	var loop *Node
	if p.skip().is("while") {
		loop = p.node(While, "", p.expression(aboveAssignment), p.suite(column))
	} else {
		target := p.targets()
		p.accept("in")
		loop = p.node(Each, "", target, p.tuple(), p.suite(column))
	}
	if p.atClause("else", column) {
		return p.node(Block, "", loop, p.node(If, "", nil, p.clause(column)))
	}
	return loop
}

func (p *parser) pythonTry(column int32) *Node {
	body, handlers := p.clause(column), p.node(Block, "")
	for p.atClause("except", column) {
		handlers.Kids = append(handlers.Kids, p.clause(column))
	}
	if p.atClause("else", column) {
		body.Kids = append(body.Kids, p.clause(column))
	}
	if p.atClause("finally", column) {
		return p.node(Try, "", body, handlers, p.clause(column))
	}
	return p.node(Try, "", body, handlers)
}

func (p *parser) pythonWith(column int32) *Node {
	p.skip()
	body := p.node(Block, "")
	resources := func() *Node { return p.resources(body) }
	var n *Node
	if p.at("(") && p.afterBrackets().is(":") {
		n = p.inside(resources)
	} else {
		n = resources()
	}
	*body = *p.suite(column)
	return n
}

// resources nests one With for each resource around the body.
func (p *parser) resources(body *Node) *Node {
	n := p.node(With, "", p.expression(aboveAssignment), nil, body)
	if p.accept("as") {
		n.Kids[1] = p.expression(prefixed)
	}
	if p.accept(",") && !p.done() {
		n.Kids[2] = p.nested(func() *Node { return p.resources(body) })
	}
	return n
}

func (p *parser) pythonDefinition(column int32) *Node {
	isClass := p.skip().is("class")
	name := p.skip().text
	if p.at("[") {
		p.skip()
	}
	if !isClass {
		return p.node(Function, name, p.parameters(), p.suite(column))
	}
	bases := p.inside(func() *Node { return p.node(List, "", p.items("(")...) })
	return p.node(Class, name, bases, p.suite(column))
}

func (p *parser) lambda() *Node {
	p.skip()
	parameters := p.parametersUntil(":")
	p.accept(":")
	return p.node(Function, "", parameters, p.node(Return, "", p.expression(aboveAssignment)))
}

// comprehension reads the clauses after an element, as loops and conditions around it.
func (p *parser) comprehension(element *Node) *Node {
	rest := func() *Node { return p.comprehension(element) }
	p.accept("async")
	switch {
	case p.accept("for"):
		target := p.targets()
		p.accept("in")
		return p.node(Each, Collecting, target, p.expression(either), p.nested(rest))
	case p.accept("if"):
		return p.node(If, "", p.expression(either), p.nested(rest))
	}
	return p.node(Yield, "", element)
}

func (p *parser) noteOuterNames() {
	if p.outer == nil {
		p.outer = map[string]bool{}
	}
	for p.skip(); !p.atStatementEnd(); p.accept(",") {
		p.outer[p.skip().text] = true
	}
}

func (p *parser) dottedName() string {
	var name strings.Builder
	for afterName := false; !p.peek().first && !p.at("import"); {
		t := p.peek()
		if !t.in(". .. ...") && (t.kind != nameToken || afterName) {
			break
		}
		afterName = t.kind == nameToken
		name.WriteString(p.skip().text)
	}
	return name.String()
}

func (p *parser) importOf(module string) *Node {
	n := p.located(Import)
	n.Text = module
	return n
}

func (p *parser) pythonImport() *Node {
	if p.skip().is("from") {
		module := p.importOf(p.dottedName())
		p.accept("import")
		if p.at("(") {
			return p.inside(func() *Node { return p.importedNames(module) })
		}
		return p.importedNames(module)
	}
	block := p.node(Block, "")
	for more := true; more; more = p.accept(",") {
		module := p.dottedName()
		name, _, _ := strings.Cut(module, ".")
		if p.accept("as") {
			name = p.skip().text
		} else if name != module {
			block.Kids = append(block.Kids, p.importOf(module))
			module = name
		}
		block.Kids = append(block.Kids, p.node(Declare, "", p.node(Name, name), p.importOf(module)))
	}
	return block
}

// importedNames reads "a, b as c" or "*", as a pattern that takes the module apart.
func (p *parser) importedNames(module *Node) *Node {
	if p.accept("*") {
		return p.node(Declare, "", p.node(Name, Everything), module)
	}
	pattern := p.node(Record, "")
	for more := true; more && !p.done(); more = p.accept(",") {
		next := p.look(1)
		nameFollows := next.kind == nameToken && !next.first && !next.is("as")
		if p.at("type") && nameFollows {
			p.skip()
		}
		name := p.skip().text
		alias := name
		if p.accept("as") {
			alias = p.skip().text
		}
		pattern.Kids = append(pattern.Kids, p.node(Pair, "", p.node(String, name), p.node(Name, alias)))
	}
	return p.node(Declare, "", pattern, module)
}

// atMatch tells the match statement from a variable of that name.
func (p *parser) atMatch() bool {
	const maxSubject = 64
	for n := 2; n < maxSubject; n++ {
		if t := p.look(n); t.first {
			return t.is("case") && p.look(n-1).is(":")
		}
	}
	return false
}

func (p *parser) pythonMatch(column int32) *Node {
	p.skip()
	subject := p.tuple()
	p.accept(":")
	var arms []arm
	for p.at("case") && p.deeperThan(column) {
		inner := p.column()
		var a arm
		for p.skip(); !p.at("_"); {
			if a.labels = append(a.labels, p.expression(adding)); !p.accept("|") {
				break
			}
		}
		a.body = p.suite(inner)
		arms = append(arms, a)
	}
	return p.cases(subject, arms)
}
