package jsonc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"guard/internal/textfile"
)

// Add returns the document with one more item at the end of an object or array, laid out like its
// neighbours. The value is JSON text. An array ignores the key.
func (d *Document) Add(container *Node, key, value string) string {
	item := d.layOut(value, container)
	if container.Kind == Object {
		item = Quote(key) + ": " + item
	}
	gap := " "
	if d.spread(container) {
		gap = textfile.LineEnd(d.text) + d.itemIndent(container)
	}
	if len(container.Items) == 0 {
		return d.addFirst(container, gap+item)
	}
	last := container.Items[len(container.Items)-1]
	if last.comma != 0 {
		at := d.afterRemarks(last.comma+1, container)
		return d.text[:at] + gap + item + "," + d.text[at:]
	}
	at := d.afterRemarks(last.end, container)
	return d.text[:last.end] + "," + d.text[last.end:at] + gap + item + d.text[at:]
}

func (d *Document) addFirst(container *Node, item string) string {
	open, closer := container.start+1, container.end-1
	if !d.Vacant(container) {
		at := d.afterRemarks(open, container)
		return d.text[:at] + item + d.text[at:]
	}
	if d.spread(container) {
		item += textfile.LineEnd(d.text) + d.indentAt(container.head)
	}
	return d.text[:open] + strings.TrimPrefix(item, " ") + d.text[closer:]
}

// Replace returns the document with another value in the item's place.
func (d *Document) Replace(item *Node, value string) string {
	return d.text[:item.start] + d.layOut(value, item.parent) + d.text[item.end:]
}

// Remove returns the document without the item. It undoes Add, except that a container which held
// only white space is left holding nothing.
func (d *Document) Remove(item *Node) string {
	container, from := item.parent, item.lead
	before, after := d.text[:from], d.text[item.end:]
	if item.comma != 0 {
		after = d.text[item.end:item.comma] + d.text[item.comma+1:]
	} else if i := slices.Index(container.Items, item); i > 0 {
		comma := container.Items[i-1].comma
		before = d.text[:comma] + d.text[comma+1:from]
	}
	if item.afterComment && !strings.ContainsAny(after[:1], "\r\n") {
		before += textfile.LineEnd(d.text) // or what follows would join the comment
	}
	if rest := strings.TrimLeft(after, whiteSpace); from == container.start+1 && strings.ContainsAny(rest[:1], "]}") {
		after = rest
	}
	return before + after
}

// Vacant reports whether the node is an object or array that holds nothing, not even a comment.
func (d *Document) Vacant(n *Node) bool {
	return n != nil && n.Kind != Scalar && strings.Trim(d.text[n.start+1:n.end-1], whiteSpace) == ""
}

// Quote spells text as a JSON string, escaping no more than JSON demands.
func Quote(text string) string {
	line, _ := Line(text) // a string always encodes
	return strings.TrimSuffix(line, "\n")
}

// Line spells a value as one line of JSON with its line end, escaping no more than JSON demands.
func Line(value any) (string, error) {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.String(), err
}

// spread reports whether the container has, or should get, a line for each item.
func (d *Document) spread(container *Node) bool {
	if len(container.Items) == 0 {
		return container.parent == nil || d.spread(container.parent)
	}
	last := container.Items[len(container.Items)-1]
	return strings.Contains(d.text[last.lead:last.head], "\n")
}

func (d *Document) layOut(value string, container *Node) string {
	var out bytes.Buffer
	if !d.spread(container) || json.Indent(&out, []byte(value), d.itemIndent(container), d.indentUnit()) != nil {
		return value
	}
	return strings.ReplaceAll(out.String(), "\n", textfile.LineEnd(d.text))
}

func (d *Document) itemIndent(container *Node) string {
	if len(container.Items) == 0 {
		return d.indentAt(container.head) + d.indentUnit()
	}
	return d.indentAt(container.Items[len(container.Items)-1].head)
}

func (d *Document) indentUnit() string {
	if len(d.Root.Items) == 0 {
		return "  "
	}
	return cmp.Or(d.indentAt(d.Root.Items[0].head), "  ")
}

func (d *Document) indentAt(offset int) string {
	line := d.text[textfile.LineStart(d.text, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// afterRemarks passes the comments that share a line with what ends at the offset, so that they stay beside it.
func (d *Document) afterRemarks(offset int, container *Node) int {
	for d.spread(container) {
		rest := strings.TrimLeft(d.text[offset:], " \t")
		length := commentLength(rest)
		if length == 0 {
			break
		}
		offset = len(d.text) - len(rest) + length
	}
	return offset
}
