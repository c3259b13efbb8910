//go:build !windows

package world

import (
	"io/fs"

	"guard/internal/fspath"
)

// inSight reports whether a path can be looked at. A drive of Windows belongs to another machine.
func inSight(p string) bool { return !fspath.Parse(p).Windows() }

// irregularKind is the kind of what is neither a file, a folder nor a symbolic link.
func irregularKind(string, fs.FileMode) Kind { return Special }

// storedName has no quick answer on Unix.
func storedName(string) (name string, known bool) { return "", false }
