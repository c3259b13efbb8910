package edit

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) *JSON {
	t.Helper()
	doc, err := ParseJSON(text)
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
	_, inTOML := ParseTOML("a = 1\n\nb = \n")
	faults := []error{inTOML}
	for _, text := range []string{"{\n\"a\": 1\n\"b\": 2}", "{\n\n'a': 1}", "[\n\ntru]", "{}\n\n}", "[\n\n/* open", "\n\n" + strings.Repeat("[", 1e6)} {
		_, err := ParseJSON(text)
		faults = append(faults, err)
	}
	for i, err := range faults {
		if syntax, ok := errors.AsType[*SyntaxError](err); !ok || syntax.Line != 3 {
			t.Errorf("case %d: got %v, want an error on line 3", i, err)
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
		doc, err := ParseJSON(text)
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

var tableName = []string{"hooks", "state", `/é "x"/a.json:0`}

// FuzzTOML checks that RemoveTable undoes SetTable.
func FuzzTOML(f *testing.F) {
	for _, text := range []string{"", "a = 1\r\n", "# c\n[hooks.state]\n\n\n", "a = '''\n[b]\n# c'''\n", "[[hooks.x]]\nb = [\n1]\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, found := findTable(text, tableName); found || text != "" && !strings.HasSuffix(text, "\n") {
			return
		}
		grown, err := SetTable(text, tableName, "k = 1")
		if err != nil {
			return
		}
		if again, err := SetTable(grown, tableName, "k = 1"); again != grown {
			t.Fatalf("setting twice gave %q, %v", again, err)
		}
		if back := RemoveTable(grown, tableName); back != text {
			t.Fatalf("%q came back from %q as %q", text, grown, back)
		}
	})
}

func TestTablesAmongOthers(t *testing.T) {
	const text = "a = 1\n\n[x.'old']  # kept\nb = [\n  1,\n]\n\n# about y\n[y]\n"
	name := []string{"x", "old"}
	set, _ := SetTable(text, name, "c = 2")
	for _, c := range []struct{ got, want string }{
		{set, "a = 1\n\n[x.old]\nc = 2\n\n# about y\n[y]\n"},
		{RemoveTable(text, name), "a = 1\n\n# about y\n[y]\n"},
		{RenameTable(text, name, "a:0"), strings.Replace(text, "'old'", `"a:0"`, 1)},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
	if _, err := SetTable("x = {old = {}}\n", name, "c = 2"); !errors.Is(err, ErrInline) {
		t.Errorf("got %v for an inline table", err)
	}
}
