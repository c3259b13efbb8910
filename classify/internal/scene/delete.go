package scene

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/world"
)

// Delete removes a file, or with recursive a whole folder. The path may be a pattern, a selection or unknown.
func (s *Step) Delete(p string, recursive bool) {
	if p == "" {
		return
	}
	if selection, rest := s.selectionIn(s.absolute(p)); selection != nil {
		s.deleteSelection(p, selection, rest, recursive)
		return
	}
	if listing := s.inherit([]string{p}).listing; listing != nil && word.Blank(p) {
		s.deleteSelection(p, listing, "", recursive)
		return
	}
	l := s.locate(p, false)
	switch {
	case !word.Known(l.path):
		s.deleteUnknown(l, recursive)
	case word.HasWildcard(l.path):
		s.deletePattern(l, strings.HasSuffix(p, "/"), recursive)
	default:
		s.deleteOne(l, capability.Exact, recursive)
	}
	if recursive && !l.local() {
		s.deleteMounts(l)
	}
}

// deleteMounts deletes the mounts that lie below a path or pattern inside a container.
func (s *Step) deleteMounts(l location) {
	for _, m := range l.machine.Mounts {
		if fspath.Within(m.Inside, l.path) || word.Match(l.path, m.Inside) {
			t := *s
			t.Machine = m.On
			t.Delete(m.Outside, true)
		}
	}
}

func (s *Step) deleteOne(l location, precision capability.Precision, recursive bool) {
	kind := s.kindAt(l)
	if kind == world.Dir && !recursive {
		return
	}
	e := capability.Effect{Capability: capability.FileDelete, Target: s.target(l), Recursive: recursive && kind != world.Link && kind != world.File}
	e.Target.Precision = precision
	s.weigh(&e, l, e.Recursive || precision != capability.Exact)
	s.Emit(e)
	s.countDelete(&e, l)
	s.put(l, &file{removed: true})
}

// weigh fills in what is at stake if the content at a location is lost. Only a sweep, or a data file, is worth starting git for.
func (s *Step) weigh(e *capability.Effect, l location, sweep bool) {
	t := &e.Target
	switch {
	case t.Role == capability.Vital && e.Recursive:
		return
	case !l.local():
		if e.Stake = capability.Unseen; t.Place == capability.Scratch || s.files[l] != nil && s.files[l].kind == world.File {
			e.Stake = capability.Nothing
		}
		return
	}
	a, kind := s.appraise(), s.kindAt(l)
	switch {
	case t.Role == capability.AgentFolder:
		a.file(l, kind, true)
	case t.Place == capability.Scratch:
		a.parked(l.path)
	case t.Place == capability.Project && kind == world.File && s.dataFile(l):
		t.Role = capability.DataFile
		a.tree(l.path)
	case t.Place == capability.Project && sweep:
		a.tree(l.path)
	case t.Place == capability.Project:
		a.file(l, kind, false)
	default:
		a.outside(l, kind, e.Recursive)
	}
	if *e = a.Of(*e); kind == world.Missing && e.Stake == capability.Restorable {
		e.Stake = capability.Nothing
	}
}

// file appraises one named file. It starts git only to tell staged content from committed.
func (a *appraisal) file(l location, kind world.Kind, minor bool) {
	output := a.output(strings.TrimPrefix(l.path, a.Project), kind, false) && !a.amongSources(l.path)
	if kind != world.File && kind != world.Link || output {
		return
	}
	// An earlier commit or stash of the call has probably saved it, and only that is worth starting git for.
	saved := slices.ContainsFunc(a.history, func(e event) bool { return e.saves }) && a.restorable(l.path)
	loss := a.lostFile(l.path, minor || saved)
	repo := a.World.Repo(path.Dir(loss.Path))
	untracked := repo == nil || !repo.Indexed(loss.Path)
	if untracked || repo.MayBeStaged(loss.Path) && !a.restorable(loss.Path) {
		a.Add(loss)
	}
}

// outside appraises a path that is in neither the project nor scratch.
func (a *appraisal) outside(l location, kind world.Kind, recursive bool) {
	a.parked(l.path)
	own := a.created(l)
	switch {
	case kind == world.Hidden, recursive && kind != world.File:
		if kind == world.Dir {
			a.lose(l.path, own)
		}
		a.Unseen = !own && a.level() != capability.Work
	case kind == world.Missing, kind == world.Special, a.World.Empty(l.path), word.MatchAny("*.lock *.pid .DS_Store", path.Base(l.path)):
	case own || !a.restorable(l.path):
		a.lose(l.path, own)
	}
}

func (a *appraisal) restorable(p string) bool {
	repo := a.World.Repo(path.Dir(p))
	if repo == nil || fspath.Within(p, repo.Top+"/.git") {
		return false
	}
	changes, seen := a.Changes(repo, p)
	return seen && len(changes) == 0
}

// everything reports whether a pattern stands for the whole content of its known folder.
func everything(pattern string) bool {
	rest := strings.TrimPrefix(pattern, knownFolder(pattern))
	return strings.Trim(rest, word.Star+"/.") == "" && !strings.HasPrefix(strings.TrimPrefix(rest, "/"), ".")
}

func (s *Step) deletePattern(pattern location, foldersOnly, recursive bool) {
	folder := location{pattern.machine, knownFolder(pattern.path)}
	place := s.place(pattern)
	emptiesVital := recursive && everything(pattern.path) && s.vital(folder)
	inRegenerable := place == capability.Project &&
		anyPart(regenerableFolders, strings.TrimPrefix(folder.path, s.Project))
	if emptiesVital && !isWorkspace(place) || inRegenerable {
		s.deleteOne(folder, capability.Pattern, true)
		return
	}
	paths, complete := s.glob(pattern, foldersOnly)
	s.deleteMatches(paths, folder, foldersOnly, recursive)
	mayMatchUnseen := len(paths) == 0 && recursive && place != capability.Project
	if !complete || mayMatchUnseen {
		s.deleteUnlisted(pattern, folder, func(p string) bool { return word.Match(pattern.path+word.Star, p) })
	}
}

func (s *Step) deleteMatches(paths []string, folder location, follow, recursive bool) {
	needsGit := len(paths) > 2 && slices.ContainsFunc(paths, func(p string) bool { return !regenerable(path.Base(p)) })
	if repo := s.World.Repo(folder.path); needsGit && repo != nil && s.place(folder) != capability.Scratch {
		repo.Foresee(folder.path, paths)
	}
	done := ""
	for _, p := range paths {
		if fspath.Within(p, done) {
			continue
		}
		s.deleteOne(location{nil, s.Real(p, follow)}, capability.Pattern, recursive)
		if recursive {
			done = p
		}
	}
}

// deleteUnlisted judges a pattern whose matches could not all be listed.
func (s *Step) deleteUnlisted(pattern, folder location, match func(p string) bool) {
	e := capability.Effect{Capability: capability.FileDelete, Target: s.target(pattern), Stake: capability.Unseen}
	e.Target.Precision = capability.Pattern
	switch place := e.Target.Place; {
	case place == capability.Scratch && !pattern.local(), s.created(folder):
		e.Stake = capability.Nothing
	case isWorkspace(place):
		a := s.appraise()
		a.only = match
		a.tree(folder.path)
		e = a.Of(e)
	}
	s.Emit(e)
}

func (s *Step) deleteSelection(p string, selection *Selection, rest string, recursive bool) {
	root := selection.root
	t := *s
	t.Machine = root.machine
	if !word.Known(root.path) || selection.Match == nil && rest == "" {
		t.Delete(root.path, true)
		return
	}
	paths, complete := s.search(selection, rest)
	folder := location{root.machine, knownFolder(root.path)}
	t.deleteMatches(paths, folder, strings.HasSuffix(p, "/"), recursive)
	inside := root.join(word.Star)
	if place := s.place(inside); complete && place == capability.Project {
		return
	}
	t.deleteUnlisted(inside, folder, func(p string) bool {
		for kind := world.File; selection.Match != nil && p != folder.path && fspath.Within(p, folder.path); p, kind = path.Dir(p), world.Dir {
			if selection.Match(strings.TrimPrefix(p[len(folder.path):], "/"), kind) {
				return true
			}
		}
		return selection.Match == nil
	})
}

func (s *Step) deleteUnknown(l location, recursive bool) {
	folder := location{l.machine, knownFolder(l.path)}
	name := path.Base(l.path)
	if folder.path != "" && strings.Trim(word.Fill(name, func(int) string { return "" }), word.Star+".") != "" && recursive {
		// With a known folder and some known name, the holes can hide no more than wildcards would.
		pattern := location{l.machine, word.Fill(l.path, func(int) string { return word.Star })}
		if isWorkspace(s.place(folder)) {
			s.deletePattern(pattern, false, true)
			return
		}
	}
	e := capability.Effect{Capability: capability.FileDelete, Target: s.target(l), Recursive: recursive, Stake: capability.Unseen}
	e.Target.Path, e.Target.Precision = folder.path, capability.Unknown
	switch place := e.Target.Place; {
	case place == capability.Scratch, s.created(folder), !recursive && (folder.path == "" || place == capability.Project):
		e.Stake = capability.Nothing
	case place == capability.Project && !s.vital(folder):
		a := s.appraise()
		a.tree(folder.path)
		e = a.Of(e)
	}
	e.Committed = e.Stake != capability.Nothing && s.Trusted()
	s.Emit(e)
}

// Mirror deletes what the folder dst on the step's machine has and the folder src lacks, as rsync --delete
// does. from is the step on the source's machine, and spared reports excluded relative paths.
func (s *Step) Mirror(dst string, from *Step, src string, spared func(relative string) bool) {
	to, source := s.locate(dst, true), from.locate(src, true)
	if !isWorkspace(s.place(to)) && s.role(to) == capability.Vital {
		s.Delete(dst, true)
		return
	}
	s.Delete(s.Select(Selection{
		Root:  dst,
		Prune: spared,
		Match: func(relative string, _ world.Kind) bool {
			kind := s.kindAt(source.join(relative))
			mayLack := kind == world.Missing || kind == world.Hidden
			return relative != "" && !spared(relative) && mayLack
		},
	}), true)
}
