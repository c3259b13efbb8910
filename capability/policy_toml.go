package capability

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"guard/internal/slice"

	"github.com/pelletier/go-toml/v2/unstable"
)

// node is a TOML value that remembers its line, which the library's decoder would not.
type node struct {
	key  string
	line int
	kind unstable.Kind // Table and Array for all their spellings
	text string
	// children are a table's values or an array's elements, in the file's order.
	children []*node
}

func (n *node) child(key string) *node {
	found, _ := slice.Find(n.children, func(c *node) bool { return c.key == key })
	return found
}

// elements takes a single value for a list of one.
func (n *node) elements() []*node {
	if n.kind != unstable.Array {
		return []*node{n}
	}
	return n.children
}

func textsOf(nodes []*node) []string { return slice.Map(nodes, func(n *node) string { return n.text }) }

// tomlReader builds the tree of one file.
type tomlReader struct {
	parser unstable.Parser
	// The reader only moves forward, so lines are counted once, up to offset.
	line, offset int
}

// readTOML returns a document's root table, or an error and its line.
func readTOML(text []byte) (*node, int, error) {
	r := tomlReader{line: 1}
	r.parser.Reset(text)
	root := &node{kind: unstable.Table}
	for table := root; r.parser.NextExpression(); {
		var err error
		if expression := r.parser.Expression(); expression.Kind == unstable.KeyValue {
			err = r.assign(table, expression)
		} else {
			table, err = r.header(root, expression)
		}
		if err != nil {
			return nil, r.line, err
		}
	}
	err := r.parser.Error()
	if syntax, ok := errors.AsType[*unstable.ParserError](err); ok {
		// The highlight is a part of text, so their capacities differ by its offset.
		r.advance(min(cap(text)-cap(syntax.Highlight), len(text)-1))
		return nil, r.line, fmt.Errorf("not valid TOML: %s%s", syntax.Message, syntaxHint(text, r.line))
	}
	return root, r.line, err
}

// syntaxHint names the usual causes of a syntax error.
func syntaxHint(text []byte, number int) string {
	line := string(bytes.Split(text, []byte("\n"))[number-1])
	_, value, assigns := strings.Cut(line, "=")
	switch {
	case strings.ContainsAny(line, "“”‘’"):
		return "; use straight quotes"
	case strings.Contains(line, "\u00a0"):
		return "; replace the no-break space with a plain one"
	case strings.Contains(value, `\`):
		return "; put text with backslashes in 'single quotes'"
	case assigns && !strings.ContainsAny(value, `"'`):
		return "; put text in quotes"
	}
	return ""
}

func (r *tomlReader) advance(offset int) {
	if offset > r.offset {
		r.line += bytes.Count(r.parser.Data()[r.offset:offset], []byte("\n"))
		r.offset = offset
	}
}

// place walks a dotted key from a table, making the tables on the way, and returns the last table and name.
func (r *tomlReader) place(table *node, expression *unstable.Node) (*node, string, error) {
	var name string
	for keys := expression.Key(); keys.Next(); {
		r.advance(int(keys.Node().Raw.Offset))
		if name = string(keys.Node().Data); keys.IsLast() {
			break
		}
		var err error
		if table, err = r.enter(table, name, unstable.Table); err != nil {
			return nil, "", err
		}
	}
	return table, name, nil
}

// enter returns the table or array of that name, which it makes if need be.
func (r *tomlReader) enter(table *node, name string, kind unstable.Kind) (*node, error) {
	found := table.child(name)
	if found == nil {
		found = &node{key: name, line: r.line, kind: kind}
		table.children = append(table.children, found)
	}
	if found.kind != kind {
		return nil, setTwice(found)
	}
	return found, nil
}

// header returns the table that a [name] or [[name]] line opens.
func (r *tomlReader) header(root *node, expression *unstable.Node) (*node, error) {
	parent, name, err := r.place(root, expression)
	if err != nil {
		return nil, err
	}
	if expression.Kind == unstable.Table {
		return r.enter(parent, name, unstable.Table)
	}
	array, err := r.enter(parent, name, unstable.Array)
	if err != nil {
		return nil, err
	}
	table := &node{line: r.line, kind: unstable.Table}
	array.children = append(array.children, table)
	return table, nil
}

func (r *tomlReader) assign(table *node, expression *unstable.Node) error {
	parent, name, err := r.place(table, expression)
	if err != nil {
		return err
	}
	if earlier := parent.child(name); earlier != nil {
		return setTwice(earlier)
	}
	value, err := r.value(expression.Value())
	value.key = name
	parent.children = append(parent.children, value)
	return err
}

func (r *tomlReader) value(source *unstable.Node) (*node, error) {
	r.advance(int(source.Raw.Offset))
	n := &node{line: r.line, kind: source.Kind, text: string(source.Data)}
	if source.Kind == unstable.InlineTable {
		n.kind = unstable.Table
	}
	for children := source.Children(); children.Next(); {
		var err error
		if n.kind == unstable.Table {
			err = r.assign(n, children.Node())
		} else {
			var element *node
			element, err = r.value(children.Node())
			n.children = append(n.children, element)
		}
		if err != nil {
			return n, err
		}
	}
	return n, nil
}

func setTwice(earlier *node) error {
	return fmt.Errorf("%q is already set on line %d; keep one of the two", earlier.key, earlier.line)
}
