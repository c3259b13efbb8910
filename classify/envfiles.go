package classify

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// EnvValue is a secret value in an env file.
type EnvValue struct {
	// File is an absolute path.
	File, Name, Value string
}

// These folders hold the packages of a monorepo, and the others hold no env file of the project's own.
const (
	packageFolders = "apps packages services projects sites examples"
	foreignFolders = ".* node_modules vendor venv target build dist out coverage __pycache__ docs testdata fixtures"
)

// EnvValues lists the secret values in the project's env files: at its top, in the folders there, in the packages
// of a monorepo, and on the way to dir.
func (s *Session) EnvValues(dir string) (values []EnvValue) {
	if s.project == "" {
		return nil
	}
	folders := []string{s.project}
	for dir = s.resolved(dir); dir != s.project && fspath.Within(dir, s.project); dir = path.Dir(dir) {
		folders = append(folders, dir)
	}
	for i := 0; i < len(folders) && i < limit.EnvFolders; i++ {
		descends := i == 0 || word.In(path.Base(folders[i]), packageFolders)
		entries, _ := s.world.List(folders[i])
		for _, entry := range entries {
			switch p := folders[i] + "/" + entry.Name; {
			case entry.Kind != world.Dir:
				values = append(values, s.valuesIn(p)...)
			case descends && !word.MatchAny(foreignFolders, entry.Name) && !slices.Contains(folders, p):
				folders = append(folders, p)
			}
		}
	}
	return values
}

// IsEnvFile reports a path by whose name a file holds NAME=value lines, and is no template.
func (s *Session) IsEnvFile(p string) bool {
	name := strings.ToLower(path.Base(p))
	// Every name in a listing comes here, and few are worth the full test.
	return (strings.HasPrefix(name, ".") || strings.Contains(name, "env")) && secret.File(p, s.home) == secret.EnvFile
}

func (s *Session) valuesIn(file string) (values []EnvValue) {
	if !s.IsEnvFile(file) {
		return nil
	}
	text, _ := s.world.ReadFile(file)
	secret.Mask(text, func(name, value string) string {
		values = append(values, EnvValue{file, name, value})
		return ""
	})
	return values
}
