package classify

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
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

const (
	// packageFolders hold the packages of a monorepo, and foreignFolders no env file of the project's own.
	packageFolders = "apps packages services projects sites"
	foreignFolders = ".* node_modules vendor venv target build dist out coverage __pycache__ docs testdata fixtures"
	usualEnvFiles  = ".env .env.local .env.development .env.production .dev.vars"
)

// EnvValues lists the secret values in the project's env files: all from its top down to dir, and those with the usual
// names in the folders at its top and in the packages of a monorepo.
func (s *Session) EnvValues(dir string) (values []EnvValue) {
	if s.project == "" {
		return nil
	}
	listed, glanced := []string{s.project}, []string{}
	for dir = s.resolved(dir); dir != s.project && fspath.Within(dir, s.project); dir = path.Dir(dir) {
		listed = append(listed, dir)
	}
	for i := 0; i < len(listed) && i < limit.EnvFolders; i++ {
		descends := i == 0 || word.In(path.Base(listed[i]), packageFolders)
		entries, _ := s.world.List(listed[i])
		for _, entry := range entries {
			switch p := listed[i] + "/" + entry.Name; {
			case entry.Kind != world.Dir:
				values = append(values, s.valuesIn(p)...)
			case !descends, slices.Contains(listed, p), word.MatchAny(foreignFolders, entry.Name):
			case i == 0 && word.In(entry.Name, packageFolders):
				listed = append(listed, p)
			default:
				glanced = append(glanced, p)
			}
		}
	}
	// This runs after every call, and listing a folder costs several times what these looks do.
	for _, folder := range glanced[:min(len(glanced), limit.EnvFolders)] {
		for name := range strings.FieldsSeq(usualEnvFiles) {
			if file := folder + "/" + name; s.world.Kind(file) != world.Missing {
				values = append(values, s.valuesIn(file)...)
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

// IsSecretFile reports a file that holds secrets now, or whose name says that it is meant to.
func (s *Session) IsSecretFile(p string) bool {
	if kind := secret.File(p, s.home); kind != secret.Ordinary && kind != secret.MaybeSettings && kind != secret.Profile {
		return true
	}
	read, err := s.Classify(Call{Kind: Read, Paths: []string{p}})
	shows := func(e capability.Effect) bool { return e.Capability == capability.SecretRead }
	return err != nil || slices.ContainsFunc(read.Effects, shows)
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
