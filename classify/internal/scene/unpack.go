package scene

import (
	"path"
	"slices"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Unpack puts files of unknown names into a folder. likely holds guesses at them, relative to the folder.
func (s *Step) Unpack(dir, data string, likely []string) {
	l := s.locate(dir, true)
	foreign := s.Data(s.Foreign(data)...)
	fresh := s.kindAt(l) == world.Missing
	if l.local() && !fresh && s.place(l) != capability.Home {
		names, complete := s.children(l.path)
		isEmpty := complete && len(names) == 0
		fresh = isEmpty && l.path != s.Project && !slices.Contains(s.localScratch(), l.path)
	}
	if fresh {
		s.rememberOrigins(l, foreign)
	}
	for _, name := range likely {
		if inner := l.join(name); s.kindAt(inner) == world.Missing {
			s.rememberOrigins(inner, foreign)
		}
	}
	s.Mkdir(dir)
	s.Write(dir+"/"+word.Unknown, s.Derive(data))
}

// unpackedOrigins explains a file that is missing on the disk by an archive that this call unpacked above it.
func (s *Step) unpackedOrigins(l location, kind secret.Kind) []capability.Origin {
	for dir := l.path; len(s.files) > 0 && len(dir) > 1; {
		dir = path.Dir(dir)
		f := s.files[location{l.machine, dir}.join(word.Unknown)]
		switch {
		case f == nil || l.local() && s.kindAt(l) != world.Missing:
		case kind == secret.Ordinary:
			return s.Foreign(f.data)
		default:
			return append(s.Foreign(f.data), s.Secrets(f.data)...)
		}
	}
	return nil
}
