package world

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// scratchRepo returns a home that is also a repository, with the files committed.
func scratchRepo(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	write(t, dir, files)
	for _, command := range []string{"init -q -b trunk", "add .", "-c user.name=a -c user.email=a@example.com commit -qm start"} {
		git := exec.Command("git", strings.Fields(command)...)
		git.Dir, git.Env = dir, []string{"HOME=" + dir}
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %s", command, out)
		}
	}
	return dir
}

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		p := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(p), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(p, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStatusRunsNothingThatTheRepositoryConfigures(t *testing.T) {
	dir := scratchRepo(t, map[string]string{"a.txt": "one\n", "b.md": "one\n", ".gitattributes": "*.txt filter=x\n*.md filter=Y.z\n"})
	marker := filepath.Join(t.TempDir(), "ran")
	touch := "touch '" + marker + "'"
	write(t, dir, map[string]string{
		"a.txt": "two\n", "b.md": "two\n", ".git/hooks/post-index-change": "#!/bin/sh\n" + touch,
		".git/config": "[core]\nfsmonitor = " + touch + "\n[filter \"x\"]\nclean = " + touch + "\nrequired\n[include]\npath = more\n",
		".git/more":   "[filter \"Y.z\"]\nprocess = " + touch + "\n",
	})
	changes, seen := New(dir, os.Getenv, time.Time{}).Repo(dir).Status(dir)
	for i := range changes {
		changes[i].HeadBlob, changes[i].IndexBlob = "", ""
	}
	if want := []Change{{Path: dir + "/a.txt", Edited: true}, {Path: dir + "/b.md", Edited: true}}; !seen || !slices.Equal(changes, want) {
		t.Errorf("got %+v, seen %v", changes, seen)
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("a configured program ran")
	}
}

func TestAMissingOrHangingGitSeesNothing(t *testing.T) {
	dir, bin := scratchRepo(t, map[string]string{"a": "a"}), t.TempDir()
	for _, files := range []map[string]string{nil, {"git": "#!/bin/sh\nexec /bin/sleep 600\n"}} {
		write(t, bin, files)
		repo := New(dir, func(string) string { return bin }, time.Time{}).Repo(dir)
		if _, seen := repo.Status(dir); seen || repo.Branch() != "trunk" {
			t.Errorf("with %v: seen is %v on branch %q", files, seen, repo.Branch())
		}
	}
}

func TestSettingsAreReadAsGitReadsThem(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{
		".gitconfig":  "\uFEFF[Alias] ST = status # short\r\n[remote \"Up\"]\n\turl = \"a;b\\\"\" ; note\n[include]\npath = ~/more\n[core]\nbare\n",
		"more":        "[alias]\nst = sta\\\nsh\n[include]\npath = more\n",
		".ssh/config": "Include conf.d/*\nHost a *.b # c\n  HostName=A.example.com\n", ".ssh/conf.d/x": "host \"d\"\r\n",
	})
	w := New(dir, func(string) string { return "" }, time.Time{})
	for key, want := range map[string]string{"alias.st": "stash", ConfigKey("Remote.Up.URL"): `a;b"`, "core.bare": "true"} {
		if got := w.UserConfig().Get(key); got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
	if got := w.SSHHosts(); !slices.Equal(got, []string{"d", "a", "a.example.com"}) {
		t.Errorf("got ssh hosts %q", got)
	}
}

func TestSpellingOnADiskThatIgnoresCase(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"state/guard.db": ""})
	w := New(dir, os.Getenv, time.Time{})
	w.lstat = func(p string) (fs.FileInfo, error) {
		if rest, ok := strings.CutPrefix(p, dir); ok {
			p = dir + strings.ToLower(rest)
		}
		return os.Lstat(p)
	}
	for typed, want := range map[string]string{"/STATE/Guard.DB": "/state/guard.db", "/State/New": "/state/New"} {
		if got := w.Spelling(dir + typed); got != dir+want {
			t.Errorf("%s is spelled %s", typed, got)
		}
	}
}

func TestDevicesAreNeverRead(t *testing.T) {
	if text, ok := New("/", os.Getenv, time.Time{}).ReadFile("/dev/zero"); ok || text != "" {
		t.Errorf("read %d bytes", len(text))
	}
}

func TestTheIndexAnswersAsGitWould(t *testing.T) {
	steps := []string{"status", "update-index --index-version=4", "update-index --split-index", "add -N src/new", "write-tree"}
	for _, step := range steps {
		dir := scratchRepo(t, map[string]string{"src/a": "a", "src/staged": "a", "src/edited": "a", "src-b/c": "c", "x/out/d": "d"})
		write(t, dir, map[string]string{"src/staged": "b", "src/edited": "b", "src/new": "b"})
		for _, command := range []string{"add src/staged", step} {
			git := exec.Command("git", strings.Fields(command)...)
			git.Dir, git.Env = dir, []string{"HOME=" + dir}
			if out, err := git.CombinedOutput(); err != nil {
				t.Fatalf("git %s: %s", command, out)
			}
		}
		for name, changed := range map[string]bool{"src/a": false, "src/staged": true, "src/edited": true, "src/new": true} {
			changes, seen := New(dir, os.Getenv, time.Time{}).Repo(dir).Status(dir + "/" + name)
			if !seen || len(changes) > 0 != changed {
				t.Errorf("after git %s, %s has the changes %+v", step, name, changes)
			}
		}
		repo, spelledOut := New(dir, os.Getenv, time.Time{}).Repo(dir), !strings.HasPrefix(step, "update-index")
		for name, tracked := range map[string]bool{"src": true, "src-b/c": true, "x/out": true, "out": false, "sr": false} {
			if got := repo.MayTrack(dir + "/" + name); got != (tracked || !spelledOut) {
				t.Errorf("after git %s, MayTrack(%s) is %v", step, name, got)
			}
		}
	}
}
