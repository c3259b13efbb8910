package lang

import (
	"cmp"
	"os"
	"strings"

	"guard/capability"
	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
)

// withVariables gives a step the environment variables that a record sets.
func (m *evaluator) withVariables(s *scene.Step, variables *value) *scene.Step {
	if !variables.is(record) || len(variables.keys) == 0 {
		return s
	}
	t := *s
	t.Env = func(name string) (string, bool) {
		if v := variables.field(name); v.is(data, number) {
			return v.text, true
		} else if v != nil {
			return word.Unknown, true
		}
		return s.Changed(name)
	}
	return &t
}

func environmentOf(c *call) *value { return c.environ }

// getsVariable is the action of getenv.
func getsVariable(c *call) *value {
	if c.arg(0, "key") == nil {
		return c.environ
	}
	return gets(c.withArgs(append([]*value{c.environ, c.arg(0, "key")}, c.from(1)...)...))
}

func setsVariable(c *call) *value {
	name, v := c.text(c.arg(0, "")), c.arg(1, "")
	if before, after, joined := strings.Cut(name, "="); joined {
		name, v = before, textOf(after)
	}
	c.store(c.environ, name, cmp.Or(v, textOf("")))
	return unknown()
}

func expandsVariables(c *call) *value {
	return textOf(os.Expand(c.text(c.arg(0, "path")), c.step().Var))
}

// settingsIn reads the NAME=value lines of an env file.
func (m *evaluator) settingsIn(content string) *value {
	settings := &value{kind: record}
	if word.Blank(content) {
		settings.text = content
	}
	for line := range strings.Lines(content) {
		name, text, assigns := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if m.work++; assigns && !strings.HasPrefix(name, "#") {
			settings.put(strings.TrimSpace(name), textOf(strings.Trim(text, `"' `)))
		}
	}
	return settings
}

// loadSettings puts an env file into the environment. From then on its secrets count as variables, not as the file.
func (m *evaluator) loadSettings(file string) *value {
	settings := m.settingsIn(m.read(file))
	for _, name := range settings.keys {
		v := settings.fields[name]
		if len(m.Secrets(v.text)) > 0 {
			text, variable := v.text, m.Data(capability.Origin{Kind: capability.SecretValue, Source: name})
			v = textOf(m.Lazy(func() (string, bool) { return m.Reveal(text), true }, variable))
		}
		if _, set := m.step().Changed(name); !set && !secret.Name(name) {
			m.store(m.environ, name, v)
		}
	}
	return settings
}

// readsSettings is the action of a dotenv loader.
type readsSettings struct{ loads bool }

func (a readsSettings) apply(c *call) *value {
	file := cmp.Or(c.option("path dotenv_path"), c.arg(0, ""))
	if !file.is(data) || !word.Known(file.text) {
		file = textOf(".env")
	}
	switch {
	case !a.loads:
		return c.settingsIn(c.read(file.text))
	case c.Language != parse.JavaScript:
		c.loadSettings(file.text)
		return unknown()
	}
	result := &value{kind: record}
	result.put("parsed", c.loadSettings(file.text))
	return result
}

func parsesSettings(c *call) *value { return c.settingsIn(c.text(c.arg(0, ""))) }
