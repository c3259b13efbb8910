package install

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"guard/internal/limit"
	"guard/internal/textfile"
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

// fleetingFolders are caches, and the places where a package manager or a version manager keeps one version.
const fleetingFolders = "/cellar/ /caskroom/ /nix/store/ /gnu/store/ /installs/ /versions/ /fnm_multishells/ " +
	"/go-build /.cache/ /library/caches/"

// fleeting reports whether an upgrade, or the clearing of a cache, may take the file away.
func fleeting(file string) bool {
	file = strings.ToLower(filepath.ToSlash(file))
	holds := func(part string) bool { return strings.Contains(file, part) }
	// Only npm's global packages stay in one place. npx's and a project's come and go.
	if holds("/node_modules/") && !holds("/lib/node_modules/") && !holds("/npm/node_modules/") {
		return true
	}
	return slices.ContainsFunc(strings.Fields(fleetingFolders), holds) ||
		slices.ContainsFunc(strings.Split(path.Dir(file), "/"), namesVersion)
}

func namesVersion(folder string) bool {
	matched, _ := path.Match("*[0-9].[0-9]*.[0-9]*", folder)
	return matched
}

// CopyIn is where [Connect] keeps a copy of a binary that has no lasting path of its own.
func CopyIn(state string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(state, "bin", "guard.exe")
	}
	return filepath.Join(state, "bin", "guard")
}

// IsRunningBuild reports whether the file has the bytes of the running binary.
func IsRunningBuild(file string) bool {
	running, _ := os.Executable()
	want, _ := os.ReadFile(running)
	got, err := os.ReadFile(file)
	return err == nil && bytes.Equal(got, want)
}

// keepCopy puts the running binary at target.
func keepCopy(binary, target string) error {
	if IsRunningBuild(target) {
		return nil
	}
	data, err := os.ReadFile(binary)
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(target), 0o700)); err != nil {
		return err
	}
	return textfile.Replace(target, func(draft *os.File) error {
		_, err := draft.Write(data)
		return errors.Join(err, draft.Chmod(0o700))
	})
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

// IsLauncher reports whether the file is the script of guard's npm package, or one that a package manager wrote to
// start it. Each spells out that script's path.
func IsLauncher(disk *world.World, file string) bool {
	holds := func(text string) bool { return disk.MayHold(file, text, limit.FileBytes) }
	size := disk.Size(file)
	likely := size >= 0 && size < limit.FileBytes && strings.HasPrefix(path.Base(file), "guard")
	return likely && (holds("guard/bin/guard") || holds(`guard\bin\guard`))
}
