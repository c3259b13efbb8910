package scene

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// Exec runs a command, as execvp would.
func (s *Step) Exec(argv ...string) {
	if len(argv) == 0 {
		return
	}
	s.Tick()
	t := s.Fork()
	t.RunProgram(t, argv)
}

// Installed reports whether a package manager put the file there, and the agent session has not replaced it.
func (s *Step) Installed(p string) bool { return s.installed(s.locate(p, true)) }

func (s *Step) installed(l location) bool {
	const managed = "node_modules site-packages .venv venv Cellar .nvm .pyenv .rbenv .asdf .cargo .volta .bun mise .sdkman .nix-profile"
	if s.files[l] != nil || len(s.heldOrigins(l)) > 0 {
		return false
	}
	if anyPart(managed, s.Short(l.path)) || word.MatchAny("/nix/* /opt/homebrew/* /snap/*", l.path) {
		return true
	}
	role := s.role(l)
	return role == capability.SystemFile || role == capability.Startup && s.place(l) == capability.Home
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

// Which returns the file that a command's name stands for, or "".
func (s *Step) Which(name string) string {
	if strings.Contains(s.spelled(name), "/") {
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
		p := s.Path(path.Join(dir, name))
		if s.OnWindows() && path.Ext(name) == "" {
			p += ".exe"
		}
		if word.Definite(p) && s.Kind(p) == world.File {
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
			if l := s.origin(s.locate(p, true)); l.onDisk() {
				return l.path
			}
		}
		return ""
	}
	run.Dirs = []string{s.localDir()}
	s.run = run
	s.Emit(capability.Effect{Capability: capability.ProgramRun})
	// A program that guard does not know may read what it is given.
	for _, arg := range argv[1:] {
		near := s.Saves != "" && (strings.Contains(arg, path.Base(s.Saves)) || fspath.Within(s.Dir, s.Saves))
		if near && !word.In(program, "ls du stat echo printf guard") {
			s.readSaves(s.locate(arg, true))
		}
	}
}

// ParsedBy records how the running program reads its arguments.
func (s *Step) ParsedBy(grammar args.Grammar, style args.Style) {
	if s.run != nil {
		s.run.Grammar, s.run.Style = grammar, style
	}
}

// localDir returns the working directory on this machine, or that of the command which led to another.
func (s *Step) localDir() string {
	if s.Machine == nil {
		return s.Display(s.Dir)
	} else if s.run != nil {
		return s.run.Dirs[0]
	}
	return ""
}

// noteDir records that the running program works in the step's directory.
func (s *Step) noteDir() {
	if s.run != nil && len(s.run.Dirs) < limit.Workspaces && !slices.Contains(s.run.Dirs, s.localDir()) {
		s.run.Dirs = append(s.run.Dirs, s.localDir())
	}
}
