package install

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"guard/internal/limit"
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

// signature is in every build of guard, simply because it is here.
const signature = "guard knows its own builds by this text"

// IsGuard reports whether the file is the running binary or another build of guard. Only a file of
// the same size, or with guard in its name, is read.
func IsGuard(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	running, _ := os.Executable()
	own, err := os.Stat(running)
	switch {
	case err == nil && os.SameFile(info, own):
		return true
	case err == nil && info.Size() == own.Size(), strings.Contains(filepath.Base(path), "guard"):
		return holdsSignature(path)
	}
	return false
}

func holdsSignature(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const chunk = 256 << 10
	window := make([]byte, chunk+len(signature))
	for offset := int64(0); offset < limit.PayloadBytes; offset += chunk {
		n, err := file.ReadAt(window, offset)
		if found := bytes.Contains(window[:n], []byte(signature)); found || err != nil {
			return found
		}
	}
	return false
}
