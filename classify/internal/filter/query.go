package filter

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Query is a program of jq or yq. It is understood as far as it is a pipeline of plain paths, deletions and assignments.
type Query struct {
	Program string
	// Raw prints strings without their quotes.
	Raw bool
	// Variables holds the texts of --arg, by name.
	Variables map[string]string
}

func (q Query) stages() []string { return slice.Map(strings.Split(q.Program, "|"), strings.TrimSpace) }

// Describes reports a query that prints only names, sizes or labels, whatever its input.
func (q Query) Describes() bool {
	const labels = "name names namespace id arn labels type kind title version username user email expiration expires expiresat " +
		"createddate creationtimestamp client_email project_id current-context server"
	return slices.ContainsFunc(q.stages(), func(stage string) bool {
		if keys, plain := pathKeys(stage); plain && len(keys) > 0 {
			return word.In(strings.ToLower(keys[len(keys)-1]), labels)
		}
		return word.In(strings.TrimSuffix(stage, "[]"), "keys keys_unsorted length type empty paths .key") ||
			word.MatchAny(`has(* map_values("*") map_values(length) map_values(type)`, stage) && !strings.Contains(stage, `\(`)
	})
}

// Apply implements [Func].
func (q Query) Apply(text string) (string, bool) {
	value, ok := decodeJSON(text)
	for _, stage := range q.stages() {
		if !ok {
			break
		}
		value, ok = q.applyStage(value, strings.TrimSuffix(stage, " // empty"))
	}
	if plain, isString := value.(string); isString && q.Raw {
		return plain + "\n", ok
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	ok = ok && encoder.Encode(value) == nil
	return b.String(), ok
}

// decodeJSON refuses deep nesting, whose indented form grows with the square of its size.
func decodeJSON(text string) (value any, ok bool) {
	if strings.Count(text, "[")+strings.Count(text, "{") > limit.QueryBrackets {
		return nil, false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	ok = decoder.Decode(&value) == nil && !decoder.More()
	return value, ok
}

// applyStage knows a path, del(path) path = literal and path += object.
func (q Query) applyStage(value any, stage string) (any, bool) {
	if inner, deletes := strings.CutPrefix(stage, "del("); deletes {
		object, key := member(value, strings.TrimSuffix(inner, ")"), false)
		delete(object, key)
		return value, object != nil
	}
	if left, right, assigns := strings.Cut(stage, "="); assigns {
		left, adds := strings.CutSuffix(left, "+")
		object, key := member(value, strings.TrimSpace(left), true)
		literal, ok := decodeJSON(right)
		if name, named := strings.CutPrefix(strings.TrimSpace(right), "$"); named {
			literal, ok = q.Variables[name]
		}
		old, wasObject := object[key].(map[string]any)
		added, isObject := literal.(map[string]any)
		switch ok = ok && object != nil; {
		case ok && (!adds || object[key] == nil):
			object[key] = literal
		case ok && wasObject && isObject:
			maps.Copy(old, added)
		default:
			ok = false
		}
		return value, ok
	}
	keys, plain := pathKeys(stage)
	return descend(value, keys), plain && !strings.Contains(stage, "[]")
}

// member returns the object that holds what a path names, or nil, and its key there.
// With makes, a missing object at the top is made.
func member(value any, path string, makes bool) (object map[string]any, key string) {
	keys, plain := pathKeys(path)
	if !plain || len(keys) == 0 || strings.Contains(path, "[]") {
		return nil, ""
	}
	top, _ := value.(map[string]any)
	missing := top != nil && len(keys) == 2 && top[keys[0]] == nil
	if makes && missing {
		top[keys[0]] = map[string]any{}
	}
	object, _ = descend(value, keys[:len(keys)-1]).(map[string]any)
	return object, keys[len(keys)-1]
}

func descend(value any, keys []string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		list, _ := value.([]any)
		value = object[key]
		if i, err := strconv.Atoi(key); err == nil && -len(list) <= i && i < len(list) {
			value = list[(i+len(list))%len(list)]
		}
	}
	return value
}

// pathKeys takes a path such as .a."b"[0].c apart.
func pathKeys(stage string) (keys []string, plain bool) {
	s := scanner{stage}
	if !strings.HasPrefix(stage, ".") || strings.HasPrefix(stage, "..") {
		return nil, false
	}
	for s.while(".[]?") != "" {
		if s.take(`"`) {
			key, _ := s.delimited('"', false)
			keys = append(keys, key)
		} else if key := s.while(nameBytes + "-"); key != "" {
			keys = append(keys, key)
		}
	}
	return keys, s.rest == ""
}
