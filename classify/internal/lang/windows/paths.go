// Package windows reads PowerShell and cmd by token. It follows variables, pipelines and the
// commands that have effects, and hands other programs to the catalog. It takes every branch.
package windows

import (
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// portable spells a path with slashes.
func portable(s *scene.Step, p string) string {
	p = s.Tilde(strings.TrimPrefix(strings.ReplaceAll(p, `\`, "/"), "//?/"))
	// Each drive has a working folder of its own, which guard does not know, so its top stands in.
	if len(p) > 2 && p[1] == ':' && p[2] != '/' {
		return p[:2] + "/" + p[2:]
	}
	return p
}

// pattern is portable for a path whose wildcards count.
func pattern(s *scene.Step, p string) string {
	if before, all := strings.CutSuffix(p, "*.*"); all {
		p = before + "*"
	}
	return strings.NewReplacer("*", word.Star, "?", word.One).Replace(portable(s, p))
}

// environmentVariable ignores letter case, and knows where Windows keeps its folders.
func environmentVariable(s *scene.Step, name string) string {
	upper := strings.ToUpper(name)
	for _, spelling := range [...]string{name, upper} {
		if value, changed := s.Changed(spelling); changed {
			return value
		}
	}
	switch upper {
	case "SYSTEMROOT", "WINDIR":
		return "C:/Windows"
	case "SYSTEMDRIVE":
		return "C:"
	case "PROGRAMFILES":
		return "C:/Program Files"
	case "PROGRAMDATA":
		return "C:/ProgramData"
	case "HOMEDRIVE":
		return ""
	case "HOMEPATH":
		return s.HomeDir()
	case "APPDATA":
		return s.HomeDir() + "/AppData/Roaming"
	case "LOCALAPPDATA":
		return s.HomeDir() + "/AppData/Local"
	case "CD":
		return s.Dir
	}
	return s.Var(upper)
}

// startProgram hands a command to the catalog, with Windows paths in a spelling that it knows.
func startProgram(s *scene.Step, argv []string) {
	for i, arg := range argv {
		if i == 0 || word.MatchAny(`.\* ..\* ~\* ~/* ~`, arg) || strings.HasPrefix(arg, s.HomeDir()+`\`) {
			argv[i] = portable(s, arg)
		}
	}
	switch name := strings.ToLower(argv[0]); {
	case strings.HasSuffix(name, ".ps1"):
		PowerShellFile(s, argv[0], argv[1:]...)
	case word.MatchAny("*.bat *.cmd", name) && runBatch(s, argv[0], argv[1:]...):
	default:
		s.Exec(argv...)
	}
}
