package scene

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/slice"
	"guard/internal/world"
)

// Read returns the content of a file, or of all that a pattern or a selection names. A file with
// secret values comes as its text with a hole for each. Any other file is one hole, which Resolve fills.
func (s *Step) Read(p string) string {
	if p == "" {
		return ""
	}
	if selection, rest := s.selectionIn(p); selection != nil && rest == "" && !seeksSecrets(selection) {
		return s.readSelection(p, selection)
	}
	found, complete, several := s.expand(p, true)
	mayNameMore := !complete || len(found) == 0
	if several && !s.Selects(p) && mayNameMore {
		if l := s.locate(p, true); !complete || s.secretKind(l) == secret.Store {
			found = append(found, l)
		}
	}
	if !complete && s.Selects(p) {
		return s.readAll(found) + s.unseenSelection(p)
	}
	return s.readAll(found)
}

// readAll reads many files as those that may have origins, followed by one hole for the rest.
func (s *Step) readAll(found []location) string {
	const few = 16
	if len(found) <= few {
		return s.readEach(found)
	}
	var marked, rest []location
	for _, l := range found {
		if s.secretKind(l) != secret.Ordinary || len(s.heldOrigins(l)) > 0 || s.files[l] != nil {
			marked = append(marked, l)
		} else {
			rest = append(rest, l)
		}
	}
	if len(rest) > limit.JoinedFiles {
		return s.readEach(marked) + s.unjoined(rest)
	}
	return s.readEach(marked) + s.Lazy(func() (string, bool) { return s.readEach(rest), true })
}

func (s *Step) readEach(found []location) string {
	var b strings.Builder
	for i, l := range found {
		data := s.read(l)
		if b.WriteString(data); i < len(found)-1 && !word.Blank(data) && !strings.HasSuffix(data, "\n") {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

// secretSamples are names that a search for secrets would select.
const secretSamples = ".env .env.local .env.production id_rsa id_ed25519 credentials server.key"

// seeksSecrets tells a search for secrets, which is worth following in full, from one for source files or for everything.
func seeksSecrets(selection *Selection) bool { return soughtName(selection) != "" }

func soughtName(selection *Selection) string {
	if selection.Match == nil || selection.Match("main.c", world.File) {
		return ""
	}
	selected := func(name string) bool { return selection.Match(name, world.File) }
	name, _ := slice.Find(strings.Fields(secretSamples), selected)
	return name
}

func (s *Step) unseenSelection(p string) string {
	selection, _ := s.selectionIn(p)
	if name := soughtName(selection); name != "" && !selection.root.local() {
		return s.read(selection.root.join(name))
	}
	return word.Unknown
}

// readSelection runs the search only if the text is needed.
func (s *Step) readSelection(p string, selection *Selection) string {
	skip := func(inner string) bool {
		relative := strings.TrimPrefix(inner[len(selection.root.path):], "/")
		if s.kindAt(location{nil, inner}) == world.Dir {
			return selection.prunes(relative)
		}
		return !selection.matches(relative, world.File)
	}
	marked, _ := s.markedBelow(selection.root, skip, selection.Match == nil)
	if s.kindAt(selection.root) == world.File {
		marked = []location{selection.root}
	}
	return s.readEach(marked) + s.Lazy(func() (string, bool) {
		found, complete, _ := s.expand(p, true)
		if !complete || len(found) > limit.JoinedFiles {
			return s.unjoined(found), true
		}
		return s.readEach(found), true
	})
}

// unjoined stands for the text of more files than are joined.
func (s *Step) unjoined(found []location) string { return s.hole(datum{files: pathsOf(found)}) }

// ReadTree is Read for a file. For a folder it returns data with the origins of the secret,
// downloaded and decoded files below it, except those that skip reports. skip may be nil.
func (s *Step) ReadTree(p string, skip func(p string) bool) string { return s.readTree(p, skip, true) }

// SearchTree is what a filter prints of ReadTree. Deep in a large folder it looks only for a filter that seeks secrets.
func (s *Step) SearchTree(p string, skip func(p string) bool, f Filter) string {
	return s.Filter(s.readTree(p, skip, s.Shows(s.Filter(s.unsearched(location{}), f))), f)
}

func (s *Step) readTree(p string, skip func(p string) bool, deep bool) string {
	if s.Selects(p) {
		return s.Read(p)
	}
	found, _, _ := s.expand(p, true)
	if len(found) == 0 {
		return s.Read(p)
	}
	var all []location
	unseen := ""
	for _, l := range found {
		s.readSaves(l)
		if kind := s.kindAt(l); (kind == world.Hidden || kind == world.Missing) && secret.Folder(l.path, s.Home) {
			unseen += s.Data(s.wholeFile(l))
		}
		marked, complete := s.markedBelow(l, skip, deep)
		if all = append(append(all, marked...), l); deep && !complete {
			unseen += s.unsearched(l)
		}
	}
	return s.readAll(all) + unseen
}

// unsearched stands for the secrets that a folder may hold where the search for them gave up.
func (s *Step) unsearched(dir location) string {
	origin := capability.Origin{Kind: capability.SecretValue, Source: "if " + s.sourceName(dir) + ", which is too large to search, holds one"}
	return s.hole(datum{shown: []capability.Origin{origin}, sample: s.sampleOf(origin)})
}

// markedBelow lists the files below a folder that may have origins, and reports whether it saw all.
// Unless deep is set it looks only near the top, so that its cost does not grow with the folder.
func (s *Step) markedBelow(dir location, skip func(string) bool, deep bool) (found []location, complete bool) {
	if !dir.local() || s.kindAt(dir) != world.Dir {
		return nil, true
	}
	paths, complete := s.secretFiles([]string{dir.path}, skip, limit.GlanceEntries)
	if !complete && deep {
		var further []string
		further, complete = s.secretFiles(s.uncommitted(dir.path), skip, limit.DiskEntries)
		paths = append(paths, further...)
	}
	for _, f := range s.FactsUnder(capability.FileHolds, dir.path) {
		paths = append(paths, f.Subject)
	}
	slices.Sort(paths)
	for _, p := range slices.Compact(paths) {
		if !skipped(skip, dir.path, p) {
			found = append(found, location{nil, p})
		}
	}
	return found, complete
}

// uncommitted narrows a folder to the paths that can hold a secret, if git knows them.
func (s *Step) uncommitted(dir string) []string {
	repo := s.World.Repo(dir)
	if repo == nil {
		return []string{dir}
	}
	changes, seen := repo.Status(dir)
	if !seen {
		return []string{dir}
	}
	var paths []string
	for _, c := range changes {
		if fspath.Overlap(c.Path, dir) {
			paths = append(paths, max(c.Path, dir))
		}
	}
	return paths
}

// secretFiles searches breadth first for files whose names may be those of secrets.
func (s *Step) secretFiles(tops []string, skip func(string) bool, entries int) (found []string, complete bool) {
	var queue []string
	visit := func(p string, kind world.Kind) {
		switch name := path.Base(p); {
		case kind == world.File && s.secretKind(location{nil, p}) != secret.Ordinary:
			found = append(found, p)
		case kind != world.Dir, name == ".git", regenerable(name):
		case skip == nil || !skip(p):
			queue = append(queue, p)
		}
	}
	if len(tops) == 1 && s.World.Kind(tops[0]) != world.File {
		queue = tops
	} else {
		for _, top := range tops {
			visit(top, s.World.Kind(top))
		}
	}
	for ; len(queue) > 0 && entries > 0; queue = queue[1:] {
		inside, _ := s.children(queue[0])
		entries -= len(inside)
		for _, entry := range inside {
			visit(child(queue[0], entry.Name), entry.Kind)
		}
	}
	return found, len(queue) == 0
}

// skipped reports whether skip leaves out the path or a folder between it and the top.
func skipped(skip func(string) bool, top, p string) bool {
	for ; skip != nil && len(p) > len(top); p = path.Dir(p) {
		if skip(p) {
			return true
		}
	}
	return false
}

// Ignored reports whether git ignores a file of this machine.
func (s *Scene) Ignored(p string) bool {
	repo := s.World.Repo(path.Dir(p))
	if repo == nil {
		return false
	}
	changes, _ := repo.Status(p)
	return slices.ContainsFunc(changes, func(c world.Change) bool { return c.Ignored && fspath.Within(p, c.Path) })
}
