package scene

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"sync"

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
// if it cannot be read or is already being followed for the same purpose (its arguments, a target).
func (s *Step) Script(p string, purpose ...string) (*Step, string) {
	l := s.locate(p, true)
	data := s.read(l)
	s.RunForeign(s.Foreign(s.runnable(data)))
	key := strings.Join(purpose, "\x00")
	rounds := 0
	for outer := s.script; outer != nil; outer = outer.up {
		const maxRounds = 8
		if outer.at == l {
			if rounds++; outer.key == key || rounds == maxRounds {
				return nil, ""
			}
		}
	}
	text := strings.TrimPrefix(s.Resolve(data), "\uFEFF")
	if word.Blank(text) || strings.IndexByte(text[:min(len(text), 512)], 0) >= 0 {
		return nil, ""
	}
	written := s.files[l] != nil
	// Once the walk is long, a script that is started again in the same way is taken to do the same.
	if again := s.countScript(l.path, s.Dir+"\x00"+key); again && !written && s.Hurried() {
		return nil, ""
	}
	t, up := s.Fork(), s.script
	t.script = &script{
		up: up, at: l, name: s.sourceName(l), key: key,
		trusted: sync.OnceValue(func() bool { return !written && s.unmodified(l) }),
		digest: sync.OnceValue(func() string {
			above := ""
			if up != nil {
				above = up.digest()
			}
			sum := sha256.Sum256([]byte(above + s.Display(text)))
			return hex.EncodeToString(sum[:12])
		}),
	}
	return t, text
}

// runnable drops the holes inside a script that the agent wrote around them.
func (s *Step) runnable(data string) string {
	if word.Blank(data) {
		return data
	}
	return ""
}

// countScript reports whether the call has followed the script for that use before.
func (s *Scene) countScript(p, use string) bool {
	if s.followed == nil {
		s.followed = map[string]map[string]bool{}
	}
	if s.followed[p] == nil {
		s.followed[p] = map[string]bool{}
	}
	if len(s.followed) > limit.Scripts {
		Exceed("scripts", limit.Scripts)
	}
	again := s.followed[p][use]
	s.followed[p][use] = true
	return again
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
	t, piece := *s, *s.script
	piece.above, t.script = line-1, &piece
	return &t
}

// InScriptOf continues in the script that another step is in, as a function's body or a sourced file does.
func (s *Step) InScriptOf(other *Step) *Step {
	t := *s
	t.script = other.script
	return &t
}
