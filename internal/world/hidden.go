package world

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"guard/internal/fspath"
	"guard/internal/slice"
	"guard/internal/textfile"
)

// This file finds what git status does not tell.

func (r *Repo) relative(p string) string { return strings.TrimPrefix(p, r.Top+"/") }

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
	if x := r.tracked(); x.whole && !x.flagged {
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

// Unfinished reports a merge, a rebase or the like that has stopped halfway.
func (r *Repo) Unfinished() bool {
	marks := strings.FieldsSeq("MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply")
	return slice.Any(marks, func(name string) bool { return r.world.Kind(r.GitDir+"/"+name) != Missing })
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
		untouched := stopped != nil && !touched
		c.Merged = c.Staged && untouched && !strings.Contains(message, "\t"+r.relative(c.Path)+"\n")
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
