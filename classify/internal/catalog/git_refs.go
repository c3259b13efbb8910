package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/args"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// keep notes that an earlier step gave these branches' commits another holder.
func (t gitTree) keep(branches ...string) {
	for _, name := range branches {
		t.Note(t.key("kept "+name), "yes")
	}
}

func gitBranch(c *command) {
	t := openTree(c)
	switch {
	case c.Has("--show-current"):
		c.Print(t.branch() + "\n")
	case c.Has("--merged"):
		c.Print(c.Veil(c.Data(originOf(gitMergedBranches))) + "\n")
	case c.Has("-D") || c.Has("-d") && c.Has("-f"):
		if !c.Has("-r") {
			c.Label += " -D"
			t.deleteBranches(c.Operands)
		}
	case t.repo != nil && len(c.argv) == 0:
		c.Print(c.Lazy(func() (string, bool) {
			names, ok := t.repo.Git("branch", "--no-color", "--no-column")
			return word.Clean(names), ok
		}))
	case c.Has("-m -M") && len(c.Operands) == 1:
		t.Note(t.key("branch"), c.Operands[0])
	case c.Has("-M") && len(c.Operands) == 2 && c.Operands[0] != c.Operands[1]:
		c.Label += " -M"
		t.deleteBranches(c.From(1))
	default:
		t.keep(c.From(1)...)
		c.PrintUnknown()
	}
}

func gitTag(c *command) {
	openTree(c).keep(c.From(1)...)
	c.PrintUnknown()
}

func gitUpdateRef(c *command) {
	t := openTree(c)
	if name, ok := strings.CutPrefix(c.Operand(0), "refs/heads/"); ok && c.Has("-d") {
		t.deleteBranches([]string{name})
	} else if c.Operand(0) == "refs/stash" && c.Has("-d") {
		t.dropStash("clear", "", 0)
	}
}

func (t gitTree) deleteBranches(names []string) {
	var holders []string
	for i, name := range names {
		names[i] = t.Resolve(name)
		holders = append(holders, "--exclude="+word.Plain(names[i]))
	}
	holders = append(holders, "--branches", "--remotes", "--tags")
	for _, name := range names {
		lost := ""
		switch {
		case t.repo == nil && !t.unseen, t.noted("kept "+name) != "", len(t.Origins(name, gitMergedBranches)) > 0:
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

func gitWorktree(c *command) {
	switch dir := c.Operand(1); {
	case c.Operand(0) == "add" && dir != "":
		makeFresh(c, dir)
	case c.Operand(0) == "remove" && c.Has("-f"):
		c.Label += " remove --force"
		removeWorktree(c, dir)
	}
	c.PrintUnknown()
}

func removeWorktree(c *command, name string) {
	if repo, _ := c.Repo(); repo != nil && c.Kind(name) == world.Missing {
		// git also takes the last parts of a worktree's path.
		if i := slices.IndexFunc(repo.Worktrees(), func(top string) bool { return strings.HasSuffix(top, "/"+name) }); i >= 0 {
			name = repo.Worktrees()[i]
		}
	}
	for _, dir := range c.Matches(name) {
		inside := *c
		inside.Step = c.In(dir)
		t := openTree(&inside)
		if top, _ := c.LocalPath(dir); t.repo != nil && t.repo.Top != top {
			continue
		}
		t.lose("delete", nil, func(change world.Change, _ pathspec) scene.Loss {
			switch {
			case change.Untracked:
				return t.LooseFiles(t.repo, change, false)
			case change.Ignored:
				return scene.Loss{}
			}
			return scene.Loss{Files: []string{cmp.Or(change.Label, t.Short(change.Path))}}
		})
	}
}

func makeFresh(c *command, dir string) {
	if _, exists := c.Exists(dir); !exists {
		c.Note(gitFresh+c.Path(dir), "")
	}
	c.Mkdir(dir)
}

func gitClone(c *command) {
	source := c.Operand(0)
	gitFetch(c)
	name := strings.TrimSuffix(path.Base(source[strings.LastIndexByte(source, ':')+1:]), ".git")
	dir := cmp.Or(c.Operand(1), name)
	makeFresh(c, dir)
	c.Note(c.Path(dir)+" remote origin", source)
}

func gitInit(c *command) {
	if dir := c.Operand(0); dir != "" {
		makeFresh(c, dir)
	} else if c.Kind(".git") == world.Missing {
		c.Note(gitFresh+c.Dir, "")
	}
}

func gitSubmodule(c *command) {
	t, rest := openTree(c), args.Parse("-f|--force", args.Leading, c.From(1))
	switch c.Operand(0) {
	case "foreach":
		c.inner().In(word.Unknown).Shell(strings.Join(rest.Operands, " "))
	case "deinit", "update":
		forced := slices.ContainsFunc(c.From(1), func(arg string) bool { return word.In(arg, "-f --force") })
		if forced && (t.unseen || t.repo != nil && len(t.repo.Submodules()) > 0) {
			t.report("discard the edits in the submodules of", scene.Loss{Unseen: true})
		}
	}
}

func (t gitTree) loseBranch(name string, seen bool) {
	e := capability.Effect{
		Capability: capability.GitDiscard, Target: capability.Target{Name: name}, Stake: capability.Work,
		Action: "delete commits that are held nowhere but in the branch",
	}
	if !seen {
		e.Action, e.Stake, e.Committed = "delete the branch", capability.Unseen, t.Trusted()
	}
	t.Emit(e)
}
