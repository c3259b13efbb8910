package report

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"guard/capability"
	"guard/internal/slice"
	"guard/internal/story"
	"guard/internal/visible"
	"guard/ledger"
)

// data is what the page's script reads. format.js describes it from that side.
type data struct {
	Made int64 `json:"made"`
	// Filter words what the report was narrowed to.
	Filter string       `json:"filter"`
	Stats  ledger.Stats `json:"stats"`
	// Fault says why the ledger does not verify, and Verified describes it if it does.
	Fault    string              `json:"fault"`
	Verified ledger.Verification `json:"verified"`
	// Activity is that of Stats, whose own JSON leaves it out.
	Activity map[int64]*[3]int `json:"activity"`
	Rows     []row             `json:"rows"`
	// Steps holds the calls of chains that are not among Rows.
	Steps    []row            `json:"steps"`
	Sessions []ledger.Session `json:"sessions"`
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
	ID      string `json:"id"`
	Time    int64  `json:"time"`
	Outcome string `json:"outcome"`
	Call    string `json:"call"`
	Origin  int    `json:"origin"`
	About   string `json:"about,omitempty"`
	Saved   int    `json:"saved,omitempty"`
	*story.Told
	Findings []finding `json:"findings,omitempty"`
	Steps    []string  `json:"steps,omitempty"`
	Review   []string  `json:"review,omitempty"`
}

type finding struct {
	Rule    string   `json:"rule"`
	Message string   `json:"message"`
	Safer   string   `json:"safer,omitempty"`
	Trail   []string `json:"trail,omitempty"`
	Grant   string   `json:"grant,omitempty"`
}

// gather lists at most so many of the newest allowed calls.
func gather(l *ledger.Ledger, f ledger.Filter, allowed int) (*data, error) {
	g := gatherer{
		ledger: l, origins: map[origin]int{}, listed: map[string]bool{},
		data: data{Made: time.Now().Unix(), Filter: visible.Line(describe(&f)), Rows: []row{}, Steps: []row{}},
	}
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
	grants  []capability.Grant
	listed  map[string]bool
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
	if g.grants, err = g.ledger.Grants(); err != nil {
		return err
	}
	if g.Sessions, err = g.ledger.Sessions(f); err != nil {
		return err
	}
	for i := range g.Sessions {
		s := &g.Sessions[i]
		s.Session, s.Project = visible.Line(s.Session), visible.Line(s.Project)
	}
	g.Activity, g.Unlisted, f.Folded = g.Stats.Activity, g.Stats.Allow, true
	if g.Stats.Allow > allowed {
		newest := f
		newest.Verdicts, newest.Limit = []capability.Verdict{capability.Allow}, allowed
		if f.AllowedAfter, err = g.ledger.Cutoff(newest); err != nil {
			return err
		}
	}
	return g.ledger.Each(f, g.add)
}

func (g *gatherer) add(e *ledger.Entry) error {
	r := g.rowOf(e)
	steps, err := g.ledger.Steps(e)
	for _, step := range steps {
		if r.Steps = append(r.Steps, visible.Line(step.ID)); !g.listed[step.ID] {
			g.Steps = append(g.Steps, g.rowOf(&step))
		}
	}
	if g.Rows = append(g.Rows, r); e.Kind == ledger.KindCall && !e.Stopped() {
		g.Unlisted = max(0, g.Unlisted-1) // An agent may have added calls since they were counted.
	}
	return err
}

func (g *gatherer) rowOf(e *ledger.Entry) row {
	g.listed[e.ID] = true
	r := row{
		ID: visible.Line(e.ID), Time: e.Time.Unix(), Outcome: visible.Line(e.Outcome()), Call: visible.Lines(e.Call),
		Origin: g.originOf(e), About: e.About, Saved: e.Saved,
	}
	if told := story.Tell(e, g.grants); len(told.Notes)+len(told.Next) > 0 {
		told.Notes, r.Told = lines(told.Notes), &told
	}
	if e.Review != nil {
		r.Review = lines(e.Review.Lines())
	}
	for _, f := range e.Findings {
		r.Findings = append(r.Findings, finding{
			visible.Line(f.Rule), visible.Line(f.Message), visible.Line(f.Safer), lines(f.Trail), f.Grant,
		})
	}
	return r
}

func lines(texts []string) []string { return slice.Map(texts, visible.Line) }

// describe words a filter as the flags that make it.
func describe(f *ledger.Filter) string {
	var flags []string
	add := func(name, value string) {
		if value != "" {
			flags = append(flags, "--"+name+" "+value)
		}
	}
	when := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return t.Local().Format("2006-01-02T15:04")
	}
	add("verdict", strings.ReplaceAll(strings.Trim(fmt.Sprint(f.Verdicts), "[]"), " ", ","))
	add("rule", f.Rule)
	add("host", f.Host)
	add("session", f.Session)
	add("project", f.Project)
	add("grep", f.Text)
	add("since", when(f.Since))
	add("until", when(f.Until))
	return strings.Join(flags, " ")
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
