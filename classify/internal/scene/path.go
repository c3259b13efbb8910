package scene

import (
	"path"
	"strings"
	"unicode/utf8"

	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// Path makes a path absolute and clean by its text alone. One that starts with a hole stays relative.
func (s *Step) Path(p string) string { return cleanPath(s.absolute(p)) }

// Tilde expands a leading ~, for programs that do so themselves.
func (s *Step) Tilde(p string) string {
	if fspath.Within(p, "~") || strings.HasPrefix(p, `~\`) && s.OnWindows() {
		return s.HomeDir() + p[1:]
	}
	return p
}

func (s *Step) absolute(p string) string {
	if p = s.Resolve(p); len(p) > limit.PathBytes {
		return word.Unknown
	}
	p = s.spelled(p)
	if first, _ := utf8.DecodeRuneInString(p); first == '/' || word.IsHole(first) {
		return p
	}
	return s.Dir + "/" + p
}

// cleanPath does not let ".." cancel a hole, which may stand for any number of folders, nor leave a drive.
func cleanPath(p string) string {
	if !word.Known(p) && strings.Contains(p[len(word.Prefix(p)):], "/..") {
		return word.Unknown + "/" + path.Base(p)
	}
	if parsed := fspath.Parse(p); parsed.Windows() {
		return parsed.Drive + strings.TrimSuffix(path.Clean("/"+parsed.Rest), "/")
	}
	return path.Clean(p)
}

// locate resolves a path as the kernel would. A final link is followed if follow is set or the
// path ends in a slash. Resolving stops at the first part that is a pattern or unknown.
func (s *Step) locate(p string, follow bool) location {
	p = s.absolute(p)
	follow = follow || strings.HasSuffix(p, "/")
	l := location{s.Machine, p}
	if !l.local() {
		l = location{s.Machine, cleanPath(p)}.unmounted()
	}
	if !l.local() || !path.IsAbs(l.path) {
		return location{l.machine, cleanPath(l.path)}
	}
	return location{nil, s.Real(l.path, follow)}
}

// Real resolves the links in an absolute path of this machine.
func (s *Scene) Real(p string, follow bool) string {
	// Windows takes ".." out of a path before it follows any link.
	if fspath.Parse(p).Windows() {
		p = cleanPath(p)
	}
	done, todo := "/", strings.Trim(p, "/")
	// Most paths lie in a folder that has been resolved before.
	if slash := strings.LastIndexByte(p, '/'); slash > 0 && s.plain[p[:slash]] {
		done, todo = p[:slash], p[slash+1:]
	}
	for links := 0; todo != ""; {
		var name string
		name, todo, _ = strings.Cut(todo, "/")
		if !word.Definite(name) {
			return cleanPath(s.World.Spelling(done) + "/" + name + "/" + todo)
		}
		next := path.Join(done, name)
		if (done == "/dev" || next == "/proc") && isStream(next+"/"+todo) {
			return path.Join(next, todo)
		}
		target := s.linkTarget(next)
		if target == "" && todo != "" && s.plain != nil {
			s.plain[next] = true
		}
		keepsLink := todo == "" && !follow
		if target == "" || keepsLink || links == limit.Links {
			done = next
			continue
		}
		if links++; path.IsAbs(target) {
			done = "/"
		}
		todo = strings.Trim(target+"/"+todo, "/")
	}
	return s.World.Spelling(done)
}

// isStream reports paths that mean something else to each process, so that guard's own view of them misleads.
func isStream(p string) bool {
	return strings.HasPrefix(p, "/proc/") || word.MatchAny("/dev/std* /dev/fd/* /dev/tcp/* /dev/udp/* /dev/null/ /dev/tty/", p)
}

func (s *Scene) linkTarget(p string) string {
	if f := s.files[location{nil, p}]; f != nil && !f.removed {
		return f.link
	}
	if s.World.Kind(p) == world.Link {
		return word.Clean(s.World.Readlink(p))
	}
	return ""
}

// Kind says what a path names after the call's earlier steps, following links. It is Hidden
// for a pattern, an unknown path, and most paths on other machines.
func (s *Step) Kind(p string) world.Kind { return s.kindAt(s.locate(p, true)) }

// LocalPath returns the resolved path on this machine that a path names, through links and mounts.
func (s *Step) LocalPath(p string) (string, bool) {
	l := s.locate(p, true)
	return l.path, l.onDisk()
}

// Short spells a resolved path as people know it.
func (s *Scene) Short(p string) string {
	switch {
	case p != s.Project && fspath.Within(p, s.Project):
		return p[len(s.Project)+1:]
	case fspath.Within(p, s.Home):
		return "~" + p[len(s.Home):]
	}
	return fspath.Shown(p)
}

// Repo returns the repository around the working directory. It is nil if there is none, and
// seen is false if that cannot be told.
func (s *Step) Repo() (repo *world.Repo, seen bool) {
	dir, ok := s.LocalPath(".")
	if !ok {
		return nil, false
	}
	return s.World.Repo(dir), true
}

// IsLink reports whether a path names a symbolic link.
func (s *Step) IsLink(p string) bool { return s.kindAt(s.locate(p, false)) == world.Link }
