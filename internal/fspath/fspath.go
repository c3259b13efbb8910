// Package fspath gives paths the one spelling that effects, facts and policies share. It has slashes, a Windows drive
// is the top folder "/c:", and a share is "/unc:/server/share". On a drive, letter case does not count.
// The package never looks at the disk.
package fspath

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"
)

// Path is a path in that spelling, taken apart at its drive.
type Path struct {
	// Drive is "/c:", a share, or the folder at which WSL, Cygwin or Git Bash mounts a drive. It is empty for a path
	// of Unix.
	Drive, Rest string
}

// Parse takes a path apart.
func Parse(p string) Path {
	if Within(p, shares) {
		parts := strings.SplitN(p, "/", 5)
		drive := strings.Join(parts[:min(len(parts), 4)], "/")
		return Path{drive, p[len(drive):]}
	}
	if len(p) >= len("/c:") && p[0] == '/' && p[2] == ':' {
		return Path{p[:3], p[3:]}
	}
	// Unix has folders of one letter too, such as a container's /w, so only the usual drives count.
	if letter, rest := cutMount(p); letter != "" && (len(p)-len(rest) > len("/c") || strings.Contains("cde", letter)) {
		return Path{p[:len(p)-len(rest)], rest}
	}
	return Path{Rest: p}
}

// Windows reports a path that only Windows can have.
func (p Path) Windows() bool { return strings.Contains(p.Drive, ":") }

// Shared reports a path on another machine's share.
func (p Path) Shared() bool { return strings.HasPrefix(p.Drive, shares) }

// Letter returns the drive's letter in lower case, or "".
func (p Path) Letter() string {
	if p.Drive == "" || p.Shared() {
		return ""
	}
	return strings.ToLower(path.Base(p.Drive)[:1])
}

// Home returns the home that holds the path by the usual layouts, or "".
func (p Path) Home() string {
	if p.Drive == "" && Within(p.Rest, "/root") {
		return "/root"
	}
	parts := strings.SplitN(p.Rest, "/", 4)
	deepEnough := len(parts) >= 3 && parts[0] == ""
	if !deepEnough || parts[1] != "home" && !strings.EqualFold(parts[1], "users") {
		return ""
	}
	return p.Drive + "/" + parts[1] + "/" + parts[2]
}

// From spells a path of this machine, or one that can only be of Windows.
func From(p string) string {
	rooted := hasLetter(p) && (len(p) == len("C:") || strings.ContainsAny(p[2:3], `\/`))
	if rooted || strings.HasPrefix(p, `\\`) || filepath.Separator == '\\' {
		return FromWindows(p)
	}
	return p
}

// Native undoes [From], for a path that is handed to this machine's system.
func Native(p string) string {
	if filepath.Separator == '\\' {
		return ToWindows(p)
	}
	return p
}

// IsRoot reports the top of Unix, of a drive or of a share, above which ".." does not lead.
func IsRoot(p string) bool { return p == "/" || Parse(p).Windows() && Parse(p).Rest == "" }

// Within reports whether the path is the folder or lies below it.
func Within(p, dir string) bool {
	nameGoesOn := len(p) > len(dir) && p[len(dir)] != '/'
	if dir == "" || len(p) < len(dir) || nameGoesOn {
		return dir == "/"
	}
	start := p[:len(dir)]
	if start == dir || dir == "/" {
		return true
	}
	return strings.EqualFold(start, dir) && dir != shares && Parse(dir).Drive != ""
}

// Below returns what follows the folder in a path within it, which is "." for the folder itself.
func Below(p, dir string) (rest string, ok bool) {
	if !Within(p, dir) {
		return p, false
	}
	return cmp.Or(strings.TrimPrefix(p[len(dir):], "/"), "."), true
}

// Overlap reports whether one of the paths lies within the other.
func Overlap(a, b string) bool { return Within(a, b) || Within(b, a) }

// Join gives a path as a settings file means it: under the home if it starts with "~", or else from the folder.
func Join(home, dir, p string) string {
	if p = From(p); Within(p, "~") {
		return path.Join(home, p[1:])
	} else if path.IsAbs(p) {
		return path.Clean(p)
	}
	return path.Join(dir, p)
}
