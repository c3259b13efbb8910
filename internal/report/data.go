package report

import (
	"errors"
	"slices"
	"time"

	"guard/internal/limit"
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
	// Activity counts allow, ask and deny by the start of each slot, in seconds.
	Activity map[int64]*[3]int `json:"activity"`
	Rows     []row             `json:"rows"`
	// Unlisted counts the oldest allowed calls, which are left out of Rows.
	Unlisted int `json:"unlisted"`
	// Origins holds once what many rows have in common.
	Origins []origin `json:"origins"`
}

// slot is a unit in which the days of every time zone begin.
const slot = 15 * time.Minute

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

func gather(l *ledger.Ledger, f ledger.Filter) (*data, error) {
	g := gatherer{ledger: l, origins: map[origin]int{}, data: data{
		Made: time.Now().Unix(), Filtered: f.Narrows(), Activity: map[int64]*[3]int{}, Rows: []row{},
	}}
	var err error
	if g.Stats, err = l.Stats(f); err != nil {
		return nil, err
	}
	g.Verified, err = l.Verify("")
	if broken, ok := errors.AsType[*ledger.BrokenError](err); ok {
		g.Fault = visible.Line(broken.Cause())
	} else if err != nil {
		return nil, err
	}
	return &g.data, l.Each(f, g.add)
}

type gatherer struct {
	data
	ledger  *ledger.Ledger
	origins map[origin]int
}

func (g *gatherer) add(e *ledger.Entry) error {
	if e.Kind == ledger.KindCall {
		g.count(e)
		if !e.Stopped() && g.Unlisted < g.Stats.Allow-limit.ReportCalls {
			g.Unlisted++
			return nil
		}
	}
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

func (g *gatherer) count(e *ledger.Entry) {
	start := e.Time.Truncate(slot).Unix()
	if g.Activity[start] == nil {
		g.Activity[start] = new([3]int)
	}
	g.Activity[start][e.Verdict]++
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
