// Package undo joins the saves to the ledger, for the commands that list and restore them.
package undo

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"guard/capability"
	"guard/internal/fspath"
	"guard/internal/hint"
	"guard/internal/home"
	"guard/internal/limit"
	"guard/internal/saves"
	"guard/internal/slice"
	"guard/internal/world"
	"guard/ledger"
)

// Last stands for the newest save that is no checkpoint.
const Last = "last"

// Keeper is a user's saves, as seen from one folder.
type Keeper struct {
	saves.Store
	folders home.Folders
	disk    *world.World
	// Home and Dir, the working directory, are spelled as package world spells them.
	Home, Dir string
}

// Open creates nothing.
func Open(options capability.Undo) (*Keeper, error) {
	folders, err := home.Find(home.Folders{})
	user, homeErr := home.Dir()
	dir, dirErr := os.Getwd()
	if err = cmp.Or(err, homeErr, dirErr); err != nil {
		return nil, err
	}
	k := &Keeper{Store: saves.Store{Dir: folders.Saves(), Undo: options}, folders: folders}
	k.disk = world.New(fspath.From(user), os.Getenv, time.Time{})
	k.Home, k.Dir = k.disk.Resolve(fspath.From(user)), k.disk.Resolve(fspath.From(dir))
	return k, nil
}

// Path spells a typed path as saves do. A final link is not followed, since it may be what was saved.
func (k *Keeper) Path(typed string) string {
	p := fspath.From(typed)
	if !path.IsAbs(p) {
		p = k.Dir + "/" + p
	}
	p = path.Clean(p)
	return path.Join(k.disk.Resolve(path.Dir(p)), path.Base(p))
}

// Find returns a save by its ID. For [Last] it prefers the project around the working directory.
func (k *Keeper) Find(id string) (*saves.Save, error) {
	const next = "List the saves with: guard saves"
	all, err := k.List()
	if err != nil {
		return nil, err
	}
	id = strings.ToLower(id)
	all = slices.DeleteFunc(all, func(s *saves.Save) bool { return s.ID != id && (id != Last || s.Kind == saves.Checkpoint) })
	here := slice.Filter(all, func(s *saves.Save) bool { return s.Err != nil || fspath.Within(k.Dir, s.Project) })
	all = slice.Or(here, all...)
	switch {
	case len(all) == 0 && id == Last:
		return nil, hint.New("no call has needed a save yet", next)
	case len(all) == 0:
		return nil, hint.With(fmt.Errorf("no save has the ID %q: that call destroyed nothing that git lacks, or its save has expired", id), next)
	case all[len(all)-1].Err != nil:
		return nil, hint.With(all[len(all)-1].Err, "Nothing was changed. For other saves of a file, run: guard saves PATH")
	}
	return all[len(all)-1], nil
}

// Calls returns the redacted call of each save that the ledger still knows.
func (k *Keeper) Calls(all []*saves.Save) map[string]string {
	calls := map[string]string{}
	if l, err := ledger.OpenReadOnly(k.folders.Database()); err == nil {
		defer l.Close()
		for _, save := range all {
			if e, err := l.Entry(save.ID); err == nil {
				calls[save.ID] = e.Call
			}
		}
	}
	return calls
}

// Restore gives a save back and records that. It returns the save of what it replaced, or nil.
// A ledger that cannot be written does not keep anyone from their work: that error comes with the results.
func (k *Keeper) Restore(from *saves.Save, r saves.Request) ([]saves.Result, *saves.Save, error) {
	l, ledgerErr := ledger.Open(k.folders.Database())
	if r.Until = from.Time.Add(limit.CallTime); ledgerErr == nil {
		defer l.Close()
		r.Until = endOfCall(l, from, r.Until)
	}
	results, replaced, err := k.Store.Restore(context.Background(), k.disk, from, r)
	if err != nil {
		return nil, nil, err
	}
	restored := len(slice.Filter(results, func(r saves.Result) bool { return r.Outcome == saves.Restored }))
	entry := &ledger.Entry{
		Kind: ledger.KindUndo, About: from.ID, Project: from.Project, Dir: k.Dir,
		Call: fmt.Sprintf("undo %s: restored %d of %d", from.ID, restored, len(results)),
	}
	if replaced != nil {
		entry.Saved = len(replaced.Lost())
	}
	if ledgerErr == nil {
		ledgerErr = l.Append(entry)
	}
	if ledgerErr != nil {
		return results, replaced, fmt.Errorf("this undo was not recorded: %w", ledgerErr)
	}
	if replaced != nil {
		_ = k.Rename(replaced, entry.ID) // It stays whole under the ID that it has.
	}
	return results, replaced, nil
}

// endOfCall returns when the agent session made its next call, if it did.
func endOfCall(l *ledger.Ledger, save *saves.Save, otherwise time.Time) time.Time {
	e, err := l.Entry(save.ID)
	if err != nil || e.Session == "" {
		return otherwise
	}
	later, _ := l.Entries(ledger.Filter{Session: e.Session, After: e.Seq, Until: e.Time.Add(time.Hour)})
	if next, found := slice.Find(later, func(e ledger.Entry) bool { return e.Kind == ledger.KindCall }); found {
		return next.Time
	}
	return otherwise
}

// Name spells a thing for people.
func (k *Keeper) Name(t *saves.Thing) string {
	switch t.Kind {
	case saves.Branch:
		return "the branch " + strings.TrimPrefix(t.Name, "refs/heads/")
	case saves.Stash:
		return "the stash " + strconv.Quote(t.Name)
	case saves.Index:
		return "the staged changes"
	default:
	}
	switch {
	case fspath.Within(t.Path, k.Dir) && t.Path != k.Dir:
		return strings.TrimPrefix(t.Path[len(k.Dir):], "/")
	case fspath.Within(t.Path, k.Home):
		return "~" + t.Path[len(k.Home):]
	}
	return fspath.Native(t.Path)
}

// Diff shows what restoring a thing would change, from the disk's version to the saved one.
func (k *Keeper) Diff(t *saves.Thing) (string, error) {
	saved, err := k.Content(t)
	current, name := saves.Current(t.Path), k.Name(t)
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", name, err)
	case !t.OnDisk():
		return "Would bring back " + name + ".\n", nil
	case bytes.Equal(current, saved):
		return "", nil
	case bytes.IndexByte(saved, 0) >= 0 || bytes.IndexByte(current, 0) >= 0 || len(saved)+len(current) > limit.FileBytes:
		return fmt.Sprintf("%s differs: %d bytes now, %d saved.\n", name, len(current), len(saved)), nil
	}
	return udiff.Unified(name+" (now)", name+" (saved)", string(current), string(saved)), nil
}

// ExtractTo writes the files and links below a folder, by their paths in the project or else by their full ones.
func (k *Keeper) ExtractTo(dir string, from *saves.Save, things []*saves.Thing) (results []saves.Result, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, t := range things {
		name := strings.Replace(t.Path, ":", "", 1)
		if fspath.Within(t.Path, from.Project) {
			name = t.Path[len(from.Project):]
		}
		result := saves.Result{Thing: t, Outcome: saves.LeftAlone, Why: errors.New("it can only go back into its repository")}
		if t.OnDisk() {
			if result.Outcome, result.Why = saves.Restored, k.Extract(t, root, filepath.FromSlash(strings.TrimPrefix(name, "/"))); result.Why != nil {
				result.Outcome = saves.Failed
			}
		}
		results = append(results, result)
	}
	return results, nil
}
