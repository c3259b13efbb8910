package scene

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Write replaces a file's content, or makes the file.
func (s *Step) Write(p, data string) {
	s.eachWritten(p, data, func(l location) { s.write(l, data, true) })
}

// Append adds to a file, or makes it.
func (s *Step) Append(p, data string) {
	s.eachWritten(p, data, func(l location) { s.write(l, s.oldContent(l)+data, false) })
}

// Edit changes a file in place. change maps the old text to the new, and is nil or returns false
// if the result cannot be worked out. The inputs are other data that flows into the file.
func (s *Step) Edit(p string, change func(old string) (string, bool), inputs ...string) {
	s.eachWritten(p, "", func(l location) {
		old := s.oldContent(l)
		s.write(l, s.Lazy(func() (string, bool) {
			text := s.Reveal(old)
			if change == nil || !word.Known(text) {
				return "", false
			}
			return change(text)
		}, append(inputs, old)...), false)
	})
}

func (s *Step) oldContent(l location) string {
	if s.kindAt(l) == world.Missing {
		return ""
	}
	return s.read(l)
}

func (s *Step) eachWritten(p, data string, write func(location)) {
	if p == "" {
		return
	}
	found, _, several := s.expand(p, true)
	if several && len(found) == 0 && !s.Selects(p) {
		found = []location{s.locate(p, true)}
	}
	for _, l := range found {
		if !s.writeDevice(l, data) {
			write(l)
		}
	}
}

func (s *Step) writeDevice(l location, data string) bool {
	name, ok := strings.CutPrefix(l.path, "/dev/")
	switch {
	case !ok, strings.HasPrefix(name, "shm/"):
		return false
	case name == "stdout", name == "fd/1":
		s.Print(data)
	case name == "stderr", name == "fd/2":
		s.PrintErr(data)
	case name == "tty":
		s.PrintTo(nil, data)
	case socketHost(l.path) != "":
		s.Talk(socketHost(l.path), data)
	case isDisk(l.path):
		s.Affect(capability.DiskOverwrite, l.path, "")
	case s.files[l] != nil:
		s.files[l].data += data
	}
	return true
}

// socketHost returns the host of a path such as /dev/tcp/host/80, or "".
func socketHost(p string) string {
	if !strings.HasPrefix(p, "/dev/tcp/") && !strings.HasPrefix(p, "/dev/udp/") {
		return ""
	}
	host, _, _ := strings.Cut(p[len("/dev/tcp/"):], "/")
	return host
}

// write records that a file's whole content becomes data.
func (s *Step) write(l location, data string, replaces bool) {
	kind := s.kindAt(l)
	e := capability.Effect{Capability: capability.FileWrite, Target: s.target(l), Origins: append(s.Secrets(data), s.Foreign(data)...)}
	e.Content = func() (string, bool) {
		text := s.Reveal(data)
		return word.Plain(text), word.Known(text)
	}
	// A file that is rewritten from its own content is edited, not replaced.
	edited := slices.ContainsFunc(s.Origins(data, Stored), func(o capability.Origin) bool { return o.Source == l.path })
	// Deploying over files elsewhere is ordinary work; only emptying them is a loss that can be told.
	elsewhere := !l.local() || s.unseenDrive(l)
	e.Replaces = replaces && !edited && (kind == world.File || elsewhere && data == "" || !elsewhere && kind == world.Hidden && word.Definite(l.path))
	if !word.Definite(l.path) {
		e.Target.Path, e.Target.Precision = knownFolder(l.path), capability.Unknown
	} else if e.Replaces {
		s.weigh(&e, l, false)
	}
	s.Emit(e)
	s.restoreCommitted(l, data)
	s.create(l, true)
	s.put(l, &file{kind: world.File, data: data})
	s.rememberOrigins(l, data)
	if l.local() && e.Target.Place != capability.Scratch && word.Definite(l.path) {
		s.noteWrite(l.path)
	}
}

// restoreCommitted notices a file being overwritten with its own committed version.
func (s *Step) restoreCommitted(l location, data string) {
	if !l.local() || !slices.ContainsFunc(s.Origins(data, Committed), func(o capability.Origin) bool { return o.Source == l.path }) {
		return
	}
	a := s.appraise()
	a.tree(l.path)
	s.Emit(a.Of(capability.Effect{Capability: capability.GitDiscard, Target: s.target(l)}))
}

// ChangeMode changes the permissions or the owner of a path.
func (s *Step) ChangeMode(p string, recursive bool) {
	if selection, _ := s.selectionIn(p); selection != nil && selection.Match == nil {
		p, recursive = selection.root.path, true
	}
	l := s.locate(p, true)
	found := []location{l}
	if folder := (location{l.machine, knownFolder(l.path)}); word.HasWildcard(l.path) && everything(l.path) && recursive {
		found[0] = folder
	} else if l.local() && s.place(folder) != capability.Project {
		found, _, _ = s.expand(p, true)
	}
	for _, l := range found {
		if word.Known(l.path) {
			s.Emit(capability.Effect{Capability: capability.FileMode, Target: s.target(l), Recursive: recursive})
		}
	}
}

// Setuid lets a file run with its owner's or group's rights.
func (s *Step) Setuid(p string) {
	s.Emit(capability.Effect{Capability: capability.FileSetuid, Target: s.target(s.locate(p, true))})
}

// Taint records that a file takes in data, where the write itself is of no interest.
func (s *Step) Taint(p, data string) { s.rememberOrigins(s.locate(p, true), data) }
