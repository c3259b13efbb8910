package catalog

import (
	"path"
	"strings"

	"guard/classify/internal/args"
	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

const shellNames = "sh bash zsh dash ash ksh mksh pdksh oksh yash posh rbash fish csh tcsh"

var shellPrograms = []program{
	{names: shellNames, style: args.Leading, does: fn(runShell), dryRun: "--version"},
}

// runShell parses its own flags, since shells also take them with a plus.
func runShell(c *command) {
	letters, argv := shellFlags(c.argv)
	if strings.Contains(letters, "n") {
		return
	}
	s := c.inner().With(scene.ShellOptions, letters)
	switch {
	case strings.Contains(letters, "c"):
		if len(argv) > 0 {
			s.Shell(argv[0], argv[1:]...)
		}
	case len(argv) > 0 && !strings.Contains(letters, "s"):
		if argv[0] == "/dev/stdin" {
			shellFromStdin(s, argv)
		} else if t, text := s.Script(argv[0], argv[1:]...); t != nil {
			t.RunShell(t, text, argv)
		}
	default:
		shellFromStdin(s, append([]string{c.name}, argv...))
	}
}

func shellFromStdin(s *scene.Step, argv []string) {
	if !s.Fed || !word.Known(s.Stdin) && word.Blank(s.Resolve(s.Stdin)) {
		s.Interactive()
	}
	if !s.Fed {
		return
	}
	if file := s.SourceFile(s.Stdin); file != "" {
		if t, text := s.Feed("").Script(file, argv...); t != nil {
			t.RunShell(t, text, argv)
		}
		return
	}
	s.Feed(word.Unknown).Shell(s.Stdin, argv...)
}

func shellFlags(argv []string) (letters string, operands []string) {
	for len(argv) > 0 && (strings.HasPrefix(argv[0], "-") || strings.HasPrefix(argv[0], "+")) {
		flag := argv[0]
		argv = argv[1:]
		values := 0
		switch {
		case flag == "-" || flag == "--":
			return letters, argv
		case flag == "--command":
			letters += "c"
		case word.In(flag, "--rcfile --init-file"):
			values = 1
		case !strings.HasPrefix(flag, "--"):
			values = strings.Count(flag, "o") + strings.Count(flag, "O")
			if flag[0] == '-' {
				letters += flag[1:]
			}
		}
		argv = argv[min(values, len(argv)):]
	}
	return letters, argv
}

// runFile follows a command that is named by its path, and reports whether it was a script.
// Installed programs are not followed.
func runFile(s *scene.Step, argv []string) bool {
	if original := s.CopiedFrom(argv[0]); original != "" && lookUp(programName(original)) != nil {
		s.Exec(append([]string{path.Base(original)}, argv[1:]...)...)
		return true
	}
	if s.Installed(argv[0]) {
		return false
	}
	t, text := s.Script(argv[0], argv[1:]...)
	if t == nil {
		return false
	}
	interpreter := recipe.Interpreter(text)
	if interpreter == nil {
		t.RunShell(t, text, argv)
		return true
	}
	s.Exec(append(interpreter, argv...)...)
	return true
}
