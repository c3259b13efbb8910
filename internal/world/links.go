package world

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"guard/internal/limit"
)

// Spellings returns a path, and what it becomes after each link in it is followed. Removing any of them
// breaks the path. The last has no links, and need not exist.
func (w *World) Spellings(p string) []string {
	spellings := []string{p}
	for p = w.followFirst(p); p != "" && len(spellings) <= limit.Links; p = w.followFirst(p) {
		spellings = append(spellings, p)
	}
	return spellings
}

// followFirst returns "" if the path has no link.
func (w *World) followFirst(p string) string {
	for end := 0; end < len(p); {
		end += 1 + strings.Index(p[end+1:]+"/", "/")
		switch w.Kind(p[:end]) {
		case Missing:
			return ""
		case Link:
			target := w.Readlink(p[:end])
			if path.IsAbs(target) {
				return path.Join(target, p[end:])
			}
			return path.Join(path.Dir(p[:end]), filepath.ToSlash(target), p[end:])
		}
	}
	return ""
}

// Resolve follows the links in as much of a path as exists.
func (w *World) Resolve(p string) string {
	spellings := w.Spellings(p)
	return spellings[len(spellings)-1]
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(Native(a))
	second, errSecond := os.Stat(Native(b))
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Size returns the size of the regular file that a path leads to, or -1.
func (w *World) Size(p string) int64 {
	if s := w.look(w.Resolve(p)); s.kind == File {
		return s.info.Size()
	}
	return -1
}

// MayHold searches the first n bytes of a regular file for a text. Once it runs late, the text may be there.
func (w *World) MayHold(p, text string, n int64) bool {
	file, err := os.OpenFile(Native(p), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	const chunk = 256 << 10
	window := make([]byte, chunk+len(text))
	for offset := int64(0); offset < n && err == nil; offset += chunk {
		var read int
		if read, err = file.ReadAt(window, offset); w.late() || bytes.Contains(window[:read], []byte(text)) {
			return true
		}
	}
	return false
}
