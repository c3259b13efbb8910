package git

import (
	"cmp"
	"path"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// tree is the worktree that a git command acts on.
type tree struct {
	*Command
	// repo is nil if there is nothing to lose, or if unseen is set.
	repo   *world.Repo
	unseen bool
}

func openTree(c *Command) tree {
	t := tree{Command: c}
	if c.Place(".") == capability.Scratch {
		return t
	}
	for dir := c.Dir; len(dir) > 1; dir = path.Dir(dir) {
		if stateOf(c.Step).fresh[dir] {
			return t
		}
	}
	repo, seen := c.Repo()
	t.repo, t.unseen = repo, !seen
	return t
}

// matters reports a worktree that may hold something to lose.
func (t tree) matters() bool { return t.repo != nil || t.unseen }

func (t tree) branch() string {
	if name := t.state().branch; name != "" {
		return name
	}
	if repo, _ := t.Repo(); repo != nil {
		return cmp.Or(word.Clean(repo.Branch()), word.Unknown)
	}
	return word.Unknown
}

func (t tree) target() capability.Target {
	if t.repo == nil {
		return capability.Target{Name: t.Short(t.Dir)}
	}
	return capability.Target{Path: t.repo.Top, Name: t.Short(t.repo.Top)}
}

// top identifies the repository, even where it cannot be seen.
func (t tree) top() string {
	if t.repo != nil {
		return t.repo.Top
	}
	return t.Dir
}

// state is what the call's earlier steps did to git.
type state struct {
	settings map[string]string
	// fresh holds the folders in which they made a repository or a worktree.
	fresh map[string]bool
	repos map[string]*repoState
}

type repoState struct {
	branch, previousBranch string
	// origin is the address that the repository was cloned from.
	origin string
	// kept lists the branches whose commits got another holder.
	kept []string
	// pushed holds what each new stash took, and popped counts the older ones that are gone.
	pushed []func() scene.Stake
	popped int
	// applied is the stash whose changes are in the worktree again.
	applied string
}

func stateOf(s *scene.Step) *state {
	return scene.State(s, func() *state { return &state{map[string]string{}, map[string]bool{}, map[string]*repoState{}} })
}

func (s *state) repo(top string) *repoState {
	if s.repos[top] == nil {
		s.repos[top] = &repoState{}
	}
	return s.repos[top]
}

func (t tree) state() *repoState { return stateOf(t.Step).repo(t.top()) }
