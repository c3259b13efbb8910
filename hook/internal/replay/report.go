package replay

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"guard/capability"
	"guard/hook/internal/judge"
	"guard/hook/internal/transcript"
	"guard/internal/limit"
	"guard/internal/redact"
)

// Report is the outcome of a replay, with secret values redacted.
type Report struct {
	Sessions int `json:"sessions"`
	Files    int `json:"files"`
	Calls    int `json:"calls"`
	Totals
	// Errors counts the denials that came from guard's own failure.
	Errors int `json:"errors"`
	// Skipped counts the lines and calls that could not be read.
	Skipped int       `json:"skipped"`
	First   time.Time `json:"first,omitzero"`
	Last    time.Time `json:"last,omitzero"`
	// Rules counts each stop once, under the rule of its strictest finding. The most frequent comes first.
	Rules []RuleStops `json:"rules"`
	// Serious lists denials before asks, and the newest first.
	Serious []PastCall `json:"serious"`
	// Draft is set if the calls were judged under a draft policy.
	Draft *DraftChanges `json:"draft,omitempty"`
	// Unreadable says which files or folders were not read to their end, and why.
	Unreadable []string `json:"unreadable,omitempty"`
}

// DraftChanges compares a draft policy with the one in force.
type DraftChanges struct {
	Current  Totals `json:"current"`
	Stricter int    `json:"stricter"`
	Looser   int    `json:"looser"`
	// Calls lists some of the calls whose verdict would change, in the order of [Report.Serious].
	Calls []PastCall `json:"calls"`
}

func (c *DraftChanges) add(call *transcript.Call, current, draft capability.Decision) {
	c.Current.add(current.Verdict)
	var changed PastCall
	switch {
	case draft.Verdict > current.Verdict:
		c.Stricter++
		changed = pastCall(call, draft.Verdict, draft.Findings[0])
	case draft.Verdict < current.Verdict:
		c.Looser++
		changed = pastCall(call, draft.Verdict, current.Findings[0])
	default:
		return
	}
	changed.Current = &current.Verdict
	c.Calls = keepSerious(c.Calls, changed)
}

// Totals counts calls by verdict.
type Totals struct {
	Allow int `json:"allow"`
	Ask   int `json:"ask"`
	Deny  int `json:"deny"`
}

func (t *Totals) add(v capability.Verdict) { *[...]*int{&t.Allow, &t.Ask, &t.Deny}[v]++ }

// RuleStops counts the calls that one rule stopped with one verdict.
type RuleStops struct {
	Rule    string             `json:"rule"`
	Verdict capability.Verdict `json:"verdict"`
	Calls   int                `json:"calls"`
}

// PastCall is a call from a transcript, with its strictest finding.
type PastCall struct {
	Verdict capability.Verdict `json:"verdict"`
	// Current is the verdict under the policy in force, where a draft would change it.
	Current *capability.Verdict `json:"current,omitempty"`
	Rule    string              `json:"rule"`
	Message string              `json:"message"`
	Call    string              `json:"call"`
	Host    string              `json:"host"`
	Dir     string              `json:"dir"`
	Time    time.Time           `json:"time,omitzero"`
	File    string              `json:"file"`
	Line    int                 `json:"line"`
}

func (r *Report) add(call *transcript.Call, d capability.Decision) {
	r.Calls++
	r.Totals.add(d.Verdict)
	if r.First.IsZero() || !call.Time.IsZero() && call.Time.Before(r.First) {
		r.First = call.Time
	}
	if call.Time.After(r.Last) {
		r.Last = call.Time
	}
	if d.Verdict == capability.Allow {
		return
	}
	if judge.Failed(d) {
		r.Errors++
	}
	rule := d.Findings[0].Rule
	i := slices.IndexFunc(r.Rules, func(s RuleStops) bool { return s.Rule == rule && s.Verdict == d.Verdict })
	if i < 0 {
		i, r.Rules = len(r.Rules), append(r.Rules, RuleStops{Rule: rule, Verdict: d.Verdict})
	}
	r.Rules[i].Calls++
	r.Serious = keepSerious(r.Serious, pastCall(call, d.Verdict, d.Findings[0]))
}

func pastCall(call *transcript.Call, v capability.Verdict, f capability.Finding) PastCall {
	return PastCall{
		Verdict: v, Rule: f.Rule, Message: redact.Brief(f.Message), Call: strings.Clone(judge.Describe(&call.Call)),
		Host: call.Host.ID, Dir: strings.Clone(call.Dir), Time: call.Time, File: call.File, Line: call.Line,
	}
}

// keepSerious adds a call to a sorted list of bounded length. The result does not depend on the order of adding.
func keepSerious(list []PastCall, call PastCall) []PastCall {
	at, _ := slices.BinarySearchFunc(list, call, func(a, b PastCall) int {
		return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), b.Time.Compare(a.Time), cmp.Compare(a.File, b.File), cmp.Compare(b.Line, a.Line))
	})
	ofRule := 0
	list = slices.DeleteFunc(slices.Insert(list, at, call), func(c PastCall) bool {
		if c.Rule == call.Rule {
			ofRule++
		}
		return c.Rule == call.Rule && ofRule > limit.ReplayPerRule
	})
	return list[:min(len(list), limit.ReplayCalls)]
}

func (r *Report) addFaults(faults []error) {
	for _, fault := range faults {
		r.Unreadable = append(r.Unreadable, fault.Error())
	}
}

func (r *Report) finish() {
	slices.Sort(r.Unreadable)
	slices.SortFunc(r.Rules, func(a, b RuleStops) int {
		return cmp.Or(cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Rule, b.Rule), cmp.Compare(b.Verdict, a.Verdict))
	})
}
