package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/word"
)

// parameter adds the expansion of a variable.
func (p *pass) parameter(f *fieldList, node *syntax.ParamExp, quoted bool) {
	modified := node.Flags != nil || node.Modifiers != nil
	if node.Param == nil || modified || node.Names != 0 {
		// Forms of zsh's own: their value is unknown, but what they hold still runs and flows.
		inner := fieldList{}
		if node.NestedParam != nil {
			p.parts(&inner, []syntax.WordPart{node.NestedParam}, true)
		} else if node.Param != nil && node.Names == 0 {
			inner.add(p.lookUp(node.Param.Value).text())
		}
		f.add(p.Derive(inner.current.String()))
		return
	}
	v, spread := p.selected(node)
	switch {
	case node.Length:
		v, spread = scalar(p.length(v, spread != "")), ""
	case node.Exp != nil && isConditional(node.Exp.Op):
		if p.conditional(f, node, v, quoted) {
			return
		}
	case node.Slice != nil && spread != "":
		v = p.sliceItems(v, node)
	default:
		v = p.transform(v, node)
	}
	keptApart := spread == "@" || spread == "*" && !quoted
	if keptApart && f.mode == asFields {
		for i, item := range v.items {
			if i > 0 {
				f.end()
			}
			p.expansion(f, item, quoted)
		}
		return
	}
	separator := " "
	if spread == "*" || spread == "@" && node.Slice != nil {
		separator = p.separators()[:min(1, len(p.separators()))]
	}
	p.expansion(f, strings.Join(v.items, separator), quoted)
}

// selected returns the items that an expansion names. spread is "@" or "*" if it names them all.
func (p *pass) selected(node *syntax.ParamExp) (v value, spread string) {
	name := node.Param.Value
	if index, ok := node.Index.(*syntax.Word); ok && word.In(index.Lit(), "@ *") {
		if v = p.lookUp(name); node.Excl {
			v = indices(v)
		}
		return v, index.Lit()
	}
	if node.Excl {
		if name = p.named(name).text(); !syntax.ValidName(name) && !word.Digits(name) {
			return scalar(word.Unknown), ""
		}
	}
	switch {
	case name == "@" || name == "*":
		return p.lookUp(keyArguments), name
	case node.Index != nil:
		return p.element(p.lookUp(name), node.Index), ""
	}
	return p.named(name), ""
}

// named returns a scalar by its name or position.
func (p *pass) named(name string) value {
	switch {
	case name == "#":
		return scalar(p.length(p.lookUp(keyArguments), true))
	case word.Digits(name) && name != "0":
		n, _ := strconv.Atoi(name)
		return p.item(p.lookUp(keyArguments), number{n - 1, true})
	case name != "0" && !syntax.ValidName(name), name == "_":
		return scalar(word.Unknown)
	}
	return p.item(p.lookUp(name), number{0, true})
}

func (p *pass) element(v value, index syntax.ArithmExpr) value {
	key, ok := index.(*syntax.Word)
	if v.keys == nil {
		return p.item(v, p.arithmetic(index))
	}
	if ok && !v.open {
		if text := p.text(key); word.Definite(text) {
			return p.item(value{items: v.items}, number{slices.Index(append(slices.Clip(v.keys), text), text), true})
		}
	}
	return p.item(v, number{})
}

func (p *pass) item(v value, index number) value {
	if index.known && index.n < 0 {
		index.n += len(v.items)
	}
	isOnlyItem := len(v.items) == 1 && index == number{0, true}
	switch {
	case v.open && !isOnlyItem, !index.known && len(v.items) > 0:
		return scalar(p.chooseText(append(slices.Clip(v.items), word.Unknown)...))
	case index.n < 0 || index.n >= len(v.items):
		return value{unset: true}
	}
	return scalar(v.items[index.n])
}

func indices(v value) value {
	if v.open {
		return anything()
	}
	keys := v.keys
	for i := len(keys); i < len(v.items); i++ {
		keys = append(keys, strconv.Itoa(i))
	}
	return value{items: keys}
}

func (p *pass) length(v value, ofList bool) string {
	switch text := p.Resolve(v.text()); {
	case ofList && !v.open && !slices.ContainsFunc(v.items, word.HasWildcard):
		return strconv.Itoa(len(v.items))
	case !ofList && word.Definite(text):
		return strconv.Itoa(len([]rune(text)))
	}
	return word.Unknown
}

func isConditional(op syntax.ParExpOperator) bool {
	return op >= syntax.AlternateUnset && op <= syntax.AssignUnsetOrNull
}

// conditional handles ${x:-word} and its kin, and reports whether the variable's own value is left out.
func (p *pass) conditional(f *fieldList, node *syntax.ParamExp, v value, quoted bool) bool {
	op := node.Exp.Op
	orNull := op == syntax.AlternateUnsetOrNull || op == syntax.DefaultUnsetOrNull || op == syntax.AssignUnsetOrNull
	text := strings.Join(v.items, " ")
	missing := len(v.items) == 0 || orNull && text == ""
	if op == syntax.ErrorUnset || op == syntax.ErrorUnsetOrNull {
		if len(v.items) == 0 || op == syntax.ErrorUnsetOrNull && text == "" {
			// The shell ends here, so the command never sees an empty value.
			f.add(word.Unknown)
			p.ended = true
			return true
		}
		return false
	}
	if word.Blank(text) {
		missing = p.choose(2) == 1
	}
	alternate := op == syntax.AlternateUnset || op == syntax.AlternateUnsetOrNull
	switch {
	case missing == alternate:
		f.started = f.started || quoted
		return alternate
	case op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull:
		text = p.text(node.Exp.Word)
		p.assign(node.Param.Value, scalar(text))
		p.expansion(f, text, quoted)
	default:
		p.replacement(f, node.Exp.Word, quoted)
	}
	return true
}

// replacement adds the word of ${x:-word}, whose unquoted text is split like an expansion.
func (p *pass) replacement(f *fieldList, w *syntax.Word, quoted bool) {
	f.started = f.started || quoted
	if w == nil {
		return
	}
	for i, part := range w.Parts {
		literal, isLiteral := part.(*syntax.Lit)
		single, isSingle := part.(*syntax.SglQuoted)
		switch {
		case isSingle && quoted && !single.Dollar:
			f.add("'" + single.Value + "'")
		case !isLiteral || quoted:
			p.parts(f, w.Parts[i:i+1], quoted)
		case strings.Contains(literal.Value, "<(") || strings.Contains(literal.Value, ">("):
			// Bash runs a process substitution here, which the parser takes for text.
			p.isolated(p.st, func(w walker, st *state) flow { return w.code(st, ": "+literal.Value) })
			f.add(word.Unknown)
		default:
			text := literal.Value
			if i == 0 {
				text = p.tilde(f, text, len(w.Parts) == 1)
			}
			f.split(unescape(text, "$`\"\\}"), p.separators())
		}
	}
}
