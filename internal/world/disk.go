// Package world is the only code that looks at the disk or starts git for a verdict. It changes
// nothing, never blocks on a pipe or a device, and runs no program that a repository configures.
// Paths are absolute and use slashes; a Windows drive is spelled "/c:".
package world

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"
	"syscall"
	"time"
	"unicode"

	"guard/internal/limit"
)

// World is one call's view of the machine. It remembers what it has seen.
type World struct {
	home     string
	getenv   func(string) string
	deadline time.Time
	gitTime  time.Duration

	lstat func(string) (fs.FileInfo, error)
	stats map[string]stat
	repos map[string]*Repo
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
	return &World{home: home, getenv: getenv, deadline: deadline, lstat: os.Lstat, stats: map[string]stat{}, repos: map[string]*Repo{}}
}

// late reports whether the time for looking is over.
func (w *World) late() bool { return !w.deadline.IsZero() && time.Now().After(w.deadline) }

// Portable spells a Windows path with a drive the way this package does. Other paths stay as they are.
func Portable(p string) string {
	if len(p) < 2 || p[1] != ':' || !unicode.IsLetter(rune(p[0])) || len(p) > 2 && p[2] != '\\' && p[2] != '/' {
		return p
	}
	return "/" + strings.ToLower(p[:2]) + strings.ReplaceAll(p[2:], `\`, "/")
}

// Native undoes [Portable] on Windows, for a path that is handed to the system.
func Native(p string) string {
	if runtime.GOOS == "windows" && len(p) > 2 && p[2] == ':' {
		return p[1:]
	}
	return p
}

func (w *World) look(p string) stat {
	s, ok := w.stats[p]
	if ok {
		return s
	}
	info, err := w.lstat(Native(p))
	switch {
	case err == nil:
		s = stat{info, KindOf(info.Mode())}
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EIO):
		s.kind = Hidden
	}
	w.stats[p] = s
	return s
}

// KindOf tells the kind from a file's mode.
func KindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsRegular():
		return File
	case mode.IsDir():
		return Dir
	case mode&fs.ModeSymlink != 0:
		return Link
	}
	return Special
}

// Kind says what the path names, without following a final link.
func (w *World) Kind(p string) Kind { return w.look(p).kind }

// Empty reports whether the path is a file with no content.
func (w *World) Empty(p string) bool {
	s := w.look(p)
	return s.kind == File && s.info.Size() == 0
}

// Readlink returns a link's target, or "".
func (w *World) Readlink(p string) string {
	target, _ := os.Readlink(Native(p))
	return Portable(target)
}

// ReadFile returns the content of a regular file within the size limit.
func (w *World) ReadFile(p string) (string, bool) {
	text, whole := w.Head(p, limit.FileBytes)
	if !whole {
		return "", false
	}
	return text, true
}

// Head returns up to n bytes from the start of a regular file, and whether that is all of it.
func (w *World) Head(p string, n int64) (text string, whole bool) {
	// Opening a pipe or a device can itself have effects.
	if info, err := os.Stat(Native(p)); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	f, err := os.OpenFile(Native(p), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", false
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, n+1))
	if int64(len(data)) > n {
		return string(data[:n]), false
	}
	return string(data), err == nil
}

// List returns a folder's entries, and whether those are all of them. A missing folder has none.
func (w *World) List(dir string) ([]fs.DirEntry, bool) {
	if w.late() {
		return nil, false
	}
	f, err := os.Open(Native(dir) + "/.")
	if err != nil {
		return nil, !errors.Is(err, fs.ErrPermission)
	}
	defer func() { _ = f.Close() }()
	entries, err := f.ReadDir(limit.DiskEntries)
	return entries, len(entries) < limit.DiskEntries && (err == nil || errors.Is(err, io.EOF))
}

// Spelling returns a resolved path in the letter case that the disk stores, which differs from
// the typed one only on disks that ignore case.
func (w *World) Spelling(p string) string {
	if p == "/" {
		return p
	}
	dir, name := path.Dir(p), path.Base(p)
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
		if entry.Name() == name {
			return path.Join(dir, name)
		}
		if strings.EqualFold(entry.Name(), name) {
			stored = entry.Name()
		}
	}
	return path.Join(dir, stored)
}

// Within reports whether the path is the folder or lies below it.
func Within(p, dir string) bool {
	return dir != "" && (p == dir || dir == "/" || len(p) > len(dir) && p[len(dir)] == '/' && p[:len(dir)] == dir)
}
