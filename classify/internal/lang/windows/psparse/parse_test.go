package psparse_test

import (
	"testing"

	"guard/classify/internal/lang/windows/psparse"
	"guard/internal/limit"
)

func TestFaultsAreNoted(t *testing.T) {
	for _, c := range []struct {
		code            string
		unclosed, stray bool
	}{
		{code: "using namespace A\nparam([Alias('a]')][int[]]$a = 1)\nif ($a)\n{ 7z a }\nelse { $Matches.1 |\n% { -$_ } }"},
		{code: "$a = @\"\n\"$(1)\n\"@; class A { [int] B() { return 1 } }; & $a -b:1, 2 *> $null"},
		{code: `a "b`, unclosed: true}, {code: "a { b", unclosed: true}, {code: "<# a", unclosed: true},
		{code: `"a" b`, stray: true}, {code: "for a in b; do c; done", stray: true}, {code: "a)", stray: true},
	} {
		if got := psparse.Parse(c.code); got.Unclosed != c.unclosed || got.Stray != c.stray {
			t.Errorf("%q: unclosed is %v and stray %v", c.code, got.Unclosed, got.Stray)
		}
	}
}

// FuzzParse checks that the parser ends, in a tree whose size the text bounds.
func FuzzParse(f *testing.F) {
	f.Add("function f([int]$a = 1) { do { $a.b(1, @{c = \"$($a[0])\"}) ? 1 : 2 } until (-not $a) }; switch -r (a) { b { f --% c } } > d")
	f.Fuzz(func(t *testing.T, code string) {
		defer func() {
			if cause := recover(); cause != nil {
				if _, isLimit := cause.(*limit.Error); !isLimit {
					panic(cause)
				}
			}
		}()
		if size := psparse.Parse(code).Size; size > 16*(len(code)+1) {
			t.Errorf("%d nodes", size)
		}
	})
}
