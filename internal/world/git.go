package world

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"guard/internal/fspath"
	"guard/internal/limit"
)

// Change is a path that differs from the last commit. Untracked and ignored ones may be folders.
type Change struct {
	Path string
	// Staged and Edited are set only where content would be lost, so not for deletions.
	Staged, Edited     bool
	Untracked, Ignored bool
	// Conflicted is set until the file is staged. Edited then says whether someone has worked on it.
	Conflicted bool
	// Merged marks what an unfinished merge or rebase staged by itself.
	Merged bool
	// Concealed edits are hidden from git by assume-unchanged or, if Skipped is set, by skip-worktree.
	Concealed, Skipped bool
	bothChanged        bool
	// Pending is the earlier command of the call that changes files which cannot be named.
	Pending string
}

type status struct {
	scope   string
	changes []Change
	seen    bool
}

// Status returns the changes in and around one path of the worktree, and whether git could tell.
func (r *Repo) Status(scope string) ([]Change, bool) {
	for _, s := range r.statuses {
		if fspath.Within(scope, s.scope) || !s.seen {
			return s.around(scope), s.seen
		}
	}
	asked := scope
	// One look at a larger part is cheaper than many at small ones.
	if top, _, _ := strings.Cut(r.relative(scope), "/"); len(r.statuses) >= 4 {
		scope = r.Top
	} else if len(r.statuses) >= 1 && scope != r.Top {
		scope = r.Top + "/" + top
	}
	var only []string
	if scope != r.Top {
		only = []string{"--", ":(literal)" + r.relative(scope)}
	}
	const flags = "status --porcelain -z --no-renames --ignore-submodules=dirty --untracked-files=normal --ignored=matching"
	out, seen := r.Git(append(strings.Fields(flags), only...)...)
	s := status{scope: scope, seen: seen}
	for entry := range strings.SplitSeq(out, "\x00") {
		if len(entry) > len("XY ") {
			s.changes = append(s.changes, parseChange(entry[:2], path.Join(r.Top, entry[3:])))
		}
	}
	if seen {
		r.tellMergeFromWork(s.changes)
		s.changes = append(s.changes, r.concealed(only)...)
	}
	slices.SortStableFunc(s.changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	r.statuses = append(r.statuses, s)
	return s.around(asked), seen
}

// around picks the changes above, at and below a path by bisection, since a delete may ask for each of thousands.
func (s status) around(p string) (found []Change) {
	from := func(p string) []Change {
		i, _ := slices.BinarySearchFunc(s.changes, p, func(c Change, p string) int { return cmp.Compare(c.Path, p) })
		return s.changes[i:]
	}
	for up := p; len(up) > 1; up = path.Dir(up) {
		for rest := from(up); len(rest) > 0 && rest[0].Path == up; rest = rest[1:] {
			found = append(found, rest[0])
		}
	}
	for rest := from(p + "/"); len(rest) > 0 && fspath.Within(rest[0].Path, p); rest = rest[1:] {
		found = append(found, rest[0])
	}
	return found
}

func parseChange(code, p string) Change {
	switch {
	case code == "??":
		return Change{Path: p, Untracked: true}
	case code == "!!":
		return Change{Path: p, Ignored: true}
	case strings.Contains(code, "U"), code == "AA", code == "DD":
		return Change{Path: p, Conflicted: true, bothChanged: code == "UU" || code == "AA"}
	}
	return Change{Path: p, Staged: strings.ContainsAny(code[:1], "AMT"), Edited: strings.ContainsAny(code[1:], "AMT")}
}

// Git runs a git command that only reads, and returns its output if it succeeded in time.
func (r *Repo) Git(argv ...string) (string, bool) {
	env := r.world.gitEnv()
	if argv[0] == "status" {
		if r.unfiltered == nil {
			r.unfiltered = r.withoutFilters(env)
		}
		env = append(env, r.unfiltered...)
	}
	return r.run(env, argv)
}

// withoutFilters empties every filter driver, since git status runs them on files that look changed.
func (r *Repo) withoutFilters(env []string) []string {
	keys, _ := r.run(env, []string{"config", "-z", "--name-only", "--get-regexp", `^filter\.`})
	var settings []string
	n := 0
	for key := range strings.FieldsFuncSeq(keys, func(r rune) bool { return r == 0 }) {
		driver := key[:strings.LastIndexByte(key, '.')]
		for _, s := range [...]ConfigEntry{{".clean", ""}, {".process", ""}, {".required", "false"}} {
			settings = append(settings, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", n, driver+s.Key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", n, s.Value))
			n++
		}
	}
	return append(settings, fmt.Sprintf("GIT_CONFIG_COUNT=%d", n))
}

// gitEnv leaves out the agent's GIT_ variables, which could point git elsewhere or name programs.
func (w *World) gitEnv() []string {
	env := []string{"HOME=" + fspath.Native(w.home), "LC_ALL=C", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0"}
	for _, name := range [...]string{"PATH", "XDG_CONFIG_HOME", "SYSTEMROOT", "PROGRAMDATA", "TEMP"} {
		if value := w.getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

func (r *Repo) run(env, argv []string) (string, bool) {
	w := r.world
	git := r.findGit()
	if git == "" || w.gitTime >= limit.GitTime || w.late() {
		return "", false
	}
	start := time.Now()
	defer func() { w.gitTime += time.Since(start) }()
	ctx, cancel := context.WithTimeout(context.Background(), limit.GitTime-w.gitTime)
	defer cancel()
	quiet := []string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", "-c", "log.showSignature=false"}
	cmd := exec.CommandContext(ctx, git, append(quiet, argv...)...)
	cmd.Dir, cmd.Env = fspath.Native(r.Top), env
	// A child of a killed git may keep the pipe open.
	cmd.WaitDelay = 50 * time.Millisecond
	out, err := cmd.Output()
	if ctx.Err() != nil {
		w.gitTime = limit.GitTime
	}
	return string(out), err == nil
}

// findGit skips folders of the worktree, which a project's settings can put on PATH.
func (r *Repo) findGit() string {
	for _, dir := range filepath.SplitList(r.world.getenv("PATH")) {
		if !filepath.IsAbs(dir) || r.Top != r.world.home && fspath.Within(fspath.From(dir), r.Top) {
			continue
		}
		if git, err := exec.LookPath(filepath.Join(dir, "git")); err == nil {
			return git
		}
	}
	return ""
}
