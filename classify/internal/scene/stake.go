package scene

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/world"
)

// Loss is what would be gone if some paths were.
type Loss struct {
	// Files names the work, as people know it.
	Files  []string
	Unseen bool
	// movedIn holds the calls that moved the work here.
	movedIn []capability.Origin
}

// enoughFiles ends the search for more work once the verdict is certain.
const enoughFiles = 1000

// Stake sums the loss up.
func (l *Loss) Stake() capability.Stake {
	switch {
	case len(l.Files) > 0:
		return capability.Work
	case l.Unseen:
		return capability.Unseen
	}
	return capability.Restorable
}

func (l *Loss) add(name string) {
	if len(l.Files) < enoughFiles && !slices.Contains(l.Files, name) {
		l.Files = append(l.Files, name)
	}
}

// appraisal is one search for work.
type appraisal struct {
	*Step
	Loss
	// keepOwn counts what the agent session made as work too.
	keepOwn bool
	// only, if not nil, limits the search to some files.
	only   func(p string) bool
	budget int
}

func (s *Step) appraise() *appraisal { return &appraisal{Step: s, budget: limit.DiskEntries} }

// LooseFiles returns the work in an untracked or ignored path of a worktree. What the agent
// session made counts too, unless the command named it.
func (s *Step) LooseFiles(repo *world.Repo, c world.Change, named bool) Loss {
	a := s.appraise()
	a.keepOwn = !named
	a.loose(c.Path, repo.Top, c.Ignored)
	return a.Loss
}

// parked finds work that the agent session moved to or below a path and has not moved on.
func (a *appraisal) parked(p string) {
	moves := append(a.FactsAt(capability.WorkMoved, p), a.FactsUnder(capability.WorkMoved, p)...)
	for _, move := range moves {
		movedOn := slices.ContainsFunc(a.FactsUnder(capability.WorkMoved, ""), func(later capability.Fact) bool {
			return later != move && world.Within(move.Subject, later.Detail) && later.From == move.Entry
		})
		gone := a.kindAt(location{nil, move.Subject}) == world.Missing && a.World.Kind(move.Detail) == world.Missing && move.From == ""
		if movedOn || gone || a.only != nil && !a.only(move.Subject) || a.committedSince(move.Subject) {
			continue
		}
		a.add(a.Short(move.Subject))
		a.movedIn = append(a.movedIn, capability.Origin{Source: move.Detail, Entry: move.Entry})
	}
}

func (a *appraisal) committedSince(p string) bool {
	return a.World.Kind(p) != world.Missing && a.restorable(p)
}

// tree finds the work at or below a path of this machine.
func (a *appraisal) tree(p string) {
	a.parked(p)
	l := location{nil, p}
	base := path.Dir(p)
	if a.place(l) == capability.Project && world.Within(p, a.Project) {
		base = a.Project
	}
	kind := a.kindAt(l)
	switch {
	case kind == world.Missing, kind == world.Link, a.place(l) == capability.Scratch, a.created(l),
		anyPart(regenerableFolders, strings.TrimPrefix(p, base)):
		return
	case kind == world.Hidden:
		a.Unseen = true
		return
	}
	repo := a.World.Repo(path.Dir(p))
	if kind == world.Dir {
		repo = a.World.Repo(p)
	}
	switch {
	case repo == nil:
		a.loose(p, base, false)
	case world.Within(p, repo.Top+"/.git"):
		a.gitState(p)
	default:
		a.worktree(repo, p)
	}
}

func (a *appraisal) gitState(p string) {
	if !strings.HasSuffix(p, ".lock") && !word.MatchAny("rebase-* sequencer worktrees hooks rr-cache *.sample", path.Base(p)) &&
		!strings.Contains(p, "/.git/worktrees/") {
		a.add(a.Short(p))
	}
}

func (a *appraisal) worktree(repo *world.Repo, p string) {
	changes, seen := a.Changes(repo, p)
	if !seen && (!anyPart(outputFolders, strings.TrimPrefix(p, repo.Top)) || repo.MayTrack(p)) {
		a.Unseen = true
	}
	for _, c := range changes {
		switch {
		case c.Label != "":
			a.add(c.Label)
		case c.Untracked || c.Ignored:
			a.loose(max(c.Path, p), repo.Top, c.Ignored)
		case (c.Edited || c.Staged || c.Conflicted) && (a.only == nil || a.only(c.Path)) && !a.created(location{nil, c.Path}):
			a.add(a.Short(c.Path))
		}
	}
	if a.only != nil {
		return
	}
	a.Unseen = a.Unseen || slices.ContainsFunc(repo.Submodules(), func(sub string) bool { return world.Within(sub, p) })
	if p == repo.Top && repo.GitDir == repo.CommonDir {
		unpushed, ok := repo.Git("rev-list", "-n1", "--all", "--not", "--remotes", "--tags")
		if !ok || unpushed != "" {
			a.add("the unpushed commits of " + a.Short(p))
		}
	}
}

// loose finds the work at or below a path that git does not track. Names count from base down.
func (a *appraisal) loose(p, base string, ignored bool) {
	visit := func(p string, kind world.Kind) bool {
		relative := strings.TrimPrefix(p, base)
		switch {
		case len(a.Files) >= enoughFiles, kind == world.Link, kind == world.Special, a.output(relative, kind, ignored),
			!a.keepOwn && a.created(location{nil, p}):
			return false
		case kind != world.Dir:
			if (a.only == nil || a.only(p)) && !a.World.Empty(p) && !a.scriptOutput(p, relative, ignored) {
				a.add(a.Short(p))
			}
			return false
		}
		if repo := a.World.Repo(p); repo != nil && repo.Top == p && p != base {
			a.worktree(repo, p)
			return false
		}
		return true
	}
	kind := a.kindAt(location{nil, p})
	if kind != world.Missing && visit(p, kind) && !a.walk(p, &a.budget, visit) {
		a.Unseen = true
	}
}

// output goes by names. For a folder, it says that nothing below needs a look.
func (a *appraisal) output(relative string, kind world.Kind, ignored bool) bool {
	folders, name := relative, path.Base(relative)
	if kind != world.Dir {
		folders = path.Dir(relative)
	}
	switch {
	case anyPart(regenerableFolders, folders), anyPart(outputFolders, folders), kind != world.Dir && word.MatchAny(outputFiles, name):
		return true
	case !ignored || anyPart(dataFolders, folders):
		return false
	case kind == world.Dir:
		return anyPart(ignoredOutputFolders, folders)
	}
	return anyPart(ignoredOutputFolders, folders) || anyPart(reportFolders, folders) && word.MatchAny(reportFiles, name) ||
		word.MatchAny(binaryFiles, name) && !anyPart(pluginFolders, folders)
}

// scriptOutput trusts a project's own clean-up script with ignored files that do not look like data.
func (a *appraisal) scriptOutput(p, relative string, ignored bool) bool {
	return ignored && a.script != nil && !anyPart(dataFolders, relative) && !a.dataFile(location{nil, p}) && a.Trusted()
}

// dataFile reports a database, or a file that holds secrets.
func (s *Step) dataFile(l location) bool {
	if word.MatchAny(databaseFiles, strings.ToLower(path.Base(l.path))) {
		return true
	}
	return (secret.File(l.path, s.HomeDir()) != secret.Ordinary || s.listedSecret(l)) && len(s.Secrets(s.read(l))) > 0
}
