package report

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"guard/capability"
	"guard/internal/visible"
	"guard/ledger"
)

// data is what the page's script reads. format.js describes it from that side.
type data struct {
	Made     int64        `json:"made"`
	Filtered bool         `json:"filtered"`
	Stats    ledger.Stats `json:"stats"`
	// Fault says why the ledger does not verify, and Verified describes it if it does.
	Fault    string              `json:"fault"`
	Verified ledger.Verification `json:"verified"`
	// Activity is that of Stats, whose own JSON leaves it out.
	Activity map[int64]*[3]int `json:"activity"`
	Rows     []row             `json:"rows"`
	// Unlisted counts the oldest allowed calls, which are left out of Rows.
	Unlisted int `json:"unlisted"`
	// Origins holds once what many rows have in common.
	Origins []origin `json:"origins"`
}

type origin struct {
	Host    string `json:"host"`
	Session string `json:"session"`
	Project string `json:"project"`
	Dir     string `json:"dir"`
}

type row struct {
	ID       string    `json:"id"`
	Time     int64     `json:"time"`
	Outcome  string    `json:"outcome"`
	Call     string    `json:"call"`
	Origin   int       `json:"origin"`
	About    string    `json:"about,omitempty"`
	Liftable bool      `json:"liftable,omitempty"`
	Findings []finding `json:"findings,omitempty"`
	Steps    []step    `json:"steps,omitempty"`
}

type finding struct {
	Rule    string   `json:"rule"`
	Message string   `json:"message"`
	Safer   string   `json:"safer,omitempty"`
	Trail   []string `json:"trail,omitempty"`
}

type step struct {
	ID   string `json:"id"`
	Call string `json:"call"`
}

// gather lists at most so many of the newest allowed calls.
func gather(l *ledger.Ledger, f ledger.Filter, allowed int) (*data, error) {
	g := gatherer{ledger: l, origins: map[origin]int{}, data: data{Made: time.Now().Unix(), Filtered: f.Narrows(), Rows: []row{}}}
	// Verifying takes longer than all the rest, so it runs beside it.
	verified := make(chan error)
	go func() { verified <- g.verify() }()
	err := g.list(f, allowed)
	return &g.data, cmp.Or(err, <-verified)
}

type gatherer struct {
	data
	ledger  *ledger.Ledger
	origins map[origin]int
}

func (g *gatherer) verify() error {
	l, err := g.ledger.Reader()
	if err != nil {
		return err
	}
	defer l.Close()
	g.Verified, err = l.Verify("")
	if broken, ok := errors.AsType[*ledger.BrokenError](err); ok {
		g.Fault, err = visible.Line(broken.Cause()), nil
	}
	return err
}

func (g *gatherer) list(f ledger.Filter, allowed int) (err error) {
	if g.Stats, err = g.ledger.Stats(f); err != nil {
		return err
	}
	g.Activity = g.Stats.Activity
	if g.Unlisted = max(0, g.Stats.Allow-allowed); g.Unlisted > 0 {
		newest := f
		newest.Verdicts, newest.Limit = []capability.Verdict{capability.Allow}, allowed
		if f.AllowedAfter, err = g.ledger.Cutoff(newest); err != nil {
			return err
		}
	}
	return g.ledger.Each(f, g.add)
}

func (g *gatherer) add(e *ledger.Entry) error {
	r := row{
		ID: visible.Line(e.ID), Time: e.Time.Unix(), Outcome: visible.Line(e.Outcome()), Call: visible.Lines(e.Call),
		Origin: g.originOf(e), About: e.About, Liftable: e.Liftable(),
	}
	for _, f := range e.Findings {
		trail := slices.Clone(f.Trail)
		for i := range trail {
			trail[i] = visible.Line(trail[i])
		}
		r.Findings = append(r.Findings, finding{visible.Line(f.Rule), visible.Line(f.Message), visible.Line(f.Safer), trail})
	}
	steps, err := g.ledger.Steps(e)
	for _, s := range steps {
		r.Steps = append(r.Steps, step{visible.Line(s.ID), visible.Line(s.Call)})
	}
	g.Rows = append(g.Rows, r)
	return err
}

func (g *gatherer) originOf(e *ledger.Entry) int {
	o := origin{visible.Line(e.Host), visible.Line(e.Session), visible.Line(e.Project), visible.Line(e.Dir)}
	index, known := g.origins[o]
	if !known {
		index = len(g.Origins)
		g.origins[o], g.Origins = index, append(g.Origins, o)
	}
	return index
}
