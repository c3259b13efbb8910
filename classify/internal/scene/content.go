package scene

import (
	"path"
	"slices"
	"strings"
	"sync"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/slice"
	"guard/internal/world"
)

// read returns the content of one file.
func (s *Step) read(l location) string {
	kind := s.secretKind(l)
	s.readSaves(l)
	if f := s.files[l]; f.isFile() {
		return s.reread(l, kind, f.data)
	}
	if data, ok := s.readDevice(l.path); ok {
		return data
	}
	inherited := append(s.heldOrigins(l), s.unpackedOrigins(l, kind)...)
	d := datum{file: l, text: s.textOnDisk(l), shown: append(inherited, capability.Origin{Kind: Stored, Source: l.path})}
	if source := s.origin(l); source.onDisk() {
		d.files = []string{source.path}
	}
	if kind == secret.Ordinary && !slices.ContainsFunc(inherited, capability.Origin.Secret) {
		return s.hole(d)
	}
	masked, hasValues := s.maskedText(kind, d)
	if hasValues && len(inherited) == 0 && kind != secret.Store {
		return masked
	}
	_, seen := d.text()
	byName := !seen && s.countsUnseen(l, kind)
	if hasValues {
		d.text = func() (string, bool) { return masked, true }
	} else if byName && kind == secret.EnvFile {
		d.sample = s.sampleOf(s.wholeFile(l))
	}
	if hasValues || byName || kind == secret.Store {
		d.shown = append(d.shown, s.wholeFile(l))
	}
	return s.hole(d)
}

// maskedText returns a file's text with a hole for each secret value, if it has any. A key that
// counts by its path has no harmless lines, so it is not taken apart.
func (s *Step) maskedText(kind secret.Kind, d datum) (masked string, hasValues bool) {
	text, _ := d.text()
	key := secret.PrivateKey(text)
	storedKey := kind == secret.Store && key
	if storedKey || kind == secret.MaybeKey && !key {
		return "", false
	}
	masked = s.maskValues(d.file, kind, text, d.shown)
	return masked, masked != text
}

func (s *Step) secretKind(l location) secret.Kind {
	if s.listedSecret(l) || l.local() && fspath.Within(l.path, s.Saves) {
		return secret.Store
	}
	kind := secret.File(l.path, s.Home)
	if kind != secret.Ordinary && s.kindAt(l) == world.Dir {
		return secret.Ordinary
	}
	return kind
}

// countsUnseen reports whether a file whose text cannot be had is a secret by its name.
func (s *Step) countsUnseen(l location, kind secret.Kind) bool {
	if kind == secret.EnvFile || kind == secret.Settings {
		return s.kindAt(l) != world.Missing
	}
	return kind == secret.Login
}

func (s *Step) textOnDisk(l location) func() (string, bool) {
	source := s.origin(l)
	return sync.OnceValues(func() (string, bool) {
		if !source.onDisk() {
			return "", false
		}
		text, ok := s.World.ReadFile(source.path)
		return word.Clean(text), ok
	})
}

// reread finds the values again in a secrets file that an earlier step edited, so that its other lines stay harmless.
func (s *Step) reread(l location, kind secret.Kind, data string) string {
	edited := kind == secret.EnvFile && word.Blank(data) && len(s.Foreign(data)) == 0
	isThisFile := func(o capability.Origin) bool { return o.Source == s.sourceName(l) }
	if !edited || !slices.ContainsFunc(s.Secrets(data), isThisFile) {
		return data
	}
	text := s.Reveal(data)
	if !word.Known(text) {
		d := s.inherit([]string{data})
		d.sample = s.sampleOf(s.wholeFile(l))
		return s.hole(d)
	}
	return s.maskValues(l, kind, text, s.Origins(data, Stored))
}

func (s *Step) wholeFile(l location) capability.Origin {
	return capability.Origin{Kind: capability.SecretFile, Source: s.sourceName(l)}
}

func (s *Step) maskValues(l location, kind secret.Kind, text string, others []capability.Origin) string {
	origin, count := s.wholeFile(l), 0
	committed := sync.OnceValue(func() string { return s.committedText(l) })
	return secret.Mask(text, func(name, value string) string {
		chosenByPerson := kind == secret.MaybeSettings && !secret.Generated(value)
		if chosenByPerson || kind != secret.Store && strings.Contains(committed(), value) {
			return value
		}
		if count++; count > limit.NamedSecrets {
			name = ""
		}
		origin.Keys = name
		d := datum{shown: append(slices.Clip(others), origin), text: func() (string, bool) { return value, true }}
		if kind == secret.EnvFile {
			d.name = name
		}
		return s.hole(d)
	})
}

// committedText returns the last committed version of a file of the project, whose values everyone who has the project knows.
func (s *Step) committedText(l location) string {
	if s.place(l) != capability.Project || !word.Definite(l.path) {
		return ""
	}
	repo := s.World.Repo(path.Dir(l.path))
	if repo == nil || repo.Top == s.Home {
		return ""
	}
	return repo.Committed(l.path)
}

func (s *Step) readDevice(p string) (string, bool) {
	switch {
	case p == "/dev/null":
		return "", true
	case p == "/dev/stdin", p == "/dev/fd/0", p == "/proc/self/fd/0":
		return s.Stdin, true
	case socketHost(p) != "":
		return s.Connect(s.Destination(socketHost(p))), true
	case strings.HasPrefix(p, "/proc/") && path.Base(p) == "environ":
		return s.Environment(), true
	}
	return "", false
}

func (s *Scene) listedSecret(l location) bool {
	return s.Secret != nil && l.onDisk() && s.Secret(l.path)
}

func (s *Step) sourceName(l location) string {
	if l.local() {
		return s.Short(s.Display(l.path))
	}
	return l.machine.Name + ":" + s.Display(l.path)
}

// heldOrigins returns the origins that earlier calls and steps left in a file.
func (s *Step) heldOrigins(l location) []capability.Origin {
	if !l.onDisk() {
		return nil
	}
	return slice.Map(s.FactsAt(capability.FileHolds, l.path), func(f capability.Fact) capability.Origin {
		kind, source, _ := strings.Cut(f.Detail, " ")
		return capability.Origin{Kind: capability.OriginKind(kind), Source: source, Entry: f.Entry}
	})
}

func (s *Step) rememberOrigins(l location, data string) {
	if !l.onDisk() {
		return
	}
	origins := append(s.Secrets(data), s.Foreign(data)...)
	if s.place(l) != capability.Project {
		origins = append(origins, s.projectFiles(data)...)
	}
	for _, o := range origins {
		if o.Source != s.sourceName(l) {
			s.Remember(capability.Fact{Kind: capability.FileHolds, Subject: l.path, Detail: string(o.Kind) + " " + o.Source, From: o.Entry})
		}
	}
}

func (s *Step) readSaves(l location) {
	if l.local() && fspath.Within(l.path, s.Saves) {
		s.Affect(capability.SavesRead, s.Short(s.Saves), "")
	}
}
