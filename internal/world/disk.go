// Package world is the only code that looks at the disk or starts git for a verdict. It changes
// nothing, never blocks on a pipe or a device, and runs no program that a repository configures.
// Paths are absolute, and spelled as package fspath says. Spellings, Resolve, Size, Head and SameFile
// also take the system's own spelling.
package world

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// World is one call's view of the machine. It remembers what it has seen.
type World struct {
	home     string
	getenv   func(string) string
	deadline time.Time
	gitTime  time.Duration

	lstat func(string) (fs.FileInfo, error)
	stats map[string]stat
	// listings also tell the kinds of their entries, which saves a look at each.
	listings         map[string]*listing
	texts, spellings map[string]string
	repos            map[string]*Repo
}

type listing struct {
	entries  []Entry
	complete bool
}

// Entry is a name in a folder.
type Entry struct {
	Name string
	Kind Kind
}

type stat struct {
	info fs.FileInfo
	kind Kind
}

// Kind is what a path names.
type Kind int

// The kinds of path.
const (
	Missing Kind = iota
	File
	Dir
	Link
	Special // a device, pipe or socket
	Hidden  // it could not be looked at
)

// New returns a view that stops looking at the deadline, if that is not zero.
func New(home string, getenv func(string) string, deadline time.Time) *World {
	return &World{
		home: fspath.From(home), getenv: getenv, deadline: deadline, lstat: os.Lstat,
		stats: map[string]stat{}, listings: map[string]*listing{}, texts: map[string]string{},
		spellings: map[string]string{}, repos: map[string]*Repo{},
	}
}

// Postpone moves the deadline of a view that has one.
func (w *World) Postpone(by time.Duration) { w.deadline = w.deadline.Add(by) }

// late reports whether the time for looking is over.
func (w *World) late() bool { return !w.deadline.IsZero() && time.Now().After(w.deadline) }

func (w *World) look(p string) stat {
	s, ok := w.stats[p]
	if ok {
		return s
	}
	if !inSight(p) {
		return stat{kind: Hidden}
	}
	info, err := w.lstat(fspath.Native(p))
	switch {
	case err == nil:
		s = stat{info, kindOf(path.Dir(p), path.Base(p), info.Mode())}
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EIO):
		s.kind = Hidden
	}
	w.stats[p] = s
	return s
}

// IsFile reports a plain file, also one that OneDrive or the like keeps. info is the path's own, with no link followed.
func IsFile(p string, info fs.FileInfo) bool {
	return kindOf(path.Dir(p), path.Base(p), info.Mode()) == File
}

func kindOf(dir, name string, mode fs.FileMode) Kind {
	switch {
	case mode.IsRegular():
		return File
	case mode.IsDir():
		return Dir
	case mode&fs.ModeSymlink != 0:
		return Link
	}
	return irregularKind(path.Join(dir, name), mode)
}

// Kind says what the path names, without following a final link.
func (w *World) Kind(p string) Kind {
	if kind := w.listed(p); kind != Missing {
		return kind
	}
	return w.look(p).kind
}

// listed returns the kind of a path that a listing so far has in just this spelling, or else Missing.
func (w *World) listed(p string) Kind {
	slash := strings.LastIndexByte(p, '/')
	if l := w.listings[p[:max(slash, 0)]]; l != nil {
		if i, found := slices.BinarySearchFunc(l.entries, p[slash+1:], func(e Entry, name string) int { return cmp.Compare(e.Name, name) }); found {
			return l.entries[i].Kind
		}
	}
	return Missing
}

// Empty reports whether the path is a file with no content.
func (w *World) Empty(p string) bool {
	s := w.look(p)
	return s.kind == File && s.info.Size() == 0
}

// Readlink returns a link's target, or "".
func (w *World) Readlink(p string) string {
	target, _ := os.Readlink(fspath.Native(p))
	return fspath.From(target)
}

// ReadFile returns the text of a regular file within the size limit.
func (w *World) ReadFile(p string) (string, bool) {
	if info := w.look(p).info; info != nil && info.Size() > limit.FileBytes {
		return "", false
	}
	if text, known := w.texts[p]; known {
		return text, true
	}
	text, whole := w.Text(p, limit.FileBytes)
	if !whole {
		return "", false
	}
	w.texts[p] = text
	return text, true
}

// Text is Head as UTF-8, however the file was saved.
func (w *World) Text(p string, n int64) (text string, whole bool) {
	saved, whole := w.Head(p, n)
	return strings.ToValidUTF8(textfile.Text(saved), "\uFFFD"), whole
}

// Head returns up to n bytes from the start of a regular file, and whether that is all of it.
func (w *World) Head(p string, n int64) (saved string, whole bool) {
	f, size := open(p)
	if f == nil {
		return "", false
	}
	defer func() { _ = f.Close() }()
	var b strings.Builder
	b.Grow(int(min(size, n)) + 1)
	_, err := io.CopyBuffer(&b, io.LimitReader(f, n+1), make([]byte, min(size, 32<<10)+bytes.MinRead))
	return b.String()[:min(int64(b.Len()), n)], err == nil && int64(b.Len()) <= n
}

// Stream hands over the text of a regular file of any size, unpacked if its name says gzip.
func (w *World) Stream(p string, read func(text io.Reader)) {
	f, _ := open(p)
	if f == nil {
		return
	}
	defer func() { _ = f.Close() }()
	if !strings.HasSuffix(p, ".gz") {
		read(textfile.NewReader(f))
	} else if unpacked, err := gzip.NewReader(f); err == nil {
		read(textfile.NewReader(unpacked))
	}
}

// followed is os.Stat for the paths in sight.
func followed(p string) (fs.FileInfo, error) {
	if !inSight(p) {
		return nil, fs.ErrPermission
	}
	return os.Stat(fspath.Native(p))
}

// open returns nil for anything but a regular file, since opening a pipe or a device can itself have effects.
func open(p string) (f *os.File, size int64) {
	info, err := followed(p)
	if err != nil || info.Mode().Type()&^fs.ModeIrregular != 0 {
		return nil, 0
	}
	f, _ = os.OpenFile(fspath.Native(p), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	return f, info.Size()
}

// List returns a folder's entries by name, and whether those are all of them. A missing folder has none.
func (w *World) List(dir string) ([]Entry, bool) {
	if w.listings[dir] == nil {
		if w.late() || !inSight(dir) {
			return nil, false
		}
		w.listings[dir] = list(dir)
	}
	return w.listings[dir].entries, w.listings[dir].complete
}

func list(dir string) *listing {
	f, err := os.OpenFile(fspath.Native(dir)+"/.", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return &listing{complete: !errors.Is(err, fs.ErrPermission)}
	}
	defer func() { _ = f.Close() }()
	found, err := f.ReadDir(limit.DiskEntries)
	l := &listing{make([]Entry, len(found)), len(found) < limit.DiskEntries && (err == nil || errors.Is(err, io.EOF))}
	for i, entry := range found {
		l.entries[i] = Entry{entry.Name(), kindOf(dir, entry.Name(), entry.Type())}
	}
	slices.SortFunc(l.entries, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	return l
}

// Spelling returns a resolved path in the letter case that the disk stores, which differs from
// the typed one only on disks that ignore case.
func (w *World) Spelling(p string) string {
	if w.spellings[p] == "" {
		w.spellings[p] = w.spell(p)
	}
	return w.spellings[p]
}

func (w *World) spell(p string) string {
	if p == "/" {
		return p
	}
	dir, name := path.Dir(p), path.Base(p)
	if w.listed(p) != Missing {
		return path.Join(w.Spelling(dir), name)
	}
	if stored, known := storedName(p); known {
		return path.Join(w.Spelling(dir), stored)
	}
	other := strings.ToUpper(name)
	if other == name {
		other = strings.ToLower(name)
	}
	if w.Kind(p) == Missing || other == name {
		return path.Join(w.Spelling(dir), name)
	}
	if twin := w.look(path.Join(dir, other)); twin.info == nil || !os.SameFile(twin.info, w.look(p).info) {
		return p
	}
	dir = w.Spelling(dir)
	entries, _ := w.List(dir)
	stored := name
	for _, entry := range entries {
		if entry.Name == name {
			return path.Join(dir, name)
		}
		if strings.EqualFold(entry.Name, name) {
			stored = entry.Name
		}
	}
	return path.Join(dir, stored)
}
