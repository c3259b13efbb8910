// Package story says what became of a ledger entry, and which commands act on it now. A terminal and the report
// tell it in the same words.
package story

import (
	"fmt"
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/slice"
	"guard/ledger"
)

// Told is what there is to say about an entry besides its findings.
type Told struct {
	// Word is what became of it, such as "approved", "blocked" or "saved".
	Word  string   `json:"word"`
	Notes []string `json:"notes,omitempty"`
	Next  []Action `json:"next,omitempty"`
}

// Action is a command for a person's own terminal.
type Action struct {
	Purpose string `json:"purpose"`
	Command string `json:"command"`
}

// Notable reports an entry that is more than a call that was allowed, or the report that one ran.
func Notable(e *ledger.Entry) bool {
	return e.Kind != ledger.KindRan && Word(e) != capability.Allow.String()
}

// Tell takes the grants in force.
func Tell(e *ledger.Entry, grants []capability.Grant) Told {
	t := Told{Word: Word(e)}
	switch e.Kind {
	case ledger.KindCall:
		t.tellVerdict()
		if laws := warnings(e); laws != nil {
			t.note("It broke %s, which only warns.", strings.Join(laws, ", "))
		}
		t.tellGrants(e, grants)
	case ledger.KindMasked:
		t.note("Hidden from the agent: %s.", strings.Join(e.Secrets, "; "))
	case ledger.KindExposed:
		t.note("The agent saw a secret that could not be masked. Rotate it: %s.", strings.Join(e.Secrets, "; "))
	}
	if len(e.Secrets) > 0 && e.About != "" {
		t.offer("To stop that call from now on", "feedback", e.About, "bad")
	}
	if e.Saved > 0 && e.Delivered != capability.Deny {
		t.note("Things saved first: %d.", e.Saved)
		t.offer("To get them back", "undo", e.ID)
	}
	return t
}

// Word is what became of an entry, in one word.
func Word(e *ledger.Entry) string {
	switch asked := e.Verdict == capability.Ask; {
	case e.Kind != ledger.KindCall:
		return string(e.Kind)
	case asked && e.Delivered == capability.Deny:
		return "blocked"
	case asked && e.Delivered == capability.Allow:
		return "recorded"
	case asked && e.Became == ledger.KindRan:
		return "approved"
	case e.Stopped():
	case len(e.Findings) > 0:
		return "granted"
	case warnings(e) != nil:
		return "warned"
	case e.Saved > 0:
		return "saved"
	}
	return e.Verdict.String()
}

// warnings lists the laws that a call broke without being stopped for them.
func warnings(e *ledger.Entry) (laws []string) {
	if e.Review == nil || e.Delivered == capability.Deny {
		return nil
	}
	for _, law := range e.Review.Broken {
		if !slices.ContainsFunc(e.Findings, func(f capability.Finding) bool { return f.Rule == law }) {
			laws = append(laws, law)
		}
	}
	return laws
}

func (t *Told) tellVerdict() {
	switch t.Word {
	case "blocked":
		t.note("The ask was delivered as a denial, so nobody was asked.")
	case "recorded":
		t.note(`The ask was only recorded, under on_ask = "record", and the call went through.`)
	case "approved":
		t.note("It was approved, and ran.")
	case "ask":
		t.note("The agent has not reported that it ran.")
	}
}

func (t *Told) tellGrants(e *ledger.Entry, grants []capability.Grant) {
	for _, f := range e.Findings {
		if f.Grant == "" {
			continue
		}
		t.note("The grant %s let %s through.", f.Grant, f.Rule)
		if slices.ContainsFunc(grants, func(g capability.Grant) bool { return g.ID == f.Grant }) {
			t.offer("To end that grant", "revoke", f.Grant)
		}
	}
	answered := t.Word == "approved"
	for i := range grants {
		g := &grants[i]
		sameCall := g.Fingerprint == e.Fingerprint && g.Repository == e.Repository
		switch {
		case g.Kind == capability.Refuse && (g.About == e.ID || sameCall):
			answered = true
			t.note("This call is marked as bad.")
			t.offer("To take that back", "revoke", g.ID)
		case g.About != e.ID:
		case g.Kind == capability.Approve:
			t.note("The approval also covers %s.", g.Covers())
			t.offer("To be asked again", "revoke", g.ID)
		default:
			answered = true
			t.note("It is marked as legit.")
			t.offer("To take that back", "revoke", g.ID)
		}
	}
	switch {
	case !answered && e.Liftable():
		t.offer("If this was intended, run in your own terminal", "feedback", e.ID, "legit")
	case t.Word == "approved" && len(t.Next) == 0:
		t.offer("To stop it from now on", "feedback", e.ID, "bad")
	}
}

func (t *Told) note(format string, args ...any) {
	t.Notes = slice.AppendNew(t.Notes, fmt.Sprintf(format, args...))
}

func (t *Told) offer(purpose string, words ...string) {
	command := "guard " + strings.Join(words, " ")
	if !slices.ContainsFunc(t.Next, func(a Action) bool { return a.Command == command }) {
		t.Next = append(t.Next, Action{purpose, command})
	}
}
