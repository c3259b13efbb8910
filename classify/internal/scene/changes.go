package scene

import (
	"slices"

	"guard/internal/fspath"
	"guard/internal/world"
)

// Revision turns the changes in a worktree into those after a step.
type Revision func(changes []world.Change) []world.Change

// event is a step that changed a worktree. It is replayed over git's answer only if a verdict needs that.
type event struct {
	// path is the worktree, or a file in it.
	path   string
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
	asked := scope
	if slices.ContainsFunc(s.history, func(e event) bool { return e.path == repo.Top }) {
		// Such a step may have brought work in from anywhere in the worktree.
		asked = repo.Top
	}
	changes, seen := repo.Status(asked)
	for _, e := range s.history {
		inScope := e.path == repo.Top || fspath.Overlap(e.path, asked) && fspath.Within(e.path, repo.Top)
		if failed := e.saves && e.failures > 0; inScope && !failed {
			changes = e.revise(changes)
		}
	}
	return slices.DeleteFunc(changes, func(c world.Change) bool { return !fspath.Overlap(c.Path, scope) }), seen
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
func (s *History) noteMove(top, from, to string) {
	s.Revise(top, func(changes []world.Change) []world.Change {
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
	})
}

// Pending returns the revision that adds work which cannot be named file by file.
func Pending(top, command string) Revision {
	return func(changes []world.Change) []world.Change {
		return append(changes, world.Change{Path: top, Edited: true, Staged: true, Pending: command})
	}
}
