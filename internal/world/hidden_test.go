package world

import (
	"strings"
	"testing"
)

// FuzzIndex finds panics in the reading of git's index.
func FuzzIndex(f *testing.F) {
	f.Add("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + strings.Repeat("\x00", 60) + "\x00\x01a\x00")
	f.Fuzz(func(_ *testing.T, saved string) {
		r := &Repo{Top: "/top", index: parseIndex(saved)}
		r.MayTrack("/top/a")
		r.MayBeStaged("/top/a")
	})
}

// FuzzStatus finds panics in the reading of git status.
func FuzzStatus(f *testing.F) {
	f.Add("1 MM N... 100644 100644 100644 aa bb a b.txt")
	f.Fuzz(func(_ *testing.T, entry string) { (&Repo{Top: "/"}).parseChange(entry) })
}
