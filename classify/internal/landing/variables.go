package landing

import (
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// loadedFiles is the variable that lists, one to a line, the env files which wrappers have loaded.
// The space keeps it apart from real ones.
const loadedFiles = " env files"

// Loading returns a step whose programs get the variables of the files, the strongest first.
// A file that is unknown stands for variables from a store of secrets, which may be any.
func Loading(s *scene.Step, files ...string) *scene.Step {
	list, _ := s.Changed(loadedFiles)
	for _, file := range files {
		list += s.Path(file) + "\n"
	}
	return s.With(loadedFiles, list)
}

func (c *Call) handedSecrets() bool {
	loaded, _ := c.Changed(loadedFiles)
	return !word.Known(loaded)
}

// variable returns the value that the tool would see, or "".
func (c *Call) variable(name string) string { return c.variableWithin(name, limit.Includes) }

func (c *Call) variableWithin(name string, depth int) string {
	if depth == 0 {
		return word.Unknown
	}
	// Rake and make take variables as operands.
	for _, operand := range c.Operands {
		if value, assigns := strings.CutPrefix(operand, name+"="); assigns && c.tool != nil && c.tool.Reach == Configured {
			return c.expandWithin(value, depth-1)
		}
	}
	if value, changed := c.Changed(name); changed && value != c.Named(name) {
		return c.expandWithin(value, depth-1)
	}
	if c.handedSecrets() {
		return ""
	}
	if value := c.Getenv(name); value != "" && c.Machine == nil {
		return word.Clean(value)
	}
	loaded, _ := c.Changed(loadedFiles)
	for file := range strings.Lines(loaded) {
		if value := c.settings(strings.TrimSuffix(file, "\n")).At(name); value.Exists() {
			return c.interpolate(value.Text(), depth-1)
		}
	}
	if c.tool == nil {
		return ""
	}
	for file := range strings.FieldsSeq(c.inEnvironment(c.tool.EnvFiles)) {
		if value := c.settings(c.nearest(file)).At(name); value.Exists() && (c.tool.Loads == nil || c.tool.Loads(c, file)) {
			return c.interpolate(value.Text(), depth-1)
		}
	}
	return ""
}

// interpolate fills in each ${NAME} and ${NAME:-default} of an env file's value.
func (c *Call) interpolate(text string, depth int) string {
	var b strings.Builder
	for {
		before, rest, more := strings.Cut(text, "${")
		if b.WriteString(before); !more {
			return b.String()
		}
		var reference string
		reference, text, _ = strings.Cut(rest, "}")
		name, fallback, _ := strings.Cut(reference, ":-")
		b.WriteString(c.fill(c.Named(name), c.variableWithin(name, depth), fallback))
	}
}

// expand fills in the variables that the call did not set, and the secrets that are connection strings.
func (c *Call) expand(text string) string { return c.expandWithin(text, limit.Includes) }

func (c *Call) expandWithin(text string, depth int) string {
	text = c.Resolve(c.Choose(c.Options(text)))
	return word.Plain(word.Fill(text, func(n int) string {
		hole := word.Hole(n)
		if revealed := c.Reveal(hole); revealed != hole {
			return c.fill(hole, revealed, "")
		}
		if name, named := strings.CutPrefix(c.Display(hole), "$"); named {
			return c.fill(hole, c.variableWithin(name, depth), "")
		}
		return hole
	}))
}

// fill keeps a secret out of the names, unless it is a connection string, of which only the harmless parts are kept.
func (c *Call) fill(hole, value, fallback string) string {
	c.Tick()
	c.Spend(len(value))
	isSecret := len(c.Secrets(hole)) > 0 || secret.Name(strings.TrimPrefix(c.Display(hole), "$"))
	switch {
	case value == "" && fallback != "":
		return fallback
	case value == "", isSecret && !strings.Contains(value, "://"):
		return hole
	}
	return value
}
