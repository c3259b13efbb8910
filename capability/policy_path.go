package capability

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"guard/internal/fspath"
)

// Workspace is what a policy's paths are measured against. Its functions are called only when
// a verdict needs them, and may be nil.
type Workspace struct {
	Home string
	// Roots lists the top folders of the project, which comes first, and of its worktrees.
	Roots func() []string
	// Resolve spells an absolute path as a target would be: with its links followed, in the disk's letter case.
	Resolve func(path string) string
	// Read gives a file's content before the call.
	Read func(path string) string
	// Committed gives a file's content in the last commit.
	Committed func(path string) string
	// Stamp gives a text that changes when the files do. A ref or a stash is a path below its repository's .git.
	Stamp func(paths ...string) string
	// Holds reports whether any path below a folder passes the test.
	Holds func(dir string, test func(path string) bool) bool
}

// relative gives a path from the top of the nearest worktree that holds it.
func (w *Workspace) relative(file string) string {
	nearest := file
	if w.Roots == nil || !path.IsAbs(file) {
		return file
	}
	for _, root := range w.Roots() {
		if rest, ok := fspath.Below(file, root); ok && len(rest) < len(nearest) {
			nearest = rest
		}
	}
	return nearest
}

// absolute turns a path as people know it back into an absolute one.
func (w *Workspace) absolute(name string) string {
	if w.Roots == nil {
		return fspath.Join(w.Home, "", name)
	}
	return fspath.Join(w.Home, w.Roots()[0], name)
}

// pathPattern is a glob that also covers everything inside a folder that it matches.
type pathPattern struct {
	// base is the pattern's leading folders without wildcards: relative to the project, to "~", or absolute.
	base string
	glob string
}

// newPathPattern starts a relative pattern at the folder, if there is one.
func newPathPattern(text, folder string) (pathPattern, error) {
	glob := strings.TrimSuffix(fspath.From(strings.ReplaceAll(text, `\`, "/")), "/")
	switch {
	case strings.HasPrefix(glob, "!"):
		return pathPattern{}, fmt.Errorf("the pattern %q is an exception, which a policy cannot have; list the paths that you mean", text)
	case strings.HasPrefix(glob, "$"):
		return pathPattern{}, fmt.Errorf("the pattern %q starts with a variable, which a policy does not expand; use ~ or a full path", text)
	case strings.HasPrefix(path.Clean(glob)+"/", "../"):
		return pathPattern{}, fmt.Errorf("the pattern %q leaves the project; use ~ or a full path", text)
	case !doublestar.ValidatePattern(glob):
		return pathPattern{}, fmt.Errorf("the pattern %q has a [ or { that is not closed", text)
	case glob == "", glob == ".", glob == "~":
		glob += "/**"
	case !strings.Contains(glob, "/"):
		glob = "**/" + glob // as in .gitignore, a bare name counts at any depth
	}
	base, glob := doublestar.SplitPattern(path.Clean(glob))
	if folder != "" && !fspath.Within(base, "~") {
		base = fspath.Join("", folder, base)
	}
	return pathPattern{base: base, glob: glob}, nil
}

// bases lists the folders that the glob starts from. Targets come with their links resolved, so these must too.
func (p pathPattern) bases(w *Workspace) []string {
	var bases []string
	if fspath.Within(p.base, "~") || path.IsAbs(p.base) {
		bases = append(bases, fspath.Join(w.Home, "", p.base))
	} else if w.Roots != nil {
		for _, root := range w.Roots() {
			bases = append(bases, path.Join(root, p.base))
		}
	}
	if w.Resolve != nil {
		for _, base := range bases {
			bases = append(bases, w.Resolve(base))
		}
	}
	return bases
}

func (p pathPattern) matches(file string, w *Workspace) bool {
	return slices.ContainsFunc(p.bases(w), func(base string) bool { return p.matchesFrom(base, file) })
}

func (p pathPattern) matchesFrom(base, file string) bool {
	rest, ok := fspath.Below(file, base)
	if !ok || rest == "." {
		return ok && p.glob == "**"
	}
	return doublestar.MatchUnvalidated(p.glob+"/**", rest) || doublestar.MatchUnvalidated(p.glob, rest)
}

// matchesInside reports whether a folder holds something that the pattern matches.
func (p pathPattern) matchesInside(dir string, w *Workspace) bool {
	return w.Holds != nil && slices.ContainsFunc(p.bases(w), func(base string) bool {
		start := dir
		if fspath.Within(base, dir) {
			start = base
		} else if rest, ok := fspath.Below(dir, base); !ok || !p.reachesBelow(rest) {
			return false
		}
		return w.Holds(start, func(file string) bool { return p.matchesFrom(base, file) })
	})
}

// reachesBelow spares a look at a folder, given from the base, in which the glob can match nothing.
func (p pathPattern) reachesBelow(dir string) bool {
	return strings.Contains(p.glob, "**") || strings.Count(p.glob, "/") > strings.Count(dir, "/")
}
