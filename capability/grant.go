package capability

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"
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

	// Findings are those that a Permit lifts.
	Findings []Finding `json:"findings,omitempty"`
	// Subject is the destination that is attested, or the source that is cleared.
	Subject string `json:"subject,omitempty"`
}

// GrantKind says what a grant does.
type GrantKind string

// The kinds of grant.
const (
	Permit GrantKind = "permit" // lifts findings
	Attest GrantKind = "attest" // vouches for a destination
	Clear  GrantKind = "clear"  // declares that a source holds no secret
	Refuse GrantKind = "refuse" // stops a call
)

// Liftable reports whether a person's feedback can lift the finding at all.
func (f *Finding) Liftable() bool {
	rule := RuleByID(f.Rule)
	return (rule == nil || !rule.Fixed) && f.Floor != Deny
}

// OnceOnly reports whether feedback lifts the finding for one use at most. Where the organisation's
// floor is to ask, feedback is the answer to one question and cannot stand for later ones.
func (f *Finding) OnceOnly() bool { return f.Verdict == Deny || f.Floor != Allow }

// key names a finding's rule and target alike in all worktrees, and survives the ledger's redaction.
func (f *Finding) key(w *Workspace) string {
	sum := sha256.Sum256([]byte(f.Rule + "\n" + w.relative(f.Target)))
	return hex.EncodeToString(sum[:6])
}

// lifts reports whether the grant removes the finding.
func (g *Grant) lifts(f *Finding, w *Workspace) bool {
	if g.Kind != Permit || !f.Liftable() || f.OnceOnly() && !g.Once {
		return false
	}
	return slices.ContainsFunc(g.Findings, func(named Finding) bool {
		// A grant for every call also covers the same target reached with or without a script.
		sameScripts := named.Digest == f.Digest || g.Fingerprint == "" && (named.Digest == "" || f.Digest == "")
		return named.Key == f.Key && named.Verdict >= f.Verdict && sameScripts && coversSources(&named, f, w)
	})
}

// coversSources keeps a grant about one secret from reaching another that has the same target.
func coversSources(named, f *Finding, w *Workspace) bool {
	if f.Rule == "net.after-secret" {
		return true // its source is only the first secret that the session saw
	}
	return !slices.ContainsFunc(f.Sources, func(source string) bool {
		return !slices.ContainsFunc(named.Sources, func(granted string) bool { return w.sameSource(granted, source) })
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
