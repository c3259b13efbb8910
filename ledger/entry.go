package ledger

import (
	"slices"
	"time"

	"guard/capability"
)

// Kind tells a judged call from the acts of a person or of guard's own upkeep.
type Kind string

// The kinds of entry.
const (
	KindCall      Kind = "call"
	KindLegit     Kind = "legit"
	KindBad       Kind = "bad"
	KindNotSecret Kind = "not-secret"
	// KindRan reports that an asked call has run.
	KindRan Kind = "ran"
	// KindMasked and KindExposed report secrets in a call's output, which were hidden from the agent or could not be.
	KindMasked  Kind = "masked"
	KindExposed Kind = "exposed"
	KindUndo    Kind = "undo"
	kindRevoke  Kind = "revoke"
	kindPrune   Kind = "prune"
	kindRepair  Kind = "repair"
)

// Entry is one row of the ledger. Its JSON form is the feed of guard log --json.
type Entry struct {
	// ID, Seq and Hash are set by Append, and so are Time and Kind if they are zero.
	ID   string    `json:"id"`
	Seq  int64     `json:"seq"`
	Time time.Time `json:"time"`
	Kind Kind      `json:"kind"`

	Verdict capability.Verdict `json:"verdict"`
	// Delivered is what the host was told: an ask goes out as a denial where the host cannot ask,
	// and as the policy's on_ask says.
	Delivered capability.Verdict `json:"delivered"`
	// Error marks a denial that came from guard's own failure.
	Error bool `json:"error"`
	// Became is [KindRan] once an asked call has run. It is read from that later entry, so Hash does not cover it.
	Became Kind `json:"outcome,omitempty"`

	Host    string `json:"host,omitempty"`
	Session string `json:"session,omitempty"`
	Tool    string `json:"tool,omitempty"`
	// ToolUse is the host's own ID for the call.
	ToolUse string `json:"tool_use,omitempty"`
	Project string `json:"project,omitempty"`
	// Repository is the project's main worktree.
	Repository string `json:"repository,omitempty"`
	Dir        string `json:"dir,omitempty"`
	// Call is the redacted call, or for an act, what was done in a few words.
	Call string `json:"call"`
	// Fingerprint comes from [Ledger.Fingerprint].
	Fingerprint string               `json:"fingerprint,omitempty"`
	Findings    []capability.Finding `json:"findings,omitempty"`
	// Policy is the hash of the policy in force.
	Policy  string        `json:"policy,omitempty"`
	Latency time.Duration `json:"latency_ns,omitempty"`
	Details

	// About is the ID of the entry that an act concerns.
	About string `json:"about,omitempty"`
	// Anchor is set by a prune, to the hash of the last entry that it removed.
	Anchor string `json:"anchor,omitempty"`
	Hash   string `json:"hash"`
}

// Details is what few entries have. It is stored as JSON in one column, so a new field needs no new format.
type Details struct {
	// Saved counts the things that guard undo can give back.
	Saved int `json:"saved,omitempty"`
	// Review is set if a law covered the call, and a reviewer or the cache was asked.
	Review *Review `json:"review,omitempty"`
	// Skimmed names the code that was only searched for harmful calls, and Unread the code that was not even that.
	Skimmed []string `json:"skimmed,omitempty"`
	Unread  []string `json:"unread,omitempty"`
	// Secrets names those that a call's output held.
	Secrets []string `json:"secrets,omitempty"`
	// Route tells apart the hook entries other than the user's own. It stays last, for [Filter.AllowedAfter].
	Route string `json:"route,omitempty"`
}

// Stopped reports whether the entry is a call that was not allowed.
func (e *Entry) Stopped() bool { return e.Kind == KindCall && e.Verdict != capability.Allow }

// Outcome is the entry in one word: a call's verdict, or else its kind.
func (e *Entry) Outcome() string {
	if e.Kind == KindCall {
		return e.Verdict.String()
	}
	return string(e.Kind)
}

// Liftable reports whether a person's feedback could let the call through.
func (e *Entry) Liftable() bool {
	return e.Stopped() && !slices.ContainsFunc(e.Findings, func(f capability.Finding) bool { return !f.Liftable() })
}
