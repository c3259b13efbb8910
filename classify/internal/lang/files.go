package lang

import (
	"iter"
	"strconv"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// paths yields every path that the values may name.
func (c *call) paths(values ...*value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, v := range values {
			for alternative := range scene.OneOfEach(c.frame.unit.step, v.alternatives()) {
				for _, text := range c.texts(alternative) {
					for p := range scene.OneOfEach(c.frame.unit.step, c.options(text)) {
						if !yield(p) {
							return
						}
					}
				}
			}
		}
	}
}

// deletes is the action of a function that removes files.
type deletes struct {
	// recursive is also set by an option of that name.
	recursive bool
	// all says that every argument is a path, and patterns that the function expands wildcards.
	all, patterns bool
}

func (a deletes) apply(c *call) *value {
	c.save()
	targets := []*value{c.arg(0, "path dir x")}
	if a.all {
		targets = c.args
	}
	if c.truth(c.option("noop dryRun dry_run")) == yes {
		return unknown()
	}
	recursive := a.recursive || c.truth(c.option("recursive")) != no
	for p := range c.paths(targets...) {
		if a.patterns {
			p = word.Glob(p)
		}
		c.step().Delete(p, recursive)
	}
	return c.delivered(unknown())
}

// empties is the action of a function that removes what a folder holds.
func empties(c *call) *value {
	for p := range c.paths(c.arg(0, "")) {
		c.step().Delete(p+"/"+word.Star, true)
	}
	return unknown()
}

// transfers is the action of a function that moves, copies or links.
type transfers struct {
	moves, links bool
	// onto says that the destination is never a folder to put the source in.
	onto bool
}

func (a transfers) apply(c *call) *value {
	c.save()
	s, how := c.step(), scene.Transfer{Onto: a.onto}
	for src := range c.paths(c.arg(0, "src from")) {
		for dst := range c.paths(c.arg(1, "dst to target")) {
			switch dst = unlisted(dst); {
			case a.links:
				s.Link(src, dst, true, scene.Transfer{Onto: true, Keep: true})
			case a.moves:
				s.Move(src, dst, how)
			default:
				s.Copy(src, dst, how)
			}
		}
	}
	return c.delivered(pathOf(c.text(c.arg(1, "dst"))))
}

// unlisted turns the wildcards that stand for listed names into unknown ones.
func unlisted(p string) string {
	return strings.NewReplacer(word.Star, word.Unknown, word.One, word.Unknown, word.Class, word.Unknown).Replace(p)
}

// changesMode is the action of chmod and chown. mode is the position of the permission bits, if there are any.
type changesMode struct {
	path, mode int
	recursive  bool
}

func (a changesMode) apply(c *call) *value {
	const setID = 0o6000
	var bits int64
	if mode := c.arg(a.mode, "mode"); mode != nil && a.mode != a.path {
		bits, _ = strconv.ParseInt(mode.text, 0, 32)
	}
	for p := range c.paths(c.arg(a.path, "path")) {
		if c.step().ChangeMode(p, a.recursive); bits&setID != 0 {
			c.step().Setuid(p)
		}
	}
	return unknown()
}

func makesFolder(c *call) *value {
	for p := range c.paths(c.arg(0, "name path")) {
		c.step().Mkdir(unlisted(p))
	}
	return c.delivered(unknown())
}

// makesTemp is the action of a function that makes a temporary folder or file.
type makesTemp struct {
	file bool
	// prefixed says that the first argument is the start of the new path.
	prefixed bool
}

func (a makesTemp) apply(c *call) *value {
	dir := c.text(c.option("dir"))
	if a.prefixed {
		dir = parentOf(c.text(c.arg(0, "")) + "x")
	}
	made := pathOf(c.step().Temp(dir, !a.file))
	if a.file {
		made.write = c.openToWrite(made.text, appending).write
	}
	if c.method() == "mkstemp" {
		return listOf(made, made)
	}
	return c.delivered(made)
}

func changesDir(c *call) *value {
	dir := c.dir
	c.dir = c.step().In(unlisted(c.text(c.arg(0, "path")))).Dir
	if block := c.callback(); block != nil {
		c.callBack(block, pathOf(c.dir))
		c.dir = dir
	}
	return unknown()
}
