package git

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/slice"
	"guard/internal/world"
)

// Clean deletes untracked or ignored files.
func Clean(c *Command) {
	if !c.Has("-f -i --interactive") && setting(c.Step, "clean.requireforce") != "false" {
		return
	}
	t, operands := openTree(c), slice.Or(c.Operands, ".")
	parts := t.parts("untracked", operands)
	if c.Has("-x -X") {
		parts = t.parts("untracked ignored", operands)
	}
	if t.repo == nil {
		t.report("delete", scene.Stake{Unseen: t.unseen}, parts...)
		return
	}
	taken, seen := t.dryClean()
	seen = seen && !c.Touched(t.repo.Top+"/.gitignore")
	spec := t.paths(operands)
	t.lose("delete", parts, nil, func(change world.Change, stake *scene.Stake) {
		paths := taken
		// The dry run knows nothing of what earlier steps of the call bring.
		ignored := change.Ignored && c.Has("-x -X")
		selected := ignored || change.Untracked && !c.Has("-X")
		unlisted := !seen || c.World.Kind(change.Path) == world.Missing
		if unlisted && selected && spec.touches(change) {
			paths = []string{change.Path}
		}
		for _, p := range paths {
			if fspath.Overlap(p, change.Path) && (change.Untracked || change.Ignored) {
				part := change
				part.Path = max(p, change.Path)
				c.LoseUntracked(stake, t.repo, part, len(c.Operands) > 0 && slices.Contains(spec.include, part.Path))
			}
		}
	})
}

// dryClean asks git what it would remove, since that can be more than the paths that it is given.
func (t tree) dryClean() (paths []string, seen bool) {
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
	argv = slice.Map(argv, func(arg string) string { return word.Plain(t.Resolve(arg)) })
	if t.repo == nil || !word.Known(strings.Join(argv, "")) {
		return nil, false
	}
	return t.repo.WouldClean(dir, argv)
}
