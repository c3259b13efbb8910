// Package strictjson reads JSON so that guard and a host cannot understand it differently:
// keys match exactly, and none may appear twice in an object that is read.
package strictjson

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/limit"
)

// Object is one level of a JSON object. Its values share memory with the text it was read from.
type Object map[string]gjson.Result

// Parse reads text that holds one JSON object and nothing else, after any byte order marks.
func Parse(text string) (Object, error) {
	switch text = strings.TrimLeft(text, "\ufeff \t\r\n"); {
	case text == "":
		return nil, errors.New("it is empty")
	case tooDeep(text):
		return nil, &limit.Error{What: "levels of JSON", Max: limit.Nesting}
	case !gjson.Valid(text):
		return nil, errors.New("it is cut off or is not valid JSON")
	}
	return Members(gjson.Parse(text))
}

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
	o := make(Object, 8)
	for key, member := range value.ForEach {
		if _, twice := o[key.Str]; twice {
			return nil, fmt.Errorf("the key %.40q appears twice", key.Str)
		}
		if o[key.Str] = member; len(o) > limit.Fields {
			return nil, &limit.Error{What: "keys in one object", Max: limit.Fields}
		}
	}
	return o, nil
}

// Get returns the value of the first of the keys that is present and not null.
func (o Object) Get(keys ...string) gjson.Result {
	for _, key := range keys {
		if value := o[key]; value.Type != gjson.Null {
			return value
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
	budget, decoded := limit.Fields, make(map[string]any, len(o))
	for key, value := range o {
		if err := check(value, &budget); err != nil {
			return nil, err
		}
		decoded[key] = value.Value()
	}
	return decoded, nil
}

// check counts the values inside one, and looks for keys that appear twice.
func check(value gjson.Result, budget *int) (err error) {
	if *budget--; *budget < 0 {
		return &limit.Error{What: "values in a tool's arguments", Max: limit.Fields}
	}
	if value.IsObject() {
		_, err = Members(value)
	}
	if err == nil && value.Type == gjson.JSON {
		value.ForEach(func(_, inner gjson.Result) bool {
			err = check(inner, budget)
			return err == nil
		})
	}
	return err
}
