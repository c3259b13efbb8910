package world

import (
	"strings"
	"testing"
	"time"

	"guard/internal/fspath"
)

// FuzzIndex finds panics in the look at the flags in git's index.
func FuzzIndex(f *testing.F) {
	f.Add("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + strings.Repeat("\x00", 60) + "\x00\x01a\x00")
	dir := fspath.From(f.TempDir())
	f.Fuzz(func(_ *testing.T, index string) {
		w := New(dir, func(string) string { return "" }, time.Time{})
		(&Repo{Top: dir, GitDir: dir, CommonDir: dir, world: w, index: &index}).mayConceal()
	})
}

// FuzzStatus finds panics in the reading of git status.
func FuzzStatus(f *testing.F) {
	f.Add("1 MM N... 100644 100644 100644 aa bb a b.txt")
	f.Fuzz(func(_ *testing.T, entry string) { (&Repo{Top: "/"}).parseChange(entry) })
}
