package catalog

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestStringsUnder(t *testing.T) {
	for text, want := range map[string][]string{
		`{"commands": ["a, b", "c \"d\""], "other": ["e"]}`: {"a, b", `c "d"`},
		`commands=['a',b c]`:                   {"a", "b c"},
		`commands=a,b c,executionTimeout=60`:   {"a", "b c"},
		`comment="commands",commands="a\nb"`:   {"a\nb"},
		`{"comment": "there are no commands"}`: nil,
	} {
		if got := stringsUnder(text, "commands"); !slices.Equal(got, want) {
			t.Errorf("stringsUnder(%q) = %q, want %q", text, got, want)
		}
	}
}

// Whatever plain text is quoted as an item comes back whole.
func FuzzStringsUnder(f *testing.F) {
	f.Add(`rm -rf "/a b", c]`)
	f.Add(`commands=["\`)
	f.Fuzz(func(t *testing.T, item string) {
		stringsUnder(item, "commands")
		if strings.ContainsFunc(item, func(r rune) bool { return r < ' ' || r > '~' }) {
			return
		}
		got := stringsUnder(`commands=[`+strconv.Quote(item)+`,"next"]`, "commands")
		if !slices.Equal(got, []string{item, "next"}) {
			t.Errorf("%q came back as %q", item, got)
		}
	})
}

// Nothing inside a string counts as a name.
func FuzzGraphQLNames(f *testing.F) {
	f.Add(`") { deleteIssue(id: 1) # "`)
	f.Add("mutation { a(b: \"\\")
	f.Fuzz(func(t *testing.T, text string) {
		graphQLNames(text)
		got := graphQLNames("mutation { add(body: " + strconv.Quote(text) + ") }")
		if !slices.Equal(got, []string{"mutation", "add(", "body"}) {
			t.Errorf("with the body %q, the names are %q", text, got)
		}
	})
}

// A reading verb shields whatever follows it, and no operand hides a destructive one.
func FuzzDestruction(f *testing.F) {
	f.Add("delete")
	f.Add("force-delete-queue")
	f.Add("-_-")
	f.Fuzz(func(t *testing.T, operand string) {
		verbOf := func(a, b string) verb {
			return nounVerb{}.findVerb([]commandWord{{text: a}, {text: b, at: 1}, {text: operand, at: 2}})
		}
		verbOf(operand, operand).showsCredential()
		if v := verbOf("apps", "describe"); v.destroys() {
			t.Errorf("the operand %q was taken for the verb %q", operand, v.name)
		}
		if !verbOf("apps", "delete").destroys() {
			t.Errorf("the operand %q hid the verb", operand)
		}
	})
}

func TestSSHOperands(t *testing.T) {
	for operand, want := range map[string]sshTarget{
		"dev@box:/srv":           {"dev", "box"},
		"a@b@box:":               {"a@b", "box"},
		"[2001:db8::1]:/srv":     {"", "2001:db8::1"},
		"scp://dev@box:2222/srv": {"dev", "box"},
		"box::module/path":       {"", "box"},
		"./notes:old":            {},
		`C:\Users\dev`:           {},
	} {
		if host, _, _ := cutHost(operand); parseSSHTarget(host) != want {
			t.Errorf("%q names %+v, want %+v", operand, parseSSHTarget(host), want)
		}
	}
}
