// Package jsonc reads JSON that may hold comments and trailing commas, and changes it in place.
// Every byte that an edit does not concern stays as it was: key order, spacing, comments and line ends.
package jsonc

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"guard/internal/limit"
	"guard/internal/scan"
)

// Document is a parsed text.
type Document struct {
	Root *Node
	// Relaxed is set if the document has a comment or a trailing comma, so that a strict reader rejects it.
	Relaxed bool

	text string
}

// Node is one value of a document. Its methods treat nil as a missing value.
type Node struct {
	Kind Kind
	// Key is the value's name in the object that holds it.
	Key   string
	Items []*Node

	scalar       any
	parent       *Node
	lead         int  // where the white space before the item begins
	afterComment bool // that white space ends a line comment
	head         int  // where the item begins, key included
	start, end   int
	comma        int // where the comma after the item is, or 0
}

// Kind is the shape of a value.
type Kind int

// The kinds of value.
const (
	Scalar Kind = iota
	Object
	Array
)

// Get returns an object's member. Of two with one name the last counts, as it does for the hosts.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	for _, item := range slices.Backward(n.Items) {
		if item.Key == key {
			return item
		}
	}
	return nil
}

// Elements returns an array's items.
func (n *Node) Elements() []*Node {
	if n == nil || n.Kind != Array {
		return nil
	}
	return n.Items
}

// Text returns a string's value, and "" for any other value.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	text, _ := n.scalar.(string)
	return text
}

// Value returns what encoding/json would decode the node to.
func (n *Node) Value() any {
	switch {
	case n == nil:
		return nil
	case n.Kind == Object:
		members := make(map[string]any, len(n.Items))
		for _, item := range n.Items {
			members[item.Key] = item.Value()
		}
		return members
	case n.Kind == Array:
		elements := make([]any, len(n.Items))
		for i, item := range n.Items {
			elements[i] = item.Value()
		}
		return elements
	}
	return n.scalar
}

// Expected is the error for a node that has another shape than its reader wants.
func (d *Document) Expected(n *Node, what string) error { return expected(d.text[:n.start], what) }

// Parse reads a document. One that holds only white space and comments has no Root.
func Parse(text string) (*Document, error) {
	p := parser{text: text}
	doc := &Document{text: text}
	if p.skip(); p.at < len(text) {
		doc.Root = &Node{head: p.at}
		if err := p.value(doc.Root, 0); err != nil {
			return nil, err
		}
	}
	if p.skip(); p.at < len(text) {
		return nil, p.expected("the end of the file")
	}
	doc.Relaxed = p.relaxed
	return doc, nil
}

type parser struct {
	text    string
	at      int
	relaxed bool
}

// skip passes white space and comments. It returns where the last stretch of white space began.
func (p *parser) skip() (lead int, afterComment bool) {
	lead = p.at
	for p.at < len(p.text) {
		rest := strings.TrimLeft(p.text[p.at:], whiteSpace)
		p.at = len(p.text) - len(rest)
		length := commentLength(rest)
		if length == 0 {
			break
		}
		p.at += length
		p.relaxed, lead, afterComment = true, p.at, rest[1] == '/'
	}
	return lead, afterComment
}

const whiteSpace = " \t\r\n"

// commentLength measures the comment that text begins with, without its line end.
func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		return scan.Until(text, 0, "\r\n")
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	}
	return 0
}

func (p *parser) take(c byte) bool {
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

func (p *parser) value(n *Node, depth int) (err error) {
	n.start = p.at
	switch {
	case depth > limit.Nesting:
		return p.expected("less nesting")
	case p.take('{'):
		n.Kind = Object
		err = p.items(n, '}', depth)
	case p.take('['):
		n.Kind = Array
		err = p.items(n, ']', depth)
	default:
		err = p.scalar(&n.scalar, "a value")
	}
	n.end = p.at
	return err
}

func (p *parser) items(n *Node, closer byte, depth int) error {
	for {
		item := &Node{parent: n}
		item.lead, item.afterComment = p.skip()
		if item.head = p.at; p.take(closer) {
			p.relaxed = p.relaxed || len(n.Items) > 0
			return nil
		}
		if n.Kind == Object {
			if err := p.key(item); err != nil {
				return err
			}
		}
		if err := p.value(item, depth+1); err != nil {
			return err
		}
		n.Items = append(n.Items, item)
		if p.skip(); p.take(closer) {
			return nil
		}
		if !p.take(',') {
			return p.expected("a comma or " + string(closer))
		}
		item.comma = p.at - 1
	}
}

func (p *parser) key(item *Node) error {
	const want = "a name in double quotes"
	if !strings.HasPrefix(p.text[p.at:], `"`) {
		return p.expected(want)
	}
	if err := p.scalar(&item.Key, want); err != nil {
		return err
	}
	if p.skip(); !p.take(':') {
		return p.expected("a colon")
	}
	p.skip()
	return nil
}

func (p *parser) scalar(into any, want string) error {
	token := p.text[p.at:][:tokenLength(p.text[p.at:])]
	if json.Unmarshal([]byte(token), into) != nil {
		return p.expected(want)
	}
	p.at += len(token)
	return nil
}

func tokenLength(text string) int {
	if !strings.HasPrefix(text, `"`) {
		return scan.Until(text, 0, whiteSpace+",]}/")
	}
	return min(scan.ClosingQuote(text, 0)+1, len(text))
}

func (p *parser) expected(what string) error { return expected(p.text[:p.at], what) }

func expected(before, what string) error {
	return fmt.Errorf("line %d: expected %s", strings.Count(before, "\n")+1, what)
}
