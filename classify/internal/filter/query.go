package filter

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"guard/classify/internal/word"
)

// Query is a program of jq or yq. It is understood as far as it is a pipeline of plain paths.
type Query struct {
	Program string
	// Raw prints strings without their quotes.
	Raw bool
}

func (q Query) stages() []string {
	stages := strings.Split(q.Program, "|")
	for i, stage := range stages {
		stages[i] = strings.TrimSpace(stage)
	}
	return stages
}

// Describes reports a query that prints only names, sizes or labels, whatever its input.
func (q Query) Describes() bool {
	const labels = "name names namespace id arn labels type kind title version username user email expiration expires expiresat " +
		"createddate creationtimestamp client_email project_id current-context server"
	return slices.ContainsFunc(q.stages(), func(stage string) bool {
		if keys, plain := pathKeys(stage); plain && len(keys) > 0 {
			return word.In(strings.ToLower(keys[len(keys)-1]), labels)
		}
		return word.In(strings.TrimSuffix(stage, "[]"), "keys keys_unsorted length type empty paths .key") || strings.HasPrefix(stage, "has(")
	})
}

// Apply implements [Func].
func (q Query) Apply(text string) (string, bool) {
	const maxOpenings = 10_000 // gjson validates by recursion
	if strings.Count(text, "[")+strings.Count(text, "{") > maxOpenings || !gjson.Valid(text) {
		return "", false
	}
	value := gjson.Parse(text)
	for _, stage := range q.stages() {
		stage, _, _ = strings.Cut(stage, " // empty")
		keys, plain := pathKeys(stage)
		if !plain || strings.Contains(stage, "[]") {
			return "", false
		}
		for _, key := range keys {
			value = value.Get(gjson.Escape(key))
		}
	}
	switch {
	case !value.Exists():
		return "null\n", true
	case q.Raw && value.Type == gjson.String:
		return value.Str + "\n", true
	}
	return value.Raw + "\n", true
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
