package capability

import (
	"cmp"
	"path"
	"slices"
)

// Loss is one thing that an effect would destroy, and that git cannot give back afterwards.
type Loss struct {
	Kind LossKind `json:"kind"`
	// Path is the file as it lies on the disk before the call.
	Path string `json:"path,omitempty"`
	// Repository is the top of the worktree, and Ref a branch's full name or "stash@{n}".
	Repository string `json:"repository,omitempty"`
	Ref        string `json:"ref,omitempty"`
	// Name is the thing as people know it.
	Name string `json:"name"`
	// Minor losses are worth a copy but not a question, and do not count for the stake.
	Minor bool `json:"minor,omitempty"`
	// Own is set where nobody but the agent session has worked on it since git last had it.
	Own bool `json:"own,omitempty"`
}

// LossKind says which fields of a [Loss] count.
type LossKind string

// The kinds of loss.
const (
	LostFile     LossKind = "file"     // Path
	LostIndex    LossKind = "index"    // what is staged for Path in Repository
	LostStash    LossKind = "stash"    // Repository, Ref
	LostRef      LossKind = "ref"      // Repository, Ref
	LostUnlisted LossKind = "unlisted" // work that cannot be named thing by thing
)

// LostNames words the losses that count, for [Effect.Lost].
func LostNames(losses []Loss) (names []string) {
	for _, l := range losses {
		if repeated := len(names) > 0 && names[len(names)-1] == l.Name; !l.Minor && !repeated {
			names = append(names, l.Name)
		}
	}
	return names
}

// excusedByCopy reports a question that a complete save makes needless.
func (s *Situation) excusedByCopy(f *Finding, e *Effect) bool {
	if f.Verdict != Ask || !e.Saved {
		return false
	}
	discard := f.Rule == "git.discard" || f.Rule == "fs.lose-work"
	if discard && !slices.ContainsFunc(e.Losses, func(l Loss) bool { return !l.Own && !l.Minor }) {
		return true
	}
	outside := func(l Loss) bool { return path.IsAbs(s.Workspace.relative(cmp.Or(l.Path, l.Repository))) }
	copied := discard || f.Rule == "fs.data-file" || f.Rule == "data.destroy"
	return copied && s.Policy.Undo().Enough && !slices.ContainsFunc(e.Losses, outside)
}
