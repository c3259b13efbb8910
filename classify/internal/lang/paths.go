package lang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
	"guard/internal/fspath"
)

// joinPaths joins the parts of a path. With restart, an absolute part drops those before it.
func joinPaths(parts []string, restart bool) string {
	var joined string
	for _, part := range parts {
		switch {
		case joined == "", restart && path.IsAbs(fspath.From(part)):
			joined = part
		case part != "":
			joined = strings.TrimSuffix(joined, "/") + "/" + strings.TrimPrefix(part, "/")
		}
	}
	return joined
}

// joins is the action of a function that makes a path from its arguments.
type joins struct {
	restart, absolute bool
}

// isNull reports a value that path functions refuse. Taken for an empty text, it would name the working directory.
func (c *call) isNull(v *value) bool {
	return v.is(nothing) && !c.Language.In(parse.PHP, parse.Perl)
}

func (a joins) apply(c *call) *value {
	if slices.ContainsFunc(c.args, c.isNull) {
		return none()
	}
	joined := cmp.Or(c.concat(joinPaths(c.texts(c.args...), a.restart)).text, ".")
	if a.absolute {
		joined = c.step().Path(joined)
	}
	return pathOf(joined)
}

func parentOf(p string) string {
	if p = strings.TrimRight(p, "/"); !word.Known(p) && word.Blank(path.Base(p)) && !strings.Contains(p, "/") {
		return word.Unknown
	}
	if i := strings.LastIndexByte(p, '/'); i > 0 {
		return p[:i]
	}
	if p == "" || p[0] == '/' {
		return "/"
	}
	return "."
}

func parent(c *call) *value {
	p := c.text(c.arg(0, ""))
	if c.arg(0, "").is(nothing) {
		return none()
	}
	if word.Blank(p) {
		return c.derive(c.args...)
	}
	levels, counted := c.arg(1, "").integer()
	if !counted {
		levels = 1
	}
	for range min(levels, len(p)) {
		p = parentOf(p)
	}
	return pathOf(p)
}

func parents(c *call) *value {
	const levels = 8
	all, p := listOf(), c.text(c.arg(0, ""))
	for range levels {
		p = parentOf(p)
		all.items = append(all.items, pathOf(p))
	}
	return all
}

func baseName(c *call) *value {
	if len(c.args) != 1 {
		return derives(c)
	}
	return textOf(path.Base(c.text(c.args[0])))
}

// nameOf is the attribute "name", which for a temporary file is its whole path.
func nameOf(c *call) *value {
	if owner := c.args[0]; owner.write != nil || strings.HasPrefix(path.Base(owner.text), "tmp.XXXXXX") {
		return pathOf(owner.text)
	}
	if c.args[0].name != pathObject {
		return derivesHidden(c)
	}
	return baseName(c)
}

func extensionOf(c *call) *value {
	p := c.text(c.arg(0, ""))
	if listed(c.arg(0, "")) {
		return &value{text: word.Star, name: extension}
	}
	if !word.Definite(p) {
		return unknown()
	}
	return textOf(path.Ext(p))
}

// sibling is the action of a method that gives a path another name or ending.
func sibling(c *call) *value {
	p, replacement := c.text(c.arg(0, "")), c.text(c.arg(1, "name suffix"))
	if c.method() == "with_name" {
		return pathOf(parentOf(p) + "/" + replacement)
	}
	return pathOf(strings.TrimSuffix(p, path.Ext(p)) + replacement)
}

func expandsUser(c *call) *value { return pathOf(c.step().Tilde(c.text(c.arg(0, "path")))) }

// expandsPath makes a path absolute, from a folder that may be given second.
func expandsPath(c *call) *value {
	if c.isNull(c.arg(0, "")) {
		return none()
	}
	s := c.step()
	if from := c.arg(1, ""); from.is(data) {
		s = s.In(s.Tilde(from.text))
	}
	return pathOf(s.Path(s.Tilde(c.text(c.arg(0, "")))))
}

func homeFolder(c *call) *value { return pathOf(c.step().HomeDir()) }

func tempFolder(c *call) *value { return pathOf(c.step().Var("TMPDIR")) }

func workingFolder(c *call) *value { return pathOf(c.dir) }

// onPath applies an action only to a path, where texts have a method of the same name.
type onPath struct{ does, otherwise action }

func (a onPath) apply(c *call) *value {
	switch {
	case c.args[0].name == pathObject:
		return a.does.apply(c)
	case a.otherwise != nil:
		return a.otherwise.apply(c)
	}
	return nil
}

func splitsExtension(c *call) *value {
	stem := derives(c)
	if p, known := c.arg(0, "").literal(); known {
		stem = textOf(strings.TrimSuffix(p, path.Ext(p)))
	}
	return listOf(stem, extensionOf(c))
}

// matchesName is the action of fnmatch.
func matchesName(c *call) *value {
	if pattern, known := c.arg(1, "").literal(); known && listed(c.args[0]) {
		return c.fits(c.args[0], word.Glob(pattern))
	}
	return unknown()
}
