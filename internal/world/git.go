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
	"guard/internal/slice"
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
	// HeadBlob and IndexBlob name the content that git has of a tracked file. All zeros stand for none.
	HeadBlob, IndexBlob string
	bothChanged         bool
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
	if r.committedAsIs(scope) {
		return nil, true
	}
	asked := scope
	// One look at a larger part is cheaper than many at small ones, so each may take in more files than the last.
	for room := limit.StatusFiles << len(r.statuses); len(r.statuses) > 0 && scope != r.Top; scope = path.Dir(scope) {
		if len(r.below(path.Dir(scope))) > room || !fspath.Within(scope, r.Top) {
			break
		}
	}
	var only []string
	if scope != r.Top {
		only = []string{"--", ":(literal)" + r.relative(scope)}
	}
	const flags = "status --porcelain=v2 -z --no-renames --ignore-submodules=dirty --untracked-files=normal --ignored=matching"
	out, seen := r.Git(append(strings.Fields(flags), only...)...)
	s := status{scope: scope, seen: seen}
	for entry := range strings.SplitSeq(out, "\x00") {
		if c, ok := r.parseChange(entry); ok {
			s.changes = append(s.changes, c)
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

// parseChange reads one entry of the second porcelain format, whose last field is the path.
func (r *Repo) parseChange(entry string) (Change, bool) {
	kind, _, _ := strings.Cut(entry, " ")
	count := map[string]int{"?": 2, "!": 2, "1": 9, "u": 11}[kind]
	fields := strings.SplitN(entry, " ", count)
	whole := count > 0 && len(fields) == count
	if !whole || count > 2 && len(fields[1]) != len("XY") {
		return Change{}, false
	}
	c := Change{Path: path.Join(r.Top, fields[count-1]), Untracked: kind == "?", Ignored: kind == "!", Conflicted: kind == "u"}
	switch code := fields[1]; kind {
	case "u":
		c.bothChanged = code == "UU" || code == "AA"
	case "1":
		c.Staged, c.Edited = strings.Contains("AMT", code[:1]), strings.Contains("AMT", code[1:])
		c.HeadBlob, c.IndexBlob = fields[6], fields[7]
	}
	return c, true
}

// Git runs a git command that only reads, and returns its output if it succeeded in time.
func (r *Repo) Git(argv ...string) (string, bool) {
	w := r.world
	if w.gitTime >= limit.GitTime || w.late() {
		return "", false
	}
	var unfiltered []string
	if argv[0] == "status" {
		unfiltered = r.withoutFilters()
	}
	start := time.Now()
	defer func() { w.gitTime += time.Since(start) }()
	ctx, cancel := context.WithTimeout(context.Background(), limit.GitTime-w.gitTime)
	defer cancel()
	cmd := r.Command(ctx, argv...)
	cmd.Env = append(cmd.Env, unfiltered...)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		w.gitTime = limit.GitTime
	}
	return string(out), err == nil
}

// Command prepares a run of git that starts no hook or monitor of the repository's.
func (r *Repo) Command(ctx context.Context, argv ...string) *exec.Cmd {
	quiet := []string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", "-c", "log.showSignature=false"}
	cmd := exec.CommandContext(ctx, r.findGit(), append(quiet, argv...)...)
	cmd.Dir, cmd.Env = fspath.Native(r.Top), r.world.gitEnv()
	// A child of a killed git may keep the pipe open.
	cmd.WaitDelay = 50 * time.Millisecond
	return cmd
}

// withoutFilters empties every filter driver, since git status runs them on files that look changed.
func (r *Repo) withoutFilters() []string {
	if r.unfiltered != nil {
		return r.unfiltered
	}
	keys, _ := r.Git("config", "-z", "--name-only", "--get-regexp", `^filter\.`)
	var settings []string
	n := 0
	for key := range strings.FieldsFuncSeq(keys, func(r rune) bool { return r == 0 }) {
		driver := key[:strings.LastIndexByte(key, '.')]
		for _, s := range [...]ConfigEntry{{".clean", ""}, {".process", ""}, {".required", "false"}} {
			settings = append(settings, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", n, driver+s.Key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", n, s.Value))
			n++
		}
	}
	r.unfiltered = append([]string{fmt.Sprintf("GIT_CONFIG_COUNT=%d", n)}, settings...)
	return r.unfiltered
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

// Uncommitted lists the edited and staged files, and then each that git neither tracks nor ignores.
func (r *Repo) Uncommitted() ([]string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit.CheckpointTime)
	defer cancel()
	cmd := r.Command(ctx, "status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=all")
	cmd.Env = append(cmd.Env, r.withoutFilters()...)
	out, err := cmd.Output()
	paths := slice.Map(r.concealed(nil), func(c Change) string { return c.Path })
	for entry := range strings.SplitSeq(string(out), "\x00") {
		if c, ok := r.parseChange(entry); ok {
			paths = append(paths, c.Path)
		}
	}
	return paths, err
}

// CommittedBytes returns a file as the last commit has it, if it does. It is for a person's command, and takes its time.
func (r *Repo) CommittedBytes(p string) (saved string, ok bool) {
	out, err := r.Command(context.Background(), "cat-file", "blob", "HEAD:"+r.relative(p)).Output()
	return string(out), err == nil
}
