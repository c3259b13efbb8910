package feedback

import (
	"cmp"
	"slices"
	"time"

	"guard/capability"
	"guard/hook/internal/judge"
	"guard/internal/hint"
	"guard/internal/limit"
	"guard/ledger"
)

// grants works out what the feedback on a call grants, or why it cannot.
func (f Feedback) grants(call *ledger.Entry, now time.Time) ([]capability.Grant, error) {
	grant := func(kind capability.GrantKind, usualAge time.Duration) capability.Grant {
		g := capability.Grant{Kind: kind, About: call.ID, Call: call.Call, Repository: call.Repository}
		if age := cmp.Or(f.For, usualAge); age > 0 {
			g.Expires = now.Add(age).UTC()
		}
		return g
	}
	if f.Bad {
		refusal := grant(capability.Refuse, 0)
		refusal.Fingerprint = call.Fingerprint
		return []capability.Grant{refusal}, nil
	}
	if err := f.checkLiftable(call); err != nil {
		return nil, err
	}
	permit := grant(capability.Permit, 0)
	if !f.Always {
		permit = grant(capability.Permit, limit.GrantAge)
		permit.Fingerprint, permit.Dir = call.Fingerprint, call.Dir
	}
	permit.Once, permit.Findings = f.Once || onceOnly(call) != nil, judge.Standing(call.Findings)
	if f.Always || f.For > 0 && !permit.Once {
		for i := range permit.Findings {
			permit.Findings[i].Stake = "" // The person means whatever is there by then.
		}
	}
	grants := []capability.Grant{permit}
	if f.NotSecret {
		return append(grants, each(grant(capability.Clear, 0), sources(permit.Findings))...), nil
	}
	if !permit.Once && call.Session != "" {
		attest := grant(capability.Attest, limit.FactAge)
		attest.Session = call.Session
		grants = append(grants, each(attest, destinations(permit.Findings))...)
		// An attested destination answers a plain send already.
		open := slices.DeleteFunc(slices.Clone(call.Findings), func(f capability.Finding) bool {
			return f.Destination != "" && len(f.Topics) == 1
		})
		for _, approval := range Approval(call, open, now) {
			approval.Expires = attest.Expires
			grants = append(grants, approval)
		}
	}
	return grants, nil
}

// Approval returns the grant, if any, that answers the findings' questions for the rest of the call's agent session.
func Approval(call *ledger.Entry, findings []capability.Finding, now time.Time) []capability.Grant {
	g, covers := capability.Approval(findings)
	if !covers || call.Session == "" {
		return nil
	}
	g.About, g.Call, g.Repository, g.Session = call.ID, call.Call, call.Repository, call.Session
	g.Expires = now.Add(limit.FactAge).UTC()
	return []capability.Grant{g}
}

func (f Feedback) checkLiftable(call *ledger.Entry) error {
	if !call.Stopped() {
		return hint.New(call.ID+" was not stopped, so there is nothing to lift",
			"To give feedback on the newest stop, use last as the ID.")
	}
	for _, finding := range call.Findings {
		switch {
		case finding.Floor == capability.Deny:
			return hint.New("your organisation's policy denies "+finding.Rule+", and feedback cannot go below that floor",
				"Run the command yourself, or ask whoever keeps that policy. guard policy shows the line.")
		case !finding.Liftable():
			return hint.New(finding.Rule+" protects guard itself, and feedback never lifts that",
				"If you want the change, make it yourself.")
		}
	}
	timed := f.For > 0 && !f.Once
	lasting := f.Always || f.NotSecret || timed
	if why := onceOnly(call); why != nil && lasting {
		return why
	}
	if f.NotSecret && len(sources(judge.Standing(call.Findings))) == 0 {
		return hint.New(call.ID+" was not stopped because of a secret", "Leave out --not-secret.")
	}
	return nil
}

// onceOnly says why a call can be let through for one use only, or returns nil.
func onceOnly(call *ledger.Entry) error {
	next := "To let it through once, run: guard feedback " + call.ID + " legit"
	for _, finding := range judge.Standing(call.Findings) {
		switch {
		case !finding.OnceOnly():
		case finding.Floor != capability.Allow:
			return hint.New("your organisation's policy wants every "+finding.Rule+" approved, so it is lifted for one use only", next)
		default:
			return hint.New(finding.Rule+" is a denial, which is lifted for one use only", next)
		}
	}
	return nil
}

// each makes a copy of the grant for every distinct subject.
func each(grant capability.Grant, subjects []string) []capability.Grant {
	var grants []capability.Grant
	slices.Sort(subjects)
	for _, grant.Subject = range slices.Compact(subjects) {
		grants = append(grants, grant)
	}
	return grants
}

func sources(findings []capability.Finding) []string {
	var all []string
	for _, f := range findings {
		all = append(all, f.Sources...)
	}
	return all
}

// destinations leaves out those that were not worked out, since they may be anywhere next time.
func destinations(findings []capability.Finding) []string {
	var all []string
	for _, f := range findings {
		if f.Destination != "" && capability.Known(f.Destination) {
			all = append(all, f.Destination)
		}
	}
	return all
}
