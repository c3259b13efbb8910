package scene

import (
	"cmp"
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Transfer describes a copy, a move or a link.
type Transfer struct {
	// Into says that the destination is a folder even if it cannot be seen to be one, and Onto that it is not.
	Into, Onto bool
	// Keep leaves existing files alone, or keeps a backup of them.
	Keep bool
	// Skip, if not nil, reports paths that a recursive copy leaves out.
	Skip func(p string) bool
	// To, if not nil, is the step on the machine that has the destination.
	To *Step
}

// pairs visits each source with the place where it lands.
func (s *Step) pairs(src, dst string, t Transfer, follow bool, visit func(from, to location)) {
	if src == "" || dst == "" {
		return
	}
	sources, _, several := s.expand(src, follow)
	if len(sources) == 0 {
		sources = []location{s.locate(src, follow)}
	}
	there := cmp.Or(t.To, s)
	folder := there.locate(dst, true)
	// Several sources need a folder. A pattern can also be a loop's variable, and then each lands on the one name.
	intoOne := s.kindAt(folder) == world.Missing && path.Ext(folder.path) != "" || s.kindAt(folder) == world.File
	needsFolder := several && len(sources) > 1 && !intoOne
	isFolder := t.Into || strings.HasSuffix(dst, "/") || s.kindAt(folder) == world.Dir
	into := !t.Onto && (needsFolder || isFolder)
	for _, from := range sources {
		to := there.locate(dst, follow)
		switch {
		case into && strings.HasSuffix(src, "/."):
			to = folder
		case into && several:
			to = folder.join(path.Base(from.path))
		case into:
			to = folder.join(path.Base(s.Path(src)))
		}
		if to.local() && follow && path.IsAbs(to.path) {
			to.path = s.Real(to.path, true)
		}
		if to != from {
			visit(from, to)
		}
	}
}

// Copy copies a file or a folder.
func (s *Step) Copy(src, dst string, t Transfer) {
	s.pairs(src, dst, t, true, func(from, to location) { s.land(from, to, t) })
}

// land puts the content of one location at another.
func (s *Step) land(from, to location, t Transfer) {
	if t.Keep && s.kindAt(to) == world.File {
		return
	}
	source := s.origin(from)
	if s.kindAt(from) != world.Dir {
		if data := s.read(from); !s.writeDevice(to, data) {
			s.write(to, data, replacing)
			if f := s.files[from]; f == nil || f.source.path != "" {
				s.files[to].source = source
			}
		}
		return
	}
	e := capability.Effect{Capability: capability.FileWrite, Target: s.target(to), Recursive: true}
	if source.local() {
		e.From = source.path
	}
	s.Emit(e)
	if s.kindAt(to) == world.Dir && from.local() && !t.Keep {
		s.merge(from, to, t)
	} else {
		s.create(to, true)
		s.put(to, &file{kind: world.Dir, source: source})
	}
	// Further down, a later search finds the copies by their names.
	marked, _ := s.markedBelow(from, t.Skip, false)
	for _, inner := range marked {
		s.rememberOrigins(location{to.machine, to.path + inner.path[len(from.path):]}, s.read(inner))
	}
}

// merge copies a folder's files over those that an existing folder has, near the top where the ones that matter lie.
func (s *Step) merge(from, to location, t Transfer) {
	budget := 500
	s.walk(from.path, &budget, func(p string, kind world.Kind) bool {
		twin := location{to.machine, to.path + p[len(from.path):]}
		skipped := t.Skip != nil && t.Skip(p)
		if skipped || regenerable(path.Base(p)) || path.Base(p) == ".git" {
			return false
		}
		if kind == world.File {
			s.write(twin, s.read(location{nil, p}), replacing)
		}
		return s.kindAt(twin) == world.Dir
	})
}

// Move moves a file or a folder.
func (s *Step) Move(src, dst string, t Transfer) {
	if l := s.locate(src, false); word.HasWildcard(l.path) && everything(l.path) && !isWorkspace(s.place(l)) {
		s.Emit(capability.Effect{Capability: capability.FileMove, Target: s.target(location{l.machine, knownFolder(l.path)}), Recursive: true})
	}
	if s.Path(dst) == "/dev/null" {
		s.Delete(src, true)
		return
	}
	// A wildcard's thousands of matches do not bear on each other, so only later steps replay their moves.
	var moves History
	defer func() { s.history = append(s.history, moves.history...) }()
	s.pairs(src, dst, t, false, func(from, to location) {
		if !word.Known(from.path) {
			s.land(from, to, t)
			return
		}
		s.collide(from, to, t)
		s.Emit(capability.Effect{Capability: capability.FileMove, Target: s.target(from), Recursive: s.kindAt(from) != world.File})
		s.followWork(from, to)
		kept := len(s.history)
		s.land(from, to, t)
		if s.place(from) == capability.Project && s.place(to) == capability.Project {
			s.history = s.history[:kept]
			moves.noteMove(from.path, to.path)
		}
		s.put(from, &file{removed: true})
	})
}

// collide reports a move onto the name that an earlier move of the call gave to another file.
func (s *Step) collide(from, to location, t Transfer) {
	earlier := s.files[to]
	if t.Keep || !earlier.isFile() || !word.Definite(to.path) {
		return
	}
	lost := earlier.source
	movedAway := lost.local() && s.files[lost] != nil && s.files[lost].removed
	if !movedAway || lost == s.origin(from) || s.place(lost) == capability.Scratch {
		return
	}
	e := capability.Effect{Capability: capability.FileDelete, Target: s.target(lost)}
	e.Target.Precision = capability.Pattern
	s.beforeMoves(func() { s.weigh(&e, lost, true) })
	s.As(s.Label + ", by moving several files onto one name,").Emit(e)
}

// followWork keeps moved work from passing as scratch, as output or as the agent's own.
func (s *Step) followWork(from, to location) {
	if !from.onDisk() || !to.onDisk() || s.vital(from) {
		return
	}
	a := s.appraise()
	a.parked(from.path)
	own := s.place(from) == capability.Scratch || s.created(from)
	// A rename within a folder leaves the work where git will find it, so git need not be asked now.
	renamed := path.Dir(from.path) == path.Dir(to.path) && !a.output(strings.TrimPrefix(to.path, s.Project), s.kindAt(from), true)
	switch {
	case own:
	case s.place(from) != capability.Project:
		a.outside(from, s.kindAt(from), s.kindAt(from) == world.Dir)
	// What a stopped call would have lost must be known under its new name too.
	case !renamed, len(s.FactsAt(capability.LossStopped, from.path))+len(s.FactsUnder(capability.LossStopped, from.path)) > 0:
		a.tree(from.path)
	}
	if a.level() != capability.Restorable {
		move := capability.Fact{Kind: capability.WorkMoved, Subject: to.path, Detail: from.path}
		if len(a.movedIn) > 0 {
			move.From = a.movedIn[0].Entry
		}
		s.Remember(move)
	}
	if !own && s.kindAt(to) == world.Missing {
		// It exists from here on, so landing there does not count as making it.
		s.put(to, &file{kind: world.Special})
	}
}

// Link makes a symbolic or hard link at dst.
func (s *Step) Link(target, dst string, symbolic bool, t Transfer) {
	to := s.locate(dst, false)
	if folder := s.locate(dst, true); !t.Onto && (t.Into || s.kindAt(folder) == world.Dir) {
		to = folder.join(path.Base(target))
	}
	kind := s.kindAt(to)
	if t.Keep && kind != world.Missing && kind != world.Hidden {
		return
	}
	if symbolic && !path.IsAbs(target) && word.Known(target) {
		target = path.Dir(to.path) + "/" + target
	}
	from := s.locate(target, true)
	s.write(to, s.read(from), replacing)
	if from.onDisk() {
		s.put(to, &file{kind: world.Link, link: from.path})
	}
}

// Trash moves a path to the trash, from where it can be restored.
func (s *Step) Trash(p string) {
	found, _, _ := s.expand(p, false)
	for _, l := range found {
		if word.Known(l.path) {
			s.Emit(capability.Effect{Capability: capability.FileMove, Target: s.target(l), Recursive: s.kindAt(l) == world.Dir})
		}
	}
}
