package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

func (p *pass) assignment(a *syntax.Assign) {
	name := a.Name.Value
	switch {
	case a.Array != nil:
		v := value{}
		if old := p.st.get(name); a.Append || old != nil && old.values[0].keys != nil {
			if v = p.lookUp(name); !a.Append {
				v = value{keys: []string{}}
			}
		}
		for _, element := range a.Array.Elems {
			v = p.withElement(v, element)
		}
		p.assign(name, v)
	case a.Index != nil:
		p.assign(name, p.withElement(p.lookUp(name), &syntax.ArrayElem{Index: a.Index, Value: a.Value}))
	case a.Append:
		added := p.text(a.Value)
		whole := p.named(name).text() + added
		p.Spend(len(whole))
		p.assignText(name, whole)
	default:
		p.assignText(name, p.text(a.Value))
	}
}

func (p *pass) withElement(v value, element *syntax.ArrayElem) value {
	v.unset = false
	if element.Index == nil {
		items := p.fields(element.Value)
		v.items, v.open = append(slices.Clip(v.items), items...), v.open || !slice.All(items, word.Definite)
		p.Spend(len(v.items))
		return v
	}
	index, text := number{}, p.text(element.Value)
	if key, ok := element.Index.(*syntax.Word); ok && v.keys != nil {
		name := p.text(key)
		v.keys = slice.AppendNew(slices.Clip(v.keys), name)
		index = number{slices.Index(v.keys, name), word.Definite(name)}
	} else if v.keys == nil {
		index = p.arithmetic(element.Index)
	}
	if v.items = slices.Clone(v.items); index.known && index.n >= 0 && index.n < len(v.items) {
		v.items[index.n] = text
		return v
	}
	v.items, v.open = append(v.items, text), v.open || index != number{len(v.items), true}
	return v
}

// assignText treats a secret that a file gives to a secret's name as that variable, no longer as the file.
func (p *pass) assignText(name, text string) {
	p.trace(text)
	if word.Blank(text) && secret.Name(name) {
		secrets := p.Secrets(text)
		fromEnvFile := len(secrets) == 1 && secrets[0].Kind == capability.SecretFile && secrets[0].Keys == name
		if fromEnvFile {
			text = p.Named(name)
		} else if file := p.SourceFile(text); len(secrets) == 0 && file != "" {
			// The file's name may be all that tells whose token it is.
			text = p.Data(capability.Origin{Kind: capability.SecretValue, Source: name + " from " + p.Display(path.Base(file))})
		}
	}
	p.assign(name, scalar(text))
}

// declare handles export, local, declare, typeset and readonly.
func (p *pass) declare(clause *syntax.DeclClause) {
	variant, flags, named := clause.Variant.Value, "", false
	p.Label = variant
	for _, a := range clause.Args {
		if a.Name != nil {
			named = true
			p.declareOne(variant, flags, a.Name.Value, !a.Naked, func() { p.assignment(a) })
			continue
		}
		for _, field := range p.fields(a.Value) {
			if strings.HasPrefix(field, "-") || strings.HasPrefix(field, "+") {
				flags += field
				continue
			}
			name, text, assigned := strings.Cut(field, "=")
			if named = true; syntax.ValidName(name) {
				p.declareOne(variant, flags, name, assigned, func() { p.assignText(name, text) })
			}
		}
	}
	onlyFlags := !named && len(clause.Args) == strings.Count(flags, "-")
	if onlyFlags && variant != "local" && !strings.ContainsAny(flags, "fF") {
		p.step().Print(p.step().Environment())
	}
}

func (p *pass) declareOne(variant, flags, name string, assigned bool, assign func()) {
	if strings.ContainsAny(flags, "fF") {
		return
	}
	if strings.Contains(flags, "p") {
		p.step().Print(p.Derive(p.lookUp(name).items...))
		return
	}
	isLocal := p.call != nil && word.In(variant, "local declare typeset") && !strings.Contains(flags, "g")
	if isLocal && !slices.Contains(p.call.locals, name) {
		if p.call.locals = append(p.call.locals, name); !assigned {
			p.assign(name, value{unset: true})
		}
	}
	if strings.Contains(flags, "A") {
		p.assign(name, value{keys: []string{}})
	}
	if assigned {
		assign()
	}
	// References, integers and case conversion are not modelled.
	if strings.ContainsAny(flags, "nilu") && variant != "export" {
		p.assign(name, scalar(word.Unknown))
	}
	if variant == "export" || strings.Contains(flags, "x") {
		p.st = p.st.export(name)
	}
}
