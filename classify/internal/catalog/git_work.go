package catalog

import (
	"cmp"
	"slices"
	"strconv"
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
		s.Revise(repo.Top, scene.Pending(repo.Top, "the files that "+s.Label+" changes"))
	}
}

// revision changes each change to some paths, and drops those of which nothing is left.
func (t gitTree) revision(operands []string, revise func(c *world.Change)) scene.Revision {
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
		return slices.DeleteFunc(changes, func(c world.Change) bool { return c == world.Change{Path: c.Path, Label: c.Label} })
	}
}

func (t gitTree) save(operands []string, revise func(c *world.Change)) {
	if t.repo != nil {
		t.Save(t.repo.Top, t.revision(operands, revise))
	}
}

func (t gitTree) unstage() {
	if t.repo != nil {
		t.Revise(t.repo.Top, t.revision(nil, func(c *world.Change) { c.Edited = c.Edited || c.Staged }))
	}
}

func gitAdd(c *command) {
	t, operands := openTree(c), c.Operands
	if len(operands) == 0 && !c.Has("-A -u") {
		return
	}
	t.save(operands, func(change *world.Change) {
		if change.Edited || change.Conflicted || !c.Has("-u") && (change.Untracked || change.Ignored && c.Has("-f")) {
			*change = world.Change{Path: change.Path, Label: change.Label, Staged: true}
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

func wouldStage(c *command, repo *world.Repo, p string) bool {
	if repo == nil {
		return true
	}
	changes, seen := c.Changes(repo, c.Real(p, false))
	return !seen || slices.ContainsFunc(changes, func(change world.Change) bool {
		return (!change.Ignored || c.Has("-f")) && (!change.Untracked || !c.Has("-u"))
	})
}

// rememberStaged lets a later push to a new remote count as sending the secrets.
func rememberStaged(c *command, repo *world.Repo, secrets []capability.Origin) {
	if repo != nil {
		c.Taint(repo.GitDir+"/index", c.Data(secrets...))
	}
}

func gitCommit(c *command) {
	whole := c.Has("-a") || len(c.Operands) > 0
	openTree(c).save(c.Operands, func(change *world.Change) { change.Staged, change.Edited = false, change.Edited && !whole })
	c.PrintUnknown()
}

func gitStash(c *command) {
	t, verb, operands := openTree(c), "push", c.Operands
	if len(c.Operands) > len(c.AfterDashes) {
		verb, operands = c.Operands[0], c.From(1)
	}
	pushed := word.Number(t.noted("stashes"), 0)
	switch verb {
	case "push", "save":
		if verb == "save" {
			operands = nil
		}
		t.save(operands, func(change *world.Change) {
			change.Staged, change.Edited = change.Staged && c.Has("-k"), change.Edited && c.Has("-S")
			change.Untracked, change.Ignored = change.Untracked && !c.Has("-u -a"), change.Ignored && !c.Has("-a")
		})
		t.Note(t.key("stashes"), strconv.Itoa(pushed+1))
	case "pop", "apply", "branch":
		c.Label += " " + verb
		addUnknownWork(c.Step)
		if verb == "apply" {
			t.Note(t.key("applied"), cmp.Or(c.Operand(1), "stash@{0}"))
		} else {
			t.Note(t.key("stashes"), strconv.Itoa(pushed-1))
		}
	case "drop", "clear":
		c.Label += " " + verb
		t.dropStash(verb, cmp.Or(c.Operand(1), "stash@{0}"), pushed)
	}
	c.PrintUnknown()
}

// dropStash counts pushed stashes more than the repository has now.
func (t gitTree) dropStash(verb, name string, pushed int) {
	loss := scene.Loss{Unseen: t.unseen}
	if t.repo != nil && (verb == "clear" || t.noted("applied") != name) {
		index := word.Number(strings.TrimSuffix(strings.TrimPrefix(name, "stash@{"), "}"), 0)
		if verb == "clear" {
			name = "every stash"
		}
		if index < t.repo.Stashes()+pushed {
			loss.Files = []string{t.Display(name)}
		}
	}
	t.report("drop the work saved in", loss)
}

func gitApply(c *command) {
	if c.Has("-R") && !c.Has("--cached") && len(c.Origins(c.Stdin, gitEdits)) > 0 {
		openTree(c).discardEdits(nil, false)
	}
	if diff := c.Resolve(c.input(c.Operands)); c.Has("--cached") || !patch.Unified(c.Step, diff, word.Number(c.Value("-p"), 1)) {
		addUnknownWork(c.Step)
	}
}

func gitMerge(c *command) {
	t := openTree(c)
	switch {
	case c.Has("--abort"):
		t.abandon(false)
		t.save(nil, func(change *world.Change) {
			if strings.Contains(change.Label, c.Label) {
				change.Staged, change.Edited = false, false
			}
		})
	case !c.Has("--ff-only"):
		addUnknownWork(c.Step)
	}
	if !c.Has("--squash") {
		t.keep(c.Operands...)
	}
	c.PrintUnknown()
}

func gitPick(c *command) {
	if c.Has("--abort --skip") {
		openTree(c).abandon(false)
	} else if c.Has("-n") {
		addUnknownWork(c.Step)
	}
}
