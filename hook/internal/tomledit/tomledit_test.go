package tomledit

import (
	"errors"
	"strings"
	"testing"
)

func TestASyntaxErrorNamesTheLine(t *testing.T) {
	if _, err := Parse("a = 1\n\nb = \n"); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
		t.Errorf("got %v, want an error on line 3", err)
	}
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
