package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/capability"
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
		if c.Skipped || !c.Edited && (!staged || !c.Staged || c.Merged) {
			return scene.Loss{}
		}
		return scene.Loss{Files: []string{cmp.Or(c.Label, t.Short(c.Path))}}
	})
	if t.repo != nil && t.entersSubmodules(operands) {
		t.report("discard the edits in the submodules of", scene.Loss{Unseen: true})
	}
}

func (t gitTree) entersSubmodules(operands []string) bool {
	configured := word.In(strings.ToLower(gitConfigValue(t.Step, "submodule.recurse")), "true yes on 1")
	recurses := t.Has("--recurse-submodules") || configured && !t.Has("--no-recurse-submodules")
	return recurses && slices.ContainsFunc(t.repo.Submodules(), t.paths(operands).covers)
}

// abandon reports what is lost when an unfinished merge or rebase is given up: what was resolved
// by hand, and with all set every other edit too.
func (t gitTree) abandon(all bool) {
	if t.repo == nil || !t.repo.Unfinished() {
		return
	}
	t.Label += " " + t.Flags[len(t.Flags)-1].Name
	t.lose("", nil, func(c world.Change, _ pathspec) scene.Loss {
		resolved := c.Conflicted && c.Edited || c.Staged && !c.Merged
		if c.Label != "" || c.Skipped || !resolved && (!all || !c.Edited) {
			return scene.Loss{}
		}
		return scene.Loss{Files: []string{t.Short(c.Path)}}
	})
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
	case c.Has("--keep"):
	case c.Has("--merge"):
		t.abandon(false)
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
	if !c.Has("-f -i --interactive") && gitConfigValue(c.Step, "clean.requireforce") != "false" {
		return
	}
	t, operands := openTree(c), c.Operands
	if len(operands) == 0 {
		operands = []string{"."}
	}
	taken, seen := t.dryClean()
	var scope []string
	if !seen {
		scope = operands
	}
	t.lose("delete", scope, func(change world.Change, _ pathspec) (loss scene.Loss) {
		if !change.Untracked && !change.Ignored {
			return loss
		}
		paths := slices.DeleteFunc(slices.Clone(taken), func(p string) bool { return !world.Within(p, change.Path) && !world.Within(change.Path, p) })
		named := t.paths(operands)
		// The dry run knows nothing of what earlier steps of the call bring.
		unlisted := !seen || c.World.Kind(change.Path) == world.Missing || c.Touched(t.repo.Top+"/.gitignore")
		if unlisted && named.touches(change) && (change.Ignored && c.Has("-x -X") || change.Untracked && !c.Has("-X")) {
			paths = []string{change.Path}
		}
		for _, p := range paths {
			part := change
			part.Path = max(p, change.Path)
			found := c.LooseFiles(t.repo, part, len(c.Operands) > 0 && slices.Contains(named.include, part.Path))
			loss.Files, loss.Unseen = append(loss.Files, found.Files...), loss.Unseen || found.Unseen
		}
		return loss
	})
}

// dryClean asks git what it would remove, since that can be more than the paths that it is given.
func (t gitTree) dryClean() (paths []string, seen bool) {
	dir, _ := t.LocalPath(".")
	var argv []string
	for _, f := range t.Flags {
		if word.In(f.Name, "-d -x -X -f") {
			argv = append(argv, f.Name)
		} else if f.Name == "-e" {
			argv = append(argv, "--exclude="+f.Value)
		}
	}
	argv = append(append(argv, "--"), t.selected(t.Operands)...)
	for i := range argv {
		argv[i] = word.Plain(t.Resolve(argv[i]))
	}
	if t.repo == nil || !word.Known(strings.Join(argv, "")) {
		return nil, false
	}
	return t.repo.WouldClean(dir, argv)
}
