package jsonc

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return doc
}

var additions = []struct{ before, after string }{
	{`{}`, "{\n  \"k\": [\n    1\n  ]\n}"},
	{`{"a":1}`, `{"a":1, "k": [1]}`},
	{`{"a":1,}`, `{"a":1, "k": [1],}`},
	{"{\r\n\t\"a\": 1\r\n}\r\n", "{\r\n\t\"a\": 1,\r\n\t\"k\": [\r\n\t\t1\r\n\t]\r\n}\r\n"},
	{"{\n \"a\": 1 // one \n // end\n}", "{\n \"a\": 1, // one \n \"k\": [\n  1\n ]\n // end\n}"},
	{"{ // none\n}", "{ // none\n  \"k\": [\n    1\n  ]\n}"},
}

func TestAddFollowsTheLayout(t *testing.T) {
	for _, c := range additions {
		doc := mustParse(t, c.before)
		if got := doc.Add(doc.Root, "k", "[1]"); got != c.after {
			t.Errorf("%q became %q, want %q", c.before, got, c.after)
		}
	}
}

func TestRemoveKeepsNeighbours(t *testing.T) {
	for _, c := range []struct{ before, after string }{
		{"{\n  \"k\": 1,\n  \"a\": 2\n}", "{\n  \"a\": 2\n}"},
		{"{\"a\": 1, // one\n\"k\": 2}", "{\"a\": 1 // one\n}"},
		{"{\n  \"k\": 1\n}", "{}"},
	} {
		doc := mustParse(t, c.before)
		if got := doc.Remove(doc.Root.Get("k")); got != c.after {
			t.Errorf("%q became %q, want %q", c.before, got, c.after)
		}
	}
}

func TestSyntaxErrorsNameTheLine(t *testing.T) {
	for _, text := range []string{"{\n\"a\": 1\n\"b\": 2}", "{\n\n'a': 1}", "[\n\ntru]", "{}\n\n}", "[\n\n/* open", "\n\n" + strings.Repeat("[", 1e6)} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), "line 3: expected ") {
			t.Errorf("%.20q: got %v, want an error on line 3", text, err)
		}
	}
}

func containers(n *Node) []*Node {
	if n == nil || n.Kind == Scalar {
		return nil
	}
	all := []*Node{n}
	for _, item := range n.Items {
		all = append(all, containers(item)...)
	}
	return all
}

// FuzzJSON checks that the parser agrees with encoding/json, that any item can be removed, and that Remove undoes Add.
func FuzzJSON(f *testing.F) {
	for _, c := range additions {
		f.Add(c.before, uint(0))
	}
	f.Add("{\"a\": [ ], /* b */ \"b\": [\n1 /* c */ ,\n]}", uint(2))
	f.Fuzz(func(t *testing.T, text string, pick uint) {
		doc, err := Parse(text)
		if err != nil || len(containers(doc.Root)) == 0 || strings.Count(text, "[")+strings.Count(text, "{") > 100 {
			return
		}
		var want any
		if err := json.Unmarshal([]byte(text), &want); doc.Relaxed != (err != nil) || err == nil && !reflect.DeepEqual(doc.Root.Value(), want) {
			t.Fatalf("relaxed %t, value %v; encoding/json has %v, %v", doc.Relaxed, doc.Root.Value(), want, err)
		}
		i := pick % uint(len(containers(doc.Root)))
		container := containers(doc.Root)[i]
		for _, item := range container.Items {
			if left := containers(mustParse(t, doc.Remove(item)).Root)[i].Items; len(left) != len(container.Items)-1 {
				t.Fatalf("%d of %d items are left in %q", len(left), len(container.Items), doc.Remove(item))
			}
		}
		grown := mustParse(t, doc.Add(container, "k", `{"x":"y"}`))
		added := containers(grown.Root)[i].Items[len(container.Items)]
		if added.Get("x").Text() != "y" {
			t.Fatalf("the item is not in %q", grown.text)
		}
		if doc.Vacant(container) {
			text = text[:container.start+1] + text[container.end-1:]
		}
		if back := grown.Remove(added); back != text {
			t.Fatalf("%q came back from %q as %q", text, grown.text, back)
		}
	})
}
