package world

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
	"time"

	"guard/internal/fspath"
)

// inSight reports whether a path can be looked at. A look at a share logs the user in to its server, which a call's
// text must not be able to make guard do. So only the shares of the home and of the working directory are in sight.
func inSight(p string) bool {
	target := fspath.Parse(fspath.From(p))
	if !target.Shared() {
		return true
	}
	dir, _ := os.Getwd() // Without one, no share is the project's.
	onShare := func(own string) bool { return strings.EqualFold(fspath.Parse(fspath.From(own)).Drive, target.Drive) }
	return onShare(dir) || onShare(os.Getenv("USERPROFILE"))
}

// irregularKind tells a junction, which is a link, from a file that OneDrive or the like keeps.
func irregularKind(p string, mode fs.FileMode) Kind {
	if mode&fs.ModeIrregular == 0 {
		return Special
	}
	if _, err := os.Readlink(fspath.Native(p)); err == nil {
		return Link
	}
	return File
}

// storedName returns the last name of a path as the disk has it, in its letter case and not shortened as in PROGRA~1.
func storedName(p string) (name string, known bool) {
	wide, err := syscall.UTF16PtrFromString(fspath.Native(p))
	searchable := err == nil && fspath.Parse(p).Rest != "" && !strings.ContainsAny(p, `*?<>"`)
	if !searchable || !inSight(p) {
		return path.Base(p), true
	}
	var found syscall.Win32finddata
	search, err := syscall.FindFirstFile(wide, &found)
	if err != nil {
		return path.Base(p), true
	}
	_ = syscall.FindClose(search)
	return syscall.UTF16ToString(found.FileName[:]), true
}

// lastChange is all zero, since git's index on Windows keeps no time that programs cannot set back.
func lastChange(string) (at time.Time, inode uint64, size int64) { return at, 0, 0 }
