package windows

import (
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// value is what a variable holds or a pipeline carries. It is never changed. The zero value is $null.
type value struct {
	kind kind
	// optional marks an item of a list that a run may lack.
	optional bool
	text     string
	items    []value
	keys     []string
	code     *code
	listing  *listing
}

type kind uint8

const (
	null kind = iota
	// text that is nothing but holes stands for anything, also for several objects or none.
	text
	number
	boolean
	list
	table // keys and items
	block // code, and its source as text
	typeName
	file     // its absolute path as text
	files    // a listing, and a hole for it as text
	settings // environment variables, with a hole for their values as text
	choice   // one of the items, which are no choices
	absent   // in a choice: the variable was not set on that way
)

// code is a script block, with the step in whose script it stands.
type code struct {
	*psparse.Node
	home *scene.Step
}

var unknown = textOf(word.Unknown)

func textOf(s string) value      { return value{kind: text, text: s} }
func listOf(items []value) value { return value{kind: list, items: items} }

func numberOf[N int | float64](n N) value {
	return value{kind: number, text: strconv.FormatFloat(float64(n), 'f', -1, 64)}
}

func textsOf(texts []string) []value { return slices.Clip(slice.Map(texts, textOf)) }

// linesOf takes a file's content or a program's output apart, as far as it is known.
func linesOf(data string) []value {
	if data == "" {
		return nil
	}
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(data, "\r\n", "\n"), "\n"), "\n")
	if len(lines) > limit.ListItems {
		lines = []string{data}
	}
	return textsOf(lines)
}

func (v value) isCollection() bool { return v.kind == table || v.kind == list }

// vague reports a value of which not even the type is known.
func (v value) vague() bool {
	blank := v.kind == text && word.Blank(v.text)
	return blank || v.kind == files || v.kind == settings
}

// exact reports a list or a single value whose items can be counted.
func (v value) exact() bool {
	return !slices.ContainsFunc(v.spread(), func(item value) bool { return item.optional || item.vague() })
}

func (v value) number() (float64, bool) {
	switch {
	case v.kind == null, v.kind == boolean && v.text == "False", v.kind == text && v.text == "":
		return 0, true
	case v.kind == boolean:
		return 1, true
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(v.text), 64)
	return n, err == nil
}

func (v value) equal(w value) bool {
	sameType := v.kind == w.kind && v.optional == w.optional
	same := sameType && v.text == w.text && v.code == w.code
	return same && slices.Equal(v.keys, w.keys) && slices.EqualFunc(v.items, w.items, value.equal)
}

// size counts the values and the text in a value, for the budget.
func (v value) size() int {
	const bytesPerValue = 32
	total := bytesPerValue + len(v.text)
	for _, item := range v.items {
		total += item.size()
	}
	return total
}

func (v value) alternatives() []value {
	if v.kind == choice {
		return v.items
	}
	return []value{v}
}

// spread gives the items that a value puts into a pipeline. Those of a choice are all optional.
func (v value) spread() []value {
	switch v.kind {
	case null:
		return nil
	case list:
		return flatten(v.items)
	case choice:
		var all []value
		for _, alternative := range v.items {
			all = append(all, optionally(alternative.spread())...)
		}
		return all
	}
	return []value{v}
}

// flatten spreads the choices among some items.
func flatten(items []value) []value {
	var all []value
	for _, item := range items {
		if item.kind == choice {
			all = append(all, item.spread()...)
		} else {
			all = append(all, item)
		}
	}
	return all
}

func optionally(items []value) []value {
	items = slices.Clone(items)
	for i := range items {
		items[i].optional = true
	}
	return items
}

// field looks a key up in a table.
func (v value) field(key string) (value, bool) {
	if i := slices.IndexFunc(v.keys, func(k string) bool { return strings.EqualFold(k, key) }); i >= 0 {
		return v.items[i], true
	}
	return value{}, false
}

// withField returns a table with one more key, or with another value under it.
func (v value) withField(key string, item value) value {
	v.kind, v.keys, v.items = table, slices.Clone(v.keys), slices.Clone(v.items)
	if i := slices.IndexFunc(v.keys, func(k string) bool { return strings.EqualFold(k, key) }); i >= 0 {
		v.items[i] = item
	} else {
		v.keys, v.items = append(v.keys, key), append(v.items, item)
	}
	return v
}

// truth is what is known of a condition.
type truth uint8

const (
	maybe truth = iota
	yes
	no
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func (t truth) not() truth { return [...]truth{maybe: maybe, yes: no, no: yes}[t] }

// value gives a boolean, or a choice of both.
func (t truth) value() value {
	switch t {
	case yes:
		return value{kind: boolean, text: "True"}
	case no:
		return value{kind: boolean, text: "False"}
	}
	return unknown
}

func (v value) truth() truth {
	switch v.kind {
	case null:
		return no
	case number, boolean:
		return truthOf(v.text != "0" && v.text != "False")
	case choice:
		first := v.items[0].truth()
		if slices.ContainsFunc(v.items, func(item value) bool { return item.truth() != first }) {
			return maybe
		}
		return first
	case list:
		if !v.exact() {
			return maybe
		} else if len(v.items) == 1 {
			return v.items[0].truth()
		}
		return truthOf(len(v.items) > 0)
	}
	if v.vague() {
		return maybe
	}
	return truthOf(v.kind != text || v.text != "")
}

// string gives a value as the text that PowerShell makes of it.
func (p *process) string(v value) string {
	switch v.kind {
	case list:
		return p.join(v.items, " ")
	case table:
		return p.Derive(p.strings(v.items)...)
	case choice:
		return p.OneOf(p.strings(v.items)...)
	case file:
		return native(v.text)
	}
	return v.text
}

func (p *process) strings(values []value) []string {
	return slice.Map(values, p.string)
}

func (p *process) join(values []value, separator string) string {
	joined := strings.Join(p.strings(values), separator)
	p.Spend(len(joined))
	return joined
}

// derived is an unknown value that gives the inputs away, and hidden one that carries them without showing them.
func (p *process) derived(inputs ...value) value { return textOf(p.Derive(p.strings(inputs)...)) }
func (p *process) hidden(inputs ...value) value  { return textOf(p.DeriveHidden(p.strings(inputs)...)) }

// oneOf returns a value that is any of the values.
func (p *process) oneOf(values ...value) value {
	var all []value
	for _, v := range values {
		p.Spend(v.size())
		for _, alternative := range v.alternatives() {
			if !slices.ContainsFunc(all, alternative.equal) {
				all = append(all, alternative)
			}
			if len(all) > limit.Alternatives {
				return p.derived(values...)
			}
		}
	}
	switch len(all) {
	case 0:
		return value{}
	case 1:
		return all[0]
	}
	return value{kind: choice, items: all}
}

// collect makes one value of a pipeline's output.
func (p *process) collect(output []value) value {
	switch {
	case len(output) == 0:
		return value{}
	case len(output) > 1:
		return listOf(output)
	case output[0].optional:
		only := output[0]
		only.optional = false
		return p.oneOf(only, value{})
	}
	return output[0]
}
