// Package saves keeps copies of what a call is about to destroy, and gives them back.
//
// A save is one small JSON file that names its things. Their content lies beside it in blobs/, under its
// SHA-256, so that an unchanged file is stored once. Saving never writes to a repository, and restoring never deletes.
package saves

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"guard/capability"
	"guard/internal/slice"
)

// format is that of a save's file.
const format = 1

// Kind says why a save was made.
type Kind string

// The kinds of save.
const (
	Call       Kind = "call"
	Checkpoint Kind = "checkpoint"
	Undo       Kind = "undo"
)

// Save is what was kept at one time. Paths are spelled as package world spells them.
type Save struct {
	// These three are the name of its file.
	ID   string    `json:"-"`
	Kind Kind      `json:"-"`
	Time time.Time `json:"-"`

	Format  int     `json:"format"`
	Project string  `json:"project,omitempty"`
	Things  []Thing `json:"things"`
	// Folders holds the modes of the folders above the things, where they are not the usual one.
	Folders map[string]fs.FileMode `json:"folders,omitempty"`
	// Err is set by [Store.List] if the file cannot be read.
	Err error `json:"-"`
}

// Thing is one file, link, index, stash or branch.
type Thing struct {
	Kind ThingKind `json:"kind"`
	// Path is the file or the link, or else the top of the worktree.
	Path string `json:"path"`
	// Blob holds a file's content, or a pack of git's objects.
	Blob string      `json:"blob,omitempty"`
	Size int64       `json:"size,omitempty"`
	Mode fs.FileMode `json:"mode,omitempty"`
	// Modified lets a checkpoint tell an unchanged file without reading it.
	Modified int64 `json:"modified,omitempty"`
	// Name is a link's target, a branch's ref, or a stash's message.
	Name   string `json:"name,omitempty"`
	Commit string `json:"commit,omitempty"`
	// Staged holds entries of the index, as update-index reads them.
	Staged []string `json:"staged,omitempty"`
	// After is the blob that the call leaves at the path, or [Gone]. It is empty if that is not known.
	After string `json:"after,omitempty"`
	// Beside marks what the call does not lose, and is kept only to put everything back as it was.
	Beside bool `json:"beside,omitempty"`
}

// Gone is [Thing.After] where the call leaves nothing that git does not have.
const Gone = "-"

// ThingKind says which fields of a [Thing] count.
type ThingKind string

// The kinds of thing.
const (
	File ThingKind = "file"
	// Database is a file that SQLite copied, with what its log held.
	Database ThingKind = "database"
	Link     ThingKind = "link"
	Index    ThingKind = "index"
	Stash    ThingKind = "stash"
	Branch   ThingKind = "branch"
)

// OnDisk reports a thing that is a path, and not a part of a repository.
func (t *Thing) OnDisk() bool { return t.Kind == File || t.Kind == Database || t.Kind == Link }

// Lost returns the things for whose sake the save was made.
func (s *Save) Lost() []Thing {
	return slices.DeleteFunc(slices.Clone(s.Things), func(t Thing) bool { return t.Beside })
}

// Store is the folder of all saves.
type Store struct {
	// Dir is spelled as the system spells it.
	Dir string
	capability.Undo
}

func (s Store) file(save *Save) string {
	return filepath.Join(s.Dir, fmt.Sprintf("%d-%s-%s.json", save.Time.UnixMicro(), save.Kind, save.ID))
}

// matching lists the store's files whose names fit a pattern.
func (s Store) matching(pattern string) []string {
	files, _ := fs.Glob(os.DirFS(s.Dir), pattern) // Only a bad pattern fails.
	return slice.Map(files, func(name string) string { return filepath.Join(s.Dir, name) })
}

// List returns every save, oldest first.
func (s Store) List() ([]*Save, error) {
	entries, err := os.ReadDir(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var all []*Save
	for _, entry := range entries {
		stem, isSave := strings.CutSuffix(entry.Name(), ".json")
		parts := strings.SplitN(stem, "-", 3)
		if micros, err := strconv.ParseInt(parts[0], 10, 64); isSave && len(parts) == 3 && err == nil {
			save := &Save{ID: parts[2], Kind: Kind(parts[1]), Time: time.UnixMicro(micros)}
			save.Err = save.read(s.file(save))
			all = append(all, save)
		}
	}
	slices.SortStableFunc(all, func(a, b *Save) int { return a.Time.Compare(b.Time) })
	return all, err
}

func (s *Save) read(file string) error {
	text, err := os.ReadFile(file)
	if err == nil {
		err = s.decode(text)
	}
	if err != nil {
		s.Things = nil
		return fmt.Errorf("the save %s cannot be read: %w", s.ID, err)
	}
	return nil
}

// decode refuses whatever could reach past the paths and refs that a save names.
func (s *Save) decode(text []byte) error {
	if err := json.Unmarshal(text, s); err != nil {
		return fmt.Errorf("it is damaged (%w)", err)
	}
	if s.Format != format {
		return fmt.Errorf("it has format %d, and this guard reads format %d", s.Format, format)
	}
	isHex := func(text string) bool { return strings.Trim(text, "0123456789abcdef") == "" }
	for _, t := range s.Things {
		plainPath := path.IsAbs(t.Path) && path.Clean(t.Path) == t.Path && filepath.IsLocal(strings.Replace(t.Path[1:], ":", "", 1))
		plainRef := t.Kind != Branch || strings.HasPrefix(t.Name, "refs/heads/")
		if !plainPath || !plainRef || !isHex(t.Blob+t.Commit) {
			return fmt.Errorf("it names %q in a way that guard never does", t.Path)
		}
	}
	return nil
}

// commit writes a save's file, last and in one step, so that no half save looks whole.
func (s Store) commit(save *Save) error {
	save.Format, save.Time, save.ID = format, time.Now(), strings.ToLower(rand.Text()[:idLength])
	return s.writeSave(s.file(save), save)
}

func (s Store) writeSave(file string, save *Save) error {
	text, err := json.Marshal(save)
	if err != nil {
		return err
	}
	return s.write(file, bytes.NewReader(text))
}

// idLength is one more than that of the ledger's IDs, so that the two never meet.
const idLength = 7

// Rename gives a save the ID of its entry in the ledger.
func (s Store) Rename(save *Save, id string) error {
	renamed := *save
	renamed.ID = id
	err := os.Rename(s.file(save), s.file(&renamed))
	if err == nil {
		save.ID = id
	}
	return err
}

// Yield removes a save in favour of the one with this ID, which another run of the hook made for the same call.
func (s Store) Yield(save *Save, id string) error {
	err := os.Remove(s.file(save))
	save.ID = id
	return err
}

// Await prepares [Store.Settle] for a call that writes files. The key is the same before and after that call.
func (s Store) Await(save *Save, key string) error {
	if !slices.ContainsFunc(save.Things, func(t Thing) bool { return t.OnDisk() && t.After != Gone }) {
		return nil
	}
	return os.WriteFile(filepath.Join(s.Dir, running+key), []byte(filepath.Base(s.file(save))), 0o600)
}

const running = "running-"

// Settle notes what a call really left, now that it has run, so that any further change is known to be later work.
func (s Store) Settle(key string) error {
	marker := filepath.Join(s.Dir, running+key)
	name, err := os.ReadFile(marker)
	if err != nil {
		return nil // Most calls save nothing.
	}
	var save Save
	file := filepath.Join(s.Dir, filepath.Base(string(name)))
	if err := cmp.Or(os.Remove(marker), save.read(file)); err != nil {
		return err
	}
	for i := range save.Things {
		// A file that is still as it was may be waiting for a command in the background.
		if t := &save.Things[i]; t.Kind == File && currentBlob(t.Path) != t.Blob {
			t.After = cmp.Or(currentBlob(t.Path), Gone)
		}
	}
	return s.writeSave(file, &save)
}
