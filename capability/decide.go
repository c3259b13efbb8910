package capability

import (
	"slices"
	"strings"
)

// Finding is one rule's objection to one effect.
type Finding struct {
	Rule    string  `json:"rule"`
	Verdict Verdict `json:"verdict"`
	// Target is the resolved path, name or destination. A grant names a finding by Rule and Target.
	Target string `json:"target,omitempty"`
	// Message is one sentence that says what would happen, and to what.
	Message string   `json:"message"`
	Safer   string   `json:"safer,omitempty"`
	Trail   []string `json:"trail,omitempty"`
	// Chain holds the IDs of the earlier calls that led here.
	Chain []string `json:"chain,omitempty"`
	// Sources names the secrets involved.
	Sources []string `json:"sources,omitempty"`
	// Destination is set on findings about a send.
	Destination string `json:"destination,omitempty"`
	// Digest covers the scripts on the trail.
	Digest string `json:"digest,omitempty"`

	// Policy is the file and line of the policy's rule that made the finding.
	Policy string `json:"policy,omitempty"`
	// Floor is the verdict below which the organisation lets nobody take the finding.
	Floor Verdict `json:"floor,omitempty"`
	// Key stands for Rule and Target in a grant.
	Key string `json:"key,omitempty"`
	// Grant is the ID of the grant that lifted the finding, whose Verdict is then Allow.
	Grant string `json:"grant,omitempty"`

	// KeyFormat is 0 in the keys of database format 1, which name less of a target than later ones.
	KeyFormat int `json:"key_format,omitempty"`
	// Parts are those of the effect.
	Parts []string `json:"parts,omitempty"`
	// Stake changes when what would be lost does, or the File that would run.
	Stake string `json:"stake,omitempty"`
	File  string `json:"file,omitempty"`
	// Covers words what an approval would cover for the rest of the agent session, and Topics stand for that in one.
	Covers string   `json:"covers,omitempty"`
	Topics []string `json:"topics,omitempty"`

	// Evidence holds a reviewer's quotes and reasons. They are code, and so are never stored.
	Evidence []string `json:"-"`

	// effect is what the finding is about, until the decision is made.
	effect *Effect
}

// Decision is the verdict on a call, with its findings from the strictest down.
// Findings that a grant lifted come last.
type Decision struct {
	Verdict  Verdict   `json:"verdict"`
	Findings []Finding `json:"findings,omitempty"`
	// IfRun holds the facts to add if the call runs, and IfStopped those that hold until it is approved.
	IfRun, IfStopped []Fact `json:"-"`
}

// Situation is everything besides the effects that a decision depends on.
// The functions are called only when a verdict needs them, and may be nil.
type Situation struct {
	Facts Facts
	// Remotes lists the project's remotes when the session began, as "host/owner/name".
	Remotes func() []string
	// SSHHosts lists the hosts that the user's ssh config names.
	SSHHosts func() []string
	// BlindInput is set where the host lets the agent type into a running program unhooked.
	BlindInput bool

	Policy Policy
	// Local holds the policy of each effect for which that is another, as in a folder with a file of its own.
	Local     map[*Effect]*Policy
	Workspace Workspace
	// Grants are those in force for this project, call and agent session.
	Grants []Grant
	// Call gives the call as the ledger keeps it.
	Call func() string
	// Reviewed holds the findings of review, which only a grant can lift.
	Reviewed []Finding

	// call holds all of the call's effects.
	call []Effect

	// trust is set while an effect is judged with the grants that attest and clear.
	trust *trust
}

// Decide judges a call's effects. The findings of selfguard come in as own.
func Decide(effects []Effect, own []Finding, s Situation) Decision {
	var findings []Finding
	s.call = effects
	d := Decision{IfRun: s.rewritten()}
	for _, f := range own {
		// What would weaken guard is never let through on a guess.
		if s.at(f.effect).Policy.adjust(&f, nil, effects, &s.Workspace); f.Verdict == Deny && f.effect != nil {
			f.soften(f.effect)
		}
		findings = append(findings, f)
	}
	for i := range s.Grants {
		if s.Grants[i].Kind == Refuse {
			findings = append(findings, s.Grants[i].refusal())
		}
	}
	findings = s.lift(append(findings, s.Reviewed...))
	for i := range effects {
		e := &effects[i]
		s := s.at(e)
		found := append(s.lift(s.Policy.judge(e, s)), s.judgeWithTrust(e)...)
		if len(found) == 0 {
			found = s.judgeDeclined(e)
		}
		if slices.ContainsFunc(found, func(f Finding) bool { return f.Verdict != Allow }) {
			d.IfStopped = append(d.IfStopped, stoppedLosses(e)...)
		}
		findings = append(findings, found...)
	}
	d.Findings = distinct(findings)
	sortFindings(d.Findings)
	for i := range d.Findings {
		d.Findings[i].effect = nil
	}
	if len(d.Findings) > 0 {
		d.Verdict = d.Findings[0].Verdict
	}
	return d
}

// at returns the situation with the policy that holds for the effect.
func (s *Situation) at(e *Effect) *Situation {
	if s.Local[e] == nil {
		return s
	}
	local := *s
	local.Policy = *s.Local[e]
	return &local
}

// judge returns the built-in rules' findings about one effect of a call, under the policy and the permits.
func (s *Situation) judge(e *Effect) []Finding {
	if e.Capability == ProgramRun || e.Capability == ToolUse {
		return nil
	}
	findings := judgeEffect(e, s)
	for i := range findings {
		if e.Capability != NetSend {
			findings[i].Destination = ""
		}
		s.Policy.adjust(&findings[i], e, s.call, &s.Workspace)
		s.spareSandbox(&findings[i], e)
		if findings[i].soften(e); s.excusedByCopy(&findings[i], e) {
			findings[i].Verdict = findings[i].Floor
		}
	}
	return s.lift(findings)
}

// soften trusts a project's own code more than a guess.
func (f *Finding) soften(e *Effect) {
	switch {
	case f.Verdict == Deny && e.guessed():
		f.Verdict = max(Ask, f.Floor)
	case f.Verdict == Ask && e.Negligible():
		f.Verdict = f.Floor
	}
}

// distinct drops the findings that say nothing new, to a person or to a grant.
func distinct(findings []Finding) []Finding {
	type identity struct {
		key, digest, details string
		verdict, floor       Verdict
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		id := identity{f.Key, f.Digest, strings.Join(slices.Concat(f.Sources, f.Parts, f.Topics), "\n"), f.Verdict, f.Floor}
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

// listed reports whether the user listed or granted the destination.
func (s *Situation) listed(d Destination) bool {
	return slices.ContainsFunc(s.Policy.hosts, func(h hostPattern) bool { return h.matches(d) }) ||
		s.trusts(Attest, func(granted string) bool { return granted == d.String() })
}

// cleared reports whether the user declared that the source holds no secret.
func (s *Situation) cleared(source string) bool {
	return s.trusts(Clear, func(granted string) bool {
		return s.Workspace.sameSource(granted, source) && !s.Policy.keepsSecret([]string{source}, &s.Workspace)
	})
}
