package world

import (
	"encoding/binary"
	"slices"
	"strings"

	"guard/internal/fspath"
	"guard/internal/limit"
)

// committedAsIs is sure of a file or a small folder with one start of git for all, and no look at the rest of the worktree.
func (r *Repo) committedAsIs(p string) bool {
	if !r.untouched(p) && !r.holds(p) {
		return false
	}
	if r.staged == nil {
		out, seen := r.Git("diff-index", "--cached", "--name-only", "-z", "HEAD", "--")
		names := strings.Split(out, "\x00")
		r.staged = func(scope string) bool {
			return !seen || slices.ContainsFunc(names, func(name string) bool { return fspath.Within(name, scope) })
		}
	}
	return !r.staged(r.relative(p))
}

// Foresee prepares for questions about many paths in a folder. If git is needed, one look at the folder is cheaper than one at each.
func (r *Repo) Foresee(folder string, paths []string) {
	if slices.ContainsFunc(paths, func(p string) bool { return !r.untouched(p) }) {
		r.Status(folder)
	}
}

// untouched reports a folder that holds just the files which the index lists, each as git last saw it.
func (r *Repo) untouched(dir string) bool {
	if same, known := r.compared[dir]; known || r.world.Kind(dir) != Dir {
		return same
	}
	x, left := r.tracked(), len(r.below(dir))
	written := r.world.Modified(r.GitDir + "/index")
	same := left > 0 && !x.flagged && r.filesCompared+left <= limit.IndexedFiles
	whole := same && r.world.Walk(dir, func(p string, kind Kind) bool {
		if same && kind != Dir {
			r.filesCompared, left = r.filesCompared+1, left-1
			i, listed := x.find(r.relative(p))
			changed, inode, size := lastChange(p)
			// A file changed in the same tick as the index was written could change again unseen.
			same = listed && changed.Before(written) && x.files[i].saw(changed.Unix(), int64(changed.Nanosecond()), inode, size)
		}
		return same && kind == Dir
	})
	if r.compared == nil {
		r.compared = map[string]bool{}
	}
	r.compared[dir] = whole && same && left == 0
	return r.compared[dir]
}

// saw compares with the index's fields, which keep the low 32 bits.
func (f indexFile) saw(seconds, nanoseconds int64, inode uint64, size int64) bool {
	const secondsAt, nanosecondsAt, inodeAt, sizeAt = 0, 4, 20, 36
	field := func(at int) uint32 { return binary.BigEndian.Uint32([]byte(f.stat[at:])) }
	sameTime := field(secondsAt) == uint32(seconds) && field(nanosecondsAt) == uint32(nanoseconds)
	return sameTime && inode != 0 && field(inodeAt) == uint32(inode) && field(sizeAt) == uint32(size)
}
