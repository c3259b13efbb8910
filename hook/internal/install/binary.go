package install

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"guard/internal/limit"
	"guard/internal/world"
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
	for _, link := range candidates {
		if filepath.IsAbs(link) && !fleeting(link) && world.SameFile(link, running) {
			return link
		}
	}
	return running
}

// fleeting reports whether the file lies where a package manager keeps one version, or `go run` one build.
func fleeting(file string) bool {
	return slices.ContainsFunc(
		[]string{"/Cellar/", "/Caskroom/", "/nix/store/", "/gnu/store/", "/mise/installs/", "/.asdf/installs/", "/go-build"},
		func(part string) bool { return strings.Contains(filepath.ToSlash(file), part) })
}

// signature is in every build of guard, simply because it is here.
const signature = "guard knows its own builds by this text"

// IsGuard reports whether the file is the running binary or another build of guard. Only a file of
// the same size, or with guard in its name, is read.
func IsGuard(disk *world.World, file string) bool {
	running, _ := os.Executable()
	size := disk.Size(file)
	likely := size >= 0 && (size == disk.Size(running) || strings.Contains(path.Base(file), "guard"))
	return likely && (world.SameFile(file, running) || disk.MayHold(file, signature, limit.PayloadBytes))
}
