package word_test

import (
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"guard/classify/internal/word"
)

func TestHolesSurviveAndCannotBeForged(t *testing.T) {
	text := "a" + word.Hole(7) + "/é" + word.Hole(word.MaxHole)
	if got := slices.Collect(word.Holes(strings.ToUpper(text))); !slices.Equal(got, []int{7, word.MaxHole}) {
		t.Errorf("got holes %v", got)
	}
	if word.Prefix(text) != "a" || word.Blank(text) || !word.Blank(" "+word.Unknown+"\n") || word.Blank("") {
		t.Error("known and unknown parts are confused")
	}
	for _, outside := range []string{word.Clean(text + word.Star), word.Clean("\xf4x"), word.Unescape(`\U00100007\xf4\x80\x80\x87`, false)} {
		if !word.Known(outside) || word.HasWildcard(outside) {
			t.Errorf("%q holds a hole or a wildcard", outside)
		}
	}
}

func TestIn(t *testing.T) {
	for name, want := range map[string]bool{"rm": true, "r": false, "m": true, "mv": true, "": false, "rm m": false} {
		if word.In(name, "rmdir rm m mv") != want {
			t.Errorf("%q: want %v", name, want)
		}
	}
}

// FuzzMatch compares with the standard library where the two mean the same.
func FuzzMatch(f *testing.F) {
	f.Add("*.p[a-y]", "app.py")
	f.Add("a*b?c*", "aXbbéc")
	f.Add("[^x]*a", "xa")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		got := word.Match(word.Glob(pattern), text)
		want, err := path.Match(pattern, text)
		plain := utf8.ValidString(pattern) && utf8.ValidString(text) && word.Clean(pattern+text) == pattern+text && !strings.ContainsAny(pattern+text, `/\!:`)
		if simple := strings.Count(pattern, "[") <= 1 && !strings.ContainsAny(pattern[strings.Index(pattern, "[")+1:], "*?"); err == nil && plain &&
			(simple || !strings.Contains(pattern, "[")) && got != want {
			t.Errorf("%q against %q: got %v", pattern, text, got)
		}
	})
}
