package catalog

import (
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// site is one end of a transfer: a path here, on a host, in a container or in a bucket.
type site struct {
	// step is on the machine that has the path. It is nil for a bucket.
	step *scene.Step
	path string
	// peer is zero unless the site is reached across the network.
	peer capability.Destination
}

func (s site) acrossNetwork() bool { return s.peer.Host != "" }

// at returns the site of a path that the other machine's shell would expand.
func (s site) at(p string) site {
	if s.path = s.step.Tilde(word.Glob(word.Plain(p))); p == "" {
		s.path = "."
	}
	return s
}

// fileTransfer is a copy between any two sites.
type fileTransfer struct {
	// contents copies what a folder holds instead of the folder, as a source that ends in "/." always does.
	contents bool
	// move deletes the source, and mirror what only the destination has.
	move, mirror bool
	// keep leaves existing files alone.
	keep bool
	// excluded reports relative paths that are not copied, and spared those that a mirror does not delete. Both may be nil.
	excluded, spared func(relative string) bool
}

// run copies all sites but the last to the last.
func (t fileTransfer) run(c *command, sites []site) {
	c.PrintUnknown()
	if len(sites) < 2 {
		return
	}
	sources, to := sites[:len(sites)-1], sites[len(sites)-1]
	if len(sources) > 1 && to.path != "-" {
		to.path += "/"
	}
	for _, from := range sources {
		isPath := from.step != nil && from.path != "-"
		if t.contents && isPath && from.step.Kind(from.path) != world.File {
			from.path = strings.TrimSuffix(from.path, "/") + "/."
		}
		if t.mirror {
			t.deleteExtra(c, from, to)
		}
		t.copy(c, from, to)
	}
}

func (t fileTransfer) copy(c *command, from, to site) {
	if to.acrossNetwork() && from.peer != to.peer && from.step != nil {
		c.Send(to.peer, t.read(c, from))
	}
	switch {
	case to.step == nil:
		c.Change(to.path, "write to "+to.path)
	case to.path == "-":
		c.Print(t.read(c, from))
	case from.acrossNetwork():
		t.download(c, from, to)
	case from.path == "-":
		// The input is an archive, whose names cannot be seen.
	case t.move && from.step.Machine == to.step.Machine:
		from.step.Move(from.path, to.path, scene.Transfer{Keep: t.keep})
		return
	default:
		from.step.Copy(from.path, to.path, scene.Transfer{To: to.step, Into: looksLikeFolder(from, to), Keep: t.keep, Skip: t.skip(from)})
	}
	if t.move && from.step != nil {
		t.deleteSource(from)
	} else if t.move {
		c.Change(from.path, "move away "+from.path)
	}
}

func (t fileTransfer) read(c *command, from site) string {
	switch {
	case from.step == nil:
		// A bucket's files are known by name alone, as those on any other machine are.
		return c.Derive(c.Download(from.peer), c.On(c.Host(from.peer.Host, "")).Read(path.Base(from.path)))
	case from.path == "-":
		return c.Stdin
	case from.acrossNetwork():
		return c.Derive(c.Download(from.peer), from.step.Read(from.path))
	case t.excluded != nil && from.step.Kind(from.path) == world.File && t.excluded(path.Base(from.path)):
		return ""
	}
	return from.step.ReadTree(from.path, t.skip(from))
}

// skip turns the test of relative paths into one of the paths on this machine.
func (t fileTransfer) skip(from site) func(p string) bool {
	if t.excluded == nil {
		return nil
	}
	root, _ := from.step.LocalPath(from.path)
	for word.HasWildcard(root) {
		root = path.Dir(root)
	}
	return func(p string) bool { return t.excluded(strings.TrimPrefix(p, root+"/")) }
}

func (t fileTransfer) download(c *command, from, to site) {
	dst := to.path
	if strings.HasSuffix(dst, "/") || to.step.Kind(dst) == world.Dir {
		name := path.Base(from.path)
		if t.contents || name == "." || word.HasWildcard(name) {
			name = word.Unknown
		}
		dst += "/" + name
	}
	if kind := to.step.Kind(dst); kind == world.Dir {
		// Only some of the folder's files are replaced, so the rest must not count as downloaded.
		dst += "/" + word.Unknown
	} else if kind == world.File && t.keep {
		return
	}
	to.step.Write(dst, t.read(c, from))
}

// looksLikeFolder guesses whether a destination on another machine, which cannot be looked at, is a folder.
func looksLikeFolder(from, to site) bool {
	if strings.HasSuffix(from.path, "/.") {
		return true
	}
	if _, here := to.step.LocalPath(to.path); here || to.step.Machine == nil {
		return false
	}
	if kind, sure := to.step.Exists(to.path); sure {
		return kind == world.Dir
	}
	full := to.step.Path(to.path)
	return path.Ext(full) == "" && path.Base(full) != path.Base(from.path) && !word.In(path.Base(path.Dir(full)), ".ssh bin tmp")
}

func (t fileTransfer) deleteSource(from site) {
	if t.excluded == nil || from.step.Kind(from.path) == world.File {
		from.step.Delete(from.path, true)
		return
	}
	from.step.Delete(from.step.Select(scene.Selection{
		Root: from.path, Prune: t.excluded,
		Match: func(relative string, kind world.Kind) bool { return kind != world.Dir && !t.excluded(relative) },
	}), false)
}

func (t fileTransfer) deleteExtra(c *command, from, to site) {
	if to.step == nil {
		c.Affect(capability.InfraDestroy, to.path, "delete whatever the source lacks from "+to.path)
		return
	}
	if from.step == nil {
		from.step = c.On(c.Host(from.peer.Host, ""))
	}
	dst, spared := to.path, t.spared
	if !t.contents && !strings.HasSuffix(from.path, "/.") {
		if from.step.Kind(from.path) == world.File {
			return
		}
		dst += "/" + path.Base(from.path)
	}
	if spared == nil {
		spared = func(string) bool { return false }
	}
	if to.step.Kind(dst) != world.Missing {
		to.step.Mirror(dst, from.step, from.path, spared)
	}
}
