// Package review has a model hold changes against written laws. It starts the program that a policy names,
// and holds no network code and no key.
package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"guard/capability"
	"guard/internal/limit"
	"guard/internal/slice"
	"guard/ledger"
)

// Panel is a reviewer, with what it needs to know of the machine. Paths are spelled as the system spells them.
type Panel struct {
	capability.Reviewer
	Home, Project string
	// Cache is the folder of earlier answers.
	Cache string
	// Hide takes the values of the project's secrets out of one line.
	Hide func(line string) string
	// Progress is told of each stage as it begins. It may be nil.
	Progress func(stage string)
}

// Breach is a law that one of the changes breaks, with the objections that were upheld.
type Breach struct {
	// Change is an index.
	Change     int
	Law        capability.Law
	Objections []Objection
}

// Name is the reviewer in a few words.
func (p *Panel) Name() string { return strings.TrimSpace(cmp.Or(p.With, "command") + " " + p.model()) }

// Capacity is the greatest [Size] that the reviewer takes whole.
func (p *Panel) Capacity() int {
	if p.With == "ollama" {
		return limit.LocalReviewBytes
	}
	return limit.ReviewBytes
}

// hearing is one review.
type hearing struct {
	*Panel
	// changes are redacted.
	changes []Change
	record  ledger.Review
}

// Review returns the breaches among the changes. The record is of use after an error too.
func (p *Panel) Review(ctx context.Context, changes []Change) ([]Breach, *ledger.Review, error) {
	h := &hearing{Panel: p, record: ledger.Review{Reviewer: p.Name()}}
	h.changes = slice.Map(changes, func(c Change) Change { return c.redacted(p.Hide) })
	first := request{Stage: challenger, Laws: lawsOf(h.changes), Change: h.changes}
	h.noteLaws(first.Laws)
	slot := slotFor(p.Cache, fmt.Sprintf("%q %q\n%s%s", p.Name(), p.Command, briefing, first.encode()))
	upheld, cached := slot.load()
	if h.record.Cached = cached; !cached {
		var err error
		if upheld, err = h.argue(ctx, first); err != nil {
			return nil, &h.record, err
		}
		slot.store(upheld)
	}
	h.record.Broken = namedLaws(upheld)
	return h.breaches(upheld), &h.record, nil
}

func (h *hearing) noteLaws(laws []sentLaw) {
	sum := sha256.New()
	for _, law := range laws {
		h.record.Laws = append(h.record.Laws, law.ID)
		fmt.Fprintf(sum, "%q %q %s\n", law.ID, law.Rule, law.Severity)
	}
	h.record.LawsHash = fmt.Sprintf("%.8x", sum.Sum(nil))
}

// argue goes through the stages, and returns the objections that stand.
func (h *hearing) argue(ctx context.Context, r request) (_ []Objection, err error) {
	if r.Objections, err = h.stage(ctx, r, "object"); err != nil || len(r.Objections) == 0 {
		return nil, err
	}
	r.Stage = defender
	if r.Contested, err = h.stage(ctx, r, "contest"); err != nil {
		return nil, err
	}
	r.Stage = oracle
	return h.stage(ctx, r, "uphold")
}

// stage returns the objections of one stage that count, never as nil. verdict is the stage's if there are any.
func (h *hearing) stage(ctx context.Context, r request, verdict string) ([]Objection, error) {
	if h.Progress != nil {
		h.Progress(r.Stage)
	}
	began, record := time.Now(), ledger.Stage{Stage: r.Stage, Verdict: verdict}
	listed, err := h.ask(ctx, r, &record)
	if errors.Is(err, errMalformed) {
		listed, err = h.ask(ctx, r, &record)
	}
	counted := []Objection{}
	for _, o := range listed {
		o = h.tidy(o)
		raised := r.Stage == challenger || slices.Contains(namedLaws(r.Objections), o.Law)
		if raised && h.breaches([]Objection{o}) != nil {
			counted = append(counted, o)
		}
	}
	record.Laws, record.Discarded, record.Time = namedLaws(counted), len(listed)-len(counted), time.Since(began)
	if err != nil {
		record.Verdict = "error"
	} else if len(counted) == 0 {
		record.Verdict = "pass"
	}
	h.record.Stages = append(h.record.Stages, record)
	return counted, err
}

// tidy mends the quote of a model that has copied the request's escapes, or guessed what was redacted.
func (h *hearing) tidy(o Objection) Objection {
	o.Law, o.Reason = strings.TrimSpace(o.Law), redactLines(o.Reason, h.Hide)
	if h.breaches([]Objection{o}) == nil {
		o.Quote = redactLines(strings.NewReplacer(`\u0040`, "@", `\u0024`, "$", `\u002e`, ".").Replace(o.Quote), h.Hide)
	}
	return o
}

// breaches keeps the objections that name a law of a change, and quote that change.
func (h *hearing) breaches(objections []Objection) (breaches []Breach) {
	for i, c := range h.changes {
		for _, law := range c.Laws {
			upheld := slice.Filter(objections, func(o Objection) bool { return o.Law == law.ID && c.holds(o.Quote) })
			if upheld != nil {
				breaches = append(breaches, Breach{Change: i, Law: law, Objections: upheld})
			}
		}
	}
	return breaches
}

func namedLaws(objections []Objection) (ids []string) {
	for _, o := range objections {
		ids = slice.AppendNew(ids, o.Law)
	}
	return ids
}
