package saves

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// ChildCommand is the first argument of the process that makes a checkpoint.
const ChildCommand = "__checkpoint"

// Program returns the binary that understands [ChildCommand]. While it is nil, no checkpoints are made.
var Program func() (string, error)

// order is all that the child is told.
type order struct {
	Store
	Home, Project string
}

// stamp is the file whose time says when a checkpoint of the project was last asked for.
func (o order) stamp() string { return filepath.Join(o.Dir, "project-"+blobOf([]byte(o.Project))[:16]) }

// asked is zero if none ever was.
func (o order) asked() time.Time {
	if info, err := os.Stat(o.stamp()); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func (o order) lock() *flock.Flock { return flock.New(o.stamp() + ".lock") }

// CheckpointDue reports that none of the project was asked for lately.
func (s Store) CheckpointDue(project string) bool {
	return time.Since(order{Store: s, Project: project}.asked()).Abs() >= limit.CheckpointEvery
}

// StartCheckpoint starts a detached child, and does not wait for it.
func (s Store) StartCheckpoint(home, project string) error {
	o := order{s, home, project}
	if Program == nil || project == "" || fspath.Within(home, project) {
		return nil
	}
	if o.asked().IsZero() {
		if err := errors.Join(os.MkdirAll(s.Dir, 0o700), os.WriteFile(o.stamp(), nil, 0o600)); err != nil {
			return err
		}
	}
	// Writing the file anew would wait for the disk.
	if err := os.Chtimes(o.stamp(), time.Time{}, time.Now()); err != nil {
		return err
	}
	// A child that is at work looks at the stamp again before it ends.
	lock := o.lock()
	if free, err := lock.TryLock(); !free {
		return err
	}
	program, err := Program()
	text, _ := json.Marshal(o) // It holds only text and numbers.
	if err = errors.Join(err, lock.Unlock()); err != nil {
		return err
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	// os/exec would first start a process of its own, to see what the kernel can do.
	_, _, err = syscall.StartProcess(program, []string{program, ChildCommand, string(text)}, &syscall.ProcAttr{
		Dir: s.Dir, Env: os.Environ(), Files: []uintptr{null.Fd(), null.Fd(), null.Fd()}, Sys: detached(),
	})
	return errors.Join(err, null.Close())
}

// RunChild is the whole of the child. Nobody hears it, so it reports nothing but its exit code.
func RunChild(argument string) error {
	var o order
	if err := json.Unmarshal([]byte(argument), &o); err != nil {
		return err
	}
	yieldProcessor()
	for done := (time.Time{}); !o.asked().Equal(done); {
		lock := o.lock()
		if free, err := lock.TryLock(); !free {
			return err
		}
		done = o.asked()
		err := o.checkpoint()
		// Agent sessions that start in a burst, as a team's do, share this child and its next checkpoint.
		time.Sleep(limit.CheckpointPause)
		if err := errors.Join(err, lock.Unlock()); err != nil {
			return err
		}
	}
	return nil
}

// checkpoint saves the project's uncommitted work, unless the last checkpoint holds just that.
func (o order) checkpoint() error {
	ctx, cancel := context.WithTimeout(context.Background(), limit.CheckpointTime)
	defer cancel()
	c := o.collect(ctx, world.New(o.Home, os.Getenv, time.Time{}), Checkpoint, o.Project)
	paths, err := c.uncommitted()
	last := o.lastCheckpoint()
	known := map[string]Thing{}
	for _, t := range last.Things {
		known[t.Path] = t
	}
	for _, p := range paths {
		info, err := os.Lstat(fspath.Native(p))
		if err != nil || info.Size() > limit.CheckpointFileBytes {
			continue
		}
		t := known[p]
		unchanged := t.Kind == File && t.Modified == info.ModTime().UnixNano() && t.Mode == info.Mode().Perm()
		if unchanged && c.fits(t.Size) == nil && o.renew(t.Blob, info.Size()) {
			c.noteFolders(p)
			c.Things, c.size = append(c.Things, t), c.size+t.Size
		} else {
			_ = c.path(Thing{Path: p, After: Gone}) // A checkpoint promises nothing, and keeps what it can.
		}
	}
	same := func(a, b Thing) bool {
		sameContent := a.Blob == b.Blob && a.Name == b.Name
		return a.Path == b.Path && sameContent && a.Mode == b.Mode
	}
	if err == nil && !slices.EqualFunc(c.Things, last.Things, same) {
		_, err = c.finish()
	}
	o.sweepIfDue()
	return err
}

// lastCheckpoint reads no more saves than it must. It is empty if there is none.
func (o order) lastCheckpoint() *Save {
	for _, file := range slices.Backward(o.matching("*-checkpoint-*.json")) {
		if save := new(Save); save.read(file) == nil && save.Project == o.Project {
			return save
		}
	}
	return &Save{}
}

func (o order) sweepIfDue() {
	stamp := filepath.Join(o.Dir, "swept")
	if info, err := os.Stat(stamp); err != nil || time.Since(info.ModTime()).Abs() > limit.CheckpointEvery {
		_ = os.WriteFile(stamp, []byte("\n"), 0o600) // Without it, the next child only sweeps again.
		o.Sweep()
	}
}

// uncommitted lists the project's edited files, and then those that git neither tracks nor ignores.
func (c *collector) uncommitted() (paths []string, err error) {
	installed := func(p string) bool {
		return slices.ContainsFunc([]string{"/node_modules/", "/.venv/", "/venv/", "/__pycache__/", "/.git/"}, func(folder string) bool {
			return strings.Contains(strings.TrimPrefix(p, c.Project), folder)
		})
	}
	if repo := c.disk.Repo(c.Project); repo != nil {
		paths, err = repo.Uncommitted()
		return slices.DeleteFunc(paths, installed), err
	}
	c.disk.Walk(c.Project, func(p string, kind world.Kind) bool {
		if kind != world.Dir && len(paths) < c.SaveFiles {
			paths = append(paths, p)
		}
		return kind == world.Dir && len(paths) < c.SaveFiles && !installed(p+"/") && !fspath.Within(fspath.From(c.Dir), p)
	})
	return paths, nil
}
