package windows

import (
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/world"
)

// Path spells a path of a Windows shell or tool for the scene, on whatever machine guard runs.
func Path(s *scene.Step, typed string) string {
	typed = s.Resolve(typed)
	// The scene knows which drive the working folder is on, and so what C:name means.
	if s.OnWindows() && len(typed) > len("C:") && typed[1] == ':' {
		return strings.ReplaceAll(typed, `\`, "/")
	}
	return s.Tilde(fspath.FromWindows(typed))
}

// Pattern is Path where wildcards count. To Windows, *.* is every name.
func Pattern(s *scene.Step, typed string) string {
	if before, all := strings.CutSuffix(s.Resolve(typed), "*.*"); all {
		typed = before + "*"
	}
	return wildcards(Path(s, typed))
}

func wildcards(typed string) string {
	return strings.ReplaceAll(strings.ReplaceAll(typed, "*", word.Star), "?", word.One)
}

// Fits matches a name as Windows does, in any letter case.
func Fits(pattern, name string) bool {
	if pattern == "*.*" {
		return true
	}
	return word.Match(word.Glob(strings.ToLower(pattern)), strings.ToLower(name))
}

// eachReading gives a path to delete, and then what is left of it if its unset variables are empty: "$dir\*" is then
// all of the drive.
func eachReading(s *scene.Step, typed string, remove func(p string)) {
	for option := range s.EachOption(typed) {
		if left := emptied(s, option); left != "" {
			s.Perhaps(true, func() { remove(left) })
		}
		remove(Pattern(s, option))
	}
}

// emptied returns that second reading as a pattern, or "" if there is none to fear.
func emptied(s *scene.Step, typed string) string {
	left := withoutUnset(s, typed)
	if left == typed || left == "" || s.Place(Path(s, typed)) == capability.Scratch {
		return ""
	}
	return Pattern(s, left)
}

// storedCase finds a file under another letter case, on a disk where the case counts for guard and may not for
// the shell.
func storedCase(s *scene.Step, p string) string {
	if word.Known(p) && word.HasWildcard(path.Base(p)) {
		return path.Join(storedCase(s, path.Dir(p)), path.Base(p))
	}
	if s.OnWindows() || !word.Definite(p) || s.Kind(p) != world.Missing {
		return p
	}
	whole := s.Path(p)
	folder := storedCase(s, path.Dir(whole))
	entries, _ := s.World.List(folder)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name, path.Base(whole)) {
			return path.Join(folder, entry.Name)
		}
	}
	return path.Join(folder, path.Base(whole))
}

// programArgument gives slashes to a path among a program's arguments. Other text keeps its backslashes.
func programArgument(s *scene.Step, arg string) string {
	first, _, parted := strings.Cut(arg, `\`)
	switch {
	case fspath.Within(arg, "~"):
		return s.Tilde(arg)
	case !parted, first == "", strings.ContainsAny(arg, "\n|\""), strings.Contains(arg, `\\`):
		return arg
	case first == "~", s.Kind(first) == world.Dir && !strings.HasSuffix(first, ":"):
		return s.Tilde(strings.ReplaceAll(arg, `\`, "/"))
	}
	return arg
}

// startProgram follows a script, or hands a command to the catalog.
func startProgram(s *scene.Step, argv []string) {
	name := strings.ToLower(argv[0])
	// A shell of Windows reads its own line, in which a path may be all that is left of a broken quote.
	isShell := word.In(strings.TrimSuffix(path.Base(name), ".exe"), "cmd powershell pwsh")
	for i := 1; i < len(argv) && !isShell; i++ {
		argv[i] = programArgument(s, argv[i])
	}
	switch argv[0] = Path(s, argv[0]); {
	case strings.HasSuffix(name, ".ps1"):
		PowerShellFile(s, argv[0], argv[1:]...)
	case !BatchFile(s, argv[0], argv[1:]...):
		s.Exec(argv...)
	}
}
