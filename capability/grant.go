package capability

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"guard/internal/fspath"
	"guard/internal/slice"
)

// Grant is one thing that a person granted or refused. One act of feedback may make several.
type Grant struct {
	// ID is that of the act's ledger entry.
	ID   string    `json:"id"`
	Kind GrantKind `json:"kind"`
	// About is the ID of the call that the act was about, and Call is that call, redacted.
	About string `json:"about"`
	Call  string `json:"call"`

	// Repository is the main worktree of the project in which the grant holds.
	Repository string `json:"repository"`
	// Fingerprint narrows the grant to one call, Dir to one directory and Session to one agent session.
	Fingerprint string    `json:"fingerprint,omitempty"`
	Dir         string    `json:"dir,omitempty"`
	Session     string    `json:"session,omitempty"`
	Once        bool      `json:"once,omitempty"`
	Expires     time.Time `json:"expires,omitzero"`

	// Findings are those that a Permit lifts, or that were approved.
	Findings []Finding `json:"findings,omitempty"`
	// Subject is the destination that is attested, or the source that is cleared.
	Subject string `json:"subject,omitempty"`
}

// GrantKind says what a grant does.
type GrantKind string

// The kinds of grant.
const (
	Permit  GrantKind = "permit"  // lifts findings
	Approve GrantKind = "approve" // answers the same questions for the rest of an agent session
	Attest  GrantKind = "attest"  // vouches for a destination
	Clear   GrantKind = "clear"   // declares that a source holds no secret
	Refuse  GrantKind = "refuse"  // stops a call
)

// Liftable reports whether a person's feedback can lift the finding at all.
func (f *Finding) Liftable() bool {
	rule := RuleByID(f.Rule)
	return (rule == nil || !rule.Fixed) && f.Floor != Deny
}

// OnceOnly reports whether feedback lifts the finding for one use at most. Where the organisation's
// floor is to ask, feedback is the answer to one question and cannot stand for later ones.
func (f *Finding) OnceOnly() bool { return f.Verdict == Deny || f.Floor != Allow }

// newestKeys is that of the keys which findings get.
const newestKeys = 2

// digest names a text alike in all calls, and survives the ledger's redaction.
func digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

func (w *Workspace) stamp(paths ...string) string {
	if w.Stamp == nil || len(paths) == 0 {
		return ""
	}
	return w.Stamp(paths...)
}

// lifts reports whether the grant removes the finding.
func (g *Grant) lifts(f *Finding, s *Situation) bool {
	lastsTooLong := f.OnceOnly() && !g.Once
	if g.Kind != Permit || !f.Liftable() || lastsTooLong {
		return false
	}
	return slices.ContainsFunc(g.Findings, func(named Finding) bool {
		// A grant for every call also covers the same target reached with or without a script.
		withoutScript := named.Digest == "" || f.Digest == ""
		sameScripts := named.Digest == f.Digest || g.Fingerprint == "" && withoutScript
		sameStake := named.Stake == "" || named.Stake == f.Stake
		same := sameScripts && sameStake && g.sameTarget(&named, f, s)
		return same && named.Verdict >= f.Verdict && coversSources(&named, f, &s.Workspace)
	})
}

// sameTarget lets a key of an older format, which cannot tell the parts of a target or where a call lands,
// stand for those of the grant's own call alone.
func (g *Grant) sameTarget(named, f *Finding, s *Situation) bool {
	if named.Key == f.Key && coversParts(named.Parts, f.Parts) {
		return true
	}
	if named.KeyFormat == newestKeys || named.Rule != f.Rule || f.effect == nil {
		return false
	}
	local := f.effect.Target.Machine == "" && f.effect.Target.Path != ""
	ownCall := g.Fingerprint != "" || s.Call != nil && s.Call() == g.Call
	return ownCall && (named.Key == f.Key || !local)
}

func coversParts(granted, parts []string) bool {
	covered := func(part string) bool {
		return slices.ContainsFunc(granted, func(whole string) bool { return fspath.Within(part, whole) })
	}
	return len(granted) > 0 == (len(parts) > 0) && slice.All(parts, covered)
}

// coversSources keeps a grant about one secret from reaching another that has the same target.
func coversSources(named, f *Finding, w *Workspace) bool {
	if f.Rule == "net.after-secret" {
		return true // its source is only the first secret that the session saw
	}
	return slice.All(f.Sources, func(source string) bool {
		return slices.ContainsFunc(named.Sources, func(granted string) bool { return w.sameSource(granted, source) })
	})
}

func (w *Workspace) sameSource(a, b string) bool { return w.relative(a) == w.relative(b) }

// refusal is the finding about a call that the grant refuses.
func (g *Grant) refusal() Finding {
	return Finding{
		Rule: ruleRefused, Verdict: Deny, Target: g.ID, Chain: []string{g.About},
		Message: "The user marked this call as bad when it was made before, as " + g.About + ".",
	}
}
