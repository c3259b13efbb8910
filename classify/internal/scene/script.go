package scene

import (
	"crypto/sha256"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// script is a file whose code is being followed.
type script struct {
	up      *script
	at      location
	name    string
	trusted func() bool
	digest  func() string
	// key tells a cycle from another use of the same file.
	key string
	// above counts the file's lines before the piece of code that is being followed.
	above int
}

// Script opens a file of code or recipes. It returns the step to follow it in and its text, or nil
// if it is no text or is already being followed for the same purpose (its arguments, a target).
func (s *Step) Script(p string, purpose ...string) (*Step, string) {
	l := s.locate(p, true)
	data := s.read(l)
	s.runForeignIn(l.path, s.Foreign(s.runnable(data)))
	key := strings.Join(purpose, "\x00")
	if s.script.within(l, key) {
		return nil, ""
	}
	text, whole := s.codeIn(data)
	if word.Blank(text) || strings.IndexByte(text[:min(len(text), limit.HeadBytes)], 0) >= 0 {
		return nil, ""
	}
	t := s.inScript(l, key, text)
	if !whole {
		t.Unread(t.script.name)
	}
	// A committed script that is started again in the same way is taken to do the same.
	if use := l.path + "\x00" + s.Dir + "\x00" + key; !s.followed[use] {
		s.followed[use] = true
	} else if t.Thrifty() && t.Trusted() {
		return nil, ""
	}
	return t, text
}

// within reports that following a file would go round in circles.
func (inner *script) within(l location, key string) bool {
	for rounds := 0; inner != nil; inner = inner.up {
		if inner.at != l {
			continue
		}
		if rounds++; inner.key == key || rounds == limit.ScriptRounds {
			return true
		}
	}
	return false
}

// codeIn also reads a file that is too large to count as data, as far as it could be skimmed.
func (s *Step) codeIn(data string) (text string, whole bool) {
	files := s.unresolvedFiles(data)
	if len(files) != 1 || s.SourceFile(data) == "" {
		return strings.TrimPrefix(s.resolveFreely(data), "\uFEFF"), true
	}
	if head, _ := s.World.Text(files[0], limit.HeadBytes); head == "" || strings.IndexByte(head, 0) >= 0 {
		return word.Unknown, true
	}
	text, whole = s.World.Text(files[0], limit.SkimBytes)
	return word.Clean(text), whole
}

func (s *Step) inScript(l location, key, text string) *Step {
	t, up, written := s.Fork(), s.script, s.files[l] != nil
	t.script = &script{
		up: up, at: l, name: s.sourceName(l), key: key,
		trusted: sync.OnceValue(func() bool { return !written && s.unmodified(l) }),
		digest: sync.OnceValue(func() string {
			above := ""
			if up != nil {
				above = up.digest()
			}
			return fmt.Sprintf("%.12x", sha256.Sum256([]byte(above+s.Display(text))))
		}),
	}
	return t
}

// Scripts follows the file that a path names, or each that a pattern or a selection does.
func (s *Step) Scripts(p string, purpose []string, follow func(inside *Step, text string)) (found bool) {
	for _, option := range s.Options(p) {
		for _, file := range s.Matches(option) {
			if t, text := s.Script(file, purpose...); t != nil {
				found = true
				s.Perhaps(option != p, func() { follow(t, text) })
			}
		}
	}
	return found
}

// Streams opens the files behind data whose text is too long to work out, to be skimmed.
// read reports whether it got to the end.
func (s *Step) Streams(data string, read func(text io.Reader) bool) {
	for _, file := range s.unresolvedFiles(data) {
		t := s.inScript(location{nil, file}, "", "")
		finished := true
		s.World.Stream(file, func(text io.Reader) {
			bounded := &io.LimitedReader{R: text, N: int64(limit.StreamBytes - s.streamed)}
			finished = read(bounded) && bounded.N > 0
			s.streamed = limit.StreamBytes - int(bounded.N)
		})
		if !finished {
			t.Unread(t.script.name)
			continue
		}
		t.Affect(capability.CodeSkimmed, t.script.name, "")
	}
}

// unresolvedFiles lists the files of this machine that flow into the parts of the data that Resolve leaves open.
func (s *Values) unresolvedFiles(data string) []string {
	return s.inherit([]string{s.resolveFreely(data)}).files
}

// resolveFreely leaves it to the reader of a script to pay for its length, out of the script's own share.
func (s *Values) resolveFreely(data string) string {
	for n := range word.Holes(data) {
		if d := s.data[n]; data == word.Hole(n) && d.file.path != "" && len(s.Secrets(data)) == 0 {
			if text, ok := d.text(); ok {
				return text
			}
		}
	}
	return s.Resolve(data)
}

// runnable drops the holes inside a script that the agent wrote around them.
func (s *Step) runnable(data string) string {
	if word.Blank(data) {
		return data
	}
	return ""
}

// unmodified reports a file that is committed as it is, or that a package manager installed.
func (s *Step) unmodified(l location) bool {
	return l.local() && (s.installed(l) || s.appraise().restorable(l.path))
}

// SourceFile returns the file whose whole, unchanged content the data is, or "".
func (s *Step) SourceFile(data string) string {
	for n := range word.Holes(data) {
		if from := s.data[n].file; data == word.Hole(n) && from.machine == s.Machine {
			return from.path
		}
	}
	return ""
}

// Trusted reports whether the step is inside a committed, unmodified script, where what cannot be worked out does not ask.
func (s *Step) Trusted() bool { return s.script != nil && s.script.trusted() }

// ScriptPath returns the file whose code is being followed, or "".
func (s *Step) ScriptPath() string {
	if s.script == nil {
		return ""
	}
	return s.script.at.path
}

// AtLine adds a line of the current script to the trail.
func (s *Step) AtLine(line int) *Step {
	if s.script == nil {
		return s
	}
	return s.Via(s.script.name + ":" + strconv.Itoa(s.script.above+line))
}

// FromLine is the step for a piece of code, such as a recipe, that starts at a line of the current script.
func (s *Step) FromLine(line int) *Step {
	if s.script == nil {
		return s
	}
	t, piece := *s, *s.script
	piece.above, t.script = piece.above+line-1, &piece
	return &t
}

// InScriptOf continues in the script that another step is in, as a function's body or a sourced file does.
func (s *Step) InScriptOf(other *Step) *Step {
	t := *s
	t.script = other.script
	return &t
}
