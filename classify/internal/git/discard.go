package git

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
	"guard/internal/world"
)

// lose reports that a command discards what collect finds among the changes to some paths.
func (t tree) lose(action string, parts, operands []string, collect func(world.Change, *scene.Stake)) {
	if t.repo == nil {
		t.report(action, scene.Stake{Unseen: t.unseen}, parts...)
		return
	}
	spec := t.paths(operands)
	changes, seen := t.Changes(t.repo, spec.scope)
	stake := scene.Stake{Unseen: !seen}
	for _, c := range changes {
		if spec.touches(c) {
			collect(c, &stake)
		}
	}
	t.report(action, stake, parts...)
}

// parts names some kinds of work in the paths, so that a grant for one file's edits covers no others.
func (t tree) parts(kinds string, operands []string) (parts []string) {
	paths := slice.Or(operands, "")
	if t.repo != nil {
		paths = t.paths(operands).include
	}
	for kind := range strings.FieldsSeq(kinds) {
		for _, p := range paths {
			parts = append(parts, path.Join(kind, t.Display(strings.TrimPrefix(p, t.top()))))
		}
	}
	return parts
}

func (t tree) report(action string, stake scene.Stake, parts ...string) {
	e := capability.Effect{Capability: capability.GitDiscard, Target: t.target(), Action: action, Parts: parts}
	e.Committed = t.unseen && t.Machine == nil && t.Trusted()
	t.Emit(stake.Of(e))
}

// discardEdits reports the loss of edits in the worktree and, if staged is set, in the index.
func (t tree) discardEdits(operands []string, staged bool) {
	t.lose("", t.parts("edits", operands), operands, func(c world.Change, stake *scene.Stake) {
		c.Staged = c.Staged && staged && !c.Merged
		if !c.Skipped && (c.Edited || c.Staged) {
			t.LoseChange(stake, t.repo, c)
		}
	})
	if t.repo != nil && t.entersSubmodules(operands) {
		t.report("discard the edits in the submodules of", scene.Stake{Unseen: true})
	}
}

func (t tree) entersSubmodules(operands []string) bool {
	configured := word.In(strings.ToLower(setting(t.Step, "submodule.recurse")), "true yes on 1")
	recurses := t.Has("--recurse-submodules") || configured && !t.Has("--no-recurse-submodules")
	return recurses && slices.ContainsFunc(t.repo.Submodules(), t.paths(operands).covers)
}

// abandon reports what is lost when an unfinished merge or rebase is given up: what was resolved
// by hand, and with all set every other edit too.
func (t tree) abandon(all bool) {
	if t.repo == nil || !t.repo.Unfinished() {
		return
	}
	t.Label += " " + t.Flags[len(t.Flags)-1].Name
	t.lose("", []string{"merge"}, nil, func(c world.Change, stake *scene.Stake) {
		resolved := c.Staged && !c.Merged
		edited := c.Edited && (c.Conflicted || all)
		lost := resolved || edited
		if lost && c.Pending == "" && !c.Skipped {
			t.LoseChange(stake, t.repo, c)
		}
	})
}

// DiscardAll is a command of another program that overwrites every edit.
func DiscardAll(c *Command) { openTree(c).discardEdits(nil, true) }

// restoreFrom is discardEdits where another commit may supply the content, which matters for settings files.
func (t tree) restoreFrom(source string, operands []string, staged bool) {
	t.discardEdits(operands, staged)
	fromOtherCommit := source != "" && source != "HEAD"
	for _, operand := range operands {
		if fromOtherCommit && strings.Contains("/"+path.Clean(operand), "/.") && t.Kind(operand) != world.Dir {
			t.Edit(operand, nil)
		}
	}
}

// Reset discards edits with --hard, and otherwise moves changes out of the index or out of commits.
func Reset(c *Command) {
	t := openTree(c)
	commit := c.Operand(0)
	alone := len(c.Operands) == 1 && c.AfterDashes == nil
	namesCommit := alone && c.Kind(commit) != world.File && c.Kind(commit) != world.Dir
	switch {
	case c.Has("--hard"):
		t.Label += " --hard"
		t.discardEdits(nil, true)
	case c.Has("--keep"):
	case c.Has("--merge"):
		t.abandon(false)
	case namesCommit && !word.In(commit, "HEAD @"):
		addUnknownWork(c.Step)
	default:
		t.unstage(nil)
	}
}

// Checkout restores paths or changes the branch.
func Checkout(c *Command) {
	t := openTree(c)
	source, paths := "", c.Operands
	if before := len(c.Operands) - len(c.AfterDashes); before > 0 && (c.AfterDashes != nil || !t.namesFiles(c.Operands[0])) {
		source, paths = c.Operands[0], c.Operands[1:]
	}
	created := c.Value("-b -B --orphan")
	if created == "" && (len(paths) > 0 || c.Has("--pathspec-from-file -p")) {
		t.restoreFrom(source, paths, source != "")
		return
	}
	t.changeBranch(cmp.Or(created, source))
}

// namesFiles tells a path from a branch, where git would have to as well.
func (t tree) namesFiles(operand string) bool {
	operand = t.Resolve(operand)
	switch {
	case word.MatchAny(". :* ./*", operand), word.HasWildcard(word.Glob(operand)):
		return true
	case !word.Known(operand):
		return t.Selects(operand) || t.Lists(operand)
	case t.repo == nil:
		return path.Ext(operand) != "" && strings.Trim(path.Ext(operand), ".0123456789x") != ""
	}
	return t.Kind(operand) != world.Missing && !t.repo.HasRef("refs/heads/"+operand)
}

// Switch changes the branch.
func Switch(c *Command) { openTree(c).changeBranch(cmp.Or(c.Value("-c -C --orphan"), c.Operand(0))) }

func (t tree) changeBranch(name string) {
	if t.Has("-f") {
		t.Label += " --force"
		t.discardEdits(nil, true)
	}
	known := t.state()
	if name == "-" {
		name = cmp.Or(known.previousBranch, word.Unknown)
	}
	if _, local, remote := strings.Cut(name, "/"); remote && t.Has("-t --track") && !t.Has("-b -B -c -C") {
		name = local
	}
	if name != "" {
		known.previousBranch, known.branch = t.branch(), name
	}
}

// Restore discards edits or unstages them.
func Restore(c *Command) {
	t := openTree(c)
	switch {
	case c.Has("-S") && !c.Has("-W"):
		t.unstage(c.Operands)
	case len(c.Operands) > 0 || c.Has("--pathspec-from-file -p --patch"):
		t.restoreFrom(c.Value("-s"), c.Operands, c.Has("-S"))
	}
}

// OverwriteFromIndex is checkout-index and read-tree.
func OverwriteFromIndex(c *Command) {
	if !c.Has("--prefix") && c.Has("-f") {
		openTree(c).discardEdits(c.Operands, false)
	} else if c.Has("--reset") && c.Has("-u") {
		openTree(c).discardEdits(nil, true)
	}
}

// Remove is git rm.
func Remove(c *Command) {
	if c.Has("--cached") {
		return
	}
	if c.Has("-f") {
		openTree(c).discardEdits(c.Operands, true)
	}
	// Without force, git refuses to lose anything, but the file may be one that must stay.
	for _, operand := range c.Operands {
		isSubfolder := c.Has("-r") && c.Kind(operand) == world.Dir && c.Kind(operand+"/.git") == world.Missing
		if c.Kind(operand) == world.File || isSubfolder {
			c.Trash(operand)
		}
	}
}
