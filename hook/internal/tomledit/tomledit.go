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
	switch at, found := findTable(text, name); {
	case found:
		text = text[:at.start] + table + text[at.end:]
	case text == "":
		text = table
	case strings.HasSuffix(text, "\n"):
		text += eol + table
	default:
		text += eol + eol + table
	}
	if _, err := Parse(text); err != nil {
		return "", ErrInline
	}
	return text, nil
}

// RemoveTable returns the document without the table and the empty line before it. It undoes
// SetTable, except that a last line which had no line end keeps the one it was given.
func RemoveTable(text string, name []string) string {
	at, found := findTable(text, name)
	if !found {
		return text
	}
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
		found = expression.Kind == unstable.Table && slices.Equal(parts, name)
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

func header(name []string) string {
	parts := make([]string, len(name))
	for i, part := range name {
		parts[i] = tomlKey(part)
	}
	return "[" + strings.Join(parts, ".") + "]"
}

func tomlKey(key string) string {
	if key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") == "" {
		return key
	}
	return jsonc.Quote(key)
}
