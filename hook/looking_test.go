package hook_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGitStartsOnlyWhenAVerdictDependsOnIt(t *testing.T) {
	d := newMachines(t).desk(t, false)
	for _, folder := range []string{"a", "b", "c"} {
		d.place(folder+"/__pycache__/x.pyc", "bytecode")
	}
	marker := filepath.Join(d.home, "started")
	d.place("../.local/bin/git", "#!/bin/sh\n: > '"+marker+"'\nexit 1\n")
	for command, want := range map[string]bool{
		"git status && cat src/app.py":                  false,
		"rm -rf node_modules README.md":                 false,
		"rm -rf */__pycache__":                          false,
		"find . -name __pycache__ -exec rm -rf {} +":    false,
		"rm -rf */__pycache__ src/*.py tests docs/*.md": true,
	} {
		d.shell("claude", "s", command)
		if started := os.Remove(marker) == nil; started != want {
			t.Errorf("%s: git started: %v, want %v", command, started, want)
		}
	}
}
