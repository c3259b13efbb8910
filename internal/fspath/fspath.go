// Package fspath gives paths the one spelling that effects, facts and policies share: with slashes, and with a
// Windows drive as a top folder, "/c:". It never looks at the disk.
package fspath

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"
	"unicode"
)

// Path is a path in that spelling, taken apart at its drive.
type Path struct {
	// Drive is "/c:", or the folder at which WSL or Cygwin mounts one. It is empty for a path of Unix.
	Drive, Rest string
}

// Parse takes a path apart.
func Parse(p string) Path {
	for _, mount := range [...]string{"/mnt/", "/cygdrive/"} {
		if rest, ok := strings.CutPrefix(p, mount); ok && (len(rest) == 1 || strings.IndexByte(rest, '/') == 1) {
			return Path{p[:len(mount)+1], rest[1:]}
		}
	}
	if len(p) >= len("/c:") && p[0] == '/' && p[2] == ':' {
		return Path{p[:3], p[3:]}
	}
	return Path{Rest: p}
}

// Home returns the home that holds the path by the usual layouts, or "".
func (p Path) Home() string {
	if p.Drive == "" && Within(p.Rest, "/root") {
		return "/root"
	}
	parts := strings.SplitN(p.Rest, "/", 4)
	if len(parts) < 3 || parts[0] != "" || parts[1] != "home" && !strings.EqualFold(parts[1], "users") {
		return ""
	}
	return p.Drive + "/" + parts[1] + "/" + parts[2]
}

// From spells a path of this machine, or one with a drive from any machine.
func From(p string) string {
	if len(p) < 2 || p[1] != ':' || !unicode.IsLetter(rune(p[0])) || len(p) > 2 && p[2] != '\\' && p[2] != '/' {
		return filepath.ToSlash(p)
	}
	return "/" + strings.ToLower(p[:2]) + strings.ReplaceAll(p[2:], `\`, "/")
}

// Native undoes [From], for a path that is handed to this machine's system.
func Native(p string) string {
	if filepath.Separator == '\\' && len(p) > 2 && p[2] == ':' {
		p = p[1:]
	}
	return filepath.FromSlash(p)
}

// Within reports whether the path is the folder or lies below it.
func Within(p, dir string) bool {
	return dir != "" && (p == dir || dir == "/" || len(p) > len(dir) && p[len(dir)] == '/' && p[:len(dir)] == dir)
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
