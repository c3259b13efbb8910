package scene

import (
	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// ShellOptions is the variable through which a new shell learns the letters that it starts with, as after set -ex.
const ShellOptions = "-"

// shellCost is about what the parser and the state of a new shell take, in bytes.
const shellCost = 4 << 10

// Shell runs shell code in a new shell. argv gives $0, $1 and so on.
func (s *Step) Shell(code string, argv ...string) {
	for text := range OneOfEach(s, s.Code(code)) {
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
		s.runForeignIn(s.SourceFile(data), foreign)
	}
	return texts
}

// RunForeign reports that code with these origins runs, if there are any.
func (s *Step) RunForeign(origins []capability.Origin) { s.runForeignIn("", origins) }

// runForeignIn also names the file that holds the code, if there is one on this machine.
func (s *Step) runForeignIn(file string, origins []capability.Origin) {
	if s.Machine != nil || !word.Definite(file) {
		file = ""
	}
	if len(origins) > 0 {
		source := capability.Target{Name: origins[0].Source}
		if !capability.Known(source.Name) {
			source.Precision = capability.Unknown
		}
		s.Emit(capability.Effect{Capability: capability.CodeRun, Target: source, Origins: origins, File: file})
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
