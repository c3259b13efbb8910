package world

import (
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"path"
	"slices"
	"strings"

	"guard/internal/limit"
)

// index is git's list of tracked files, which answers many questions without a start of git.
type index struct {
	// files are sorted by name, and are all of them only if whole is set.
	files []indexFile
	whole bool
	// flagged is set if git was told not to look at some file.
	flagged bool
	// extensions follow the files.
	extensions string
}

// indexFile has in stat what git saw of the file when it last found it unchanged.
type indexFile struct{ name, blob, stat string }

// parseIndex reads versions 2 and 3, which spell out every path.
func parseIndex(saved string) *index {
	// An entry has stat data, a SHA-1 and flags, then its name, and is padded to eight bytes.
	const header, blobAt, flagsAt, assumed, extended = 12, 40, 60, 0x80, 0x40
	if len(saved) < header || !slices.Contains([]string{"DIRC\x00\x00\x00\x02", "DIRC\x00\x00\x00\x03"}, saved[:8]) {
		return &index{}
	}
	count, rest := int(binary.BigEndian.Uint32([]byte(saved[8:header]))), saved[header:]
	x := &index{files: make([]indexFile, 0, min(count, len(rest)/flagsAt))}
	for range count {
		nameAt := flagsAt + 2
		if len(rest) < nameAt+2 {
			return &index{}
		}
		if rest[flagsAt]&extended != 0 {
			nameAt += 2
		}
		name, _, _ := strings.Cut(rest[nameAt:], "\x00")
		x.files = append(x.files, indexFile{name, rest[blobAt:flagsAt], rest[:blobAt]})
		x.flagged = x.flagged || rest[flagsAt]&(assumed|extended) != 0
		rest = rest[min((nameAt+len(name)+8)&^7, len(rest)):]
	}
	x.whole, x.extensions = true, rest
	return x
}

func (r *Repo) tracked() *index {
	if r.index != nil {
		return r.index
	}
	saved, whole := r.world.Head(r.GitDir+"/index", limit.IndexBytes)
	r.index = parseIndex(saved)
	split := strings.Contains(r.index.extensions, "link\x00\x00")
	if !whole || split || r.Config().Get("extensions.objectformat") != "" {
		r.index = &index{whole: r.world.Kind(r.GitDir+"/index") == Missing}
	}
	return r.index
}

func (x *index) find(name string) (int, bool) {
	return slices.BinarySearchFunc(x.files, name, func(f indexFile, name string) int { return strings.Compare(f.name, name) })
}

// below returns the tracked files in a folder and its subfolders.
func (r *Repo) below(dir string) []indexFile {
	x := r.tracked()
	if dir == r.Top {
		return x.files
	}
	from, _ := x.find(r.relative(dir) + "/")
	to, _ := x.find(r.relative(dir) + string('/'+1))
	return x.files[from:max(from, to)]
}

// MayTrack reports whether a path or anything below it can be in the index.
func (r *Repo) MayTrack(p string) bool {
	_, listed := r.tracked().find(r.relative(p))
	return listed || !r.tracked().whole || len(r.below(p)) > 0
}

// MayTrackNamed reports whether a file whose name fits the pattern can be in the index, anywhere below a folder.
func (r *Repo) MayTrackNamed(dir, pattern string) bool {
	return !r.tracked().whole || slices.ContainsFunc(r.below(dir), func(f indexFile) bool {
		fits, _ := path.Match(pattern, path.Base(f.name))
		return fits
	})
}

// Indexed reports that the index holds a file just as it is. For a large file or index it says no.
func (r *Repo) Indexed(p string) bool {
	info := r.world.look(r.GitDir + "/index").info
	return info != nil && info.Size() <= limit.FileBytes && r.holds(p)
}

func (r *Repo) holds(p string) bool {
	if r.world.Kind(p) != File {
		return false
	}
	i, listed := r.tracked().find(r.relative(p))
	return listed && fmt.Sprintf("%x", r.tracked().files[i].blob) == r.world.BlobID(p)
}

// MayBeStaged reports whether the index may differ from the last commit in a file's folder. git marks
// such a folder in the index's cache of trees by a count of -1.
func (r *Repo) MayBeStaged(p string) bool {
	const header = len("TREE") + 4
	extensions, folder := r.tracked().extensions, path.Base(path.Dir(p))
	at := strings.Index(extensions, "TREE\x00")
	if at < 0 {
		return true
	}
	trees := extensions[min(at+header, len(extensions)):]
	if path.Dir(p) == r.Top {
		return !strings.HasPrefix(trees, "\x00") || strings.HasPrefix(trees, "\x00-1 ")
	}
	return !strings.Contains(trees, folder+"\x00") || strings.Contains(trees, folder+"\x00-1 ")
}

// BlobID returns the name that git gives a file's content, or "" if it cannot be read whole.
func (w *World) BlobID(p string) string {
	if saved, whole := w.Head(p, limit.FileBytes); whole {
		return BlobID(saved)
	}
	return ""
}

// BlobID returns the name that git gives some content.
func BlobID(content string) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
}
