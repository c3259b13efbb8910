package lang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// The names in a folder, and those of the environment, are not walked one by one. A wildcard
// stands for all of them, and a test such as name.endswith(".log") narrows it for the code that
// the test guards. So a loop that deletes is judged as the same pattern would be in a shell.

// proof says that a listed name fits one of the patterns when a test comes out a certain way.
type proof struct {
	patterns []string
	when     bool
}

func listed(v *value) bool {
	return v.is(data, envValue) && (v.text == word.Star || strings.HasSuffix(v.text, "/"+word.Star))
}

// fits tests text against a pattern with a wildcard at either end, or none.
func (m *evaluator) fits(v *value, pattern string) *value {
	switch {
	case listed(v):
		return &value{text: word.Unknown, proof: &proof{patterns: []string{pattern}, when: true}}
	case !v.is(data) || word.Blank(v.text) || word.HasWildcard(v.text):
		return unknown()
	}
	// The lines of an env file are known but for their values, which are compared unseen.
	if text := m.Reveal(v.text); word.Known(text) {
		m.work += len(text) / 64
		return booleanOf(matchEnds(pattern, text))
	}
	return unknown()
}

func matchEnds(pattern, text string) bool {
	pattern, anyStart := strings.CutPrefix(pattern, word.Star)
	pattern, anyEnd := strings.CutSuffix(pattern, word.Star)
	switch {
	case anyStart && anyEnd:
		return strings.Contains(text, pattern)
	case anyStart:
		return strings.HasSuffix(text, pattern)
	case anyEnd:
		return strings.HasPrefix(text, pattern)
	}
	return text == pattern
}

// proven attaches a proof to the result of a test.
func (m *evaluator) proven(result *value, p *proof) *value {
	if p == nil || m.truth(result) != maybe {
		return result
	}
	return &value{text: word.Unknown, proof: p}
}

func proofOf(v *value, when bool) *proof {
	if v == nil || v.proof == nil || v.proof.when != when {
		return nil
	}
	return v.proof
}

// oneSuffices is the proof of two tests that both came out the same way, and allNeeded of two of which one did.
func oneSuffices(a, b *value, when bool) *proof { return cmp.Or(proofOf(a, when), proofOf(b, when)) }

func allNeeded(a, b *value, when bool) *proof {
	p, q := proofOf(a, when), proofOf(b, when)
	if p == nil || q == nil || len(p.patterns)+len(q.patterns) > limit.Alternatives {
		return nil
	}
	return &proof{patterns: slices.Concat(p.patterns, q.patterns), when: when}
}

func bothProve(a, b *value) *proof { return cmp.Or(oneSuffices(a, b, true), allNeeded(a, b, false)) }

func eitherProves(a, b *value) *proof { return cmp.Or(allNeeded(a, b, true), oneSuffices(a, b, false)) }

// assume narrows the listed names in the function's variables by the outcome of a test.
func (m *evaluator) assume(test *value, outcome bool) {
	p := proofOf(test, outcome)
	for s := m.scope; p != nil && s != m.frame.scope.up; s = s.up {
		m.work += len(s.vars)
		for name, v := range s.vars {
			if listed(v) {
				m.set(slot{s, name}, m.narrowed(v, p))
			}
		}
	}
}

func (m *evaluator) narrowed(v *value, p *proof) *value {
	if v.is(list) && p != nil {
		// An entry: the name, and its value.
		entry := listOf(slices.Clone(v.items)...)
		for i, item := range entry.items {
			if listed(item) {
				entry.items[i] = m.narrowed(item, p)
			}
		}
		return entry
	}
	if p == nil || !listed(v) {
		return v
	}
	options := make([]*value, len(p.patterns))
	for i, pattern := range p.patterns {
		options[i] = &value{kind: v.kind, name: v.name, text: strings.TrimSuffix(v.text, word.Star) + path.Base(pattern), wider: v}
	}
	return m.oneOf(options...)
}

// settings returns the values of the environment variables whose names fit a pattern.
func (m *evaluator) settings(pattern string) string {
	if word.Definite(pattern) {
		return m.step().Var(pattern)
	}
	if pattern == word.Star {
		return m.step().Environment()
	}
	values := []string{word.Unknown}
	for _, name := range secret.LikelyNames(word.Plain(pattern)) {
		if matchEnds(pattern, name) {
			values = append(values, m.Named(name))
		}
	}
	return m.Derive(values...)
}

// lists is the action of a function that lists a folder.
type lists struct {
	// paths says that the results start with the folder, and deep that subfolders count.
	paths, deep bool
}

func (a lists) apply(c *call) *value {
	names := word.Star
	if a.deep || c.truth(c.option("recursive")) != no {
		names = word.Star + word.Star + "/" + names
	}
	if a.paths {
		names = c.folder() + "/" + names
	}
	return c.visited(someOf(pathOf(names)))
}

// folder returns the first argument, which by default is the working directory.
func (c *call) folder() string {
	if dir := c.arg(0, "path top"); dir != nil && !dir.is(function) {
		return c.text(dir)
	}
	return "."
}

// visited hands each item to the call's block or callback, if it has one.
func (c *call) visited(items *value) *value {
	if callback := c.callback(); callback != nil && c.blocks() {
		c.loop(items, func(item *value) { c.callBack(callback, item) })
		return items
	}
	return c.delivered(items)
}

func walksTree(c *call) *value {
	names := func() *value { return someOf(textOf(word.Star)) }
	return someOf(listOf(pathOf(c.folder()+"/"+word.Star+word.Star), names(), names()))
}

// globs is the action of a function that expands patterns.
type globs struct {
	// below says that the first argument is the folder, and deep that the pattern holds in its subfolders too.
	below, deep bool
}

func (a globs) apply(c *call) *value {
	patterns, prefix := c.arg(0, "pathname pattern"), ""
	if a.below {
		patterns, prefix = c.arg(1, "pattern"), c.folder()+"/"
	}
	if a.deep {
		prefix += word.Star + word.Star + "/"
	}
	found := someOf()
	for _, pattern := range c.texts(patterns) {
		if c.Language == parse.Perl {
			pattern = c.step().Tilde(pattern)
		}
		found.items = append(found.items, pathOf(prefix+word.Glob(pattern)))
	}
	return c.visited(found)
}
