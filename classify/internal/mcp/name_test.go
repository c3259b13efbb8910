package mcp

import (
	"slices"
	"strings"
	"testing"
)

var toolNames = []struct{ name, verb, object string }{
	{"delete_repository", "delete", "repository"},
	{"r2-bucket-delete", "delete", "r2 bucket"},
	{"runSQLQuery", "run", "sql query"},
	{"API-delete-a-block", "delete", "block"},
	{"remove_label_from_project", "remove", "label"},
	{"get_delete_status", "get", "delete status"},
	{"find_and_delete_rows", "delete", "rows"},
	{"post.delete", "delete", "post"},
	{"drag_and_drop", "drag", "and drop"},
	{"echo", "", "echo"},
}

func TestVerbAndObject(t *testing.T) {
	for _, c := range toolNames {
		w := split(c.name)
		if verb, object := w.verb(), strings.Join(w.object(), " "); verb != c.verb || object != c.object {
			t.Errorf("%s: got %q %q, want %q %q", c.name, verb, object, c.verb, c.object)
		}
	}
}

func TestFlatten(t *testing.T) {
	got := flatten(map[string]any{"file_Path": "a", "filter": map[string]any{"ids": []any{1.0, nil, true}}})
	want := arguments{
		{key: "filepath", text: "a", object: 1},
		{key: "ids", within: "filter", text: "1", object: 2, depth: 1, listed: true},
		{key: "ids", within: "filter", text: "true", object: 2, depth: 1, listed: true},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// FuzzSplit checks that a name's verb is one of its words, whichever separator spells it.
func FuzzSplit(f *testing.F) {
	for _, c := range toolNames {
		f.Add(c.name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		w := split(name)
		if verb := w.verb(); verb != "" && !slices.Contains(w, verb) {
			t.Errorf("%q is not in %q", verb, w)
		}
		if kebab := split(strings.ReplaceAll(name, "_", "-")); !slices.Equal(w.object(), kebab.object()) {
			t.Errorf("%q and %q differ", w, kebab)
		}
	})
}
