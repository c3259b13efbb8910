package git

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
	"guard/internal/world"
)

// keep notes that an earlier step gave these branches' commits another holder.
func (t tree) keep(branches ...string) { t.state().kept = append(t.state().kept, branches...) }

// Branch lists, makes, renames or deletes branches.
func Branch(c *Command) {
	t := openTree(c)
	if c.Has("-m -M") && len(c.Operands) == 2 && c.Operands[0] == t.branch() {
		t.state().branch = c.Operands[1]
	}
	switch {
	case c.Has("--show-current"):
		c.Print(t.branch() + "\n")
	case c.Has("--merged"):
		c.Print(c.DeriveHidden(c.Data(originOf(mergedBranches))) + "\n")
	case c.Has("-D") || c.Has("-d") && c.Has("-f"):
		if !c.Has("-r") {
			c.Label += " -D"
			t.deleteBranches(c.Operands)
		}
	case t.repo != nil && len(c.Argv) == 0:
		c.Print(c.Lazy(func() (string, bool) {
			names, ok := t.repo.Git("branch", "--no-color", "--no-column")
			return word.Clean(names), ok
		}))
	case c.Has("-m -M") && len(c.Operands) == 1:
		t.state().branch = c.Operands[0]
	case c.Has("-M") && len(c.Operands) == 2 && c.Operands[0] != c.Operands[1]:
		c.Label += " -M"
		t.deleteBranches(c.From(1))
	default:
		t.keep(c.From(1)...)
		c.PrintUnknown()
	}
}

// Tag gives commits another holder.
func Tag(c *Command) {
	openTree(c).keep(c.From(1)...)
	c.PrintUnknown()
}

// UpdateRef may delete a branch or all stashes.
func UpdateRef(c *Command) {
	t := openTree(c)
	if name, ok := strings.CutPrefix(c.Operand(0), "refs/heads/"); ok && c.Has("-d") {
		t.deleteBranches([]string{name})
	} else if c.Operand(0) == "refs/stash" && c.Has("-d") {
		t.dropStashes(0, math.MaxInt)
	}
}

func (t tree) deleteBranches(names []string) {
	var holders []string
	for i, name := range names {
		names[i] = t.Resolve(name)
		holders = append(holders, "--exclude="+word.Plain(names[i]))
	}
	holders = append(holders, "--branches", "--remotes", "--tags")
	for _, name := range names {
		lost := ""
		switch {
		case !t.matters(), slices.Contains(t.state().kept, name), len(t.Origins(name, mergedBranches)) > 0:
		case t.unseen || !word.Known(name):
			lost = word.Unknown
		case t.repo.HasRef("refs/heads/" + name):
			var answered bool
			if lost, answered = t.repo.Git(append([]string{"rev-list", "-n1", "refs/heads/" + name, "--not"}, holders...)...); !answered {
				lost = word.Unknown
			}
		}
		if lost != "" {
			t.loseBranch(name, word.Known(lost))
		}
	}
}

// Worktree adds or removes one.
func Worktree(c *Command) {
	switch dir := c.Operand(1); {
	case c.Operand(0) == "add" && dir != "":
		makeFresh(c, dir)
		stateOf(c.Step).repo(c.Path(dir)).branch = cmp.Or(c.Value("-b -B"), c.Operand(2), path.Base(dir))
	case c.Operand(0) == "remove" && c.Has("-f"):
		c.Label += " remove --force"
		removeWorktree(c, dir)
	}
	c.PrintUnknown()
}

func removeWorktree(c *Command, name string) {
	if repo, _ := c.Repo(); repo != nil && c.Kind(name) == world.Missing {
		// git also takes the last parts of a worktree's path.
		top, _ := slice.Find(repo.Worktrees(), func(top string) bool { return strings.HasSuffix(top, "/"+name) })
		name = cmp.Or(top, name)
	}
	for _, dir := range c.Matches(name) {
		inside := *c
		inside.Step = c.In(dir)
		t := openTree(&inside)
		if top, _ := c.LocalPath(dir); t.repo != nil && t.repo.Top != top {
			continue
		}
		t.lose("delete", []string{"worktree"}, nil, func(change world.Change, stake *scene.Stake) {
			if change.Untracked {
				t.LoseUntracked(stake, t.repo, change, false)
			} else if !change.Ignored {
				t.LoseChange(stake, t.repo, change)
			}
		})
	}
}

func makeFresh(c *Command, dir string) {
	if _, exists := c.Exists(dir); !exists {
		stateOf(c.Step).fresh[c.Path(dir)] = true
	}
	c.Mkdir(dir)
}

// Clone makes a repository with nothing to lose.
func Clone(c *Command) {
	source := c.Operand(0)
	Fetch(c)
	name := strings.TrimSuffix(path.Base(source[strings.LastIndexByte(source, ':')+1:]), ".git")
	dir := cmp.Or(c.Operand(1), name)
	makeFresh(c, dir)
	stateOf(c.Step).repo(c.Path(dir)).origin = source
}

// Init makes a repository with nothing to lose.
func Init(c *Command) {
	if dir := c.Operand(0); dir != "" {
		makeFresh(c, dir)
	} else if c.Kind(".git") == world.Missing {
		stateOf(c.Step).fresh[c.Dir] = true
	}
}

// Submodule runs commands in submodules, or overwrites them.
func Submodule(c *Command) {
	t, rest := openTree(c), args.Parse("-f|--force", args.Leading, c.From(1))
	switch c.Operand(0) {
	case "foreach":
		c.Via(c.Label).In(word.Unknown).Shell(strings.Join(rest.Operands, " "))
	case "deinit", "update":
		forced := slices.ContainsFunc(c.From(1), func(arg string) bool { return word.In(arg, "-f --force") })
		hasSome := func() bool { return t.repo != nil && len(t.repo.Submodules()) > 0 }
		if forced && (t.unseen || hasSome()) {
			t.report("discard the edits in the submodules of", scene.Stake{Unseen: true})
		}
	}
}

func (t tree) loseBranch(name string, seen bool) {
	e := capability.Effect{
		Capability: capability.GitDiscard, Target: capability.Target{Name: name}, Stake: capability.Work,
		Action: "delete commits that are held nowhere but in the branch",
	}
	if seen {
		e.Losses = []capability.Loss{{Kind: capability.LostRef, Repository: t.repo.Top, Ref: "refs/heads/" + name, Name: name}}
	} else {
		e.Action, e.Stake, e.Committed = "delete the branch", capability.Unseen, t.Trusted()
	}
	t.Emit(e)
}
