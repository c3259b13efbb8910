package judge

import (
	"context"
	"slices"
	"sync"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/saves"
)

// Keeping is what became of the content that a call would destroy.
type Keeping struct {
	Store saves.Store
	// Save is nil if nothing was saved. Unsaved says why something that is at stake was not.
	Save    *saves.Save
	Unsaved error
	// Excused is set if the call passes only because of the save.
	Excused bool

	tried bool
}

// decideAndSave saves what is at stake unless the call is denied, and then decides again.
func (j *Judgement) decideAndSave(in Input, user account.Account, decide func() capability.Decision) capability.Decision {
	d := decide()
	atStake := slices.ContainsFunc(j.Effects, func(e capability.Effect) bool { return len(e.Losses) > 0 })
	maySave := j.Store.Enabled && !j.tried
	if d.Verdict == capability.Deny || !atStake || !maySave {
		return d
	}
	if j.tried = true; in.Saves {
		ctx, cancel := context.WithDeadline(context.Background(), in.Began.Add(limit.Saving))
		defer cancel()
		j.Save, j.Unsaved = j.Store.Before(ctx, user.Disk, j.Project, j.Effects)
	} else {
		assumeSaved(j.Effects)
	}
	if d.Verdict == capability.Ask {
		d = decide()
		j.Excused = d.Verdict == capability.Allow
	}
	return d
}

func assumeSaved(effects []capability.Effect) {
	for i := range effects {
		e := &effects[i]
		unlisted := slices.ContainsFunc(e.Losses, func(l capability.Loss) bool { return l.Kind == capability.LostUnlisted })
		e.Saved = len(e.Losses) > 0 && !unlisted && e.Stake != capability.Unseen
	}
}

// Checkpoint starts one in the background, at an agent session's first call or when one is due. Starting a
// process takes as long as recording the call, so the caller does that meanwhile, and then calls wait.
func (j *Judgement) Checkpoint(user account.Account, inSession bool) (wait func()) {
	var starting sync.WaitGroup
	home, first := fspath.From(user.Home), inSession && len(j.opening) > 0
	if j.Store.Enabled && (first || j.Store.CheckpointDue(j.Project)) {
		// A checkpoint promises nothing, so one that fails to start is no news.
		starting.Go(func() { _ = j.Store.StartCheckpoint(home, j.Project) })
	}
	return starting.Wait
}
