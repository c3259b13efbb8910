package saves

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"guard/internal/fspath"
	"guard/internal/textfile"
	"guard/internal/world"
)

// Request says what to restore, and how.
type Request struct {
	// Paths, if any, limit it to these files and folders.
	Paths []string
	// Force also replaces later work.
	Force bool
	// Until is the latest time at which the call itself can have changed a file.
	Until time.Time
	// Veto, if not nil, says why a file may not be given that content without force.
	Veto func(p string, content []byte) error
}

// Result is what became of one thing.
type Result struct {
	*Thing
	Outcome Outcome
	// Why is set where the thing was left alone, or failed.
	Why error
}

// Outcome is a [Result] in a word or two.
type Outcome string

// The outcomes.
const (
	Restored  Outcome = "restored"
	Unchanged Outcome = "unchanged"
	LeftAlone Outcome = "left alone"
	Failed    Outcome = "failed"
)

// ErrLaterWork is why a file is left alone unless forced.
var ErrLaterWork = errors.New("it has later work in it")

type restoration struct {
	Store
	Request
	from *Save
	disk *world.World
	ctx  context.Context
	// replaced gathers what the undo itself replaces.
	replaced *collector
}

func (r *Request) selects(p string) bool {
	return len(r.Paths) == 0 || slices.ContainsFunc(r.Paths, func(dir string) bool { return fspath.Within(p, dir) })
}

// Selected returns the things of a save that the request is about.
func (r *Request) Selected(save *Save) (things []*Thing) {
	for i := range save.Things {
		t := &save.Things[i]
		staged := slices.ContainsFunc(t.Staged, func(entry string) bool {
			_, name, _ := strings.Cut(entry, "\t")
			return r.selects(path.Join(t.Path, name))
		})
		if r.selects(t.Path) || staged {
			things = append(things, t)
		}
	}
	return things
}

// Restore gives things back. It first saves what it replaces, and returns that save unless it is empty.
func (s Store) Restore(ctx context.Context, disk *world.World, from *Save, r Request) ([]Result, *Save, error) {
	// What it replaces is kept whatever its size, and the file is left alone if that fails.
	s.SaveFiles, s.SaveBytes, s.StoreBytes = math.MaxInt, math.MaxInt64, math.MaxInt64
	u := &restoration{Store: s, Request: r, from: from, disk: disk, ctx: ctx, replaced: s.collect(ctx, disk, Undo, from.Project)}
	var results []Result
	for _, t := range r.Selected(from) {
		if t.OnDisk() {
			outcome, why := u.prepare(t)
			results = append(results, Result{t, outcome, why})
		}
	}
	for _, t := range r.Selected(from) {
		if !t.OnDisk() {
			outcome, why := u.restoreInGit(t)
			results = append(results, Result{t, outcome, why})
		}
	}
	replaced, err := u.replaced.finish()
	if err != nil {
		return nil, nil, fmt.Errorf("no file was restored, since what it would replace cannot be saved: %w", err)
	}
	for i := range results {
		result := &results[i]
		if result.OnDisk() && result.Outcome == Restored {
			result.Why = u.restorePath(result.Thing)
		}
		if result.Outcome == Restored && result.Why != nil {
			result.Outcome = Failed
		}
	}
	return results, replaced, nil
}

// prepare decides about a file or a link, and saves what lies at its path.
func (u *restoration) prepare(t *Thing) (Outcome, error) {
	content, err := u.Content(t)
	if err = cmp.Or(err, checkWayTo(t.Path)); err != nil {
		return Failed, err
	}
	info, err := os.Lstat(fspath.Native(t.Path))
	current := Current(t.Path)
	if err == nil {
		sameKind := world.IsFile(t.Path, info) == (t.Kind != Link)
		sameMode := t.Kind == Link || info.Mode().Perm() == t.Mode
		identical := sameKind && sameMode && bytes.Equal(current, content)
		switch {
		case current == nil:
			return LeftAlone, errors.New("a folder or something unreadable is in its place")
		case identical && !hasLog(fspath.Native(t.Path)):
			return Unchanged, nil
		case !u.Force && !bytes.Equal(current, content) && u.laterWork(t, current, info):
			return LeftAlone, ErrLaterWork
		}
	}
	if !u.Force && u.Veto != nil {
		if err := u.Veto(t.Path, content); err != nil {
			return LeftAlone, err
		}
	}
	err = u.replaced.copy(Thing{Path: t.Path, After: blobOf(content)})
	for _, log := range u.staleLogs(t, content) {
		err = cmp.Or(err, u.replaced.copy(Thing{Path: log, After: blobOf(nil), Beside: true}))
	}
	if err != nil {
		return Failed, fmt.Errorf("what is there cannot be saved: %w", err)
	}
	return Restored, nil
}

// laterWork reports content that is neither what the call left nor what git has.
func (u *restoration) laterWork(t *Thing, current []byte, info fs.FileInfo) bool {
	// Only plain text is foreseen exactly. Anything else goes by its time.
	plain := info.Mode().IsRegular() && utf8.Valid(current) && textfile.Mark(string(current)) == ""
	unforeseen := t.After == "" || t.After != Gone && !plain
	changedLater := info.ModTime().After(u.Until)
	leftByCall := t.After == blobOf(current) || unforeseen && !changedLater
	if len(current) == 0 || leftByCall {
		return false
	}
	repo := u.disk.Repo(path.Dir(t.Path))
	if repo == nil || !repo.MayTrack(t.Path) {
		return true
	}
	changes, seen := repo.Status(t.Path)
	// A discard leaves what is staged. A commit since then is later work too, although git would keep it.
	changed := slices.ContainsFunc(changes, func(c world.Change) bool {
		outsideGit := c.Untracked || c.Ignored
		return c.Edited || c.Conflicted || outsideGit
	})
	if !seen || changed {
		return true
	}
	return changedLater && !u.inGitAtTheTime(repo, t.Path)
}

// inGitAtTheTime reports that no commit has changed a file since the save.
func (u *restoration) inGitAtTheTime(repo *world.Repo, p string) bool {
	since := "--since=@" + strconv.FormatInt(u.from.Time.Unix()+1, 10)
	commits, seen := repo.Git("rev-list", "-n1", since, "HEAD", "--", ":(literal)"+strings.TrimPrefix(p, repo.Top+"/"))
	return seen && commits == ""
}

// staleLogs lists the logs beside a database, which SQLite would apply to the restored one and so ruin it.
func (u *restoration) staleLogs(t *Thing, content []byte) (logs []string) {
	for _, ending := range logEndings {
		log := t.Path + ending
		restored := slices.ContainsFunc(u.from.Things, func(other Thing) bool { return other.Path == log })
		if bytes.HasPrefix(content, []byte(databaseMark)) && !restored && len(Current(log)) > 0 {
			logs = append(logs, log)
		}
	}
	return logs
}

// checkWayTo refuses a link above a path. There was none when it was saved.
func checkWayTo(p string) error {
	for dir := path.Dir(p); dir != "/"; dir = path.Dir(dir) {
		if info, err := os.Lstat(fspath.Native(dir)); err == nil && !info.IsDir() {
			return fmt.Errorf("%s is now a link or a file, and not a folder", fspath.Native(dir))
		}
	}
	return nil
}

func (u *restoration) restorePath(t *Thing) error {
	// An earlier thing of the same save may have put a link in the way.
	content, err := u.Content(t)
	if err = cmp.Or(err, checkWayTo(t.Path)); err == nil {
		err = u.makeFolder(path.Dir(t.Path))
	}
	if err != nil {
		return err
	}
	for _, log := range u.staleLogs(t, content) {
		if err := place(fspath.Native(log), &Thing{Mode: t.Mode}, nil); err != nil {
			return err
		}
	}
	return place(fspath.Native(t.Path), t, content)
}

func (u *restoration) makeFolder(dir string) error {
	if _, err := os.Lstat(fspath.Native(dir)); !errors.Is(err, fs.ErrNotExist) || dir == path.Dir(dir) {
		return err
	}
	if err := u.makeFolder(path.Dir(dir)); err != nil {
		return err
	}
	return os.Mkdir(fspath.Native(dir), cmp.Or(u.from.Folders[dir].Perm(), usualFolderMode)|0o700)
}

// place puts a file or a link where something else may be.
func place(file string, t *Thing, content []byte) error {
	const prefix = ".guard-undo-"
	// Windows replaces no file that is marked as read-only.
	if old, err := os.Lstat(file); err == nil && runtime.GOOS == "windows" && old.Mode().IsRegular() {
		_ = os.Chmod(file, 0o600) // If it fails, so does what follows.
	}
	if t.Kind != Link {
		return replaceFile(file, filepath.Dir(file), prefix, t.Mode.Perm(), bytes.NewReader(content))
	}
	beside := filepath.Join(filepath.Dir(file), prefix+rand.Text())
	if err := os.Symlink(t.Name, beside); err != nil {
		return err
	}
	return os.Rename(beside, file)
}

// Extract writes a file or a link under a name below a folder. It replaces nothing, and follows no link out of there.
func (s Store) Extract(t *Thing, dir *os.Root, name string) error {
	content, err := s.Content(t)
	if err == nil {
		err = dir.MkdirAll(filepath.Dir(name), 0o700)
	}
	if err != nil {
		return err
	}
	if t.Kind == Link {
		return dir.Symlink(t.Name, name)
	}
	f, err := dir.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	return errors.Join(err, f.Chmod(cmp.Or(t.Mode.Perm(), 0o600)), f.Close())
}
