package scene

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
	"guard/internal/world"
)

// Selection is the result of a search, such as find's: some paths below a folder.
type Selection struct {
	Root string
	// Match reports whether a path, relative to Root and empty for Root itself, may be selected.
	// It is nil if every file is.
	Match func(relative string, kind world.Kind) bool
	// Prune, if not nil, reports folders that the search does not enter.
	Prune func(relative string) bool

	root location
}

func (s *Selection) matches(relative string, kind world.Kind) bool {
	if s.Match == nil {
		return kind != world.Dir
	}
	return s.Match(relative, kind)
}

func (s *Selection) prunes(relative string) bool { return s.Prune != nil && s.Prune(relative) }

// Select returns a word that stands for every selected path. File operations take it like any path.
func (s *Step) Select(selection Selection) string {
	selection.root = s.locate(selection.Root, true)
	return s.hole(datum{selection: &selection})
}

// Listing returns the output of a program that prints the names of some of the selected paths.
// Unlike Select, it counts as those paths only if they are deleted, so it costs nothing otherwise.
func (s *Step) Listing(selection Selection) string {
	selection.root = s.locate(selection.Root, true)
	return s.hole(datum{listing: &selection})
}

// Lists reports whether the text comes from Listing.
func (s *Values) Lists(text string) bool { return s.inherit([]string{text}).listing != nil }

// Selects reports whether the text holds a word from Select.
func (s *Values) Selects(text string) bool {
	selection, _ := s.selectionIn(text)
	return selection != nil
}

// selectionIn returns the selection that a word holds, and the text after it.
func (s *Values) selectionIn(text string) (*Selection, string) {
	for n := range word.Holes(text) {
		if selection := s.data[n].selection; selection != nil {
			_, rest, _ := strings.Cut(text, word.Hole(n))
			return selection, rest
		}
	}
	return nil, ""
}

// Matches returns the paths on this machine that a pattern or a selection stands for. Any other word stands for itself.
func (s *Step) Matches(p string) []string {
	found, _, several := s.expand(p, false)
	if !several || s.Machine != nil {
		return []string{p}
	}
	return pathsOf(found)
}

func pathsOf(found []location) []string {
	return slice.Map(found, func(l location) string { return l.path })
}

// expand lists what a word names. several is set if it is a pattern or a selection, and then
// complete says whether the list is whole.
func (s *Step) expand(p string, follow bool) (found []location, complete, several bool) {
	var paths []string
	if selection, rest := s.selectionIn(s.absolute(p)); selection != nil {
		paths, complete = s.search(selection, rest)
	} else {
		l := s.locate(p, follow)
		if !word.HasWildcard(l.path) {
			return []location{l}, true, false
		}
		paths, complete = s.glob(l, strings.HasSuffix(p, "/"))
	}
	follow = follow || strings.HasSuffix(p, "/")
	return slice.Map(paths, func(match string) location { return location{nil, s.Real(match, follow)} }), complete, true
}

// children lists a folder of this machine, with what earlier steps put there.
func (s *Scene) children(dir string) (entries []world.Entry, complete bool) {
	entries, complete = s.World.List(s.origin(location{nil, dir}).path)
	if len(s.folders[dir]) == 0 {
		return entries, complete
	}
	var made []world.Entry
	for _, name := range s.folders[dir] {
		if f := s.files[location{nil, path.Join(dir, name)}]; !f.removed {
			made = append(made, world.Entry{Name: name, Kind: f.kind})
		}
	}
	entries = append(made, entries...)
	slices.SortStableFunc(entries, func(a, b world.Entry) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(entries, func(a, b world.Entry) bool { return a.Name == b.Name }), complete
}

// child is path.Join for a clean folder and a name on the disk.
func child(dir, name string) string { return strings.TrimSuffix(dir, "/") + "/" + word.Clean(name) }

// walk visits what lies below a folder, entering the folders for which visit returns true.
// It reports whether the budget of entries sufficed.
func (s *Scene) walk(dir string, budget *int, visit func(p string, kind world.Kind) bool) bool {
	entries, complete := s.children(dir)
	for _, entry := range entries {
		if *budget--; *budget < 0 {
			return false
		}
		if p := child(dir, entry.Name); visit(p, entry.Kind) && entry.Kind == world.Dir {
			complete = s.walk(p, budget, visit) && complete
		}
	}
	return complete
}

// search leaves out the insides of dependency and cache folders, where nothing is at stake. rest follows each path.
func (s *Scene) search(selection *Selection, rest string) (paths []string, complete bool) {
	root := selection.root
	if !root.local() || !word.Known(root.path) {
		return nil, false
	}
	roots, complete := []string{root.path}, true
	if word.HasWildcard(root.path) {
		roots, complete = s.glob(root, false)
	}
	budget := limit.DiskEntries
	for _, top := range roots {
		visit := func(p string, kind world.Kind) bool {
			relative := strings.TrimPrefix(p[len(top):], "/")
			if selection.matches(relative, kind) {
				paths = append(paths, p+rest)
			}
			return kind == world.Dir && !regenerable(path.Base(p)) && !selection.prunes(relative)
		}
		if kind := s.kindAt(location{nil, top}); kind != world.Missing && visit(top, kind) {
			complete = s.walk(top, &budget, visit) && complete
		}
	}
	return paths, complete
}

func (s *Scene) glob(pattern location, foldersOnly bool) (paths []string, complete bool) {
	if !pattern.local() || !word.Known(pattern.path) {
		return nil, false
	}
	paths, complete = []string{"/"}, true
	budget := limit.DiskEntries
	parts := strings.Split(pattern.path[1:], "/")
	for i, part := range parts {
		var next []string
		for _, dir := range paths {
			if !word.HasWildcard(part) {
				next = append(next, path.Join(dir, part))
				continue
			}
			deep := part == word.Star+word.Star
			if deep {
				next = append(next, dir)
			}
			complete = s.walk(s.Real(dir, true), &budget, func(p string, kind world.Kind) bool {
				name := path.Base(p)
				if kind == world.File && i < len(parts)-1 {
					return false
				}
				matched := (name[0] != '.' || part[0] == '.') && word.Match(part, name)
				if matched {
					next = append(next, p)
				}
				return matched && deep && !regenerable(name)
			}) && complete
		}
		paths = next
	}
	return slices.DeleteFunc(paths, func(p string) bool {
		kind := s.kindAt(location{nil, s.Real(p, foldersOnly)})
		return kind == world.Missing || foldersOnly && kind != world.Dir
	}), complete
}

// knownFolder returns the deepest folder of a path that is free of holes and wildcards, or "".
func knownFolder(p string) string {
	for !word.Definite(p) {
		p = path.Dir(p)
	}
	if !path.IsAbs(p) {
		return ""
	}
	return p
}
