package install

import (
	"os"
	"path/filepath"
	"strings"
)

// Links follows symbolic links, and looks at each path only once.
type Links map[string]string

// maxLinks ends a cycle.
const maxLinks = 40

// Spellings returns an absolute path, and what it becomes after each link in it is followed. Removing
// any of them breaks the path. The last has no links, and need not exist.
func (l Links) Spellings(path string) []string {
	spellings := []string{path}
	for len(spellings) <= maxLinks {
		next, ok := l.followFirst(spellings[len(spellings)-1])
		if !ok {
			break
		}
		spellings = append(spellings, next)
	}
	return spellings
}

// missing stands in Links for a path that leads nowhere. No link can hold it.
const missing = "\x00"

func (l Links) followFirst(path string) (next string, found bool) {
	const separator = string(filepath.Separator)
	for end := len(filepath.VolumeName(path)); end < len(path); {
		end += 1 + strings.Index(path[end+1:]+separator, separator)
		switch target := l.target(path[:end]); {
		case target == missing:
			return "", false
		case filepath.IsAbs(target):
			return filepath.Join(target, path[end:]), true
		case target != "":
			return filepath.Join(filepath.Dir(path[:end]), target, path[end:]), true
		}
	}
	return "", false
}

func (l Links) target(path string) string {
	target, known := l[path]
	if !known {
		var err error
		if target, err = os.Readlink(path); os.IsNotExist(err) {
			target = missing
		}
		l[path] = target
	}
	return target
}

// Resolve follows all the links in an absolute path, and reports whether anything is at their end.
func (l Links) Resolve(path string) (resolved string, exists bool) {
	spellings := l.Spellings(path)
	resolved = spellings[len(spellings)-1]
	target, reached := l[resolved]
	return resolved, reached && target != missing
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
