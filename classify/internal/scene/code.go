package scene

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/world"
)

// ShellOptions is the variable through which a new shell learns the letters that it starts with, as after set -ex.
const ShellOptions = "-"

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

// Exec runs a command, as execvp would.
func (s *Step) Exec(argv ...string) {
	if len(argv) == 0 {
		return
	}
	s.Tick()
	t := s.Fork()
	t.RunProgram(t, argv)
}

// shellCost is about what the parser and the state of a new shell take, in bytes.
const shellCost = 4 << 10

// Shell runs shell code in a new shell. argv gives $0, $1 and so on.
func (s *Step) Shell(code string, argv ...string) {
	for _, text := range s.Code(code) {
		s.Spend(shellCost)
		s.RunShell(s.Fork(), text, argv)
	}
}

// Code declares that data will run as code in any language, and returns the texts it may be.
// It reports foreign code, and code of which nothing can be read.
func (s *Step) Code(data string) []string {
	if sockets := s.Origins(data, Socket); len(sockets) > 0 {
		s.Affect(capability.NetShell, sockets[0].Source, "")
	}
	var texts []string
	foreign := s.Foreign(data)
	for _, option := range s.Options(data) {
		text := s.Resolve(option)
		if len(text) > limit.CodeBytes {
			Exceed("bytes of code", limit.CodeBytes)
		}
		if !word.Blank(text) {
			texts = append(texts, text)
		} else if len(foreign) == 0 && len(s.Origins(option, toolSetup)) == 0 {
			s.Opaque("a value that cannot be worked out")
		}
	}
	// A downloaded value inside code that the agent wrote is an argument, not a program.
	if len(texts) == 0 || word.Blank(data) {
		s.RunForeign(foreign)
	}
	return texts
}

// RunForeign reports that code with these origins runs, if there are any.
func (s *Step) RunForeign(origins []capability.Origin) {
	if len(origins) > 0 {
		s.Emit(capability.Effect{Capability: capability.CodeRun, Target: capability.Target{Name: origins[0].Source}, Origins: origins})
	}
}

// Opaque reports code that cannot be read, unless it runs where nothing can be lost.
func (s *Step) Opaque(why string) {
	if s.Machine != nil && s.Machine.Throwaway && len(s.Machine.Mounts) == 0 {
		return
	}
	s.Emit(capability.Effect{Capability: capability.CodeOpaque, Target: capability.Target{Name: why}, Committed: s.Trusted()})
}

// Interactive reports a shell or REPL that waits for typed input.
func (s *Step) Interactive() {
	if s.script == nil && s.Out == nil {
		s.Affect(capability.CodeInteractive, s.Label, "")
	}
	s.Print(s.Data(capability.Origin{Kind: Prompt, Source: s.Label}))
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

// Installed reports whether a package manager put the file there, and the agent session has not replaced it.
func (s *Step) Installed(p string) bool { return s.installed(s.locate(p, true)) }

func (s *Step) installed(l location) bool {
	const managed = "node_modules site-packages .venv venv Cellar .nvm .pyenv .rbenv .asdf .cargo .volta .bun mise .sdkman .nix-profile"
	if s.files[l] != nil || len(s.heldOrigins(l)) > 0 {
		return false
	}
	return anyPart(managed, s.Short(l.path)) || word.MatchAny("/nix/* /opt/homebrew/* /snap/*", l.path) || s.role(l) == capability.SystemFile ||
		s.role(l) == capability.Startup && s.place(l) == capability.Home
}

// CopiedFrom returns the file that an earlier step copied or linked to the path, or "".
func (s *Step) CopiedFrom(p string) string {
	typed := s.locate(p, false)
	if s.files[typed] == nil {
		return ""
	}
	if original := s.origin(s.locate(p, true)); original != typed {
		return original.path
	}
	return ""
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

// Which returns the file that a command's name stands for, or "".
func (s *Step) Which(name string) string {
	if strings.Contains(name, "/") {
		return s.Path(name)
	}
	if s.Machine != nil {
		return ""
	}
	dirs := filepath.SplitList(s.Getenv("PATH"))
	if changed, ok := s.Changed("PATH"); ok {
		dirs = append(strings.Split(changed, ":"), dirs...)
	}
	for _, dir := range dirs {
		if p := s.Path(path.Join(dir, name)); word.Definite(p) && s.Kind(p) == world.File {
			return p
		}
	}
	return ""
}

// Start records that a program starts.
func (s *Step) Start(program string, argv []string) {
	s.SpendWords(len(argv))
	run := &capability.Run{Program: s.Display(program), Args: make([]string, len(argv)-1), Parent: s.run}
	for i, arg := range argv[1:] {
		run.Args[i] = s.Display(arg)
	}
	run.Env = func(name string) (string, bool) {
		value, ok := s.Changed(name)
		return s.Display(value), ok
	}
	run.File = func() string {
		if p := s.Which(argv[0]); p != "" {
			if l := s.origin(s.locate(p, true)); l.local() && word.Definite(l.path) {
				return l.path
			}
		}
		return ""
	}
	s.run = run
	s.Emit(capability.Effect{Capability: capability.ProgramRun})
}

// InScriptOf continues in the script that another step is in, as a function's body or a sourced file does.
func (s *Step) InScriptOf(other *Step) *Step {
	t := *s
	t.script = other.script
	return &t
}
