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

// pathspec is the set of paths that a git command names.
type pathspec struct {
	// scope holds them all.
	scope            string
	include, exclude []string
}

// selected puts the paths that a search found in its place.
func (t gitTree) selected(operands []string) []string {
	var paths []string
	for _, operand := range operands {
		if t.Selects(operand) {
			paths = append(paths, t.Matches(operand)...)
		} else {
			paths = append(paths, operand)
		}
	}
	return paths
}

// paths reads pathspecs. With none, or one that cannot be worked out, it is the whole worktree.
func (t gitTree) paths(operands []string) pathspec {
	spec := pathspec{scope: t.repo.Top}
	for _, operand := range t.selected(operands) {
		s, list := t.Step, &spec.include
		if magic, rest, ok := cutMagic(operand); ok {
			if operand = rest; strings.Contains(magic, "/") || strings.Contains(magic, "top") {
				s = s.In(t.repo.Top)
			}
			if strings.ContainsAny(magic, "!^") || strings.Contains(magic, "exclude") {
				list = &spec.exclude
			}
		}
		if operand = path.Clean(s.Resolve(operand)); word.Known(operand) {
			dir, _ := s.LocalPath(path.Dir(operand))
			*list = append(*list, path.Join(dir, path.Base(operand)))
		} else if list == &spec.include {
			*list = append(*list, t.repo.Top)
		}
	}
	if spec.include == nil || t.Has("--pathspec-from-file") {
		spec.include = []string{t.repo.Top}
	}
	if only := spec.include[0]; len(spec.include) == 1 && !word.HasWildcard(word.Glob(only)) && world.Within(only, t.repo.Top) {
		spec.scope = only
	}
	return spec
}

func cutMagic(operand string) (magic, rest string, ok bool) {
	if long, ok := strings.CutPrefix(operand, ":("); ok {
		return strings.Cut(long, ")")
	}
	if !strings.HasPrefix(operand, ":") {
		return "", "", false
	}
	rest = strings.TrimLeft(operand, ":/!^")
	return operand[:len(operand)-len(rest)], rest, true
}

func (spec pathspec) covers(p string) bool {
	names := func(pattern string) bool {
		glob := word.Glob(pattern)
		return world.Within(p, pattern) || word.Match(glob, p) || word.Match(glob+"/"+word.Star, p)
	}
	return slices.ContainsFunc(spec.include, names) && !slices.ContainsFunc(spec.exclude, names)
}

// touches also holds for a change that is a folder above the paths.
func (spec pathspec) touches(c world.Change) bool {
	return spec.covers(c.Path) || slices.ContainsFunc(spec.include, func(p string) bool { return world.Within(p, c.Path) })
}

// lose reports that a command discards what collect finds among the changes to some paths.
func (t gitTree) lose(action string, operands []string, collect func(c world.Change, spec pathspec) scene.Loss) {
	if t.repo == nil {
		t.report(action, scene.Loss{Unseen: t.unseen})
		return
	}
	spec := t.paths(operands)
	changes, seen := t.Changes(t.repo, spec.scope)
	loss := scene.Loss{Unseen: !seen}
	for _, c := range changes {
		if spec.touches(c) {
			found := collect(c, spec)
			loss.Files, loss.Unseen = append(loss.Files, found.Files...), loss.Unseen || found.Unseen
		}
	}
	t.report(action, loss)
}

func (t gitTree) report(action string, loss scene.Loss) {
	t.Emit(capability.Effect{
		Capability: capability.GitDiscard, Target: t.target(), Action: action, Stake: loss.Stake(), Lost: loss.Files,
		Committed: t.unseen && t.Machine == nil && t.Trusted(),
	})
}

// discardEdits reports the loss of edits in the worktree and, if staged is set, in the index.
func (t gitTree) discardEdits(operands []string, staged bool) {
	t.lose("", operands, func(c world.Change, _ pathspec) scene.Loss {
		if !c.Edited && (!staged || !c.Staged) {
			return scene.Loss{}
		}
		return scene.Loss{Files: []string{cmp.Or(c.Label, t.Short(c.Path))}}
	})
	if t.repo != nil && t.Has("--recurse-submodules") && len(t.repo.Submodules()) > 0 {
		t.report("", scene.Loss{Unseen: true})
	}
}

func discardEveryEdit(c *command) { openTree(c).discardEdits(nil, true) }

// restoreFrom is discardEdits where another commit may supply the content, which matters for settings files.
func (t gitTree) restoreFrom(source string, operands []string, staged bool) {
	t.discardEdits(operands, staged)
	for _, operand := range operands {
		if source != "" && source != "HEAD" && strings.Contains("/"+path.Clean(operand), "/.") && t.Kind(operand) != world.Dir {
			t.Edit(operand, nil)
		}
	}
}

func gitReset(c *command) {
	t := openTree(c)
	commit := c.Operand(0)
	switch {
	case c.Has("--hard"):
		t.Label += " --hard"
		t.discardEdits(nil, true)
	case c.Has("--keep --merge"):
	case len(c.Operands) == 1 && c.AfterDashes == nil && !word.In(commit, "HEAD @") && c.Kind(commit) != world.File && c.Kind(commit) != world.Dir:
		addUnknownWork(c.Step)
	default:
		t.unstage()
	}
}

func gitCheckout(c *command) {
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
func (t gitTree) namesFiles(operand string) bool {
	operand = t.Resolve(operand)
	switch {
	case operand == "." || strings.HasPrefix(operand, ":") || strings.HasPrefix(operand, "./") || word.HasWildcard(word.Glob(operand)):
		return true
	case !word.Known(operand):
		return t.Selects(operand) || t.Lists(operand)
	case t.repo == nil:
		return path.Ext(operand) != "" && strings.Trim(path.Ext(operand), ".0123456789x") != ""
	}
	return t.Kind(operand) != world.Missing && !t.repo.HasRef("refs/heads/"+operand)
}

func gitSwitch(c *command) { openTree(c).changeBranch(cmp.Or(c.Value("-c -C --orphan"), c.Operand(0))) }

func (t gitTree) changeBranch(name string) {
	if t.Has("-f") {
		t.Label += " --force"
		t.discardEdits(nil, true)
	}
	if name == "-" {
		name = cmp.Or(t.noted("previous branch"), word.Unknown)
	}
	if name != "" {
		t.Note(t.key("previous branch"), t.branch())
		t.Note(t.key("branch"), name)
	}
}

func gitRestore(c *command) {
	t := openTree(c)
	switch {
	case c.Has("-S") && !c.Has("-W"):
		t.unstage()
	case len(c.Operands) > 0 || c.Has("--pathspec-from-file -p --patch"):
		t.restoreFrom(c.Value("-s"), c.Operands, c.Has("-S"))
	}
}

func gitOverwriteFromIndex(c *command) {
	if !c.Has("--prefix") && c.Has("-f") {
		openTree(c).discardEdits(c.Operands, false)
	} else if c.Has("--reset") && c.Has("-u") {
		openTree(c).discardEdits(nil, true)
	}
}

func gitRemove(c *command) {
	if c.Has("--cached") {
		return
	}
	if c.Has("-f") {
		openTree(c).discardEdits(c.Operands, true)
	}
	// Without force, git refuses to lose anything, but the file may be one that must stay.
	for _, operand := range c.Operands {
		if c.Kind(operand) == world.File {
			c.Trash(operand)
		}
	}
}

func gitClean(c *command) {
	forces := len(c.Values("-f"))
	if forces == 0 && !c.Has("-i --interactive") && gitConfigValue(c.Step, "clean.requireforce") != "false" {
		return
	}
	t, operands := openTree(c), c.Operands
	if len(operands) == 0 {
		operands = []string{"."}
	}
	t.lose("delete", operands, func(change world.Change, spec pathspec) scene.Loss {
		kind := c.Kind(change.Path)
		switch {
		case !change.Ignored && (!change.Untracked || c.Has("-X")), change.Ignored && !c.Has("-x -X"),
			kind == world.Dir && !c.Has("-d") && len(c.Operands) == 0 && !world.Within(spec.scope, change.Path),
			forces < 2 && kind == world.Dir && c.Kind(change.Path+"/.git") != world.Missing,
			excluded(&c.Parsed, strings.TrimPrefix(change.Path, t.repo.Top)):
			return scene.Loss{}
		}
		change.Path = max(change.Path, spec.scope)
		return c.LooseFiles(t.repo, change, len(c.Operands) > 0 && slices.Contains(spec.include, change.Path))
	})
}

// excluded applies git clean's -e patterns, which with -X name more files to delete.
func excluded(parsed *args.Parsed, relative string) bool {
	return !parsed.Has("-X") && slices.ContainsFunc(parsed.Values("-e"), func(pattern string) bool {
		return word.Match(word.Star+"/"+word.Glob(strings.Trim(pattern, "/")), relative)
	})
}
