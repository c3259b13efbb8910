package landing

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/tree"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/slice"
	"guard/internal/world"
)

// Find returns the value of the first of the terms that has one. See [Sources].
func (c *Call) Find(terms string) string { return c.find(terms, "") }

func (c *Call) find(terms, outer string) string {
	for term := range strings.FieldsSeq(terms) {
		if term == "^" && outer != "" {
			return outer
		}
		if value := c.term(term); value != "" {
			return value
		}
	}
	return ""
}

func (c *Call) term(term string) string {
	switch rest := term[1:]; term[0] {
	case '^':
		return ""
	case '-':
		flag, name, _ := strings.Cut(term, "=")
		if value, given := c.flag(flag); given {
			return cmp.Or(name, c.expand(value))
		}
		return ""
	case '!':
		if _, given := c.flag(rest); given {
			return word.Unknown
		}
		return ""
	case '#':
		return c.expand(c.operand(rest))
	case '$':
		return c.variable(rest)
	case '@':
		return c.switched(rest)
	}
	file, keys, _ := strings.Cut(c.inEnvironment(term), ":")
	if keys == "" {
		return strings.TrimSpace(c.text(c.nearest(file)))
	}
	value := c.settings(c.nearest(file)).At(strings.Split(keys, "/")...).Text()
	if strings.Contains(value, "<%") || strings.Contains(value, "%(") {
		return word.Unknown
	}
	return value
}

func (c *Call) flag(name string) (string, bool) {
	if c.Flag == nil {
		return "", false
	}
	return c.Flag(name)
}

func (c *Call) operand(which string) string {
	at := word.Number(which, 0)
	if which == "@" {
		at = slices.IndexFunc(c.Operands, func(operand string) bool {
			text := c.expand(operand)
			// Revisions and scripts have at signs too, but no password before them.
			login, _, hasLogin := strings.Cut(text, "@")
			isPlain := word.Mentions(text, ":// =") || hasLogin && strings.ContainsAny(login, ":/")
			l, _ := connection(text)
			return isPlain && l.Host != ""
		})
	} else if at < 0 {
		at += len(c.Operands)
	}
	return slice.At(c.Operands, at)
}

func (c *Call) inEnvironment(text string) string {
	return strings.ReplaceAll(text, "{}", cmp.Or(c.environment, "development"))
}

// nearest finds a file in the working directory, or above it within the project.
func (c *Call) nearest(file string) string {
	if file = c.Tilde(file); path.IsAbs(file) {
		return file
	}
	for dir := c.Dir; ; dir = path.Dir(dir) {
		if _, inside := fspath.Below(dir, c.Project); !inside || dir == c.Project || c.Kind(dir+"/"+file) == world.File {
			return dir + "/" + file
		}
	}
}

// text returns that of a file of this machine, or "". It is for finding names, and never flows on as data.
func (c *Call) text(file string) string {
	p, local := c.LocalPath(file)
	switch {
	case !local:
		return ""
	case c.Touched(p):
		return c.Reveal(c.Read(file))
	}
	text, _ := c.World.ReadFile(p)
	return word.Clean(text)
}

// settings decodes a file by the ending of its name, and any other as lines of NAME=value.
func (c *Call) settings(file string) tree.Value {
	if word.In(path.Ext(file), ".json .jsonc .toml .yml .yaml") {
		return c.decoded(file, func(text string) tree.Value { return tree.Decode(file, text) })
	}
	if word.MatchAny("*rc", file) {
		return c.decoded(file, func(text string) tree.Value { return tree.Decode(".json", text) })
	}
	return c.decoded(file, tree.Settings)
}

// decoded takes each text apart once in a call.
func (c *Call) decoded(file string, decode func(text string) tree.Value) tree.Value {
	type version struct{ file, text string }
	known := scene.State(c.Step, func() map[version]tree.Value { return map[version]tree.Value{} })
	v := version{file, c.text(file)}
	if _, seen := known[v]; !seen && v.text != "" {
		c.Spend(len(v.text))
		known[v] = decode(v.text)
	}
	return known[v]
}

// mentions reports whether one of the files holds one of the words.
func (c *Call) mentions(files, words string) bool {
	return slice.Any(strings.FieldsSeq(files), func(file string) bool { return word.Mentions(c.text(c.nearest(file)), words) })
}

// switchedValue is one change of a tool's current setting.
type switchedValue struct {
	value string
	// sure is asked late, since only the end of a branch tells that a run may leave it out.
	sure func() bool
}

type setting struct {
	machine *scene.Machine
	name    string
}

func switches(s *scene.Step) map[setting][]switchedValue {
	return scene.State(s, func() map[setting][]switchedValue { return map[setting][]switchedValue{} })
}

// Switch records that the step changes a tool's current setting, which the term "@name" gives to later steps.
func Switch(s *scene.Step, name, value string) {
	if key := (setting{s.Machine, name}); value != "" {
		switches(s)[key] = append(switches(s)[key], switchedValue{value, s.Sureness()})
	}
}

func (c *Call) switched(name string) string {
	var options []string
	for _, s := range slices.Backward(switches(c.Step)[setting{c.Machine, name}]) {
		if options = append(options, s.value); s.sure() {
			return c.Choose(options)
		}
	}
	return c.Choose(append(options, ""))
}
