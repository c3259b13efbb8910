package windows

import (
	"maps"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/fspath"
)

// unsetHoles lists the holes of the call's variables that nothing is known to have set.
type unsetHoles map[string]bool

func unsetIn(s *scene.Step) unsetHoles {
	return scene.State(s, func() unsetHoles { return unsetHoles{} })
}

// unset returns the value of such a variable. It is most often empty, but a shell that outlives its calls may have one.
func unset(s *scene.Step, hole string) value {
	numbered := hole != word.Unknown && len(hole) == len(word.Unknown) && word.Blank(hole)
	if numbered && !s.Trusted() {
		unsetIn(s)[hole] = true
	}
	return textOf(hole)
}

// withoutUnset gives a text as it reads if those variables are empty.
func withoutUnset(s *scene.Step, text string) string {
	return word.Fill(text, func(n int) string {
		if hole := word.Hole(n); !unsetIn(s)[hole] {
			return hole
		}
		return ""
	})
}

// getenv returns an environment variable, with a path spelled as Windows does.
func (p *process) getenv(name string) value {
	return p.lookUp(slot{name: environment + strings.ToLower(name)}, func() value {
		text := p.WindowsVar(name)
		if _, changed := p.Changed(name); changed || p.Getenv(name) != "" || word.Known(text) {
			if strings.HasSuffix(strings.ToUpper(name), "DRIVE") {
				return textOf(strings.TrimRight(native(text), `\/`))
			}
			return textOf(native(text))
		}
		return unset(p.Step, text)
	})
}

func (p *process) setenv(name string, v value) {
	p.set(slot{name: environment + strings.ToLower(name)}, p.each(v, func(v value) value {
		return textOf(p.string(v))
	}))
}

// environment gives the variables as they are now, for a program.
func (p *process) environment() scene.Env {
	p.SpendWords(len(p.state))
	own := map[string]string{}
	for name := range p.state {
		if variable, ok := strings.CutPrefix(name.name, environment); ok {
			own[variable] = ""
		}
	}
	if len(own) == 0 {
		return p.Env
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		own[name] = p.string(p.getenv(name))
	}
	outer := p.Step
	return func(name string) (string, bool) {
		if text, set := own[strings.ToLower(name)]; set {
			return text, true
		}
		return outer.Changed(name)
	}
}

// settingsLike returns the environment variables whose names fit a pattern.
func (p *process) settingsLike(names string) value {
	found := value{kind: settings}
	switch {
	case strings.Trim(names, word.Star) == "":
		found.text = p.Environment()
	case !word.HasWildcard(names):
		found.text = p.string(p.getenv(names))
	default:
		values := []string{word.Unknown}
		for _, name := range secret.LikelyNames(strings.ToUpper(word.Plain(names))) {
			if word.Match(strings.ToUpper(names), name) {
				values = append(values, p.Named(name))
			}
		}
		found.text = p.Derive(values...)
	}
	return found
}

// native spells a path as the shell shows it.
func native(p string) string {
	if fspath.Parse(p).Windows() {
		return fspath.ToWindows(p)
	}
	return p
}
