package scene

import (
	"path"
	"strconv"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// file is what earlier steps of the call did to a path.
type file struct {
	kind world.Kind
	data string
	link string
	// blob is git's name for the data, if that is known.
	blob string
	// source is the path that the file or folder was copied or moved from.
	source location
	// removed is set if a step deleted it. The step may have failed, so the disk still counts.
	removed bool
}

// isFile reports a plain file that an earlier step left in place.
func (f *file) isFile() bool { return f != nil && !f.removed && f.kind == world.File }

func (s *Scene) put(l location, f *file) {
	if s.files == nil {
		s.files, s.folders = map[location]*file{}, map[string][]string{}
	}
	if s.files[l] == nil && l.onDisk() {
		s.folders[path.Dir(l.path)] = append(s.folders[path.Dir(l.path)], path.Base(l.path))
	}
	if s.files[l] = f; f.link != "" {
		clear(s.plain)
	}
}

// origin follows copies and moves of the folders above a path back to where the disk has it.
func (s *Scene) origin(l location) location {
	if len(s.files) == 0 {
		return l
	}
	for dir := l.path; len(dir) > 1; dir = path.Dir(dir) {
		if f := s.files[location{l.machine, dir}]; f != nil && f.source.path != "" {
			return location{f.source.machine, f.source.path + l.path[len(dir):]}
		}
	}
	return l
}

func (s *Scene) kindAt(l location) world.Kind {
	if f := s.files[l]; f != nil && !f.removed {
		return f.kind
	}
	if from := s.origin(l); from != l && from.local() && s.World.Kind(from.path) != world.Missing {
		return s.World.Kind(from.path)
	}
	if !l.onDisk() {
		return world.Hidden
	}
	return s.World.Kind(l.path)
}

// Exists reports whether a path is sure to exist at this step, and what it is.
func (s *Step) Exists(p string) (world.Kind, bool) {
	l := s.locate(p, true)
	for dir := l.path; len(dir) > 1 && len(s.files) > 0; dir = path.Dir(dir) {
		if f := s.files[location{l.machine, dir}]; f != nil {
			if f.removed {
				return world.Missing, false
			}
			if dir == l.path {
				break
			}
		}
	}
	if !l.local() && (word.In(l.path, "/ /tmp") || l.path == s.HomeDir()) {
		return world.Dir, true
	}
	kind := s.kindAt(l)
	return kind, kind != world.Missing && kind != world.Hidden
}

// created reports whether the agent session made the path, or a folder above it.
func (s *Scene) created(l location) bool {
	return l.local() && len(s.FactsAt(capability.FileCreated, l.path)) > 0
}

// create records that a missing path comes into being, with the missing folders above it if parents is set.
func (s *Scene) create(l location, parents bool) {
	if s.kindAt(l) != world.Missing {
		return
	}
	for parents {
		up := location{nil, path.Dir(l.path)}
		if s.kindAt(up) != world.Missing || up == l {
			break
		}
		s.put(up, &file{kind: world.Dir})
		l = up
	}
	if s.place(l) != capability.Scratch && !s.created(l) && !s.vital(l) {
		s.Remember(capability.Fact{Kind: capability.FileCreated, Subject: l.path})
	}
}

// Mkdir makes a folder and those above it.
func (s *Step) Mkdir(p string) {
	l := s.locate(p, true)
	if kind := s.kindAt(l); kind == world.Missing || kind == world.Hidden || s.files[l] != nil {
		if target := s.target(l); target.Role == capability.SystemFile && l.onDisk() {
			s.Emit(capability.Effect{Capability: capability.FileWrite, Target: target})
		}
		s.create(l, true)
		s.put(l, &file{kind: world.Dir})
	}
}

// Temp makes a fresh file or folder inside dir, or in the temporary folder if dir is empty, and returns its path.
func (s *Step) Temp(dir string, folder bool) string {
	if dir == "" || !word.Known(s.Path(dir)) {
		dir = s.ambient("TMPDIR")
	}
	s.temps++
	p := s.Path(dir) + "/tmp.XXXXXX" + strconv.Itoa(s.temps)
	l, kind := s.locate(p, true), world.File
	if folder {
		kind = world.Dir
	}
	s.put(l, &file{kind: kind})
	if l.local() {
		// Later calls know it by its real name, so the fact is not stored.
		s.newFacts.Add(capability.Fact{Kind: capability.FileCreated, Subject: l.path})
	}
	return p
}

// Stream returns a path from which the data can be read, as process substitution gives.
func (s *Step) Stream(data string) string {
	s.temps++
	p := "/dev/fd/" + strconv.Itoa(100+s.temps)
	s.put(location{s.Machine, p}, &file{kind: world.File, data: data})
	return p
}

// Touched reports whether an earlier step changed a file of this machine.
func (s *Scene) Touched(p string) bool { return s.files[location{nil, p}] != nil }
