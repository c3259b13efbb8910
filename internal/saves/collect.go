package saves

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"syscall"

	"guard/internal/fspath"
	"guard/internal/world"
)

// collector gathers the things of one save.
type collector struct {
	Store
	Save
	disk *world.World
	ctx  context.Context
	// taken holds each path so far, with the reason if it could not be saved.
	taken map[string]error
	// lostRefs holds the branches that no pack may rely on.
	lostRefs map[string]bool
	// size counts the bytes of all things, and added those that were new to the store.
	size, added int64
}

func (s Store) collect(ctx context.Context, disk *world.World, kind Kind, project string) *collector {
	return &collector{
		Store: s, Save: Save{Kind: kind, Project: project}, disk: disk, ctx: ctx,
		taken: map[string]error{}, lostRefs: map[string]bool{},
	}
}

// fits reports why one more thing of that size cannot be saved.
func (c *collector) fits(size int64) error {
	switch most := min(c.SaveBytes, c.StoreBytes); {
	case len(c.Things) >= c.SaveFiles:
		return fmt.Errorf("it is more than the %d files that one save may hold", c.SaveFiles)
	case c.size+size > most:
		return fmt.Errorf("it is more than the %d MiB that one save may hold", most>>20)
	case c.ctx.Err() != nil:
		return errors.New("saving it took too long")
	}
	return nil
}

func (c *collector) add(t Thing, content []byte) error {
	if err := c.fits(int64(len(content))); err != nil {
		return err
	}
	if t.Kind != Link {
		blob, added, err := c.put(content)
		if err != nil {
			return err
		}
		if t.Blob, t.Size = blob, int64(len(content)); added {
			c.added += t.Size
		}
	}
	c.Things, c.size = append(c.Things, t), c.size+t.Size
	return nil
}

// path saves a file or a link once. What is missing, or is something else, needs no copy.
func (c *collector) path(t Thing) error {
	if main, isLog := databaseOf(t.Path); isLog {
		t.Path, t.After = main, ""
	}
	if _, done := c.taken[t.Path]; !done {
		c.taken[t.Path] = c.copy(t)
	}
	return c.taken[t.Path]
}

func (c *collector) copy(t Thing) error {
	file := fspath.Native(t.Path)
	info, err := os.Lstat(file)
	var content []byte
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil
	case err != nil:
		return err
	case info.Mode()&fs.ModeSymlink != 0:
		t.Kind = Link
		t.Name, err = os.Readlink(file)
	case !world.IsFile(t.Path, info):
		return nil
	case c.fits(info.Size()) != nil:
		return c.fits(info.Size())
	case c.Kind != Undo && hasLog(file):
		t.Kind = Database
		content, err = c.copyDatabase(file)
	default:
		t.Kind = File
		content, err = os.ReadFile(file)
	}
	if err != nil {
		return err
	}
	t.Mode, t.Modified = info.Mode().Perm(), info.ModTime().UnixNano()
	c.noteFolders(t.Path)
	return c.add(t, content)
}

// noteFolders keeps a private folder from coming back readable by all.
func (c *collector) noteFolders(p string) {
	for dir := path.Dir(p); len(dir) > 1 && dir != c.Project; dir = path.Dir(dir) {
		if _, done := c.taken[dir]; done {
			return
		}
		c.taken[dir] = nil
		if info, err := os.Stat(fspath.Native(dir)); err == nil && info.Mode().Perm() != usualFolderMode {
			if c.Folders == nil {
				c.Folders = map[string]fs.FileMode{}
			}
			c.Folders[dir] = info.Mode().Perm()
		}
	}
}

const usualFolderMode = 0o755

// finish stores the save, or returns nil if it holds nothing that is lost.
func (c *collector) finish() (*Save, error) {
	if len(c.Lost()) == 0 {
		return nil, nil
	}
	if err := c.commit(&c.Save); err != nil {
		return nil, err
	}
	// Checkpoints sweep up after small saves, outside the hook.
	const smallShare = 256
	if c.added > c.StoreBytes/smallShare {
		c.Sweep()
	}
	return &c.Save, nil
}
