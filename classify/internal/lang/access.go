package lang

import (
	"slices"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// lookIn returns a member. It is absent if the owner is a plain record without it.
func (m *evaluator) lookIn(owners *value, name string) *value {
	return m.across(owners, func(owner *value) *value {
		switch {
		case owner.folder && m.locateModule(owner.name+"."+name) != "":
			return m.module(owner.name+"."+name, 0)
		case owner.is(symbol):
			return m.resolved(m.below(owner, name))
		case owner.is(record):
			return m.entry(owner, name)
		}
		if does := m.attribute(method + name); does != nil {
			return does.apply(&call{evaluator: m, name: name, args: []*value{owner}})
		}
		part := m.derive(owner)
		part.write = owner.write
		return part
	})
}

// below returns the symbol for a member of a symbol.
func (m *evaluator) below(owner *value, name string) *value {
	if m.Language == parse.JavaScript && word.In(name, "default promises posix") || len(owner.name) > limit.SymbolBytes {
		return owner
	}
	if !word.Definite(name) {
		name = "[]"
	}
	if word.In(owner.name, "globalThis window builtins __builtins__ Kernel CORE Base") {
		return symbolOf(name)
	}
	return &value{kind: symbol, name: owner.name + "." + name, text: owner.text, link: owner.link}
}

func (m *evaluator) entry(r *value, key string) *value {
	if !word.Definite(key) {
		return m.anyEntry(r, key)
	}
	if v := m.inherited(r, key); v != nil {
		return v
	}
	switch {
	case r.name == environment:
		return &value{text: m.step().Var(key), name: variableText}
	case r.name == localModule:
		return m.submodule(r, key)
	case r.text != "":
		return textOf(m.Derive(r.text))
	}
	return nil
}

// inherited looks in an object and then in its classes, the last of which may be a library's.
func (m *evaluator) inherited(r *value, key string) *value {
	for owner := r; owner != nil; owner = owner.base {
		if owner.is(symbol) {
			return m.below(owner, key)
		}
		v := owner.field(key)
		hasMethods := owner.name == class || m.Language == parse.JavaScript
		if v.is(function) && hasMethods && !word.In(owner.name, localModule+" "+scriptModule) {
			return v.boundTo(r)
		}
		if v != nil {
			return v
		}
	}
	return nil
}

// anyEntry returns what a key that is not known may select.
func (m *evaluator) anyEntry(r *value, key string) *value {
	switch options := m.options(key); {
	case len(options) > 1:
		return m.across(m.oneOf(textsOf(options).items...), func(k *value) *value { return m.entry(r, word.Fill(k.text, forget)) })
	case r.name == environment && word.Known(key):
		return &value{kind: envValue, text: key}
	case r.name == environment:
		return unknown()
	}
	return m.oneOf(m.values(r).items...)
}

func forget(int) string { return word.Unknown }

func (m *evaluator) index(owners, keys *value) *value {
	return m.across(owners, func(owner *value) *value {
		at, numbered := keys.integer()
		switch {
		case owner.is(list) && numbered && !owner.open:
			if at < 0 {
				at += len(owner.items)
			}
			if at < 0 || at >= len(owner.items) {
				return none()
			}
			return owner.items[at]
		case owner.is(list):
			return m.oneOf(owner.items...)
		case owner.is(symbol) && owner.name == "Dir":
			return globs{}.apply(&call{evaluator: m, args: []*value{keys}})
		case owner.is(symbol):
			// A key may be a secret, and the name of a symbol is shown to people.
			return m.below(owner, word.Unknown)
		case owner.is(record):
			return m.entry(owner, m.text(keys))
		case owner.name == variableText && !keys.is(list):
			// One character gives no secret away.
			return m.deriveHidden(owner)
		case keys.is(list):
			// Ruby's text[start, length].
			return m.slice(owner, nil, m.index(keys, numberOf(-1)))
		}
		return m.derive(owner)
	})
}

func (m *evaluator) slice(owners, from, to *value) *value {
	// So few characters of a secret only tell which one it is.
	const glimpse = 12
	start, startKnown := from.integer()
	end, endKnown := to.integer()
	fromKnown, toKnown := startKnown || from == nil, endKnown || to == nil
	known := fromKnown && toKnown
	shortPiece := end > 0 && end-start <= glimpse
	shortTail := to == nil && start < 0 && -start <= glimpse
	return m.across(owners, func(owner *value) *value {
		switch {
		case owner.is(list) && known && !owner.open:
			i, j := bounds(start, end, to == nil, len(owner.items))
			return listOf(owner.items[i:j:j]...)
		case owner.is(list):
			return someOf(slices.Clip(owner.items)...)
		case owner.is(data) && known && word.Definite(owner.text):
			runes := []rune(owner.text)
			m.work += len(runes) / 64
			i, j := bounds(start, end, to == nil, len(runes))
			return textOf(string(runes[i:j]))
		case known && (shortPiece || shortTail):
			return m.deriveHidden(owner)
		}
		return m.derive(owner)
	})
}

func bounds(start, end int, toEnd bool, length int) (int, int) {
	clamp := func(i int) int {
		if i < 0 {
			i += length
		}
		return min(max(i, 0), length)
	}
	if toEnd {
		end = length
	}
	return clamp(start), max(clamp(start), clamp(end))
}

// elements returns the list that a loop over the value walks.
func (m *evaluator) elements(v *value) *value {
	switch {
	case v.is(list):
		return v
	case v.is(choice):
		all := someOf()
		for _, option := range v.items {
			m.extend(all, m.elements(option))
		}
		return all
	case v.is(record) && m.Language == parse.Python:
		return m.keys(v)
	case v.is(record) && m.Language == parse.PHP:
		return m.values(v)
	case v.is(record):
		return m.entries(v)
	case v.is(data) && !word.Blank(v.text):
		return m.lines(v.text)
	case v == nil, v.kind == nothing:
		return listOf()
	}
	return someOf(m.derive(v))
}

// lines splits text after each line break.
func (m *evaluator) lines(text string) *value {
	if word.Blank(text) {
		return m.pieces(text)
	}
	return m.counted(slices.Collect(strings.Lines(text)))
}

// pieces returns the unknown parts of unknown text. The result of a search stands for each of its paths.
func (m *evaluator) pieces(text string) *value {
	if m.Selects(text) {
		return someOf(textOf(strings.TrimSpace(text)))
	}
	return someOf(textOf(m.Derive(text)))
}

// listing maps the entries of a record, with one more for all that are not known.
func (m *evaluator) listing(r *value, item func(key, v *value) *value) *value {
	switch {
	case r.is(list):
		return someOf(item(unknown(), m.oneOf(r.items...)))
	case !r.is(record):
		return someOf(item(m.deriveHidden(r), m.derive(r)))
	}
	all := listOf(slice.Map(r.keys, func(key string) *value { return item(textOf(key), r.fields[key]) })...)
	m.work += len(all.items)
	if r.name == environment {
		m.extend(all, someOf(item(textOf(word.Star), &value{kind: envValue, text: word.Star})))
	} else if r.text != "" || len(r.keys) == 0 {
		m.extend(all, someOf(item(unknown(), textOf(m.Derive(r.text)))))
	}
	return all
}

func (m *evaluator) keys(r *value) *value {
	return m.listing(r, func(key, _ *value) *value { return key })
}

func (m *evaluator) values(r *value) *value {
	return m.listing(r, func(_, v *value) *value { return v })
}

func (m *evaluator) entries(r *value) *value {
	return m.listing(r, func(key, v *value) *value { return listOf(key, v) })
}
