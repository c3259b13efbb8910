//go:build !windows

package world

import (
	"io/fs"
	"time"

	"guard/internal/fspath"

	"golang.org/x/sys/unix"
)

// inSight reports whether a path can be looked at. A drive of Windows belongs to another machine.
func inSight(p string) bool { return !fspath.Parse(p).Windows() }

// irregularKind is the kind of what is neither a file, a folder nor a symbolic link.
func irregularKind(string, fs.FileMode) Kind { return Special }

// storedName has no quick answer on Unix.
func storedName(string) (name string, known bool) { return "", false }

// lastChange gives the time that no program can set back. It is all zero for a path that cannot be looked at.
func lastChange(p string) (at time.Time, inode uint64, size int64) {
	var s unix.Stat_t
	if unix.Lstat(p, &s) != nil {
		return at, 0, 0
	}
	return time.Unix(s.Ctim.Unix()), s.Ino, s.Size
}
