package edit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// Add returns the document with one more item at the end of an object or array, laid out like its
// neighbours. The value is JSON text. An array ignores the key.
func (d *JSON) Add(container *Node, key, value string) string {
	item := d.layOut(value, container)
	if container.Kind == Object {
		item = Quote(key) + ": " + item
	}
	gap := " "
	if d.spread(container) {
		gap = lineEnd(d.text) + d.itemIndent(container)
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

func (d *JSON) addFirst(container *Node, item string) string {
	open, closer := container.start+1, container.end-1
	if !d.Vacant(container) {
		at := d.afterRemarks(open, container)
		return d.text[:at] + item + d.text[at:]
	}
	if d.spread(container) {
		item += lineEnd(d.text) + d.indentAt(container.head)
	}
	return d.text[:open] + strings.TrimPrefix(item, " ") + d.text[closer:]
}

// Replace returns the document with another value in the item's place.
func (d *JSON) Replace(item *Node, value string) string {
	return d.text[:item.start] + d.layOut(value, item.parent) + d.text[item.end:]
}

// Remove returns the document without the item. It undoes Add, except that a container which held
// only white space is left holding nothing.
func (d *JSON) Remove(item *Node) string {
	container, from := item.parent, item.lead
	before, after := d.text[:from], d.text[item.end:]
	if item.comma != 0 {
		after = d.text[item.end:item.comma] + d.text[item.comma+1:]
	} else if i := slices.Index(container.Items, item); i > 0 {
		comma := container.Items[i-1].comma
		before = d.text[:comma] + d.text[comma+1:from]
	}
	if item.afterComment && !strings.ContainsAny(after[:1], "\r\n") {
		before += lineEnd(d.text) // or what follows would join the comment
	}
	if rest := strings.TrimLeft(after, whiteSpace); from == container.start+1 && strings.ContainsAny(rest[:1], "]}") {
		after = rest
	}
	return before + after
}

// Vacant reports whether the node is an object or array that holds nothing, not even a comment.
func (d *JSON) Vacant(n *Node) bool {
	return n != nil && n.Kind != Scalar && isBlank(d.text[n.start+1:n.end-1])
}

// Quote spells text as a JSON string, escaping no more than JSON demands.
func Quote(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// spread reports whether the container has, or should get, a line for each item.
func (d *JSON) spread(container *Node) bool {
	if len(container.Items) == 0 {
		return container.parent == nil || d.spread(container.parent)
	}
	last := container.Items[len(container.Items)-1]
	return strings.Contains(d.text[last.lead:last.head], "\n")
}

func (d *JSON) layOut(value string, container *Node) string {
	var out bytes.Buffer
	if !d.spread(container) || json.Indent(&out, []byte(value), d.itemIndent(container), d.indentUnit()) != nil {
		return value
	}
	return strings.ReplaceAll(out.String(), "\n", lineEnd(d.text))
}

func (d *JSON) itemIndent(container *Node) string {
	if len(container.Items) == 0 {
		return d.indentAt(container.head) + d.indentUnit()
	}
	return d.indentAt(container.Items[len(container.Items)-1].head)
}

func (d *JSON) indentUnit() string {
	if len(d.Root.Items) == 0 {
		return "  "
	}
	return cmp.Or(d.indentAt(d.Root.Items[0].head), "  ")
}

func (d *JSON) indentAt(offset int) string {
	line := d.text[lineStart(d.text, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// afterRemarks passes the comments that share a line with what ends at the offset, so that they stay beside it.
func (d *JSON) afterRemarks(offset int, container *Node) int {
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

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func lineEnd(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func isBlank(text string) bool { return strings.Trim(text, whiteSpace) == "" }
