package parse

// This file reads what only JavaScript and TypeScript have. Types are skipped.

func (p *parser) scriptStatement(t token) *Node {
	next := p.look(1)
	switch {
	case t.in("const let var using") && (next.kind == nameToken || next.kind == openToken):
		return p.declarations()
	case t.is("import") && !next.in("( ."):
		return p.scriptImport()
	case t.is("export"):
		return p.scriptExport()
	case t.in("async abstract declare") && next.in("function class const let var"):
		p.skip()
		return p.nested(p.statement)
	case t.in("interface enum") && next.kind == nameToken:
		for !p.done() && !p.skip().is("{") {
		}
		return nil
	case t.is("type") && next.kind == nameToken && !next.first:
		p.skip()
		p.skipType()
		p.accept("=")
		p.skipType()
		return nil
	}
	return p.simpleStatement()
}

func (p *parser) declarations() *Node {
	kind := Declare
	if p.skip().is("var") {
		kind = Assign
	}
	block := p.node(Block, "")
	for more := true; more; more = p.accept(",") {
		target := p.pattern()
		if p.accept("!"); p.accept(":") {
			p.skipType()
		}
		value := p.node(Name, "undefined")
		if p.accept("=") {
			value = p.expression(assigning)
		}
		block.Kids = append(block.Kids, p.node(kind, "", target, value))
	}
	return block
}

func (p *parser) scriptImport() *Node {
	p.skip()
	onlyTypes := p.at("type") && !p.look(1).in("from ,")
	module := p.importOf("")
	block := p.node(Block, "", module)
	for !p.done() && p.peek().kind != stringToken && !p.at(";") {
		switch t := p.peek(); {
		case t.is("{"):
			block.Kids = append(block.Kids, p.inside(func() *Node { return p.importedNames(module) }))
		case t.kind == nameToken && p.look(1).is("="):
			return p.simpleStatement()
		case p.acceptAny("* as"):
			if t.is("as") {
				block.Kids = append(block.Kids, p.node(Declare, "", p.pattern(), module))
			}
		case t.kind == nameToken && !t.is("from"):
			block.Kids = append(block.Kids, p.node(Declare, "", p.pattern(), p.node(Member, "default", module)))
		default:
			p.skip()
		}
	}
	if module.Text = p.skip().text; onlyTypes {
		return nil
	}
	return block
}

// scriptExport leaves declarations as they are, since all of a module's variables count as its exports.
func (p *parser) scriptExport() *Node {
	p.skip()
	switch {
	case p.accept("default"):
		return p.node(Declare, "", p.node(Name, "default"), p.expression(assigning))
	case p.at("*") && p.look(1).is("from"), p.at("{") && p.afterBrackets().is("from"):
		module := p.importOf("")
		var n *Node
		if p.at("*") {
			n = p.importedNames(module)
		} else {
			n = p.inside(func() *Node { return p.importedNames(module) })
		}
		p.accept("from")
		module.Text = p.skip().text
		return n
	}
	return p.nested(p.statement)
}

func (p *parser) scriptSuffix(n *Node, t token) *Node {
	switch {
	case t.first:
	case t.is(`"`):
		return p.located(Call, n, p.taggedTemplate())
	case t.is("!") && !t.spaced:
		p.skip()
		return n
	case t.in("as satisfies"):
		p.skip()
		p.skipType()
		return n
	case t.is("<") && !t.spaced:
		start := p.pos
		if p.skipTypeArguments(); p.pos > start && p.peek().in(`( "`) {
			return n
		}
		p.pos = start
	}
	return nil
}

func (p *parser) taggedTemplate() *Node {
	n := p.template(Template)
	if !n.Is(Template) {
		n = p.node(Template, "", n)
	}
	n.Text = Tagged
	return n
}

func (p *parser) atArrow() bool {
	if after := p.afterBrackets(); !after.is(":") {
		return after.is("=>")
	}
	start := p.pos
	p.skip()
	p.skip()
	p.skipType()
	isArrow := p.at("=>")
	p.pos = start
	return isArrow
}

func (p *parser) arrow() *Node {
	parameters := p.parameters()
	if p.peek().kind == nameToken {
		parameters = p.node(List, "", p.pattern())
	}
	if p.accept(":") {
		p.skipType()
	}
	if p.accept("=>"); p.at("{") {
		return p.node(Function, "", parameters, p.braces())
	}
	return p.node(Function, "", parameters, p.node(Return, "", p.expression(assigning)))
}

func (p *parser) skipModifiers() {
	const modifiers = "async get set static public private protected readonly override abstract declare"
	beforeName := func() bool { return p.look(1).kind == nameToken || p.look(1).is("*") }
	for p.peek().in(modifiers) && beforeName() || p.at("*") {
		p.skip()
	}
}

// property reads one entry of an object, or of a pattern that takes one apart.
func (p *parser) property() *Node {
	p.skipModifiers()
	var key *Node
	switch t := p.peek(); t.kind {
	case openToken:
		key = p.inside(p.tuple)
	case nameToken, stringToken, numberToken:
		key = p.node(String, p.skip().text)
	default:
		return nil
	}
	switch {
	case key == nil:
		return nil
	case p.accept(":"):
		return p.node(Pair, "", key, p.expression(assigning))
	case p.peek().in("( <"):
		return p.node(Pair, "", key, p.method(""))
	}
	return p.node(Pair, "", key, p.infix(p.node(Name, key.Text), assigning))
}

func (p *parser) classMembers() *Node {
	block := p.node(Block, "")
	for !p.done() {
		if p.accept("@") {
			p.expression(prefixed)
		}
		p.skipModifiers()
		name := p.skip()
		if name.kind == operatorToken {
			continue
		}
		if p.acceptAny("? !"); p.peek().in("( <") {
			block.Kids = append(block.Kids, p.method(name.text))
			continue
		}
		if p.accept(":") {
			p.skipType()
		}
		if p.accept("=") {
			block.Kids = append(block.Kids, p.node(Declare, "", p.node(Name, name.text), p.expression(assigning)))
		}
	}
	return block
}

// maxTypeTokens bounds the look ahead, since what seems to be a type may have to be read again as code.
const maxTypeTokens = 64

// skipType passes the type of a parameter, a variable or a result.
func (p *parser) skipType() {
	for range maxTypeTokens {
		if p.acceptAny("| & ? - typeof keyof readonly new infer asserts") {
			continue
		}
		if p.peek().kind == operatorToken {
			return
		}
		isFunction := p.skip().is("(") && p.at("=>")
		for p.skipTypeArguments(); p.at("[") && !p.peek().first; {
			p.skip()
		}
		if !isFunction && !p.peek().in(`| & . \ is extends`) {
			return
		}
		p.skip()
	}
}

// skipTypeArguments passes <T, U>, and nothing if what is next cannot be that.
func (p *parser) skipTypeArguments() {
	if p.language != JavaScript || !p.at("<") {
		return
	}
	start, depth := p.pos, 0
	for i := 0; i < maxTypeTokens && !p.done(); i++ {
		switch t := p.skip(); {
		case t.is("<"):
			depth++
		case t.is(">"):
			if depth--; depth == 0 {
				return
			}
		case t.in("; && ||"):
			i = maxTypeTokens
		}
	}
	p.pos = start
}
