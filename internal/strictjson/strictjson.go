// Package strictjson reads JSON so that guard and a host cannot understand it differently:
// keys match exactly, and none may appear twice in an object that is read.
package strictjson

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/limit"
)

const byteOrderMark = "\ufeff"

// Object is one level of a JSON object. Its values share memory with the text it was read from.
type Object []member

type member struct {
	key   string
	value gjson.Result
}

// Parse reads text that holds one JSON object and nothing else, after any byte order marks.
func Parse(text string) (Object, error) {
	text = trim(text)
	if err := Validate(text); err != nil {
		return nil, err
	}
	return Members(gjson.Parse(text))
}

// Validate reports why the text is not one JSON value.
func Validate(text string) error {
	switch text = trim(text); {
	case text == "":
		return errors.New("it is empty")
	case tooDeep(text):
		return &limit.Error{What: "levels of JSON", Max: limit.Nesting}
	case !gjson.Valid(text):
		return errors.New("it is cut off or is not valid JSON")
	}
	return nil
}

func trim(text string) string { return strings.TrimLeft(text, byteOrderMark+" \t\r\n") }

// tooDeep protects gjson's validation, which recurses without a bound.
func tooDeep(text string) bool {
	if strings.Count(text, "{")+strings.Count(text, "[") <= limit.Nesting {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= limit.Nesting; i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return depth > limit.Nesting
}

// Members reads a value of valid JSON as an object.
func Members(value gjson.Result) (Object, error) {
	if !value.IsObject() {
		return nil, errors.New("it is not a JSON object")
	}
	o := make(Object, 0, 8)
	value.ForEach(func(key, value gjson.Result) bool {
		o = append(o, member{key.Str, value})
		return len(o) <= limit.Fields
	})
	if len(o) > limit.Fields {
		return nil, &limit.Error{What: "keys in one object", Max: limit.Fields}
	}
	keys := make([]string, len(o))
	for i := range o {
		keys[i] = o[i].key
	}
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			return nil, fmt.Errorf("the key %.40q appears twice", keys[i])
		}
	}
	return o, nil
}

// Single makes an object with one member.
func Single(key string, value gjson.Result) Object { return Object{{key, value}} }

// Get returns the value of the first of the keys that is present and not null.
func (o Object) Get(keys ...string) gjson.Result {
	for _, key := range keys {
		for i := range o {
			if o[i].key == key && o[i].value.Type != gjson.Null {
				return o[i].value
			}
		}
	}
	return gjson.Result{}
}

// Has reports whether any of the keys is present and not null.
func (o Object) Has(keys ...string) bool { return o.Get(keys...).Exists() }

// String returns the first of the keys' values that is a string and not empty.
func (o Object) String(keys ...string) string {
	for _, key := range keys {
		if s := o.Get(key).Str; s != "" {
			return s
		}
	}
	return ""
}

// Object returns the object under the key.
func (o Object) Object(key string) (Object, error) {
	inner, err := Members(o.Get(key))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	return inner, nil
}

// Map decodes the whole object into the types that encoding/json uses.
func (o Object) Map() (map[string]any, error) {
	budget := limit.Fields
	return o.decode(&budget)
}

func (o Object) decode(budget *int) (map[string]any, error) {
	decoded := make(map[string]any, len(o))
	for _, m := range o {
		value, err := decode(m.value, budget)
		if err != nil {
			return nil, err
		}
		decoded[m.key] = value
	}
	return decoded, nil
}

func decode(value gjson.Result, budget *int) (any, error) {
	if *budget--; *budget < 0 {
		return nil, &limit.Error{What: "values in a tool's arguments", Max: limit.Fields}
	}
	switch {
	case value.IsObject():
		o, err := Members(value)
		if err != nil {
			return nil, err
		}
		return o.decode(budget)
	case value.IsArray():
		list := []any{}
		var err error
		value.ForEach(func(_, element gjson.Result) bool {
			var item any
			item, err = decode(element, budget)
			list = append(list, item)
			return err == nil
		})
		return list, err
	}
	return value.Value(), nil
}
