package judge

import (
	"fmt"
	"maps"
	"time"

	"guard/capability"
	"guard/classify"
	"guard/internal/limit"
	"guard/internal/review"
	"guard/internal/slice"
	"guard/ledger"
)

// Reviewing is what came of holding a call against the laws.
type Reviewing struct {
	// Review is nil unless a reviewer or the cache was asked.
	Review *ledger.Review
	// Warnings are the breaches that stop nothing.
	Warnings []capability.Finding

	heard bool
}

// hasLaws is all that a call pays for review while no reviewer is named.
func hasLaws(s *capability.Situation) bool {
	if s.Policy.Reviewer() == nil {
		return false
	}
	return s.Policy.HasLaws() || slice.Any(maps.Values(s.Local), (*capability.Policy).HasLaws)
}

// review adds its findings to the situation, once, unless the call is denied without them.
// The time that it takes is not counted against the rest of the call.
func (j *Judgement) review(
	in *Input, p *policies, s *capability.Situation, session *classify.Session, decide func() capability.Decision,
) error {
	due := in.MakeRoom != nil && !j.heard && hasLaws(s)
	if !due || decide().Verdict == capability.Deny {
		return nil
	}
	j.heard = true
	d := newDocket(p, s, session, in.Call.Dir, "hook")
	if d.addEffects(j.Effects); p.err != nil {
		return p.err
	}
	if len(d.changes) > limit.ReviewFiles || review.Size(d.changes...) > d.panel.Capacity() {
		for i := range d.changes {
			d.setAside(&d.effects[i], d.changes[i].Laws, tooLarge)
		}
		d.changes = nil
	}
	if s.Reviewed = d.unsent; d.changes == nil {
		return nil
	}
	began, late := time.Now(), d.overdue()
	room := in.MakeRoom(p.user, j.Project, d.panel.Timeout)
	if room < d.panel.Timeout {
		late = fmt.Errorf("timed out after %v, which is all that the hook entry leaves", room.Round(time.Second))
	}
	findings, record, err := d.hear(0, len(d.changes), room, late)
	if j.Review = record; err != nil {
		return fmt.Errorf("%w. The user can look for the cause with guard doctor and guard review", err)
	}
	for _, f := range findings {
		if f.Verdict == capability.Allow {
			j.Warnings = append(j.Warnings, f)
		} else {
			s.Reviewed = append(s.Reviewed, f)
		}
	}
	in.Began = in.Began.Add(time.Since(began))
	p.user.Disk.Postpone(time.Since(began))
	return nil
}
