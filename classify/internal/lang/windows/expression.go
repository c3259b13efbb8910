package windows

import (
	"math"
	"slices"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

func (p *session) eval(n *psparse.Node) value {
	p.SpendWords(4)
	switch n.Kind {
	case psparse.Bare, psparse.Literal:
		return textOf(n.Text)
	case psparse.Number:
		return value{kind: number, text: n.Text}
	case psparse.Variable:
		return p.variable(n.Text)
	case psparse.Template:
		return p.combine(p.evalAll(n.Kids), func(parts []value) value { return textOf(p.join(parts, "")) })
	case psparse.List:
		return p.combine(p.evalAll(n.Kids), listOf)
	case psparse.Group:
		return p.group(n)
	case psparse.Table:
		return p.table(n)
	case psparse.Script:
		return value{kind: block, text: n.Text, code: &code{n, p.Step}}
	case psparse.Type:
		return value{kind: typeName, text: n.Text}
	case psparse.Cast:
		return p.each(p.eval(n.Kids[0]), func(v value) value { return p.cast(n.Text, v) })
	case psparse.Unary:
		return p.each(p.valueOf(n.Kids[0]), func(v value) value { return p.unary(n.Text, v) })
	case psparse.Binary:
		return p.shortCircuit(n)
	case psparse.Assign, psparse.Increment:
		return p.assignment(n)
	case psparse.Member, psparse.Method:
		return p.combine(p.evalAll(n.Kids), func(parts []value) value {
			return p.member(n, parts[0], p.string(parts[1]), parts[2:])
		})
	case psparse.Index:
		return p.combine(p.evalAll(n.Kids), func(parts []value) value { return p.index(parts[0], parts[1]) })
	}
	return unknown
}

func (p *session) evalAll(nodes []*psparse.Node) []value {
	return slices.Clip(slice.Map(nodes, p.eval))
}

func (p *session) group(n *psparse.Node) value {
	switch n.Text {
	case "(":
		return p.valueOf(n.Kids[0])
	case "$(":
		return p.collect(p.run(n.Kids[0]))
	}
	return listOf(flatten(p.run(n.Kids[0])))
}

func (p *session) table(n *psparse.Node) value {
	made := value{kind: table}
	for i := 0; i+1 < len(n.Kids); i += 2 {
		p.SpendWords(i)
		made = made.withField(p.string(p.eval(n.Kids[i])), p.valueOf(n.Kids[i+1]))
	}
	return made
}

func (p *session) cast(name string, v value) value {
	switch {
	case name == "void":
		return value{}
	case word.In(name, "bool boolean switch"):
		return v.truth().value()
	case name == "string":
		return textOf(p.string(v))
	case word.In(name, "int long int32 int64"):
		if n, ok := v.number(); ok {
			return numberOf(math.RoundToEven(n))
		}
		return p.derived(v)
	case name == "array", strings.HasSuffix(name, "[]") && !word.In(name, "char[] byte[]"):
		return p.collectAsList(v)
	case word.In(name, "io.fileinfo io.directoryinfo"):
		return p.fileNamed(v)
	case word.In(name, "pscustomobject psobject ordered hashtable object ref regex uri scriptblock"),
		strings.HasPrefix(name, "collections."):
		return v
	}
	return p.derived(v)
}

func (p *session) collectAsList(v value) value {
	if v.kind == null {
		return v
	}
	return listOf(v.spread())
}

func (p *session) unary(operator string, v value) value {
	switch operator {
	case "-not", "!":
		return v.truth().not().value()
	case "-", "+":
		return p.binary(operator, numberOf(0), v)
	case "-join":
		return p.binary(operator, v, textOf(""))
	case "-split":
		return p.binary(operator, textOf(strings.TrimSpace(p.string(v))), textOf(`\s+`))
	}
	return p.derived(v)
}

// shortCircuit walks the right operand only where it is evaluated.
func (p *session) shortCircuit(n *psparse.Node) value {
	left := p.eval(n.Kids[0])
	right := func() value { return p.eval(n.Kids[1]) }
	rightTruth := func() value { return right().truth().value() }
	switch n.Text {
	case "-and":
		return p.branch(left.truth(), rightTruth, no.value)
	case "-or":
		return p.branch(left.truth(), yes.value, rightTruth)
	case "??":
		return p.orElse(left, right)
	}
	return p.binary(n.Text, left, right())
}

func (p *session) orElse(v value, fallback func() value) value {
	return p.each(v, func(v value) value {
		return p.branch(p.equals(v, value{}, false), fallback, func() value {
			if p.isUnset(v) {
				return p.derived(v)
			}
			return v
		})
	})
}

func (p *session) assignment(n *psparse.Node) value {
	target, operator := n.Kids[0], strings.Trim(n.Text, "x")
	right := func() value { return numberOf(1) }
	if n.Kind == psparse.Assign {
		right = func() value { return p.valueOf(n.Kids[1]) }
	}
	var old, v value
	switch operator {
	case "":
		v = right()
	case "??":
		v = p.orElse(p.eval(target), right)
	case "++", "--":
		old = p.eval(target)
		v = p.binary(operator[:1], old, right())
	default:
		old = p.oldValue(target)
		v = p.binary(operator[:1], old, right())
	}
	if p.store(target, v); strings.HasPrefix(n.Text, "x") {
		return old
	}
	return v
}

// oldValue is what += adds to. For a variable of an outer scope, that is $null unless PowerShell runs the block
// unoptimised.
func (p *session) oldValue(target *psparse.Node) value {
	old := p.eval(target)
	_, isSetting := cutEnvironment(target.Text)
	switch _, own := p.state[p.slotOf(target.Text)]; {
	case isSetting || target.Kind != psparse.Variable:
		return old
	case p.isUnset(old):
		return value{}
	case own:
		return old
	}
	return p.oneOf(old, value{})
}

// change gives a table or a list a new value in the scope that has it, since all scopes share the one object.
func (p *session) change(target *psparse.Node, v value) {
	if target.Kind != psparse.Variable {
		p.store(target, v)
		return
	}
	for at := p.slotOf(target.Text); at.scope >= 0; at.scope-- {
		if _, found := p.state[at]; found {
			p.set(at, v)
			return
		}
	}
}

// store assigns to a variable, or to a part of one, which then holds a changed copy.
func (p *session) store(target *psparse.Node, v value) {
	switch target.Kind {
	case psparse.Variable:
		p.assign(target.Text, v)
	case psparse.Cast:
		p.store(target.Kids[0], p.each(v, func(v value) value { return p.cast(target.Text, v) }))
	case psparse.List:
		for i, part := range target.Kids {
			p.store(part, p.each(v, func(v value) value {
				if items := v.spread(); v.exact() && i == len(target.Kids)-1 && i < len(items) {
					return p.collect(items[i:])
				}
				return p.index(listOf(v.spread()), numberOf(i))
			}))
		}
	case psparse.Member, psparse.Index:
		p.change(target.Kids[0], p.combine(p.evalAll(target.Kids), func(parts []value) value {
			return p.withPart(parts[0], parts[1], v)
		}))
	}
}

func (p *session) withPart(owner, key, v value) value {
	at, isNumber := key.number()
	inRange := isNumber && at >= 0 && int(at) < len(owner.items)
	switch {
	case owner.kind == table:
		return owner.withField(p.string(key), v)
	case owner.kind == list && inRange:
		return listOf(slices.Replace(slices.Clone(owner.items), int(at), int(at)+1, v))
	case owner.kind == list:
		return listOf(append(slices.Clip(owner.items), optionally(v.spread())...))
	case owner.vague():
		return p.derived(owner, v)
	}
	return owner
}

func (p *session) index(owner, key value) value {
	at, isNumber := key.number()
	switch {
	case owner.kind == null, owner.kind == files:
		return owner
	case key.kind == list:
		var picked []value
		for _, one := range key.items {
			picked = append(picked, emitted(p.index(owner, one))...)
		}
		return listOf(picked)
	case owner.kind == table:
		return p.fieldOf(owner, p.string(key))
	case owner.kind != list:
		return p.derived(owner)
	case !isNumber, slices.ContainsFunc(owner.items, func(item value) bool { return item.optional }):
		return p.anyOf(owner.items)
	}
	if at < 0 {
		at += float64(len(owner.items))
	}
	if at >= 0 && at < float64(len(owner.items)) {
		return owner.items[int(at)]
	} else if owner.exact() {
		return value{}
	}
	return p.derived(owner)
}

// anyOf returns one of some items, or none.
func (p *session) anyOf(items []value) value {
	items = slices.Clone(items)
	for i := range items {
		items[i].optional = false
	}
	return p.oneOf(append(items, value{})...)
}

func (p *session) fieldOf(owner value, key string) value {
	if v, found := owner.field(key); found {
		return v
	}
	if !word.Known(key) || !word.Known(strings.Join(owner.keys, "")) {
		return p.anyOf(owner.items)
	}
	return value{}
}
