package scene

import (
	"path"
	"slices"
	"strings"
	"sync"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Read returns the content of a file, or of all that a pattern names. An env file comes as its
// text with a hole for each secret value. Any other file is one hole, which Resolve fills.
func (s *Step) Read(p string) string {
	if p == "" {
		return ""
	}
	found, complete, several := s.expand(p, true)
	if several && (!complete || len(found) == 0) && !s.Selects(p) {
		found = append(found, s.locate(p, true))
	}
	var b strings.Builder
	for _, l := range found {
		b.WriteString(s.read(l))
	}
	return b.String()
}

// ReadTree is Read for a file. For a folder it returns data with the origins of the secret,
// downloaded and decoded files below it, except those that skip reports. skip may be nil.
func (s *Step) ReadTree(p string, skip func(p string) bool) string {
	found, _, _ := s.expand(p, true)
	if len(found) == 0 {
		return s.Read(p)
	}
	var b strings.Builder
	for _, l := range found {
		b.WriteString(s.read(l))
		for _, inner := range s.markedBelow(l, skip) {
			b.WriteString(s.read(inner))
		}
	}
	return b.String()
}

// markedBelow lists the files below a folder that may have origins. It looks only near the top,
// so that its cost does not grow with the folder.
func (s *Step) markedBelow(dir location, skip func(string) bool) []location {
	const maxDepth, maxEntries = 3, 400
	if !dir.local() || s.kindAt(dir) != world.Dir {
		return nil
	}
	var found []location
	add := func(p string) {
		if l := (location{nil, p}); (skip == nil || !skip(p)) && !slices.Contains(found, l) {
			found = append(found, l)
		}
	}
	level, budget := []string{dir.path}, maxEntries
	for depth := 0; depth < maxDepth; depth++ {
		var next []string
		for _, folder := range level {
			if budget <= 0 {
				break
			}
			names, kinds, _ := s.children(folder)
			budget -= len(names)
			for _, name := range names {
				switch p := path.Join(folder, name); {
				case kinds[name] == world.Dir && name != ".git" && !regenerable(name) && (skip == nil || !skip(p)):
					next = append(next, p)
				case kinds[name] == world.File && (secret.File(p, s.Home) != secret.Ordinary || s.listedSecret(location{nil, p})):
					add(p)
				}
			}
		}
		level = next
	}
	for _, f := range s.FactsUnder(capability.FileHolds, dir.path) {
		add(f.Subject)
	}
	return found
}

func (s *Step) read(l location) string {
	if f := s.files[l]; f != nil && !f.removed && f.kind == world.File {
		return f.data
	}
	if data, ok := s.readDevice(l.path); ok {
		return data
	}
	origins := append(s.heldOrigins(l), capability.Origin{Kind: Stored, Source: l.path})
	source := s.origin(l)
	content := func() (string, bool) {
		if !source.local() || !definite(source.path) {
			return "", false
		}
		text, ok := s.World.ReadFile(source.path)
		return word.Clean(text), ok
	}
	whole := capability.Origin{Kind: capability.SecretFile, Source: s.sourceName(l)}
	home := s.HomeDir()
	if l.local() {
		// A container may read this machine's files through a mount.
		home = s.Home
	}
	kind, unseen := secret.File(word.Plain(l.path), home), s.kindAt(l) == world.Hidden
	switch {
	case kind == secret.Store, s.listedSecret(l), kind == secret.EnvFile && unseen:
		origins = append(origins, whole)
	case kind == secret.MaybeKey:
		if text, _ := content(); secret.PrivateKey(text) {
			origins = append(origins, whole)
		}
	case kind == secret.EnvFile:
		if text, ok := content(); ok {
			return s.maskValues(text, whole, origins)
		}
	}
	return s.hole(datum{shown: origins, text: sync.OnceValues(content), file: l})
}

func (s *Step) maskValues(text string, whole capability.Origin, others []capability.Origin) string {
	return secret.Mask(text, func(name, value string) string {
		whole.Keys = name
		return s.Lazy(func() (string, bool) { return value, true }, s.Data(append(slices.Clip(others), whole)...))
	})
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
	return s.Secret != nil && l.local() && definite(l.path) && s.Secret(l.path)
}

func (s *Step) sourceName(l location) string {
	if l.local() {
		return s.Short(s.Display(l.path))
	}
	return l.machine.Name + ":" + s.Display(l.path)
}

// heldOrigins returns the origins that earlier calls and steps left in a file.
func (s *Step) heldOrigins(l location) []capability.Origin {
	if !l.local() || !definite(l.path) {
		return nil
	}
	var origins []capability.Origin
	for _, f := range s.FactsAt(capability.FileHolds, l.path) {
		kind, source, _ := strings.Cut(f.Detail, " ")
		origins = append(origins, capability.Origin{Kind: capability.OriginKind(kind), Source: source, Entry: f.Entry})
	}
	return origins
}

func (s *Step) rememberOrigins(l location, data string) {
	if !l.local() || !definite(l.path) {
		return
	}
	for _, o := range append(s.Secrets(data), s.Foreign(data)...) {
		if o.Source != s.sourceName(l) {
			s.Remember(capability.Fact{Kind: capability.FileHolds, Subject: l.path, Detail: string(o.Kind) + " " + o.Source, From: o.Entry})
		}
	}
}
