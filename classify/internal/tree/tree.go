// Package tree reads JSON, TOML and YAML files into one kind of value.
package tree

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"guard/internal/jsonc"
	"guard/internal/limit"
	"guard/internal/slice"

	"github.com/goccy/go-yaml"
	"github.com/pelletier/go-toml/v2"
)

// Value is a value of a JSON, TOML or YAML file. What is missing or has another shape reads as empty.
type Value struct{ value any }

// Decode goes by the ending of the file's name. Text that does not parse reads as empty.
func Decode(file, text string) Value {
	switch path.Ext(file) {
	case ".json", ".jsonc":
		document, err := jsonc.Parse(text)
		if err != nil {
			return Value{}
		}
		return Value{document.Root.Value()}
	case ".yml", ".yaml":
		return YAML(text)
	}
	var value map[string]any
	if toml.Unmarshal([]byte(text), &value) != nil {
		return Value{}
	}
	return Value{value}
}

// YAML is Decode for a file of any name.
func YAML(text string) Value {
	var value any
	if len(text) > limit.YAMLBytes || yaml.UnmarshalWithOptions([]byte(text), &value, yaml.AllowDuplicateMapKey()) != nil {
		return Value{}
	}
	return Value{value}
}

// Exists reports whether there is a value at all.
func (t Value) Exists() bool { return t.value != nil }

// At descends through keys.
func (t Value) At(keys ...string) Value {
	for _, key := range keys {
		table, _ := t.value.(map[string]any)
		t = Value{table[key]}
	}
	return t
}

// First returns the value of the first of the keys, separated by spaces, that exists.
func (t Value) First(keys string) Value {
	for key := range strings.FieldsSeq(keys) {
		if found := t.At(key); found.Exists() {
			return found
		}
	}
	return Value{}
}

// Keys lists those of a table, in order.
func (t Value) Keys() []string {
	table, _ := t.value.(map[string]any)
	return slices.Sorted(maps.Keys(table))
}

// Text spells a plain value.
func (t Value) Text() string {
	switch t.value.(type) {
	case nil, map[string]any, []any:
		return ""
	}
	return fmt.Sprint(t.value)
}

// Items takes any other value for a list of one.
func (t Value) Items() []Value {
	list, isList := t.value.([]any)
	if !isList && t.Exists() {
		return []Value{t}
	}
	return slice.Map(list, func(value any) Value { return Value{value} })
}

// Texts spells the plain values among the items.
func (t Value) Texts() []string {
	return slice.Filter(slice.Map(t.Items(), Value.Text), func(text string) bool { return text != "" })
}

// Plain returns the value as encoding/json would give it.
func (t Value) Plain() any { return t.value }
