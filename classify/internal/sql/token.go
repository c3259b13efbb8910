package sql

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/slice"
)

type kind uint8

const (
	symbol kind = iota
	bare        // a keyword, a name, a number, or anything with a hole in it
	quoted      // a name in quotes
	literal
)

type token struct {
	kind kind
	// text has no quotes around it. key is text in upper case for a bare word or a symbol, and otherwise empty.
	text, key string
	// span is the distance from an opening parenthesis to its match, so that skipping a group costs one step.
	span int
}

type tokens []token

// is reports whether the token at an index is one of the keywords or symbols, separated by spaces.
func (t tokens) is(i int, keys string) bool { return word.In(t.key(i), keys) }

func (t tokens) key(i int) string { return slice.At(t, i).key }

func (t tokens) from(i int) tokens { return t[min(i, len(t)):] }

// skip drops any of the keywords from the front.
func (t tokens) skip(keys string) tokens {
	for t.is(0, keys) {
		t = t[1:]
	}
	return t
}

// find returns the index of the first of the keywords outside parentheses, or the length.
func (t tokens) find(keys string) int {
	for i := 0; i < len(t); i += 1 + t[i].span {
		if t.is(i, keys) && !t.is(i-1, ".") {
			return i
		}
	}
	return len(t)
}

func (t tokens) has(keys string) bool { return t.find(keys) < len(t) }

func (t tokens) before(keys string) tokens { return t[:t.find(keys)] }

// split cuts at the keywords outside parentheses.
func (t tokens) split(keys string) []tokens {
	var parts []tokens
	for {
		end := t.find(keys)
		if parts = append(parts, t[:end]); end == len(t) {
			return parts
		}
		t = t[end+1:]
	}
}

// name reads a possibly qualified name from the front. It is empty if there is none.
func (t tokens) name() (name string, rest tokens) {
	const maxParts = 4
	var parts []string
	for len(t) > 0 && len(parts) < maxParts {
		if t.is(0, ": @ & % $") && len(t) > 1 {
			// A client's variable or a placeholder of format().
			t = t[1:]
		} else if t[0].kind == symbol && !t.is(0, "?") {
			break
		}
		if parts, t = append(parts, t[0].text), t[1:]; !t.is(0, ".") {
			break
		}
		t = t[1:]
	}
	return strings.Join(parts, "."), t
}
