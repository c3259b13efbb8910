package recipe

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"guard/internal/jsonc"
	"guard/internal/limit"

	"github.com/goccy/go-yaml"
	"github.com/pelletier/go-toml/v2"
)

// tree is a value of a JSON, TOML or YAML file. What is missing or has another shape reads as empty.
type tree struct{ value any }

func decode(file, text string) tree {
	switch path.Ext(file) {
	case ".json", ".jsonc":
		document, err := jsonc.Parse(text)
		if err != nil {
			return tree{}
		}
		return tree{document.Root.Value()}
	case ".yml", ".yaml":
		return decodeYAML(text)
	}
	var value map[string]any
	if toml.Unmarshal([]byte(text), &value) != nil {
		return tree{}
	}
	return tree{value}
}

func decodeYAML(text string) tree {
	var value any
	if len(text) > limit.YAMLBytes || yaml.UnmarshalWithOptions([]byte(text), &value, yaml.AllowDuplicateMapKey()) != nil {
		return tree{}
	}
	return tree{value}
}

func (t tree) exists() bool { return t.value != nil }

// at descends through keys.
func (t tree) at(keys ...string) tree {
	for _, key := range keys {
		table, _ := t.value.(map[string]any)
		t = tree{table[key]}
	}
	return t
}

// first returns the value of the first of the keys, separated by spaces, that exists.
func (t tree) first(keys string) tree {
	for key := range strings.FieldsSeq(keys) {
		if found := t.at(key); found.exists() {
			return found
		}
	}
	return tree{}
}

func (t tree) keys() []string {
	table, _ := t.value.(map[string]any)
	return slices.Sorted(maps.Keys(table))
}

func (t tree) text() string {
	switch t.value.(type) {
	case nil, map[string]any, []any:
		return ""
	}
	return fmt.Sprint(t.value)
}

// items takes any other value for a list of one.
func (t tree) items() []tree {
	list, isList := t.value.([]any)
	if !isList && t.exists() {
		return []tree{t}
	}
	items := make([]tree, len(list))
	for i, value := range list {
		items[i] = tree{value}
	}
	return items
}

func (t tree) texts() []string {
	var texts []string
	for _, item := range t.items() {
		if text := item.text(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}
