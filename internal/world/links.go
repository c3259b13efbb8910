package world

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"strings"

	"guard/internal/fspath"
	"guard/internal/limit"
)

// Spellings returns a path, and what it becomes after each link in it is followed. Removing any of them
// breaks the path. The last has no links, and exists says whether anything is there.
func (w *World) Spellings(p string) (spellings []string, exists bool) {
	for p = fspath.From(p); p != "" && len(spellings) <= limit.Links; p, exists = w.followFirst(p) {
		spellings = append(spellings, p)
	}
	return spellings, exists
}

// followFirst returns "" if the path has no link. It looks no further than a part that is missing.
func (w *World) followFirst(p string) (next string, exists bool) {
	for end := 0; end < len(p); {
		end += 1 + strings.Index(p[end+1:]+"/", "/")
		switch w.Kind(p[:end]) {
		case Missing:
			return "", false
		case Link:
			target := w.Readlink(p[:end])
			if path.IsAbs(target) {
				return path.Join(target, p[end:]), true
			}
			return path.Join(path.Dir(p[:end]), target, p[end:]), true
		}
	}
	return "", true
}

// Resolve follows the links in as much of a path as exists.
func (w *World) Resolve(p string) string {
	spellings, _ := w.Spellings(cmp.Or(p, "."))
	return spellings[len(spellings)-1]
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, errFirst := followed(a)
	second, errSecond := followed(b)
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
	file, size := open(p)
	if file == nil {
		return false
	}
	defer file.Close()
	const chunk = 256 << 10
	window := make([]byte, chunk+len(text))
	for offset := int64(0); offset < min(size, n); offset += chunk {
		read, _ := file.ReadAt(window, offset) // The last chunk is short.
		if w.late() || bytes.Contains(window[:read], []byte(text)) {
			return true
		}
	}
	return false
}
