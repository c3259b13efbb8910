// Package tomledit changes the tables of a TOML document in place, and keeps every other byte.
package tomledit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"guard/internal/jsonc"
	"guard/internal/slice"
	"guard/internal/textfile"
)

// Parse decodes a document.
func Parse(text string) (map[string]any, error) {
	values := map[string]any{}
	err := toml.Unmarshal([]byte(text), &values)
	if decoding, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := decoding.Position()
		return nil, fmt.Errorf("line %d: %s", line, strings.TrimPrefix(decoding.Error(), "toml: "))
	}
	return values, err
}

// ErrInline is returned for a table that cannot have a header, because the document defines it,
// or a table around it, with braces or dotted keys.
var ErrInline = errors.New("the table is written inline")

// SetTable returns the document with these lines as the table's whole content. A new table goes last.
func SetTable(text string, name []string, lines ...string) (string, error) {
	if _, err := Parse(text); err != nil {
		return "", err
	}
	eol := textfile.LineEnd(text)
	table := header(name) + eol + strings.Join(lines, eol) + eol
	if at, found := findTable(text, name); found {
		text = text[:at.start] + table + text[at.end:]
	} else {
		text = appended(text, table)
	}
	if _, err := Parse(text); err != nil {
		return "", ErrInline
	}
	return text, nil
}

func appended(text, table string) string {
	eol := textfile.LineEnd(text)
	switch {
	case text == "":
		return table
	case strings.HasSuffix(text, "\n"):
		return text + eol + table
	}
	return text + eol + eol + table
}

// AddItem returns a valid document with these lines as one more table in a list at its top.
func AddItem(text, list string, lines ...string) (string, error) {
	eol := textfile.LineEnd(text)
	text = appended(text, "["+header([]string{list})+"]"+eol+strings.Join(lines, eol)+eol)
	if _, err := Parse(text); err != nil {
		return "", inlineList(list)
	}
	return text, nil
}

// RemoveItem is [RemoveTable] for the table at an index of such a list.
func RemoveItem(text, list string, index int) (string, error) {
	at, found := find(text, unstable.ArrayTable, []string{list}, index)
	if !found {
		return "", inlineList(list)
	}
	return at.cutFrom(text), nil
}

func inlineList(list string) error {
	return fmt.Errorf("%[1]s is inline, so remove it if it is empty, or give each item a [[%[1]s]] header", list)
}

// RemoveTable returns the document without the table and the empty line before it. It undoes
// SetTable, except that a last line which had no line end keeps the one it was given.
func RemoveTable(text string, name []string) string {
	at, found := findTable(text, name)
	if !found {
		return text
	}
	return at.cutFrom(text)
}

func (at tableSpan) cutFrom(text string) string {
	before := text[:at.start]
	if shorter := strings.TrimSuffix(before, textfile.LineEnd(text)); strings.HasSuffix(shorter, "\n") {
		before = shorter
	}
	return before + text[at.end:]
}

// RenameTable returns the document with another last part in the table's name.
func RenameTable(text string, name []string, last string) string {
	at, found := findTable(text, name)
	if !found {
		return text
	}
	return text[:at.lastPart.Offset] + tomlKey(last) + text[at.lastPart.Offset+at.lastPart.Length:]
}

// tableSpan covers whole lines, from a header to the table's last value.
type tableSpan struct {
	start, end int
	lastPart   unstable.Range
}

func findTable(text string, name []string) (at tableSpan, found bool) {
	return find(text, unstable.Table, name, 0)
}

// find passes over the first few tables of that kind and name.
func find(text string, kind unstable.Kind, name []string, skip int) (at tableSpan, found bool) {
	var p unstable.Parser
	for p.Reset([]byte(text)); p.NextExpression(); {
		expression := p.Expression()
		if expression.Kind == unstable.KeyValue {
			at.end = nextLine(text, expression.Raw)
			continue
		}
		if found {
			break
		}
		var parts []string
		for key := expression.Key(); key.Next(); {
			parts, at.lastPart = append(parts, string(key.Node().Data)), key.Node().Raw
		}
		at.start, at.end = textfile.LineStart(text, int(at.lastPart.Offset)), nextLine(text, at.lastPart)
		if expression.Kind == kind && slices.Equal(parts, name) {
			found, skip = skip == 0, skip-1
		}
	}
	return at, found
}

func nextLine(text string, after unstable.Range) int {
	end := int(after.Offset + after.Length)
	if i := strings.IndexByte(text[end:], '\n'); i >= 0 {
		return end + i + 1
	}
	return len(text)
}

func header(name []string) string { return "[" + strings.Join(slice.Map(name, tomlKey), ".") + "]" }

func tomlKey(key string) string {
	if key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") == "" {
		return key
	}
	return jsonc.Quote(key)
}
