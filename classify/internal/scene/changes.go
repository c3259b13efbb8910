package scene

import (
	"cmp"
	"slices"

	"guard/internal/fspath"
	"guard/internal/slice"
	"guard/internal/world"
)

// Revision turns the changes in a worktree into those after a step.
type Revision func(changes []world.Change) []world.Change

// event is a step that changed a worktree. It is replayed over git's answer only if a verdict needs that.
type event struct {
	// path is the worktree, or a file in it.
	path string
	// from is where a move took the changes that it left at path.
	from   string
	revise Revision
	saves  bool
	// failures counts the enclosing branches that run only if the step failed.
	failures int
}

// History is what the call's steps so far did to worktrees.
type History struct{ history []event }

// Revise records a step that adds work to a worktree.
func (s *History) Revise(p string, revise Revision) {
	s.history = append(s.history, event{path: p, revise: revise})
}

// Save records a step that puts work in a safe place, as a commit or a stash does.
func (s *History) Save(p string, revise Revision) {
	s.history = append(s.history, event{path: p, revise: revise, saves: true})
}

// Mark returns a point in the call's history, for IfFailed.
func (s *History) Mark() int { return len(s.history) }

// IfFailed walks a branch that runs only if the steps between two marks failed, and so saved nothing.
func (s *History) IfFailed(from, to int, branch func()) {
	for i := from; i < to; i++ {
		s.history[i].failures++
	}
	branch()
	for i := from; i < to; i++ {
		s.history[i].failures--
	}
}

// Changes returns what differs from the last commit in and around a path, after the call's earlier
// steps, and whether that could be seen.
func (s *History) Changes(repo *world.Repo, scope string) ([]world.Change, bool) {
	sources := s.sources(repo.Top, scope)
	var changes []world.Change
	seen := true
	for _, source := range sources {
		more, told := repo.Status(source)
		changes, seen = append(changes, more...), seen && told
	}
	slices.SortStableFunc(changes, func(a, b world.Change) int { return cmp.Compare(a.Path, b.Path) })
	changes = slices.Compact(changes)
	for _, e := range s.history {
		inScope := overlapsAny(sources, e.path) && fspath.Within(e.path, repo.Top) || e.from != "" && overlapsAny(sources, e.from)
		if failed := e.saves && e.failures > 0; inScope && !failed {
			changes = e.revise(changes)
		}
	}
	return slices.DeleteFunc(changes, func(c world.Change) bool { return !fspath.Overlap(c.Path, scope) }), seen
}

// sources lists the parts of a worktree from which earlier steps may have brought work to a path.
func (s *History) sources(top, scope string) []string {
	const few = 4 // Past these, one look at everything is cheaper.
	sources := []string{scope}
	for _, e := range slices.Backward(s.history) {
		if e.path == top || len(sources) > few {
			return []string{top}
		}
		if fspath.Within(e.from, top) && overlapsAny(sources, e.path) {
			sources = append(sources, e.from)
		}
	}
	return sources
}

func overlapsAny(paths []string, p string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return fspath.Overlap(other, p) })
}

// noteWrite makes a written file count as work for later steps.
func (s *Scene) noteWrite(p string) {
	isNew := s.World.Kind(p) == world.Missing
	s.Revise(p, func(changes []world.Change) []world.Change {
		for i, c := range changes {
			switch {
			case (c.Untracked || c.Ignored) && fspath.Within(p, c.Path):
				return changes
			case c.Path == p:
				changes[i].Edited = true
				return changes
			}
		}
		return append(changes, world.Change{Path: p, Untracked: isNew, Edited: !isNew})
	})
}

// noteMove carries the changes under one path to another in the same worktree.
func (s *History) noteMove(from, to string) {
	s.history = append(s.history, event{path: to, from: from, revise: func(changes []world.Change) []world.Change {
		for _, c := range slices.Clone(changes) {
			if c.Pending != "" || !fspath.Overlap(c.Path, from) {
				continue
			}
			moved := world.Change{Path: to, Untracked: !c.Ignored, Ignored: c.Ignored}
			if fspath.Within(c.Path, from) {
				moved.Path += c.Path[len(from):]
				changes = slices.DeleteFunc(changes, func(old world.Change) bool { return old == c })
			}
			changes = append(changes, moved)
		}
		return changes
	}})
}

// beforeMoves looks at work where it lay, under the names by which it can be saved.
func (s *History) beforeMoves(look func()) {
	whole := s.history
	defer func() { s.history = whole }()
	s.history = slice.Filter(whole, func(e event) bool { return e.from == "" })
	look()
}

// Pending returns the revision that adds work which cannot be named file by file.
func Pending(top, command string) Revision {
	return func(changes []world.Change) []world.Change {
		return append(changes, world.Change{Path: top, Edited: true, Staged: true, Pending: command})
	}
}
