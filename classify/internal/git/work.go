package git

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/patch"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// addUnknownWork records a step that leaves uncommitted changes which cannot be named.
func addUnknownWork(s *scene.Step) {
	if repo, _ := s.Repo(); repo != nil {
		s.Revise(repo.Top, scene.Pending(repo.Top, s.Label))
	}
}

// revision changes each change to some paths, and drops those of which nothing is left.
func (t tree) revision(operands []string, revise func(c *world.Change)) scene.Revision {
	return func(changes []world.Change) []world.Change {
		// Paths that cannot be worked out are not known to be covered.
		if !word.Known(t.Resolve(strings.Join(operands, ""))) {
			return changes
		}
		spec := t.paths(operands)
		for i := range changes {
			if spec.covers(changes[i].Path) && !changes[i].Concealed {
				revise(&changes[i])
			}
		}
		return slices.DeleteFunc(changes, func(c world.Change) bool {
			return !slices.Contains([]bool{c.Staged, c.Edited, c.Untracked, c.Ignored, c.Conflicted}, true)
		})
	}
}

func (t tree) save(operands []string, revise func(c *world.Change)) {
	if t.repo != nil {
		t.Save(t.repo.Top, t.revision(operands, revise))
	}
}

// unstage loses only what is staged and has been edited again since. That is saved, but is no reason to ask.
func (t tree) unstage(operands []string) {
	if t.repo == nil {
		return
	}
	var stake scene.Stake
	spec := t.paths(operands)
	changes, _ := t.repo.Status(spec.scope)
	lost := slices.ContainsFunc(changes, func(c world.Change) bool { return c.Staged && c.Edited && spec.covers(c.Path) })
	for _, c := range changes {
		if lost && c.Staged && spec.covers(c.Path) {
			stake.Add(capability.Loss{Kind: capability.LostIndex, Repository: t.repo.Top, Path: c.Path, Name: t.Short(c.Path), Minor: true})
		}
	}
	t.report("", stake)
	t.Revise(t.repo.Top, t.revision(nil, func(c *world.Change) { c.Edited = c.Edited || c.Staged }))
}

// Add stages files, which must not be secrets.
func Add(c *Command) {
	t, operands := openTree(c), c.Operands
	if len(operands) == 0 && !c.Has("-A -u") {
		return
	}
	t.save(operands, func(change *world.Change) {
		isNew := change.Untracked || change.Ignored && c.Has("-f")
		changed := change.Edited || change.Conflicted
		if changed || isNew && !c.Has("-u") {
			*change = world.Change{Path: change.Path, Pending: change.Pending, Staged: true, HeadBlob: change.HeadBlob, IndexBlob: change.IndexBlob}
		}
	})
	repo, _ := c.Repo()
	if len(operands) == 0 && repo != nil {
		operands = []string{repo.Top}
	}
	leftOut := func(p string) bool { return c.Kind(p) != world.Dir && !wouldStage(c, repo, p) }
	for _, operand := range operands {
		for _, p := range c.Matches(word.Glob(operand)) {
			if secrets := c.Secrets(c.ReadTree(p, leftOut)); len(secrets) > 0 && (c.Kind(p) == world.Missing || !leftOut(c.Path(p))) {
				c.Emit(capability.Effect{Capability: capability.GitStage, Target: capability.Target{Name: secrets[0].Source}, Origins: secrets})
				rememberStaged(c, repo, secrets)
			}
		}
	}
}

func wouldStage(c *Command, repo *world.Repo, p string) bool {
	if repo == nil {
		return true
	}
	changes, seen := c.Changes(repo, c.Real(p, false))
	return !seen || slices.ContainsFunc(changes, func(change world.Change) bool {
		staysIgnored, staysUntracked := change.Ignored && !c.Has("-f"), change.Untracked && c.Has("-u")
		return !staysIgnored && !staysUntracked
	})
}

// rememberStaged lets a later push to a new remote count as sending the secrets.
func rememberStaged(c *Command, repo *world.Repo, secrets []capability.Origin) {
	if repo != nil {
		c.Taint(repo.GitDir+"/index", c.Data(secrets...))
	}
}

// Commit saves what it covers.
func Commit(c *Command) {
	if t := openTree(c); t.matters() {
		c.ChangeBranch(capability.BranchCommit, "commit on", "origin", t.branch())
	}
	whole := c.Has("-a") || len(c.Operands) > 0
	openTree(c).save(c.Operands, func(change *world.Change) { change.Staged, change.Edited = false, change.Edited && !whole })
	c.PrintUnknown()
}

// Apply patches files.
func Apply(c *Command) {
	if c.Has("--cached") {
		addUnknownWork(c.Step)
	} else {
		Patch(c.Step, c.Input(c.Operands), word.Number(c.Value("-p"), 1), c.Has("-R"))
	}
}

// Patch applies a unified diff. One of the worktree's own edits discards them if it is reversed.
func Patch(s *scene.Step, diff string, strip int, reversed bool) {
	if reversed && len(s.Origins(diff, edits)) > 0 {
		openTree(&Command{Step: s}).discardEdits(nil, false)
	}
	if !patch.Unified(s, s.Resolve(diff), strip) {
		addUnknownWork(s)
	}
	if !word.Known(s.Resolve(diff)) {
		s.EditPart(word.Unknown, nil)
	}
}

// Merge brings work in, or gives up a merge.
func Merge(c *Command) {
	t := openTree(c)
	switch {
	case c.Has("--abort"):
		t.abandon(false)
		t.save(nil, func(change *world.Change) {
			if change.Pending == "git merge" {
				change.Staged, change.Edited = false, false
			}
		})
	case !c.Has("--ff-only"):
		addUnknownWork(c.Step)
	}
	t.noteMerge(c.Operands)
	if !c.Has("--squash") {
		t.keep(c.Operands...)
	}
	c.PrintUnknown()
}

// Pick is cherry-pick, revert and am.
func Pick(c *Command) {
	if c.Has("--abort --skip") {
		openTree(c).abandon(false)
	} else if c.Has("-n") {
		addUnknownWork(c.Step)
	}
}
