package scene

import (
	"path"
	"slices"
	"strings"
	"sync"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// appraisal is one search for work.
type appraisal struct {
	*Step
	Stake
	// countOwn counts what the agent session made as work too.
	countOwn bool
	// only, if not nil, limits the search to some files.
	only   func(p string) bool
	budget int
}

func (a *appraisal) selects(p string) bool { return a.only == nil || a.only(p) }

// lose notes a file, or all in a folder.
func (a *appraisal) lose(p string, minor bool) {
	if a.kindAt(location{nil, p}) != world.Dir {
		a.Add(a.lostFile(p, minor))
		return
	}
	complete := a.walk(p, &a.budget, func(p string, kind world.Kind) bool {
		if kind == world.File || kind == world.Link {
			a.Add(a.lostFile(p, minor))
		}
		return !a.full() && !regenerable(path.Base(p))
	})
	if !complete {
		a.Add(capability.Loss{Kind: capability.LostUnlisted, Name: "the rest of " + a.Short(p), Minor: minor})
	}
}

func (s *Step) appraise() *appraisal { return &appraisal{Step: s, budget: limit.DiskEntries} }

// parked finds work that the agent session moved to or below a path and has not moved on.
func (a *appraisal) parked(p string) {
	moves := a.FactsAt(capability.WorkMoved, p)
	if a.kindAt(location{nil, p}) != world.File {
		moves = append(moves, a.FactsUnder(capability.WorkMoved, p)...)
	}
	all := sync.OnceValue(func() []capability.Fact { return a.FactsUnder(capability.WorkMoved, "") })
	for _, move := range moves {
		movedOn := slices.ContainsFunc(all(), func(later capability.Fact) bool {
			return fspath.Within(move.Subject, later.Detail) && later.From == move.Entry && later != move
		})
		gone := a.kindAt(location{nil, move.Subject}) == world.Missing && a.World.Kind(move.Detail) == world.Missing && move.From == ""
		if movedOn || gone {
			continue
		}
		if !a.selects(move.Subject) || a.committedSince(move.Subject) {
			continue
		}
		a.lose(move.Subject, false)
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
	if a.place(l) == capability.Project && fspath.Within(p, a.Project) {
		base = a.Project
	}
	kind := a.kindAt(l)
	switch {
	case kind == world.Missing, a.place(l) == capability.Scratch, anyPart(regenerableFolders, strings.TrimPrefix(p, base)):
		return
	case kind == world.Link:
		a.lose(p, true)
		return
	case a.created(l):
		a.loose(p, base, false)
		return
	case kind == world.Hidden:
		a.Unseen = a.Unseen || !a.unseenDrive(l) || !anyPart(outputFolders, strings.TrimPrefix(p, base))
		return
	}
	repo := a.World.Repo(path.Dir(p))
	if kind == world.Dir {
		repo = a.World.Repo(p)
	}
	switch {
	case repo == nil:
		a.loose(p, base, false)
	case fspath.Within(p, repo.Top+"/.git"):
		a.gitState(p)
	default:
		a.worktree(repo, p)
	}
}

func (a *appraisal) gitState(p string) {
	if !strings.HasSuffix(p, ".lock") && !word.MatchAny("rebase-* sequencer worktrees hooks rr-cache *.sample", path.Base(p)) &&
		!strings.Contains(p, "/.git/worktrees/") {
		a.Add(capability.Loss{Kind: capability.LostUnlisted, Name: a.Short(p)})
	}
}

func (a *appraisal) worktree(repo *world.Repo, p string) {
	changes, seen := a.Changes(repo, p)
	if !seen && (!anyPart(outputFolders, strings.TrimPrefix(p, repo.Top)) || repo.MayTrack(p)) {
		a.Unseen = true
	}
	for _, c := range changes {
		switch changed := c.Edited || c.Staged || c.Conflicted; {
		case c.Untracked || c.Ignored:
			a.loose(max(c.Path, p), repo.Top, c.Ignored)
		case c.Pending != "", changed && a.selects(c.Path):
			// Deleting a file leaves the index as it is.
			c.Staged = false
			a.loseChange(&a.Stake, repo, c, a.created(location{nil, c.Path}))
		}
	}
	if a.only != nil {
		return
	}
	a.Unseen = a.Unseen || slices.ContainsFunc(repo.Submodules(), func(sub string) bool { return fspath.Within(sub, p) })
	if p == repo.Top && repo.GitDir == repo.CommonDir {
		unpushed, ok := repo.Git("rev-list", "-n1", "--all", "--not", "--remotes", "--tags")
		if !ok || unpushed != "" {
			a.Add(capability.Loss{Kind: capability.LostUnlisted, Name: "the unpushed commits of " + a.Short(p)})
		}
	}
}

// loose finds the work at or below a path that git does not track. Names count from base down.
func (a *appraisal) loose(p, base string, ignored bool) {
	visit := func(p string, kind world.Kind) bool {
		relative := strings.TrimPrefix(p, base)
		own := !a.countOwn && a.created(location{nil, p})
		switch {
		case a.full() && (own || a.level() == capability.Work), kind == world.Special:
			return false
		case a.output(relative, kind, ignored):
			mayBeSource := kind == world.File && !ignored
			if mayBeSource && a.selects(p) && a.amongSources(p) {
				a.Add(a.lostFile(p, true))
			}
			return false
		case kind != world.Dir:
			if a.selects(p) && !a.scriptOutput(p, relative, ignored) {
				loss := a.lostFile(p, own || kind == world.Link || a.World.Empty(p))
				loss.Own = !loss.Minor && a.ownFile(loss.Path) && !a.dataFile(location{nil, p})
				a.Add(loss)
			}
			return false
		case own:
			return path.Base(p) != ".git"
		}
		if repo := a.World.Repo(p); repo != nil && repo.Top == p && p != base {
			a.worktree(repo, p)
			return false
		}
		return true
	}
	kind := a.kindAt(location{nil, p})
	if kind != world.Missing && visit(p, kind) && !a.walk(p, &a.budget, visit) {
		a.Unseen = a.Unseen || a.countOwn || !a.created(location{nil, p})
	}
	if len(a.Losses) == limit.Losses {
		a.Add(capability.Loss{Minor: true})
	}
}

// amongSources reports a file that is output only by its folder's name, where git tracks files: src/cache/store.py.
func (a *appraisal) amongSources(p string) bool {
	repo := a.World.Repo(path.Dir(p))
	return repo != nil && !word.MatchAny(outputFiles, path.Base(p)) && repo.MayTrack(path.Dir(p))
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
	isReport := anyPart(reportFolders, folders) && word.MatchAny(reportFiles, name)
	isBinary := word.MatchAny(binaryFiles, name) && !anyPart(pluginFolders, folders)
	return anyPart(ignoredOutputFolders, folders) || isReport || isBinary
}

// scriptOutput trusts a project's own clean-up script with ignored files that do not look like data.
func (a *appraisal) scriptOutput(p, relative string, ignored bool) bool {
	mayBeOutput := ignored && a.script != nil && !anyPart(dataFolders, relative)
	return mayBeOutput && !a.dataFile(location{nil, p}) && a.Trusted()
}

// dataFile reports a database, or a file that holds secrets.
func (s *Step) dataFile(l location) bool {
	if isDatabase(l.path) {
		return true
	}
	return (secret.File(l.path, s.HomeDir()) != secret.Ordinary || s.listedSecret(l)) && len(s.Secrets(s.read(l))) > 0
}
