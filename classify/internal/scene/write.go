package scene

import (
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Write replaces a file's content, or makes the file.
func (s *Step) Write(p, data string) {
	s.eachWritten(p, data, func(l location) { s.write(l, data, replacing) })
}

// Append adds to a file, or makes it.
func (s *Step) Append(p, data string) {
	s.eachWritten(p, data, func(l location) { s.write(l, s.oldContent(l)+data, adding) })
}

// WriteOrAppend is Append if appends is set, and else Write.
func (s *Step) WriteOrAppend(p, data string, appends bool) {
	if appends {
		s.Append(p, data)
	} else {
		s.Write(p, data)
	}
}

// Edit changes a file in place. change maps the old text to the new, and is nil or returns false
// if the result cannot be worked out. The inputs are other data that flows into the file.
func (s *Step) Edit(p string, change func(old string) (string, bool), inputs ...string) {
	s.edit(p, rewriting, change, inputs)
}

// EditPart is Edit for a change that spells out all that it takes away.
func (s *Step) EditPart(p string, change func(old string) (string, bool)) {
	s.edit(p, patching, change, nil)
}

// writing says what a write leaves of the old content.
type writing int

const (
	adding    writing = iota // all
	patching                 // most, as a rule
	rewriting                // there is no telling
	replacing                // nothing
)

func (s *Step) edit(p string, how writing, change func(old string) (string, bool), inputs []string) {
	s.eachWritten(p, "", func(l location) {
		old := s.oldContent(l)
		s.write(l, s.Lazy(func() (string, bool) {
			text := s.Reveal(old)
			if change == nil || !word.Known(text) {
				return "", false
			}
			return change(text)
		}, append(inputs, old)...), how)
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
func (s *Step) write(l location, data string, how writing) {
	kind, definite := s.kindAt(l), word.Definite(l.path)
	e := capability.Effect{Capability: capability.FileWrite, Target: s.target(l), Origins: append(s.Secrets(data), s.Foreign(data)...)}
	e.Content = func() (string, bool) {
		text := s.Reveal(data)
		return word.Plain(text), word.Known(text)
	}
	e.Names = s.addedBy(l, &e)
	// A file that is rewritten from its own content is edited, not replaced.
	if how == replacing && s.comesFrom(data, Stored, l.path) {
		how = rewriting
	}
	// Deploying over files elsewhere is ordinary work; only emptying them is a loss that can be told.
	elsewhere := !l.local() || s.unseenDrive(l)
	emptiesElsewhere := elsewhere && data == ""
	mayExist := !elsewhere && kind == world.Hidden && definite
	hasContent := kind == world.File || emptiesElsewhere || mayExist
	e.Replaces = how == replacing && hasContent
	tracked := l.local() && definite && e.Target.Place != capability.Scratch
	switch {
	case !definite:
		e.Target.Path, e.Target.Precision = knownFolder(l.path), capability.Unknown
		listing := s.inherit([]string{l.path}).listing
		if e.Among = s.likelyFolder(listing, how); listing != nil && how != adding {
			e.Losses = s.listedWork(listing)
		}
	case e.Replaces:
		s.weigh(&e, l, false)
	case !tracked:
	case kind == world.Link, kind == world.File && s.mayLoseContent(l, data, how):
		a := s.appraise()
		a.file(l, kind, true)
		e.Losses = a.Losses
	}
	s.Emit(e)
	s.restoreCommitted(l, data)
	s.create(l, true)
	written := &file{kind: world.File, data: data}
	if tracked && e.Target.Place == capability.Project {
		written.blob = s.rememberEdit(l, data)
	}
	s.put(l, written)
	s.rememberOrigins(l, data)
	if tracked {
		s.noteWrite(l.path)
	}
}

// likelyFolder guesses where a file of unknown name lies: where it was searched for, or here if it is edited.
func (s *Step) likelyFolder(listing *Selection, how writing) string {
	switch {
	case listing != nil && listing.root.local():
		return knownFolder(listing.root.path)
	case how == patching || how == rewriting:
		return s.localDir()
	}
	return ""
}

// listedWork returns the uncommitted files that a listing may name, as minor losses.
func (s *Step) listedWork(listing *Selection) []capability.Loss {
	root := listing.root
	if !root.onDisk() || s.place(root) != capability.Project {
		return nil
	}
	a := s.appraise()
	a.only = func(p string) bool {
		return listing.matches(strings.TrimPrefix(strings.TrimPrefix(p, root.path), "/"), world.File)
	}
	a.tree(root.path)
	for i := range a.Losses {
		a.Losses[i].Minor = true
	}
	return a.Losses
}

// mayLoseContent leaves out databases, whose losses the statements tell.
func (s *Step) mayLoseContent(l location, data string, how writing) bool {
	if how == patching {
		old, _ := s.World.ReadFile(l.path)
		text := s.Reveal(data)
		return word.Known(text) && len(text) < len(old)/2
	}
	return how == rewriting && !isDatabase(l.path)
}

// restoreCommitted notices a file being overwritten with its own committed version.
func (s *Step) restoreCommitted(l location, data string) {
	if !l.local() || !s.comesFrom(data, Committed, l.path) {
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
