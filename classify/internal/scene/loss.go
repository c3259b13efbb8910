package scene

import (
	"slices"

	"guard/capability"
	"guard/internal/limit"
	"guard/internal/world"
)

// Stake collects what an effect would destroy.
type Stake struct {
	Losses []capability.Loss
	Unseen bool
	// movedIn holds the calls that moved the work here.
	movedIn []capability.Origin
}

// Add notes losses. Past the limit, one stands for all further ones.
func (k *Stake) Add(losses ...capability.Loss) {
	for _, l := range losses {
		switch {
		case !k.full():
			k.Losses = append(k.Losses, l)
		case len(k.Losses) == limit.Losses:
			k.Losses = append(k.Losses, capability.Loss{Kind: capability.LostUnlisted, Name: "many more", Minor: l.Minor})
		default:
			k.Losses[limit.Losses].Minor = k.Losses[limit.Losses].Minor && l.Minor
		}
	}
}

func (k *Stake) full() bool { return len(k.Losses) >= limit.Losses }

func (k *Stake) level() capability.Stake {
	switch {
	case slices.ContainsFunc(k.Losses, func(l capability.Loss) bool { return !l.Minor }):
		return capability.Work
	case k.Unseen:
		return capability.Unseen
	}
	return capability.Restorable
}

// Of returns the effect with this at stake.
func (k *Stake) Of(e capability.Effect) capability.Effect {
	e.Stake, e.Losses, e.Origins = k.level(), k.Losses, append(e.Origins, k.movedIn...)
	if k.Unseen && e.Stake == capability.Work {
		e.Losses = append(e.Losses, capability.Loss{Kind: capability.LostUnlisted, Name: "what cannot be seen", Minor: true})
	}
	return e
}

// lostFile describes a file by where the disk has it, which may be where an earlier step moves it from.
func (s *Scene) lostFile(p string, minor bool) capability.Loss {
	l := capability.Loss{Kind: capability.LostFile, Path: p, Name: s.Short(p), Minor: minor}
	if from := s.origin(location{nil, p}); from.local() && s.World.Kind(from.path) != world.Missing {
		l.Path = from.path
	}
	return l
}

// LoseChange adds the edits to a tracked file, and what is staged for it.
func (s *Step) LoseChange(k *Stake, repo *world.Repo, c world.Change) {
	s.loseChange(k, repo, c, false)
}

func (s *Step) loseChange(k *Stake, repo *world.Repo, c world.Change, minor bool) {
	if c.Pending != "" {
		k.Add(capability.Loss{Kind: capability.LostUnlisted, Name: "the files that " + c.Pending + " changes"})
		return
	}
	file := s.lostFile(c.Path, minor)
	file.Repository, file.Own = repo.Top, s.ownFile(file.Path, c.HeadBlob, c.IndexBlob)
	if k.Add(file); c.Staged {
		file.Kind, file.Own = capability.LostIndex, s.ownVersion(file.Path, c.IndexBlob, c.HeadBlob) || c.IndexBlob == ""
		k.Add(file)
	}
}

// LoseUntracked adds the work in an untracked or ignored path of a worktree. What the agent
// session made is a minor loss only if the command named it.
func (s *Step) LoseUntracked(k *Stake, repo *world.Repo, c world.Change, named bool) {
	a := s.appraise()
	a.Stake, a.countOwn = *k, !named
	a.loose(c.Path, repo.Top, c.Ignored)
	*k = a.Stake
}

// LoseFile returns the effect with one file at stake, if that is of this machine.
func (s *Step) LoseFile(e capability.Effect, p string) capability.Effect {
	if l := s.locate(p, true); p != "" && l.local() && s.kindAt(l) == world.File {
		e.Losses = append(e.Losses, s.lostFile(l.path, false))
	}
	return e
}
