package git

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/world"
)

// pathspec is the set of paths that a git command names.
type pathspec struct {
	// scope holds them all.
	scope            string
	include, exclude []string
}

// selected puts the paths that a search found in its place.
func (t tree) selected(operands []string) []string {
	var paths []string
	for _, operand := range operands {
		if t.Selects(operand) {
			paths = append(paths, t.Matches(operand)...)
		} else {
			paths = append(paths, operand)
		}
	}
	return paths
}

// paths reads pathspecs. With none, or one that cannot be worked out, it is the whole worktree.
func (t tree) paths(operands []string) pathspec {
	spec := pathspec{scope: t.repo.Top}
	for _, operand := range t.selected(operands) {
		s, list := t.Step, &spec.include
		if magic, rest, ok := cutMagic(operand); ok {
			if operand = rest; strings.Contains(magic, "/") || strings.Contains(magic, "top") {
				s = s.In(t.repo.Top)
			}
			if strings.ContainsAny(magic, "!^") || strings.Contains(magic, "exclude") {
				list = &spec.exclude
			}
		}
		if operand = path.Clean(s.Resolve(operand)); word.Known(operand) {
			dir, _ := s.LocalPath(path.Dir(operand))
			*list = append(*list, path.Join(dir, path.Base(operand)))
		} else if list == &spec.include {
			*list = append(*list, t.repo.Top)
		}
	}
	if spec.include == nil || t.Has("--pathspec-from-file") {
		spec.include = []string{t.repo.Top}
	}
	if only := spec.include[0]; len(spec.include) == 1 && !word.HasWildcard(word.Glob(only)) && fspath.Within(only, t.repo.Top) {
		spec.scope = only
	}
	return spec
}

func cutMagic(operand string) (magic, rest string, ok bool) {
	if long, ok := strings.CutPrefix(operand, ":("); ok {
		return strings.Cut(long, ")")
	}
	if !strings.HasPrefix(operand, ":") {
		return "", "", false
	}
	rest = strings.TrimLeft(operand, ":/!^")
	return operand[:len(operand)-len(rest)], rest, true
}

func (spec pathspec) covers(p string) bool {
	names := func(pattern string) bool {
		glob := word.Glob(pattern)
		return fspath.Within(p, pattern) || word.Match(glob, p) || word.Match(glob+"/"+word.Star, p)
	}
	return slices.ContainsFunc(spec.include, names) && !slices.ContainsFunc(spec.exclude, names)
}

// touches also holds for a change that is a folder above the paths.
func (spec pathspec) touches(c world.Change) bool {
	return spec.covers(c.Path) || slices.ContainsFunc(spec.include, func(p string) bool { return fspath.Within(p, c.Path) })
}
