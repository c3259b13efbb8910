package capability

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
}

// Decision is the verdict on a call, with its findings from the strictest down.
type Decision struct {
	Verdict  Verdict   `json:"verdict"`
	Findings []Finding `json:"findings,omitempty"`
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
}

// Decide judges a call's effects. The findings of selfguard come in as own.
func Decide(effects []Effect, own []Finding, s Situation) Decision {
	var d Decision
	d.Findings = append(d.Findings, own...)
	d.Findings = append(d.Findings, defaultFindings(effects, &s)...)
	sortFindings(d.Findings)
	if len(d.Findings) > 0 {
		d.Verdict = d.Findings[0].Verdict
	}
	return d
}

// listed reports whether the user listed or granted the destination.
func (s *Situation) listed(Destination) bool { return false }

// cleared reports whether the user declared that the source holds no secret.
func (s *Situation) cleared(string) bool { return false }
