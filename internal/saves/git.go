package saves

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/fspath"
	"guard/internal/world"
)

// repository runs git in one worktree, and remembers the first failure.
type repository struct {
	*world.Repo
	ctx context.Context
	// room bounds what one run may print.
	room int64
	err  error
}

func openRepository(ctx context.Context, disk *world.World, top string, room int64) *repository {
	r := &repository{Repo: disk.Repo(top), ctx: ctx, room: room}
	if r.Repo == nil || r.Top != top {
		r.err = fmt.Errorf("%s is no repository any more", fspath.Native(top))
	}
	return r
}

func (r *repository) git(input string, argv ...string) string {
	if r.err != nil {
		return ""
	}
	out := &boundedBuffer{room: r.room}
	var complaint strings.Builder
	cmd := r.Command(r.ctx, argv...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), out, &complaint
	if err := cmd.Run(); out.room < 0 {
		r.err = errors.New("its commits are more than one save may hold")
	} else if err != nil {
		r.err = fmt.Errorf("git %s failed: %s", argv[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return out.text.String()
}

type boundedBuffer struct {
	text strings.Builder
	room int64
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.room -= int64(len(p)); b.room < 0 {
		return 0, io.ErrShortWrite
	}
	return b.text.Write(p)
}

// commits saves a branch or a stash, as a pack of all that the other branches, tags and remotes lack.
func (c *collector) commits(l capability.Loss) error {
	r := openRepository(c.ctx, c.disk, l.Repository, c.SaveBytes)
	t := Thing{Kind: Branch, Path: l.Repository, Name: l.Ref}
	if l.Kind == capability.LostStash {
		t.Kind = Stash
		t.Commit, t.Name, _ = strings.Cut(strings.TrimSpace(r.git("", "log", "-1", "--walk-reflogs", "--format=%H %gs", l.Ref, "--")), " ")
	} else {
		t.Commit = strings.TrimSpace(r.git("", "rev-parse", "--verify", l.Ref))
	}
	if slices.ContainsFunc(c.Things, func(old Thing) bool { return old.Commit == t.Commit && old.Name == t.Name }) {
		return nil
	}
	revisions := t.Commit + "\n"
	for line := range strings.Lines(r.git("", "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes", "refs/tags")) {
		if id, ref, _ := strings.Cut(strings.TrimSpace(line), " "); !c.lostRefs[ref] {
			revisions += "^" + id + "\n"
		}
	}
	pack := r.git(revisions, "pack-objects", "--revs", "--stdout", "--quiet")
	if r.err != nil {
		return r.err
	}
	return c.add(t, []byte(pack))
}

// staged returns each entry of the index that differs from the last commit, by its path, as update-index reads it.
func (r *repository) staged() map[string]string {
	if r.err != nil {
		return nil
	}
	base, born := r.Git("rev-parse", "--verify", "--quiet", "HEAD")
	if !born {
		base = r.git("", "hash-object", "-t", "tree", "--stdin")
	}
	entries := map[string]string{}
	// A change is ":mode mode blob blob status" and then its path.
	parts := strings.Split(r.git("", "diff-index", "--cached", "-z", "--no-renames", "--diff-filter=ADMT", strings.TrimSpace(base)), "\x00")
	for ; len(parts) >= 2; parts = parts[2:] {
		if fields := strings.Fields(parts[0]); len(fields) == 5 {
			entries[path.Join(r.Top, parts[1])] = fields[1] + " " + fields[3] + "\t" + parts[1]
		}
	}
	return entries
}

// index saves what is staged for some paths, and with it any staged deletion.
func (c *collector) index(top string, paths []string) error {
	r := openRepository(c.ctx, c.disk, top, c.SaveBytes)
	t, blobs := Thing{Kind: Index, Path: top}, ""
	for p, entry := range r.staged() {
		mode, blob := entry[:len("100644")], strings.Fields(entry)[1]
		if mode == "000000" || slices.Contains(paths, p) {
			t.Staged = append(t.Staged, entry)
		}
		if mode != "000000" && mode != "160000" && slices.Contains(paths, p) {
			blobs += blob + "\n"
		}
	}
	if blobs == "" {
		return r.err
	}
	pack := r.git(blobs, "pack-objects", "--stdout", "--quiet")
	if r.err != nil {
		return r.err
	}
	slices.Sort(t.Staged)
	return c.add(t, []byte(pack))
}

// restoreInGit adds to a repository. It moves no branch, and leaves alone what has been staged since unless forced.
func (u *restoration) restoreInGit(t *Thing) (Outcome, error) {
	pack, err := u.Content(t)
	if err != nil {
		return Failed, err
	}
	r := openRepository(u.ctx, u.disk, t.Path, math.MaxInt64)
	r.git(string(pack), "unpack-objects", "-q")
	switch t.Kind {
	case Stash:
		if r.err == nil && r.Stashes() > 0 && strings.Contains(r.git("", "rev-list", "--walk-reflogs", "refs/stash"), t.Commit) {
			return Unchanged, nil
		}
		r.git("", "stash", "store", "--message="+t.Name, t.Commit)
	case Branch:
		switch tip := strings.TrimSpace(r.git("", "for-each-ref", "--format=%(objectname)", t.Name)); {
		case tip == t.Commit:
			return Unchanged, nil
		case tip != "":
			return LeftAlone, fmt.Errorf("there is a branch of that name again; the saved one is back with: git branch NAME %s", t.Commit)
		}
		r.git("", "update-ref", t.Name, t.Commit, "")
	default:
		return u.restoreIndex(r, t)
	}
	return Restored, r.err
}

func (u *restoration) restoreIndex(r *repository, t *Thing) (Outcome, error) {
	now, input, outcome := r.staged(), "", Unchanged
	var later []string
	for _, entry := range t.Staged {
		_, name, _ := strings.Cut(entry, "\t")
		switch p := path.Join(t.Path, name); {
		case !u.selects(p), now[p] == entry:
		case now[p] != "" && !u.Force:
			later = append(later, name)
		default:
			input, outcome = input+entry+"\x00", Restored
			if now[p] != "" && r.err == nil {
				r.err = u.replaced.index(t.Path, []string{p})
			}
		}
	}
	if r.git(input, "update-index", "-z", "--index-info"); r.err == nil && later != nil {
		return LeftAlone, errors.New("later work is staged for " + strings.Join(later, ", "))
	}
	return outcome, r.err
}
