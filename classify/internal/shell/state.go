package shell

import (
	"slices"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Everything that a shell remembers is a variable, so that branches and subshells treat it alike.
// The space keeps these names apart from real ones.
const (
	keyArguments   = "@"
	keyDir         = " dir"
	keyDirStack    = " dirs"
	keyOutput      = " output"
	keyExitOnError = " errexit"
	keyTrace       = " xtrace"
	keyExportAll   = " allexport"
	keyFunction    = " function "
	keyAlias       = " alias "
)

// value is one thing that a variable may hold. A scalar is a list of one item.
type value struct {
	items []string
	// keys is not nil for an associative array.
	keys []string
	// unset and inherited values have no items. An inherited one is whatever the environment gave.
	unset, inherited bool
	// open arrays may have any number of items.
	open bool
	// before is the output that precedes the items, where the variable is keyOutput.
	before *value
}

func scalar(text string) value { return value{items: []string{text}} }

func (v value) text() string { return slice.At(v.items, 0) }

func (v value) equal(o value) bool {
	sameSort := v.unset == o.unset && v.inherited == o.inherited && v.open == o.open
	sameContent := slices.Equal(v.items, o.items) && slices.Equal(v.keys, o.keys)
	return sameSort && sameContent && v.before == o.before
}

// variable is never changed once stored. A nil one is inherited.
type variable struct {
	name     string
	values   []value
	exported bool
}

func (v *variable) isExported() bool { return v != nil && v.exported }

func (v *variable) alternatives() []value {
	if v == nil {
		return []value{{inherited: true}}
	}
	return v.values
}

const (
	fanOut = 8
	depth  = 3
)

// state is an immutable hash trie of variables: changing it is cheap, and two states share
// what did not change, so merging them is cheap too. A nil state is one that cannot be reached.
type state struct {
	children  [fanOut]*state
	variables []*variable
}

func hash(name string) uint {
	h := uint(0)
	for i := range len(name) {
		h = h*31 + uint(name[i])
	}
	return h
}

func (s *state) get(name string) *variable {
	for h, level := hash(name), 0; s != nil && level < depth; h, level = h/fanOut, level+1 {
		s = s.children[h%fanOut]
	}
	return s.find(name)
}

func (s *state) find(name string) *variable {
	if s != nil {
		for _, v := range s.variables {
			if v.name == name {
				return v
			}
		}
	}
	return nil
}

// only returns a variable's text if it has just one value, or else "".
func (s *state) only(name string) string {
	if v := s.get(name); v != nil && len(v.values) == 1 {
		return v.values[0].text()
	}
	return ""
}

func (s *state) store(name string, v *variable) *state { return s.storeAt(hash(name), depth, name, v) }

func (s *state) storeAt(h uint, level int, name string, v *variable) *state {
	next := &state{}
	if s != nil {
		*next = *s
	}
	if level > 0 {
		next.children[h%fanOut] = next.children[h%fanOut].storeAt(h/fanOut, level-1, name, v)
		return next
	}
	next.variables = slices.DeleteFunc(slices.Clone(next.variables), func(old *variable) bool { return old.name == name })
	if v != nil {
		next.variables = append(next.variables, v)
	}
	return next
}

func (s *state) set(name string, values ...value) *state {
	return s.store(name, &variable{name: name, values: values, exported: s.get(name).isExported()})
}

func (s *state) put(name, text string) *state { return s.set(name, scalar(text)) }

func (s *state) export(name string) *state {
	return s.store(name, &variable{name: name, values: s.get(name).alternatives(), exported: true})
}

// merge returns the state that either of two may be.
func merge(a, b *state) *state { return combine(a, b, joinVariables) }

// widen is merge for a loop that will not be walked further: what still changes may become anything.
func widen(a, b *state) *state {
	return combine(a, b, func(name string, x, y *variable) *variable {
		v := joinVariables(name, x, y)
		if v == x {
			return v
		}
		return joinVariables(name, v, &variable{values: []value{anything()}})
	})
}

func anything() value { return value{items: []string{word.Unknown}, open: true} }

func combine(a, b *state, join func(name string, x, y *variable) *variable) *state {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return combineNodes(a, b, join)
}

// combineNodes returns a itself if b adds nothing to it.
func combineNodes(a, b *state, join func(name string, x, y *variable) *variable) *state {
	if a == b {
		return a
	}
	var left, right, next state
	if a != nil {
		left = *a
	}
	if b != nil {
		right = *b
	}
	for i := range next.children {
		next.children[i] = combineNodes(left.children[i], right.children[i], join)
	}
	for _, v := range left.variables {
		next.variables = append(next.variables, join(v.name, v, b.find(v.name)))
	}
	for _, v := range right.variables {
		if a.find(v.name) == nil {
			next.variables = append(next.variables, join(v.name, nil, v))
		}
	}
	if next.children == left.children && slices.Equal(next.variables, left.variables) {
		return a
	}
	return &next
}

// joinVariables returns x itself if y adds nothing to it.
func joinVariables(name string, x, y *variable) *variable {
	if x == y {
		return x
	}
	values := slices.Clip(x.alternatives())
	for _, v := range y.alternatives() {
		if len(values) >= limit.Alternatives && name != keyOutput {
			v = anything()
		}
		if !slices.ContainsFunc(values, v.equal) {
			values = append(values, v)
		}
	}
	exported := x.isExported() || y.isExported()
	if x != nil && len(values) == len(x.values) && exported == x.exported {
		return x
	}
	return &variable{name: name, values: values, exported: exported}
}

// flow holds the states after a command succeeded and after it failed.
type flow struct{ ok, failed *state }

func either(st *state) flow { return flow{st, st} }

func (f flow) any() *state     { return merge(f.ok, f.failed) }
func (f flow) undecided() bool { return f.ok != nil && f.failed != nil }
func (f flow) negated() flow   { return flow{f.failed, f.ok} }
func (f flow) or(g flow) flow  { return flow{merge(f.ok, g.ok), merge(f.failed, g.failed)} }

func (f flow) each(change func(*state) *state) flow {
	same := f.ok == f.failed
	if f.ok != nil {
		f.ok = change(f.ok)
	}
	if same {
		f.failed = f.ok
	} else if f.failed != nil {
		f.failed = change(f.failed)
	}
	return f
}
