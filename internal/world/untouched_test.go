//go:build !windows

package world

import (
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestAFolderIsAsCommittedOnlyIfNothingInItHasChanged(t *testing.T) {
	for change, want := range map[string]bool{
		"true":                                    true,
		"echo new > other.txt":                    true,
		"mkdir src/empty":                         true,
		"echo two > src/deep/b.txt":               false,
		"echo new > src/deep/new.txt":             false,
		"echo new > src/debug.log":                false,
		"rm src/a.txt":                            false,
		"git init -q src/deep":                    false,
		"mv src/deep . && ln -s ../deep src/deep": false,
		"cp -p src/a.txt was && echo two > src/a.txt && touch -r was src/a.txt": false,
		"echo two > src/a.txt && git add src":                                   false,
		"git update-index --assume-unchanged src/a.txt && echo two > src/a.txt": false,
	} {
		dir := scratchRepo(t, map[string]string{"src/a.txt": "one\n", "src/deep/b.txt": "one\n", ".gitignore": "*.log\n"})
		shell := exec.Command("sh", "-c", change)
		shell.Dir, shell.Env = dir, []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH")}
		if out, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%s: %s", change, out)
		}
		for written, want := range map[time.Duration]bool{time.Hour: want, -time.Hour: false} {
			if err := os.Chtimes(dir+"/.git/index", time.Time{}, time.Now().Add(written)); err != nil {
				t.Fatal(err)
			}
			if got := New(dir, os.Getenv, time.Time{}).Repo(dir).committedAsIs(dir + "/src"); got != want {
				t.Errorf("after %q, with an index written %v from now: got %v", change, written, got)
			}
		}
	}
}
