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
	gitFileNames      capability.OriginKind = "git-file-names"
	gitMergedBranches capability.OriginKind = "git-merged-branches"
)

func originOf(kind capability.OriginKind) capability.Origin { return capability.Origin{Kind: kind} }

func gitRevParse(c *command) {
	repo, _ := c.Repo()
	switch {
	case c.Out == nil:
	case repo != nil && c.Machine == nil && c.Has("--show-toplevel") && len(c.Flags) == 1:
		c.printLine(repo.Top)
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

func gitList(c *command) {
	repo, _ := c.Repo()
	switch {
	case c.Has("--no-index") && !c.Has("--stat --quiet --name-only"):
		c.Print(c.Derive(c.input(c.Operands)))
	case c.Out == nil:
	case c.sub == "ls-files" && c.Has("-o") && repo != nil:
		c.Print(c.Select(scene.Selection{Root: ".", Match: untracked(c, repo)}) + "\n")
	case c.sub == "ls-files" || c.Has("--name-only"):
		c.Print(c.Data(originOf(gitFileNames)) + "\n")
	default:
		c.PrintUnknown()
	}
}

func untracked(c *command, repo *world.Repo) func(string, world.Kind) bool {
	dir, _ := c.LocalPath(".")
	return func(relative string, kind world.Kind) bool {
		p := path.Join(dir, relative)
		changes, _ := repo.Status(repo.Top)
		return kind != world.Dir && slices.ContainsFunc(changes, func(change world.Change) bool {
			listed := change.Untracked && !c.Has("-i --ignored") || change.Ignored && (c.Has("-i --ignored") || !c.Has("--exclude-standard"))
			return listed && world.Within(p, change.Path)
		})
	}
}

func gitCredential(c *command) {
	if word.In(c.Operand(0), "fill get") {
		c.Print(c.SecretOutput())
	}
}
