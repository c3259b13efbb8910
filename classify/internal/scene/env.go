package scene

import (
	"cmp"
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/fspath"
)

// Env gives the variables that the call itself set, emptied or removed for a program. It is nil if there are none.
type Env func(name string) (value string, changed bool)

// With sets a variable.
func (s *Step) With(name, value string) *Step {
	t := *s
	t.Env = func(asked string) (string, bool) {
		if asked == name {
			return value, true
		}
		return s.Changed(asked)
	}
	return &t
}

// WithAll sets the variables at the start of a list of NAME=value words, and returns the other words.
func (s *Step) WithAll(words []string) (*Step, []string) {
	for len(words) > 0 {
		name, value, ok := strings.Cut(words[0], "=")
		if !ok || name == "" || strings.Contains(name, "/") {
			break
		}
		s, words = s.With(name, value), words[1:]
	}
	return s, words
}

// Changed returns a variable if the call itself changed it.
func (s *Step) Changed(name string) (string, bool) {
	if s.Env == nil {
		return "", false
	}
	return s.Env(name)
}

// Var returns the value of an environment variable, which for most names is a hole.
func (s *Step) Var(name string) string {
	if value, ok := s.Changed(name); ok {
		return value
	}
	if value := s.ambient(name); value != "" {
		return value
	}
	return s.Named(name)
}

// Named returns the unknown value of a variable: a secret, if its name says so.
func (s *Values) Named(name string) string {
	if hole, ok := s.named[name]; ok {
		return hole
	}
	d := datum{name: name}
	if secret.Name(name) {
		d.shown = []capability.Origin{{Kind: capability.SecretValue, Source: name}}
	}
	if s.named == nil {
		s.named = map[string]string{}
	}
	s.named[name] = s.hole(d)
	return s.named[name]
}

// Environment returns all variables at once, as env prints them.
func (s *Step) Environment() string {
	if s.Machine != nil && s.Machine.Variables != "" {
		return s.Machine.Variables
	}
	origin := capability.Origin{Kind: capability.Environment, Source: "the environment"}
	return s.hole(datum{shown: []capability.Origin{origin}, sample: s.sampleOf(origin)})
}

// ambient trusts guard's own environment only for the few variables that locate things, since
// the agent's shell may have been given others.
func (s *Step) ambient(name string) string {
	switch name {
	case "HOME", "USERPROFILE":
		return s.HomeDir()
	case "PWD":
		return s.Dir
	case "TMPDIR", "TMP", "TEMP":
		return s.local(name, "/tmp")
	case "XDG_CACHE_HOME":
		return s.local(name, s.HomeDir()+"/.cache")
	case "XDG_CONFIG_HOME":
		return s.local(name, s.HomeDir()+"/.config")
	case "XDG_STATE_HOME":
		return s.local(name, s.HomeDir()+"/.local/state")
	case "XDG_DATA_HOME":
		return s.local(name, s.HomeDir()+"/.local/share")
	case "USER", "LOGNAME":
		return s.local(name, path.Base(s.HomeDir()))
	case "SHELL":
		return s.local(name, "/bin/sh")
	}
	if s.OnWindows() {
		return s.windowsFolder(strings.ToUpper(name))
	}
	return ""
}

func (s *Step) local(name, fallback string) string {
	if s.Machine != nil {
		return fallback
	}
	return cmp.Or(word.Clean(fspath.From(s.Getenv(name))), fallback)
}
