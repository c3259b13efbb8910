package lang

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// read returns a file's content. Of very many files, it reads only those that may be secret.
func (m *evaluator) read(p string) string {
	s := m.step()
	if slices.ContainsFunc(m.unsaved, func(f *openFile) bool { return f.path == s.Path(p) }) {
		m.save()
	}
	if !word.HasWildcard(p) {
		return s.Read(p)
	}
	matches := s.Matches(p)
	if m.work += len(matches); len(matches) <= limit.LoopTurns {
		return m.Derive(s.Read(p))
	}
	parts := []string{m.Data(capability.Origin{Kind: scene.Stored, Source: p})}
	for _, match := range matches {
		if secret.File(match, s.HomeDir()) != secret.Ordinary && len(parts) < limit.LoopTurns {
			parts = append(parts, s.Read(match))
		}
	}
	return m.Derive(parts...)
}

func (c *call) content(file *value) *value {
	if fd, ok := file.integer(); ok && fd == 0 {
		return textOf(c.input())
	}
	var contents []*value
	for p := range c.paths(file) {
		if isURL(p) {
			contents = append(contents, textOf(c.step().HTTP(scene.Request{URL: p})))
		} else {
			contents = append(contents, textOf(c.read(strings.Replace(p, "php://", "/dev/", 1))))
		}
	}
	return c.oneOf(contents...)
}

func reads(c *call) *value { return c.delivered(c.content(c.arg(0, "file path"))) }

func readsLines(c *call) *value { return c.visited(c.elements(c.content(c.arg(0, "")))) }

type writeMode uint8

const (
	replacing writeMode = iota
	appending
	updating
)

// openFile collects what is written to a file. It reaches the scene in one piece, since only the
// whole tells an edit from a replacement.
type openFile struct {
	step       *scene.Step
	path, data string
	mode       writeMode
}

func (c *call) openToWrite(p string, mode writeMode) *value {
	if c.step().Path(p) == "/dev/stdout" || p == "php://stdout" || p == "php://output" {
		return standardOutput(c)
	}
	m, f := c.evaluator, &openFile{step: c.step(), path: c.step().Path(p), mode: mode}
	m.unsaved = append(m.unsaved, f)
	unsure := m.unsure
	return &value{text: word.Unknown, write: func(data string) {
		if m.unsure > unsure {
			data = m.Derive(data)
		}
		if f.data = m.concat(f.data, data).text; !slices.Contains(m.unsaved, f) {
			m.unsaved = append(m.unsaved, f)
		}
	}}
}

// save hands what was written to the scene.
func (m *evaluator) save() {
	for _, f := range m.unsaved {
		s, fromFiles := f.step, len(m.Origins(f.data, scene.Stored)) > 0
		switch {
		case f.mode == updating, word.HasWildcard(f.path) && fromFiles && len(s.Matches(f.path)) <= limit.LoopTurns:
			s.Edit(f.path, nil, m.DeriveHidden(f.data))
		case f.mode == appending:
			s.Append(unlisted(f.path), f.data)
		default:
			s.Write(unlisted(f.path), f.data)
		}
		f.data, f.mode = "", max(f.mode, appending)
	}
	m.unsaved = nil
}

func modeOf(letters string) (mode writeMode, writes bool) {
	switch letters, _, _ = strings.Cut(letters, ":"); {
	case strings.ContainsAny(letters, "ax"), letters == ">>":
		return appending, true
	case strings.Contains(letters, "+") && !strings.Contains(letters, "w"):
		return updating, true
	}
	return replacing, strings.ContainsAny(letters, "w>")
}

// opens is the action of open. Its value is the mode to assume.
type opens string

func (a opens) apply(c *call) *value {
	file := c.arg(0, "file name filename")
	letters := c.text(cmp.Or(c.option("mode flags"), c.arg(1, "")))
	if !word.Definite(letters) || letters == "" {
		letters = string(a)
	}
	mode, writes := modeOf(letters)
	switch {
	case file == nil:
		return nil
	case file.write != nil && file.name != pathObject:
		return file
	case !writes:
		return c.delivered(c.content(file))
	}
	var handles []*value
	for p := range c.paths(file) {
		handle := c.openToWrite(p, mode)
		if mode == updating {
			handle.text = c.read(p)
		}
		handles = append(handles, handle)
	}
	return c.delivered(c.oneOf(handles...))
}

// writes is the action of a function that takes a path and the data to put there.
type writes struct{ appends bool }

func (a writes) apply(c *call) *value {
	file, data := c.arg(0, "file"), c.text(c.arg(1, "data"))
	if c.writeTo(file, data) {
		return unknown()
	}
	mode, _ := modeOf(c.text(c.option("flag mode")))
	flagged := c.arg(2, "").is(symbol) && c.args[2].name == "FILE_APPEND"
	if a.appends || flagged || c.truth(c.option("append")) != no {
		mode = appending
	}
	for p := range c.paths(file) {
		c.openToWrite(p, mode).write(data)
	}
	c.save()
	return c.delivered(unknown())
}

// writeTo reports whether the value is something open that took the data.
func (m *evaluator) writeTo(streams *value, data string) (taken bool) {
	for _, stream := range streams.alternatives() {
		if stream != nil && stream.write != nil {
			stream.write(data)
			taken = true
		}
	}
	return taken
}
