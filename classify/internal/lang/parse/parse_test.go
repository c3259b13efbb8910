package parse

import (
	"fmt"
	"strings"
	"testing"
)

// outline spells the calls in a tree, each with its line and the number of its arguments.
func outline(n *Node) []string {
	if n == nil {
		return nil
	}
	var calls []string
	for _, kid := range n.Kids {
		calls = append(calls, outline(kid)...)
	}
	if n.Kind == Call && n.Kid(0) != nil {
		calls = append(calls, fmt.Sprintf("%s/%d@%d", n.Kid(0).Text, len(n.Kids)-1, n.Line))
	}
	return calls
}

var samples = []struct {
	name     string
	language Language
	src      string
	calls    string
}{
	{"strings and comments are text", Python, "a('b()') # c()\n'''\nd()\n'''\ne(r'\\'', 2)", "a/1@1 e/2@5"},
	{"fields of f-strings are code", Python, `f"{a(1)!r:>{w}} {{b()}} {c("x")}"`, "a/1@1 c/1@1"},
	{"brackets join lines", Python, "a(\n  1,\n  k=2,\n)\nb()", "a/2@1 b/0@5"},
	{"modern Python", Python, "@d(1)\nasync def f[T](a: list[T], /, *, b=c()) -> T:\n  if (n := g()) is not None: h(n)", "c/0@2 g/0@3 h/1@3"},
	{"an error ends with its line", Python, "a b ) $ ?\nc()", "c/0@2"},
	{"division is no regular expression", JavaScript, "a(x / 2, y / 3); b(/[/]c()/g)", "a/2@1 b/1@1"},
	{"templates nest", JavaScript, "`a() ${b(`${c()}`)}`", "c/0@1 b/1@1"},
	{"types are skipped", JavaScript, "const a: Map<string, () => void> = b<T>(c as D[], (e?: F): G => h())", "h/0@1 b/2@1"},
	{"markup does not swallow the rest", JavaScript, "const a = <p>it's {b()}</p>\nc()", "c/0@2"},
	{"Ruby calls without parentheses", Ruby, "a 1, k: 2 do |x|\n  b x if c?(x)\nend\nd.e", "c?/1@2 b/1@2 a/3@1 e/0@4"},
	{"heredocs", Ruby, "a(<<~X, 2)\n  b() #{c()}\nX\nd()", "c/0@2 a/2@1 d/0@4"},
	{"Perl's quotes", Perl, "a(q{b()}, qw(c d)); s/e()/f()/g; h(1)", "a/2@1 h/1@1"},
	{"PHP in a page", PHP, "a() <?php $b->c(1); ?> d() <?php E::f();", "c/1@1 f/0@1"},
}

func TestParseFindsCalls(t *testing.T) {
	for _, sample := range samples {
		if got := strings.Join(outline(Parse(sample.language, sample.src)), " "); got != sample.calls {
			t.Errorf("%s: got calls %q, want %q", sample.name, got, sample.calls)
		}
	}
}

func TestParseGoesOnAfterDeepNesting(t *testing.T) {
	const depth = 10 * maxDepth
	src := strings.Repeat("(", depth) + strings.Repeat(")", depth) + ";\nafter(1)"
	for language := range Other {
		if calls := outline(Parse(language, src)); len(calls) != 1 || calls[0] != "after/1@2" {
			t.Errorf("language %d: got calls %q", language, calls)
		}
	}
}

// FuzzTokenize checks what the parser's recovery from errors rests on: every bracket has its partner, inside its parent's.
func FuzzTokenize(f *testing.F) {
	for _, sample := range samples {
		f.Add(uint8(sample.language), sample.src)
	}
	f.Fuzz(func(t *testing.T, n uint8, src string) {
		language := Language(n) % Other
		var closers []int32
		for i, token := range tokenize(language, src) {
			switch token.kind {
			case openToken:
				closers = append(closers, token.match)
			case closeToken:
				if len(closers) == 0 || closers[len(closers)-1] != int32(i) {
					t.Fatalf("token %d closes nothing", i)
				}
				closers = closers[:len(closers)-1]
			default:
			}
		}
		if len(closers) > 0 {
			t.Fatalf("%d brackets are left open", len(closers))
		}
		if !Parse(language, src).Is(Block) {
			t.Fatal("the program is no block")
		}
	})
}
