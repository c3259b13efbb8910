package world

import (
	"path"
	"strings"

	"guard/internal/fspath"
	"guard/internal/limit"
)

// Repo is one worktree of a git repository. This file reads it without starting git.
type Repo struct {
	Top string
	// GitDir is the worktree's own state, and CommonDir what all worktrees share.
	GitDir, CommonDir string

	world                 *World
	config                *Config
	worktrees, submodules []string
	statuses              []status
	// unfiltered holds the variables that switch filter drivers off.
	unfiltered []string
	index      *index
	// staged reports a file or folder in which the index differs from the last commit.
	staged func(name string) bool
	// compared holds, for each folder that was compared with the index, whether they agree.
	compared      map[string]bool
	filesCompared int
}

// Repo returns the repository whose worktree holds the resolved folder, or nil.
func (w *World) Repo(dir string) *Repo {
	repo, ok := w.repos[dir]
	if ok {
		return repo
	}
	if repo = w.openRepo(dir); repo == nil && dir != path.Dir(dir) {
		repo = w.Repo(path.Dir(dir))
	}
	w.repos[dir] = repo
	return repo
}

func (w *World) openRepo(top string) *Repo {
	gitDir := path.Join(top, ".git")
	switch w.Kind(gitDir) {
	case Dir, Link:
		if w.Kind(gitDir+"/HEAD") != Missing {
			return &Repo{Top: top, GitDir: gitDir, CommonDir: gitDir, world: w}
		}
	case File:
		if gitDir = w.pointer(gitDir, top); gitDir != "" {
			repo := &Repo{Top: top, GitDir: gitDir, CommonDir: gitDir, world: w}
			if common := w.pointer(gitDir+"/commondir", gitDir); common != "" {
				repo.CommonDir = common
			}
			return repo
		}
	}
	return nil
}

// pointer reads one of the small files in which git keeps a path.
func (w *World) pointer(file, base string) string {
	text, _ := w.ReadFile(file)
	target := strings.TrimSpace(strings.TrimPrefix(text, "gitdir:"))
	if target == "" {
		return ""
	}
	return w.Resolve(fspath.Join(w.home, base, target))
}

// Main returns the top of the main worktree.
func (r *Repo) Main() string {
	if path.Base(r.CommonDir) == ".git" {
		return path.Dir(r.CommonDir)
	}
	if r.GitDir != r.CommonDir {
		return r.CommonDir
	}
	return r.Top
}

// Worktrees returns the top of every worktree.
func (r *Repo) Worktrees() []string {
	if r.worktrees != nil {
		return r.worktrees
	}
	r.worktrees = []string{r.Top, r.Main()}
	entries, _ := r.world.List(r.CommonDir + "/worktrees")
	for _, entry := range entries {
		state := r.CommonDir + "/worktrees/" + entry.Name
		// A worktree counts only if it points back, so that one edited file cannot claim a folder.
		if link := r.world.pointer(state+"/gitdir", state); link != "" && r.world.Kind(link) == File {
			r.worktrees = append(r.worktrees, path.Dir(link))
		}
	}
	return r.worktrees
}

// Branch returns the current branch, or "" if HEAD is detached.
func (r *Repo) Branch() string {
	if r.reftable() {
		out, _ := r.Git("symbolic-ref", "--quiet", "--short", "HEAD")
		return strings.TrimSpace(out)
	}
	return r.symbolic(r.GitDir+"/HEAD", "refs/heads/")
}

// DefaultBranch returns the branch that a remote's HEAD names, or "".
func (r *Repo) DefaultBranch(remote string) string {
	prefix := "refs/remotes/" + remote + "/"
	if r.reftable() {
		out, _ := r.Git("symbolic-ref", "--quiet", prefix+"HEAD")
		return strings.TrimPrefix(strings.TrimSpace(out), prefix)
	}
	return r.symbolic(r.CommonDir+"/"+prefix+"HEAD", prefix)
}

func (r *Repo) symbolic(file, prefix string) string {
	text, _ := r.world.ReadFile(file)
	if name, ok := strings.CutPrefix(strings.TrimSpace(text), "ref: "+prefix); ok {
		return name
	}
	return ""
}

// HasRef reports whether a full ref, such as "refs/stash", exists.
func (r *Repo) HasRef(ref string) bool {
	if r.reftable() {
		_, ok := r.Git("show-ref", "--verify", "--quiet", ref)
		return ok
	}
	if r.world.Kind(r.CommonDir+"/"+ref) == File {
		return true
	}
	packed, _ := r.world.Head(r.CommonDir+"/packed-refs", limit.IndexBytes)
	return strings.Contains(packed, " "+ref+"\n")
}

func (r *Repo) reftable() bool { return r.world.Kind(r.CommonDir+"/reftable") == Dir }

// Submodules returns the paths of the submodules that are checked out.
func (r *Repo) Submodules() []string {
	if r.submodules != nil {
		return r.submodules
	}
	var config Config
	config.read(r.world, r.Top+"/.gitmodules", 0)
	paths := []string{}
	for _, s := range config {
		if p := path.Join(r.Top, s.Value); strings.HasSuffix(s.Key, ".path") && r.world.Kind(p+"/.git") != Missing {
			paths = append(paths, p)
		}
	}
	r.submodules = paths
	return paths
}

// Stashes returns how many stashes there are.
func (r *Repo) Stashes() int {
	if !r.HasRef("refs/stash") {
		return 0
	}
	log, ok := r.world.ReadFile(r.CommonDir + "/logs/refs/stash")
	if !ok {
		log, _ = r.Git("rev-list", "--walk-reflogs", "refs/stash")
	}
	return max(1, strings.Count(log, "\n"))
}
