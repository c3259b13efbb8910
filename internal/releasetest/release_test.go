//go:build release && linux

// Package releasetest installs what GoReleaser left in dist/ into throwaway folders, and stops a call with it.
package releasetest

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/pe"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

const thisPlatform = "linux_" + runtime.GOARCH

func TestDeb(t *testing.T) {
	u := newUser(t)
	root := filepath.Join(u.home, "root")
	check(t, os.MkdirAll(filepath.Join(root, "var/lib/dpkg"), 0o700))
	dpkg := []string{"dpkg", "--root", root, "--log", filepath.Join(root, "log"), "--force-not-root", "--force-bad-path"}
	u.run(append(dpkg, "--install", artifact(t, "guard_*_"+runtime.GOARCH+".deb"))...)
	binary := filepath.Join(root, "usr/bin/guard")
	u.run(binary, "connect", "claude")
	u.expectProtection(binary)
}

// TestFormula lays the formula's archive out as Homebrew does, and upgrades it. Homebrew itself is not run.
func TestFormula(t *testing.T) {
	formula := read(t, artifact(t, "homebrew/guard.rb"))
	downloads := regexp.MustCompile(`url ".*/(.+)"\s+sha256 "(\w+)"`).FindAllStringSubmatch(formula, -1)
	if len(downloads) != 4 {
		t.Fatalf("want four archives in:\n%s", formula)
	}
	for _, d := range downloads {
		if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(read(t, artifact(t, d[1]))))); sum != d[2] {
			t.Errorf("%s has the hash %s, not %s", d[1], sum, d[2])
		}
	}
	u := newUser(t)
	u.run("mkdir", "-p", "brew/bin", "brew/Cellar/guard/1/bin")
	u.run("tar", "-xf", artifact(t, "guard_*_"+thisPlatform+".tar.gz"), "-C", "brew/Cellar/guard/1/bin", "guard")
	u.run("ln", "-s", "../Cellar/guard/1/bin/guard", "brew/bin/guard")
	u.run(filepath.Join(u.home, "brew/Cellar/guard/1/bin/guard"), "connect", "claude")
	u.run("mv", "brew/Cellar/guard/1", "brew/Cellar/guard/2")
	u.run("ln", "-sf", "../Cellar/guard/2/bin/guard", "brew/bin/guard")
	u.expectProtection(filepath.Join(u.home, "brew/bin/guard"))
}

func TestWindowsZips(t *testing.T) {
	machines := map[string]uint16{"amd64": pe.IMAGE_FILE_MACHINE_AMD64, "arm64": pe.IMAGE_FILE_MACHINE_ARM64}
	for arch, machine := range machines {
		archive, err := zip.OpenReader(artifact(t, "guard_*_windows_"+arch+".zip"))
		check(t, err)
		defer archive.Close()
		data, err := fs.ReadFile(archive, "guard.exe")
		check(t, err)
		program, err := pe.NewFile(bytes.NewReader(data))
		check(t, err)
		if program.Machine != machine {
			t.Errorf("%s: guard.exe is for the machine %#x", arch, program.Machine)
		}
	}
}

func TestNpmTarballs(t *testing.T) {
	u := newUser(t)
	u.run("npm", "install", "--global", "--offline", selector(t), artifact(t, "guard-npm_*_"+thisPlatform+".tgz"))
	u.run("guard", "connect", "claude")
	u.expectProtection(filepath.Join(u.home, "npm/bin/guard"))
}

func TestNpmWithoutScripts(t *testing.T) {
	u := newUser(t)
	name := u.useRegistry()
	u.run("npm", "install", "--global", "--ignore-scripts", name)
	binaries, _ := filepath.Glob(filepath.Join(u.home, "npm/lib/node_modules", name, "node_modules/*/*/guard*"))
	if len(binaries) != 1 {
		t.Fatalf("want one platform's binary, got %v", binaries)
	}
	u.run("guard", "connect", "claude")
	u.expectProtection(binaries[0])
}

func TestNpxOutlivesItsCache(t *testing.T) {
	u := newUser(t)
	name := u.useRegistry()
	u.run("npx", "--yes", name, "connect", "claude")
	check(t, os.Rename(filepath.Join(u.home, ".npm/_npx"), filepath.Join(u.home, "cleared")))
	u.expectProtection(filepath.Join(u.home, ".local/state/guard/bin/guard"))
}

func TestNpmWithoutThePlatformSaysSo(t *testing.T) {
	u := newUser(t)
	u.run("npm", "install", "--global", "--offline", "--ignore-scripts", selector(t))
	if output, code := u.try("", "guard", "hook"); code != 2 || !strings.Contains(output, "is missing") {
		t.Errorf("got exit %d and %q", code, output)
	}
}
