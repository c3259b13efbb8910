package saves

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

const temporary = "tmp-*"

func (s Store) blobs() string { return filepath.Join(s.Dir, "blobs") }

// write replaces a file of the store in one step.
func (s Store) write(file string, content io.Reader) error {
	if err := os.MkdirAll(s.blobs(), 0o700); err != nil {
		return err
	}
	return replaceFile(file, s.Dir, temporary, 0o600, content)
}

// replaceFile goes by way of a temporary file, and so replaces a link instead of writing through it.
func replaceFile(file, dir, pattern string, mode fs.FileMode, content io.Reader) error {
	f, err := os.CreateTemp(dir, pattern)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	if err = errors.Join(err, f.Chmod(mode), f.Close()); err == nil {
		err = os.Rename(f.Name(), file)
	}
	if err != nil {
		_ = os.Remove(f.Name()) // A sweep takes what is left in the store.
	}
	return err
}

func blobOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// put stores content unless it is there, and reports whether it was new.
func (s Store) put(content []byte) (blob string, added bool, err error) {
	if blob = blobOf(content); s.renew(blob, int64(len(content))) {
		return blob, false, nil
	}
	return blob, true, s.write(filepath.Join(s.blobs(), blob), bytes.NewReader(content))
}

// renew keeps a sweep from taking a blob that a save is about to name, and reports whether it is there.
func (s Store) renew(blob string, size int64) bool {
	file := filepath.Join(s.blobs(), blob)
	info, err := os.Stat(file)
	return err == nil && info.Size() == size && os.Chtimes(file, time.Time{}, time.Now()) == nil
}

// Content returns what a thing holds, after checking it.
func (s Store) Content(t *Thing) ([]byte, error) {
	if t.Kind == Link {
		return []byte(t.Name), nil
	}
	file := filepath.Join(s.blobs(), t.Blob)
	content, err := os.ReadFile(file)
	if err == nil && blobOf(content) != t.Blob {
		_ = os.Remove(file) // Later saves must not rely on it.
		return nil, errors.New("its copy is damaged")
	}
	if err != nil {
		return nil, fmt.Errorf("its copy is damaged or gone: %w", err)
	}
	return content, nil
}

// Current returns a file's content or a link's target as it is now. It is nil for anything else.
func Current(p string) []byte {
	switch info, err := os.Lstat(fspath.Native(p)); {
	case err != nil:
	case world.IsFile(p, info):
		content, _ := os.ReadFile(fspath.Native(p))
		return content
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(fspath.Native(p))
		return []byte(target)
	}
	return nil
}

func currentBlob(p string) string {
	if content := Current(p); content != nil {
		return blobOf(content)
	}
	return ""
}

// usage lists the store's blobs.
func (s Store) usage() (blobs map[string]fs.FileInfo, size int64) {
	entries, _ := os.ReadDir(s.blobs()) // A store that cannot be listed cannot be written either.
	blobs = map[string]fs.FileInfo{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			blobs[entry.Name()], size = info, size+info.Size()
		}
	}
	return blobs, size
}

// Size returns the bytes of all saved content.
func (s Store) Size() int64 {
	_, size := s.usage()
	return size
}

// Sweep removes the saves that are too old or too many, checkpoints first, and what no save names.
func (s Store) Sweep() {
	all, err := s.List()
	if err != nil {
		return
	}
	var kept int64
	blobs, _ := s.usage()
	slices.Reverse(all)
	calls := slices.DeleteFunc(slices.Clone(all), func(save *Save) bool { return save.Kind == Checkpoint })
	checkpoints := slices.DeleteFunc(all, func(save *Save) bool { return save.Kind != Checkpoint })
	named, evicted := map[string]bool{}, map[string]bool{}
	for _, save := range slices.Concat(calls, checkpoints) {
		if save.Err != nil && save.Format > format {
			return // What a newer guard has stored is for it to judge.
		}
		added, size := save.beyond(named)
		keep := time.Since(save.Time) < s.Age && kept+size <= s.StoreBytes
		if keep {
			kept += size
			maps.Copy(named, added)
		} else if os.Remove(s.file(save)) == nil {
			maps.Copy(evicted, added)
		}
	}
	for name, info := range blobs {
		// A blob that no save names yet may belong to one that is being made.
		age := time.Since(info.ModTime())
		oldEnough := age > limit.CheckpointTime || evicted[name] && age > limit.Saving
		if !named[name] && oldEnough {
			_ = os.Remove(filepath.Join(s.blobs(), name))
		}
	}
	s.sweepLeftovers()
}

// beyond returns the blobs that the save names besides these, and what it takes to keep it.
func (s *Save) beyond(named map[string]bool) (added map[string]bool, size int64) {
	const perThing = 256
	added = map[string]bool{}
	for _, t := range s.Things {
		if size += perThing; !named[t.Blob] && !added[t.Blob] {
			added[t.Blob], size = true, size+t.Size
		}
	}
	return added, size
}

func (s Store) sweepLeftovers() {
	for pattern, age := range map[string]time.Duration{temporary: limit.CheckpointTime, running + "*": limit.PendingAge, "project-*": s.Age} {
		for _, file := range s.matching(pattern) {
			if info, err := os.Stat(file); err == nil && time.Since(info.ModTime()) > age {
				_ = os.Remove(file)
			}
		}
	}
}
