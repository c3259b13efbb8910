package world

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"guard/internal/fspath"
	"guard/internal/limit"
)

func TestSpellings(t *testing.T) {
	w := New("", os.Getenv, time.Time{})
	root := w.Resolve(fspath.From(t.TempDir()))
	at := func(name string) string { return path.Join(root, name) }
	if err := errors.Join(
		os.Mkdir(at("real"), 0o700), os.Symlink("real", at("folder")),
		os.Symlink(at("gone"), at("real/file")), os.Symlink("loop", at("loop")),
	); err != nil {
		t.Fatal(err)
	}
	want := []string{at("folder/file"), at("real/file"), at("gone")}
	if got, exists := w.Spellings(at("folder/file")); exists || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, _ := w.Spellings(at("loop")); len(got) != limit.Links+1 {
		t.Errorf("a cycle gave %d spellings", len(got))
	}
}

func TestASearchThatRunsLateHasNotRuledATextOut(t *testing.T) {
	file := path.Join(fspath.From(t.TempDir()), "program")
	if err := os.WriteFile(fspath.Native(file), []byte(strings.Repeat("x", 256<<10-2)+"mark"), 0o600); err != nil {
		t.Fatal(err)
	}
	inTime, late := New("", os.Getenv, time.Time{}), New("", os.Getenv, time.Now().Add(-time.Second))
	if !inTime.MayHold(file, "mark", 1<<20) || inTime.MayHold(file, "other", 1<<20) || !late.MayHold(file, "other", 1<<20) {
		t.Error("wrong answer")
	}
}
