package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Binary returns a path to the running guard that outlives package upgrades, if there is one.
func Binary() (string, error) {
	running, err := os.Executable()
	if err != nil {
		return "", err
	}
	var candidates []string
	if invoked, err := exec.LookPath(os.Args[0]); err == nil {
		invoked, _ = filepath.Abs(invoked)
		candidates = append(candidates, invoked)
	}
	return stablePath(running, candidates, filepath.SplitList(os.Getenv("PATH"))), nil
}

func stablePath(running string, candidates, folders []string) string {
	candidates = append(candidates, running)
	if prefix, _, ok := strings.Cut(running, "/Cellar/"); ok {
		folders = append(folders, prefix+"/bin")
	}
	for _, folder := range folders {
		candidates = append(candidates, filepath.Join(folder, filepath.Base(running)))
	}
	for _, path := range candidates {
		if filepath.IsAbs(path) && !Fleeting(path) && SameFile(path, running) {
			return path
		}
	}
	return running
}

// Fleeting reports whether the path lies where a package manager keeps one version, or `go run` one build.
func Fleeting(path string) bool {
	return slices.ContainsFunc(
		[]string{"/Cellar/", "/Caskroom/", "/nix/store/", "/gnu/store/", "/mise/installs/", "/.asdf/installs/", "/go-build"},
		func(part string) bool { return strings.Contains(filepath.ToSlash(path), part) })
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
