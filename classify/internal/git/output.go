package git

import (
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/internal/fspath"
	"guard/internal/slice"
	"guard/internal/world"
)

// Origins that tell later git commands what an unknown word is.
const (
	edits          capability.OriginKind = "git-edits"
	snapshot       capability.OriginKind = "git-snapshot"
	mergedBranches capability.OriginKind = "git-merged-branches"
)

func originOf(kind capability.OriginKind) capability.Origin { return capability.Origin{Kind: kind} }

// content is the origin of what git prints of the files in the working directory.
func (c *Command) content() capability.Origin {
	return capability.Origin{Kind: scene.Stored, Source: c.Dir}
}

// History prints old versions of files, or their changes.
func History(c *Command) { c.Print(c.Derive(c.DeriveHidden(c.Stdin), c.Data(c.content()))) }

// Bundle packs the history into a file.
func Bundle(c *Command) { c.Output(c.Operand(0), c.Data(c.content())) }

// RevParse prints the folders and the branch that scripts ask for.
func RevParse(c *Command) {
	repo, _ := c.Repo()
	answerable := repo != nil && c.Machine == nil && len(c.Flags) == 1
	shortens := c.Has("--abbrev-ref") || c.Name == "symbolic-ref" && c.Has("--short")
	switch {
	case c.Out == nil:
	case answerable && c.Has("--show-toplevel"):
		c.Print(repo.Top + "\n")
		c.Succeed()
	case answerable && c.Has("--git-dir --absolute-git-dir"):
		c.Print(repo.GitDir + "\n")
		c.Succeed()
	case c.Operand(0) == "HEAD" && shortens:
		c.Print(openTree(c).branch() + "\n")
	default:
		c.PrintUnknown()
	}
}

// Show marks a file's committed version, which loses work if it is written over the file.
func Show(c *Command) {
	History(c)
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
			c.Print(c.Data(append(c.Secrets(c.Read(p)), capability.Origin{Kind: scene.Committed, Source: p}, c.content())...))
		}
	}
}

// Archive marks an archive of the whole worktree, which discards its edits if it is unpacked over it.
func Archive(c *Command) {
	data := c.Data(c.content())
	if dir, ok := c.LocalPath("."); ok && len(c.Operands) == 1 && !c.Has("--prefix --remote") {
		data = c.Data(capability.Origin{Kind: snapshot, Source: dir}, c.content())
	}
	c.Output(c.Value("-o"), data)
}

// Unpack reports the loss if an archive from Archive lands where it was made.
func Unpack(c *scene.Step, archive, dir string) {
	for _, made := range c.Origins(archive, snapshot) {
		if there, _ := c.LocalPath(dir); there == made.Source {
			openTree(&Command{Step: c.In(dir)}).discardEdits([]string{"."}, false)
		}
	}
}

// List is diff and ls-files.
func List(c *Command) {
	repo, _ := c.Repo()
	switch {
	case c.Has("--no-index") && !c.Has("--stat --quiet --name-only"):
		c.Print(c.Derive(c.Input(c.Operands)))
	case c.Out == nil:
	case repo != nil && (c.Name == "ls-files" || c.Has("--name-only")):
		c.Print(c.Listing(scene.Selection{Root: ".", Match: tree{Command: c, repo: repo}.lists}) + "\n")
	case len(c.Operands) == len(c.AfterDashes) || c.Operand(0) == "HEAD" || c.Kind(c.Operand(0)) != world.Missing:
		c.Print(c.Data(originOf(edits), c.content()))
	default:
		History(c)
	}
}

// lists reports whether ls-files or diff --name-only may print a path.
func (t tree) lists(relative string, kind world.Kind) bool {
	dir, _ := t.LocalPath(".")
	p, operands := path.Join(dir, relative), t.Operands
	if t.Name == "diff" {
		operands = t.AfterDashes
	}
	isContent := kind != world.Dir && !fspath.Within(p, t.repo.GitDir)
	if !isContent || t.Has("-d --deleted") || !t.paths(operands).covers(p) {
		return false
	}
	changes, seen := t.repo.Status(t.repo.Top)
	if !seen {
		return true
	}
	found, _ := slice.Find(changes, func(c world.Change) bool { return fspath.Within(p, c.Path) })
	ignoredOnly := t.Has("-i --ignored")
	if t.Has("-o") {
		listsIgnored := found.Ignored && (ignoredOnly || !t.Has("--exclude-standard"))
		return found.Untracked && !ignoredOnly || listsIgnored
	}
	return !found.Untracked && !found.Ignored
}
