// Package recipe follows the named commands that a project keeps in files: package scripts and
// the tasks of task runners. Its subpackages do the same for make and just. It runs nothing.
package recipe

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/shell"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/slice"
	"guard/internal/world"
)

// FindHere returns the first of the files, separated by spaces, that the working directory holds, or "".
func FindHere(s *scene.Step, names string) string {
	for name := range strings.FieldsSeq(names) {
		if p := s.Path(name); s.Kind(p) == world.File {
			return p
		}
	}
	return ""
}

// FindAbove is FindHere for the working directory and then each folder above it.
func FindAbove(s *scene.Step, names string) string {
	for path.IsAbs(s.Dir) && word.Known(s.Dir) {
		if p := FindHere(s, names); p != "" || fspath.IsRoot(s.Dir) {
			return p
		}
		s = s.In("..")
	}
	return ""
}

// peek returns a file's text without following it.
func peek(s *scene.Step, file string) string {
	return s.Resolve(s.Read(file))
}

// Variants spells out the alternatives in a text. Past the limit, the others stay unknown.
func Variants(s *scene.Step, text string) []string {
	variants := []string{s.Resolve(text)}
	for i := 0; i < len(variants); {
		options := s.Options(variants[i])
		if len(options) == 1 || len(variants)+len(options)-1 > limit.Alternatives {
			i++
			continue
		}
		variants = slices.Replace(variants, i, i+1, slice.Map(options, s.Resolve)...)
	}
	return variants
}

// OneOf returns data that is one of the texts, which may repeat.
func OneOf(s *scene.Step, texts ...string) string {
	return s.OneOf(slices.Compact(slices.Sorted(slices.Values(texts)))...)
}

// Follow walks the recipes of the step's file, or else skims the commands in its text.
func Follow(s *scene.Step, text string, walk func()) {
	s.Follow(walk, func() { shell.Skim(s, text, nil) })
}

// Shell runs each variant of a line in a shell of its own. A line that is wholly unknown is
// most often a hook that nobody has set, so only its origins count.
func Shell(s *scene.Step, line string, argv ...string) {
	for variant := range scene.OneOfEach(s, Variants(s, line)) {
		if word.Blank(variant) {
			s.RunForeign(s.Foreign(variant))
		} else {
			s.Shell(variant, argv...)
		}
	}
}

// Output returns what a shell command prints, tidied once its text is needed.
func Output(s *scene.Step, command string, tidy func(string) string) string {
	printed := s.Feed("").Capture(func(t *scene.Step) { Shell(t, command) })
	if word.Known(printed) {
		return tidy(printed)
	}
	return s.Lazy(func() (string, bool) { return OneOf(s, slice.Map(Variants(s, printed), tidy)...), true }, printed)
}

// TrimOutput drops the final newline of a command's output.
func TrimOutput(text string) string { return strings.TrimRight(text, "\r\n") }

// lineOf returns the line on which the last of the keys is found, each after the one before.
func lineOf(text string, keys ...string) int {
	at := 0
	for _, key := range keys {
		for _, spelling := range [...]string{`"` + key + `"`, "\n" + key + " ", " " + key + ":", key} {
			if i := strings.Index(text[at:], spelling); i >= 0 && key != "" {
				at += i + 1
				break
			}
		}
	}
	return 1 + strings.Count(text[:at], "\n")
}

// Interpreter returns the command that the first line of a script names after "#!", or nil.
func Interpreter(script string) []string {
	first, _, _ := strings.Cut(script, "\n")
	line, hasShebang := strings.CutPrefix(first, "#!")
	argv := strings.Fields(line)
	if !hasShebang || len(argv) == 0 {
		return nil
	}
	// The words are split already, which is what env is asked for with -S.
	if len(argv) > 2 && argv[1] == "-S" && path.Base(argv[0]) == "env" {
		argv = slices.Delete(argv, 1, 2)
	}
	if path.Base(argv[0]) == "env" && len(argv) > 1 && !strings.ContainsAny(argv[1], "-=") {
		argv = argv[1:]
	}
	argv[0] = path.Base(argv[0])
	return argv
}
