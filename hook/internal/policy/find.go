package policy

import (
	"path"
	"slices"

	"guard/internal/fspath"
	"guard/internal/home"
	"guard/internal/names"
	"guard/internal/world"
)

// Finder finds the folders that have a project's policy. It takes and gives paths as effects spell them.
type Finder struct {
	disk *world.World
	over map[string][]string
	// Plain is a folder that is known to exist with no link on the way, which spares a look at each part of it.
	Plain string
}

// NewFinder returns a finder that looks at each folder once.
func NewFinder(disk *world.World) *Finder { return &Finder{disk: disk, over: map[string][]string{}} }

// Over lists those at and above a path, from the outermost in, with links followed.
func (f *Finder) Over(p string) []string {
	folders, known := f.over[p]
	if known || p == "/" || !path.IsAbs(p) {
		return folders
	}
	folders = f.Over(path.Dir(p))
	f.over[p] = folders // A cycle of links ends here.
	kind := world.Dir
	if !fspath.Within(f.Plain, p) {
		kind = f.disk.Kind(p)
	}
	switch {
	case kind == world.Link:
		folders = f.Over(f.disk.Resolve(p))
	case kind != world.Dir, names.In(p, sharedFolders):
	case f.disk.Kind(p+"/"+home.ProjectPolicy) != world.Missing:
		folders = append(slices.Clip(folders), f.disk.Spelling(f.disk.Resolve(p)))
	}
	f.over[p] = folders
	return folders
}

// sharedFolders are open to every user of the machine, and none of them may set the others' policy.
const sharedFolders = "/tmp /var/tmp /private/tmp /private/var/tmp /dev/shm"

// Under lists those at and below a folder, as far as [Search] looks. A further worktree has only copies.
func (f *Finder) Under(dir string) (folders []string) {
	own := f.disk.Repo(path.Dir(dir))
	Search(f.disk, dir, func(file string) bool {
		if path.Base(file) == home.ProjectPolicy {
			if repo := f.disk.Repo(path.Dir(file)); repo == nil || repo == own || repo.Main() == repo.Top {
				folders = append(folders, path.Dir(file))
			}
		}
		return false
	})
	return folders
}

// Search goes through a folder, level by level, until a path passes the test. It reports that, and also
// that the folder is too large to look through.
func Search(disk *world.World, dir string, test func(path string) bool) (mayHold bool) {
	// The lock files and migrations of dependencies are not the ones that a policy means.
	const installed = ".git node_modules site-packages .venv venv __pycache__ .terraform .gradle .next target"
	enters := func(p string, kind world.Kind) bool { return kind == world.Dir && !names.In(path.Base(p), installed) }
	all := !enters(dir, disk.Kind(dir)) || disk.Walk(dir, func(p string, kind world.Kind) bool {
		mayHold = mayHold || test(p)
		return !mayHold && enters(p, kind)
	})
	return mayHold || !all
}
