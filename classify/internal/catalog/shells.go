package catalog

import (
	"path"
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/shell"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/limit"
)

const shellNames = "sh bash zsh dash ash ksh mksh pdksh oksh yash posh rbash " + otherShells

// otherShells have a syntax of their own, of which bash shares only simple commands.
const otherShells = "fish csh tcsh nu elvish xonsh rc ion"

var shellPrograms = []program{
	{
		names: shellNames, style: args.Leading | args.Shell, does: fn(runShell), dryRun: "--version",
		flags: "-c|--command|--commands -o= +o= -O= +O= --rcfile|--init-file=",
	},
}

func runShell(c *command) {
	letters, argv := "", c.Operands
	for _, f := range c.Flags {
		if len(f.Name) == 2 && f.Name[0] == '-' {
			letters += f.Name[1:]
		}
	}
	if c.Operand(0) == "-" { // It ends the flags, as two dashes do.
		argv = argv[1:]
	}
	if strings.Contains(letters, "n") {
		return
	}
	s := c.inner().With(scene.ShellOptions, letters)
	switch {
	case word.In(c.name, otherShells) && (len(argv) > 0 || s.Fed):
		runOtherShell(s, strings.Contains(letters, "c"), argv)
	case strings.Contains(letters, "c"):
		if len(argv) > 0 {
			s.Shell(argv[0], argv[1:]...)
		}
	case len(argv) > 0 && !strings.Contains(letters, "s"):
		if argv[0] == "/dev/stdin" {
			shellFromStdin(s, argv)
		} else {
			s.Scripts(argv[0], argv[1:], func(t *scene.Step, text string) { t.RunShell(t, text, argv) })
		}
	default:
		shellFromStdin(s, append([]string{c.name}, argv...))
	}
}

// runOtherShell skims the code, and also walks it if bash could read it, since that finds unknown targets too.
func runOtherShell(s *scene.Step, inline bool, argv []string) {
	follow := func(t *scene.Step, text string) {
		if len(text) <= limit.FileBytes && shell.Parses(text) {
			t.RunShell(t, text, nil)
		}
		t.Skim(func() { shell.Skim(t, text, nil) })
	}
	if !inline && len(argv) > 0 {
		s.Scripts(argv[0], argv[1:], follow)
		return
	}
	for _, text := range s.Code(append(argv, s.Stdin)[0]) {
		follow(s, text)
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
	return s.Scripts(argv[0], append([]string{"#!"}, argv[1:]...), func(t *scene.Step, text string) {
		if interpreter := recipe.Interpreter(text); interpreter != nil {
			s.Exec(append(interpreter, argv...)...)
		} else {
			t.RunShell(t, text, argv)
		}
	})
}
