package host

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/syntax"

	"guard/internal/limit"
	"guard/internal/strictjson"
)

// rawInput is the argument under which a tool's input stands when it is not an object.
const rawInput = "input"

// readArguments accepts a tool's input as an object, as an object inside a string, or as free text.
func readArguments(input gjson.Result) (strictjson.Object, error) {
	switch {
	case input.Type == gjson.Null:
		return nil, nil
	case input.IsObject():
		return strictjson.Members(input)
	case strings.HasPrefix(strings.TrimSpace(input.Str), "{"):
		return strictjson.Parse(input.Str)
	}
	return strictjson.Object{rawInput: input}, nil
}

// arguments reads a tool's input and keeps the first fault. Its methods take alternative keys, separated by spaces.
type arguments struct {
	strictjson.Object
	err error
}

func (a *arguments) fail(err error) { a.err = cmp.Or(a.err, err) }

func (a *arguments) require(keys string, present bool) {
	if !present {
		first, _, _ := strings.Cut(keys, " ")
		a.fail(fmt.Errorf("%q is missing", first))
	}
}

// get prefers a value that is not the empty string, which some hosts send for "not set".
func (a *arguments) get(keys string) (found gjson.Result) {
	for key := range strings.FieldsSeq(keys) {
		if value := a.Get(key); value.Exists() && (!found.Exists() || found.Raw == `""`) {
			found = value
		}
	}
	return found
}

func (a *arguments) has(keys string) bool { return a.get(keys).Exists() }

func (a *arguments) text(keys string) string {
	value := a.get(keys)
	if value.Exists() && value.Type != gjson.String {
		a.fail(fmt.Errorf("%q is not a string", strings.Fields(keys)[0]))
	}
	return value.Str
}

// list gathers the strings, alone or in arrays, under all the keys.
func (a *arguments) list(keys string) []string {
	var found []string
	for key := range strings.FieldsSeq(keys) {
		found = append(found, a.strings(key, a.Get(key))...)
	}
	return slices.DeleteFunc(found, func(s string) bool { return s == "" })
}

func (a *arguments) strings(key string, value gjson.Result) []string {
	if value.Type == gjson.String {
		return []string{value.Str}
	}
	var found []string
	value.ForEach(func(_, item gjson.Result) bool {
		if item.Type != gjson.String || !value.IsArray() {
			a.fail(fmt.Errorf("%q is neither a string nor a list of strings", key))
		}
		if found = append(found, item.Str); len(found) > limit.Fields {
			a.fail(&limit.Error{What: "items in one list", Max: limit.Fields})
		}
		return a.err == nil
	})
	return found
}

// command is like text, but turns an argument vector into a shell command if vector is set.
func (a *arguments) command(keys string, vector bool) string {
	value := a.get(keys)
	if !vector || !value.IsArray() {
		return a.text(keys)
	}
	argv := a.strings(keys, value)
	if len(argv) == 3 && runsLine(path.Base(argv[0]), argv[1]) {
		return argv[2]
	}
	return a.shellWords(argv...)
}

// shellWords spells an argument vector as a shell command.
func (a *arguments) shellWords(argv ...string) string {
	for i, word := range argv {
		quoted, err := syntax.Quote(word, syntax.LangBash)
		argv[i] = quoted
		a.fail(err)
	}
	return strings.Join(argv, " ")
}

func runsLine(program, flag string) bool {
	return slices.Contains([]string{"sh", "bash", "zsh"}, program) && (flag == "-c" || flag == "-lc")
}
