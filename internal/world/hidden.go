package world

import (
	"cmp"
	"crypto/sha1"
	"encoding/binary"
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"

	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// This file finds what git status does not tell.

func (r *Repo) relative(p string) string { return strings.TrimPrefix(p, r.Top+"/") }

func (r *Repo) indexBytes() string {
	if r.index == nil {
		saved, _ := r.world.Head(r.GitDir+"/index", limit.IndexBytes)
		r.index = &saved
	}
	return *r.index
}

// plainIndex reports an index that spells out every path: one of version 2 or 3 that is whole and not split.
func (r *Repo) plainIndex() bool {
	index := r.indexBytes()
	entries, _ := r.world.List(r.GitDir)
	split := slices.ContainsFunc(entries, func(e Entry) bool { return strings.HasPrefix(e.Name, "sharedindex.") })
	return !split && len(index) < limit.IndexBytes && !strings.HasPrefix(index, "DIRC\x00\x00\x00\x04")
}

// MayTrack reports, without starting git, whether a path or anything below it can be in the index.
func (r *Repo) MayTrack(p string) bool {
	index, name := r.indexBytes(), r.relative(p)
	return p == r.Top || strings.Contains(index, name+"\x00") || strings.Contains(index, name+"/") || !r.plainIndex()
}

// Indexed reports, without starting git, that the index holds a file just as it is. For a large file or index it says no.
func (r *Repo) Indexed(p string) bool {
	if info := r.world.look(r.GitDir + "/index").info; info == nil || info.Size() > limit.FileBytes || r.world.Kind(p) != File {
		return false
	}
	// An entry ends with its blob's ID, the length of its name, and the name.
	name := r.relative(p)
	ending := string(binary.BigEndian.AppendUint16(nil, uint16(len(name)))) + name + "\x00"
	before, _, listed := strings.Cut(r.indexBytes(), ending)
	return listed && strings.HasSuffix(hex.EncodeToString([]byte(before[max(0, len(before)-sha1.Size):])), cmp.Or(r.world.BlobID(p), "-"))
}

// MayBeStaged reports whether the index may differ from the last commit in a file's folder. git marks
// such a folder in the index's cache of trees by a count of -1.
func (r *Repo) MayBeStaged(p string) bool {
	index, folder := r.indexBytes(), path.Base(path.Dir(p))
	const header = len("TREE") + 4
	trees := index[min(strings.LastIndex(index, "TREE\x00")+header, len(index)):]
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
	sum := sha1.Sum([]byte("blob " + strconv.Itoa(len(content)) + "\x00" + content))
	return hex.EncodeToString(sum[:])
}

// Committed returns a file's text in the last commit, or "".
func (r *Repo) Committed(p string) string {
	if !r.MayTrack(p) {
		return ""
	}
	if changes, seen := r.Status(p); seen && !slices.ContainsFunc(changes, func(c Change) bool { return fspath.Within(p, c.Path) }) {
		text, _ := r.world.ReadFile(p)
		return text
	}
	saved, _ := r.Git("cat-file", "blob", "HEAD:"+r.relative(p))
	return textfile.Text(saved)
}

// concealed finds edits to the files that git was told not to look at.
func (r *Repo) concealed(pathspec []string) []Change {
	if !r.mayConceal() {
		return nil
	}
	listing, _ := r.Git(append([]string{"ls-files", "-z", "-v", "--stage"}, pathspec...)...)
	var flagged []Change
	var names, staged []string
	for entry := range strings.SplitSeq(listing, "\x00") {
		head, name, _ := strings.Cut(entry, "\t")
		if head == "" || !strings.Contains("hsS", head[:1]) || r.world.Kind(path.Join(r.Top, name)) != File {
			continue
		}
		flagged = append(flagged, Change{Path: path.Join(r.Top, name), Edited: true, Concealed: true, Skipped: head[0] != 'h'})
		names, staged = append(names, name), append(staged, strings.Fields(head)[2])
	}
	if len(flagged) == 0 {
		return nil
	}
	out, _ := r.Git(append([]string{"hash-object", "--no-filters", "--"}, names...)...)
	var edited []Change
	for i, hashes := 0, strings.Fields(out); i < len(flagged); i++ {
		if i >= len(hashes) || hashes[i] != staged[i] {
			edited = append(edited, flagged[i])
		}
	}
	return edited
}

// mayConceal spares a start of git where the index is plain, and none of its entries has a flag.
func (r *Repo) mayConceal() bool {
	// An entry has its flags after its stat data and a SHA-1, then its name, and is padded to eight bytes.
	const header, flagsAt, assumedOrExtended = 12, 60, 0xC0
	index := r.indexBytes()
	if len(index) < header || !r.plainIndex() || r.Config().Get("extensions.objectformat") != "" {
		return true
	}
	rest := index[header:]
	for range binary.BigEndian.Uint32([]byte(index[8:header])) {
		if len(rest) < flagsAt+2 || rest[flagsAt]&assumedOrExtended != 0 {
			return true
		}
		size := (flagsAt + 2 + strings.IndexByte(rest[flagsAt+2:], 0) + 8) &^ 7
		rest = rest[min(size, len(rest)):]
	}
	return false
}

// Unfinished reports a merge, a rebase or the like that has stopped halfway.
func (r *Repo) Unfinished() bool {
	for name := range strings.FieldsSeq("MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply") {
		if r.world.Kind(r.GitDir+"/"+name) != Missing {
			return true
		}
	}
	return false
}

// tellMergeFromWork compares files with the message that git wrote after them, when it stopped.
func (r *Repo) tellMergeFromWork(changes []Change) {
	if !r.Unfinished() {
		return
	}
	stopped := r.world.look(r.GitDir + "/MERGE_MSG").info
	message, _ := r.world.ReadFile(r.GitDir + "/MERGE_MSG")
	for i := range changes {
		c := &changes[i]
		info := r.world.look(c.Path).info
		touched := info != nil && stopped != nil && info.ModTime().After(stopped.ModTime())
		if c.Conflicted {
			text, _ := r.world.ReadFile(c.Path)
			c.Edited = touched || c.bothChanged && !strings.Contains(text, "<<<<<<< ")
		}
		c.Merged = c.Staged && stopped != nil && !touched && !strings.Contains(message, "\t"+r.relative(c.Path)+"\n")
	}
}

// WouldClean returns the paths that git clean says it would remove, given these arguments in a folder.
func (r *Repo) WouldClean(dir string, arguments []string) (paths []string, seen bool) {
	out, seen := r.Git(append([]string{"-C", fspath.Native(dir), "clean", "--dry-run"}, arguments...)...)
	for line := range strings.Lines(out) {
		name, removes := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "Would remove ")
		if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
			name = unquoted
		}
		if removes {
			paths = append(paths, path.Join(dir, name))
		} else if strings.HasPrefix(line, "Would refuse") {
			// git keeps the folder that it runs in, but not what is in it.
			paths = append(paths, dir)
		}
	}
	return paths, seen
}
