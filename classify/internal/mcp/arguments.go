package mcp

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// argument is one string, number or truth value anywhere in the input.
type argument struct {
	// key is in lower case without separators, so that file_path and filePath are one. A list's items have its key.
	key string
	// within is the key of the outermost object around it, if there is one.
	within string
	text   string
	// object tells apart the objects that hold arguments, and depth counts those around it.
	object, depth int
	listed        bool
}

type arguments []argument

func flatten(input map[string]any) arguments {
	var (
		all     arguments
		objects int
		visit   func(value any, at argument, nesting int)
	)
	visit = func(value any, at argument, nesting int) {
		if nesting > limit.Nesting {
			scene.Exceed("levels of nesting", limit.Nesting)
		}
		switch v := value.(type) {
		case map[string]any:
			objects++
			inner := argument{within: cmp.Or(at.within, at.key), object: objects, depth: at.depth + 1}
			for _, key := range slices.Sorted(maps.Keys(v)) {
				inner.key = strings.Join(split(key), "")
				visit(v[key], inner, nesting+1)
			}
			return
		case []any:
			at.listed = true
			for _, item := range v {
				visit(item, at, nesting+1)
			}
			return
		case string:
			at.text = word.Clean(v)
		case bool:
			at.text = strconv.FormatBool(v)
		case float64:
			at.text = strconv.FormatFloat(v, 'f', -1, 64)
		default:
			return
		}
		all = append(all, at)
	}
	visit(input, argument{depth: -1}, 0)
	return all
}

// under returns the arguments with any of the keys, separated by spaces.
func (all arguments) under(keys string) arguments {
	return slice.Filter(all, func(a argument) bool { return word.In(a.key, keys) })
}

func (all arguments) texts(keys string) []string {
	return slice.Map(all.under(keys), func(a argument) string { return a.text })
}

// text returns the first argument with any of the keys, or "".
func (all arguments) text(keys string) string { return slice.At(all.under(keys), 0).text }

func (all arguments) holds(keys string) bool { return len(all.under(keys)) > 0 }

func (all arguments) set(keys string) bool { return all.text(keys) == "true" }

// byObject groups the arguments by the object that holds them, as the items of a batch are.
func (all arguments) byObject() []arguments {
	var groups []arguments
	for _, a := range all {
		for len(groups) <= a.object {
			groups = append(groups, nil)
		}
		groups[a.object] = append(groups[a.object], a)
	}
	return groups
}
