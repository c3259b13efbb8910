package catalog

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Origins that tell later git commands what an unknown word is.
const (
	gitEdits          capability.OriginKind = "git-edits"
	gitSnapshot       capability.OriginKind = "git-snapshot"
	gitMergedBranches capability.OriginKind = "git-merged-branches"
)

func originOf(kind capability.OriginKind) capability.Origin { return capability.Origin{Kind: kind} }

func gitRevParse(c *command) {
	repo, _ := c.Repo()
	switch {
	case c.Out == nil:
	case repo != nil && c.Machine == nil && c.Has("--show-toplevel") && len(c.Flags) == 1:
		c.printLine(repo.Top)
	case repo != nil && c.Machine == nil && c.Has("--git-dir --absolute-git-dir") && len(c.Flags) == 1:
		c.printLine(repo.GitDir)
	case c.Operand(0) == "HEAD" && (c.Has("--abbrev-ref") || c.sub == "symbolic-ref" && c.Has("--short")):
		c.Print(openTree(c).branch() + "\n")
	default:
		c.PrintUnknown()
	}
}

// gitShow marks a file's committed version, which loses work if it is written over the file.
func gitShow(c *command) {
	c.PrintUnknown()
	for _, operand := range c.Operands {
		_, name, isFile := strings.Cut(operand, ":")
		repo, _ := c.Repo()
		if !isFile || repo == nil {
			continue
		}
		if !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
			name = path.Join(repo.Top, name)
		}
		if p, ok := c.LocalPath(name); ok {
			c.Print(c.Data(append(c.Secrets(c.Read(p)), capability.Origin{Kind: scene.Committed, Source: p})...))
		}
	}
}

// gitArchive marks an archive of the whole worktree, which discards its edits if it is unpacked over it.
func gitArchive(c *command) {
	data := word.Unknown
	if dir, ok := c.LocalPath("."); ok && len(c.Operands) == 1 && !c.Has("--prefix --remote") {
		data = c.Data(capability.Origin{Kind: gitSnapshot, Source: dir})
	}
	c.writeOutput(c.Value("-o"), data)
}

// unpackOverEdits reports the loss if an archive from gitArchive lands where it was made.
func unpackOverEdits(c *command, archive, dir string) {
	for _, snapshot := range c.Origins(archive, gitSnapshot) {
		if there, _ := c.LocalPath(dir); there == snapshot.Source {
			openTree(&command{Step: c.In(dir)}).discardEdits([]string{"."}, false)
		}
	}
}

func gitList(c *command) {
	repo, _ := c.Repo()
	switch {
	case c.Has("--no-index") && !c.Has("--stat --quiet --name-only"):
		c.Print(c.Derive(c.input(c.Operands)))
	case c.Out == nil:
	case repo != nil && (c.sub == "ls-files" || c.Has("--name-only")):
		c.Print(c.Listing(scene.Selection{Root: ".", Match: gitTree{command: c, repo: repo}.lists}) + "\n")
	case len(c.Operands) == len(c.AfterDashes) || c.Operand(0) == "HEAD" || c.Kind(c.Operand(0)) != world.Missing:
		c.Print(c.Data(originOf(gitEdits)))
	default:
		c.PrintUnknown()
	}
}

// lists reports whether ls-files or diff --name-only may print a path.
func (t gitTree) lists(relative string, kind world.Kind) bool {
	dir, _ := t.LocalPath(".")
	p, operands := path.Join(dir, relative), t.Operands
	if t.sub == "diff" {
		operands = t.AfterDashes
	}
	if kind == world.Dir || world.Within(p, t.repo.GitDir) || t.Has("-d --deleted") || !t.paths(operands).covers(p) {
		return false
	}
	changes, seen := t.repo.Status(t.repo.Top)
	if !seen {
		return true
	}
	var found world.Change
	if i := slices.IndexFunc(changes, func(c world.Change) bool { return world.Within(p, c.Path) }); i >= 0 {
		found = changes[i]
	}
	ignoredOnly := t.Has("-i --ignored")
	if t.Has("-o") {
		return found.Untracked && !ignoredOnly || found.Ignored && (ignoredOnly || !t.Has("--exclude-standard"))
	}
	return !found.Untracked && !found.Ignored
}

func gitCredential(c *command) {
	if word.In(c.Operand(0), "fill get") {
		c.Print(c.SecretOutput())
	}
}
