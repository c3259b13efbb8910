package scene

import (
	"cmp"
	"path"
	"strings"

	"guard/capability"
	"guard/internal/fspath"
)

const (
	scratchFolders = "/tmp /var/tmp /private/tmp /private/var/tmp /var/folders /private/var/folders /dev/shm"
	cacheFolders   = ".cache Library/Caches Library/Developer/Xcode/DerivedData AppData/Local/Temp " +
		".npm/_cacache .npm/_npx .npm/_logs .gradle/caches .cargo/registry .bun/install/cache .yarn/cache .yarn/berry/cache go/pkg/mod " +
		".cargo/git .nuget/packages .pub-cache .pnpm-store .local/share/pnpm/store Library/pnpm/store .node-gyp .ccache " +
		"AppData/Local/npm-cache AppData/Roaming/npm-cache AppData/Local/pip/cache AppData/Local/uv/cache AppData/Local/go-build " +
		"AppData/Local/Yarn/Cache AppData/Local/pnpm/store AppData/Local/pnpm-cache AppData/Local/NuGet/v3-cache AppData/Local/node-gyp " +
		"AppData/Local/pypoetry/Cache AppData/Local/ms-playwright AppData/Local/electron/Cache AppData/Local/CrashDumps " +
		"AppData/Local/Microsoft/Windows/INetCache scoop/cache"
)

// target describes a resolved location.
func (s *Step) target(l location) capability.Target {
	t := capability.Target{Path: s.Display(l.path), Place: s.place(l), Role: s.role(l)}
	t.Name = t.Path
	if l.local() {
		t.Name = s.Short(t.Path)
	} else {
		t.Machine = l.machine.Name
	}
	return t
}

// Place says in which part of the world a path lies.
func (s *Step) Place(p string) capability.Place { return s.place(s.locate(p, true)) }

func (s *Scene) place(l location) capability.Place {
	if !l.local() {
		// A "~" that this machine's shell expanded still means a home there, wherever it lies.
		inHome := longest(l.path, []string{s.Home})
		roots := append(scratchRoots(cmp.Or(l.path[:inHome], fspath.Parse(l.path).Home())), scratchOnDrive(l.path)...)
		if l.machine.Throwaway || longest(l.path, roots) > inHome {
			return capability.Scratch
		}
		return capability.Remote
	}
	place, best := capability.System, 0
	consider := func(candidate capability.Place, length int) {
		if length > best {
			place, best = candidate, length
		}
	}
	consider(capability.Scratch, longest(l.path, s.localScratch()))
	consider(capability.Scratch, longest(l.path, scratchOnDrive(l.path)))
	consider(capability.Project, longest(l.path, []string{s.Project}))
	consider(capability.Home, longest(l.path, []string{s.Home}))
	if place != capability.Project && s.Project != "" {
		if repo := s.World.Repo(s.Project); repo != nil {
			consider(capability.Project, longest(l.path, repo.Worktrees()))
		}
	}
	return place
}

// isWorkspace reports the places where an agent is expected to change things.
func isWorkspace(place capability.Place) bool {
	return place == capability.Project || place == capability.Scratch
}

// longest returns the length of the longest of the folders that holds the path, or 0.
func longest(p string, folders []string) int {
	best := 0
	for _, folder := range folders {
		if fspath.Within(p, folder) {
			best = max(best, len(folder))
		}
	}
	return best
}

func scratchRoots(home string) []string {
	roots := strings.Fields(scratchFolders)
	for folder := range strings.FieldsSeq(cacheFolders) {
		roots = append(roots, home+"/"+folder)
	}
	return roots
}

// scratchOnDrive lists the scratch folders of the drive of Windows that a path is on, if there is one.
func scratchOnDrive(p string) []string {
	parsed := fspath.Parse(p)
	if parsed.Letter() != "c" {
		return nil
	}
	return append(scratchRoots(parsed.Home()), parsed.Drive+"/Windows/Temp", parsed.Drive+"/Temp", parsed.Drive+"/tmp")
}

func (s *Scene) localScratch() []string {
	if s.scratch != nil {
		return s.scratch
	}
	s.scratch = scratchRoots(s.Home)
	for _, name := range [...]string{"TMPDIR", "TEMP", "TMP", "XDG_CACHE_HOME"} {
		dir := fspath.From(s.Getenv(name))
		if !path.IsAbs(dir) {
			continue
		}
		// A variable that points at the home or the project does not turn them into scratch.
		if dir = s.Real(dir, true); !fspath.Within(s.Home, dir) && !fspath.Within(s.Project, dir) {
			s.scratch = append(s.scratch, dir)
		}
	}
	return s.scratch
}
