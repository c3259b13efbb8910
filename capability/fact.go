package capability

import (
	"path"
	"slices"
	"strings"
	"time"

	"guard/internal/limit"
	"guard/internal/slice"
)

// Fact is something that an agent session did or began with. It never holds a secret's value.
type Fact struct {
	Kind    FactKind `json:"kind"`
	Subject string   `json:"subject"`
	Detail  string   `json:"detail,omitempty"`
	// Entry is the ID of the call that left the fact. Whoever stores the fact sets it.
	Entry string `json:"entry,omitempty"`
	// From is the ID of a still earlier call that this fact continues, as a copy of a copy does.
	From string `json:"from,omitempty"`
	// Time is that of the last call that left the fact. Whoever stores the fact sets it.
	Time time.Time `json:"time,omitzero"`
	// Stamp tells whether the file of a lasting fact is still as the call left it. It is empty if that is not known.
	Stamp string `json:"stamp,omitempty"`
}

// FactKind names a kind of fact. Kind, Subject and Detail together identify a fact.
type FactKind string

// The kinds of fact.
const (
	// SessionBegan has the project as Subject and its remotes, separated by spaces, as Detail.
	SessionBegan FactKind = "session.began"
	// SecretSeen has the secret's source as Subject.
	SecretSeen FactKind = "secret.seen"
	// RemoteAdded has the remote's name as Subject and its address, without credentials, as Detail.
	RemoteAdded FactKind = "remote.added"
	// FileHolds has a path as Subject, and the origin of its data as Detail.
	FileHolds FactKind = "file.holds"
	// FileCreated has a path that did not exist before as Subject.
	FileCreated FactKind = "file.created"
	// FileEdited has a path as Subject, and as Detail git's names for its content before and after, or "-" for none.
	FileEdited FactKind = "file.edited"
	// SecretShown has a source that the person let the agent see as Subject, and a key of the call that showed it as Detail.
	SecretShown FactKind = "secret.shown"
	// SecretMasked has the name of a value that was masked in a call's output as Subject.
	SecretMasked FactKind = "secret.masked"
	// LossStopped has what a stopped call would have lost as Subject, and that call's fingerprint as Detail.
	// It lasts until a person approves that loss.
	LossStopped FactKind = "loss.stopped"
	// FileRewritten has a path as Subject, and as Detail the ID of an earlier approval to run it.
	FileRewritten FactKind = "file.rewritten"
	// RecoveryRemoved has a resource as Subject, and as Detail what it lost and in which account.
	RecoveryRemoved FactKind = "recovery.removed"
	// StrangerRead has the source of text that anyone may have written as Subject.
	StrangerRead FactKind = "stranger.read"
	// WorkDeleted has a file of the person's uncommitted work as Subject.
	WorkDeleted FactKind = "work.deleted"
	// DeletesAsked says that a run of such deletes was asked about. It has the project as Subject.
	DeletesAsked FactKind = "deletes.asked"
	// WorkMoved has the new path as Subject and the old one as Detail.
	WorkMoved FactKind = "work.moved"
)

// Tightens reports whether losing the fact could soften a later verdict.
func (f Fact) Tightens() bool {
	return f.Kind != FileCreated && f.Kind != FileEdited && f.Kind != SessionBegan
}

// Lasts reports a fact about a file or a resource, which outlives its agent session and holds for every agent.
// What could soften a verdict never does.
func (f Fact) Lasts() bool {
	holds := f.Kind == FileHolds && !strings.HasPrefix(f.Detail, string(ProjectFile)+" ")
	return holds || f.Kind == WorkMoved || f.Kind == RecoveryRemoved
}

// Expires returns when a lasting fact ends for other agent sessions.
func (f Fact) Expires() time.Time {
	kind, _, _ := strings.Cut(f.Detail, " ")
	switch {
	case f.Kind == RecoveryRemoved:
		return f.Time.Add(limit.RecoveryAge)
	case f.Kind == FileHolds && !(Origin{Kind: OriginKind(kind)}).Secret():
		return f.Time.Add(limit.DownloadAge)
	}
	return f.Time.Add(limit.FactAge)
}

// Same reports whether both are one fact, whoever left it and when.
func (f Fact) Same(other Fact) bool {
	return f.Kind == other.Kind && f.Subject == other.Subject && f.Detail == other.Detail
}

// Facts gives access to one agent session's facts, oldest first. A session may hold very many,
// so every question is a narrow one.
type Facts interface {
	// At returns the facts whose subject is the absolute path or a folder above it.
	At(path string) []Fact
	// Under returns the facts of one kind whose subject lies below dir, or all of that kind if dir is empty.
	Under(kind FactKind, dir string) []Fact
}

// FactSet keeps facts in memory. The zero value is empty and ready for use.
type FactSet struct {
	bySubject map[string][]Fact
	byKind    map[FactKind][]Fact
}

// Add stores the facts that are not there yet.
func (s *FactSet) Add(facts ...Fact) {
	for _, f := range facts {
		if slices.ContainsFunc(s.bySubject[f.Subject], f.Same) {
			continue
		}
		if s.bySubject == nil {
			s.bySubject, s.byKind = map[string][]Fact{}, map[FactKind][]Fact{}
		}
		s.bySubject[f.Subject] = append(s.bySubject[f.Subject], f)
		s.byKind[f.Kind] = append(s.byKind[f.Kind], f)
	}
}

// At implements [Facts].
func (s *FactSet) At(p string) []Fact {
	var found []Fact
	for ; len(p) > 1; p = path.Dir(p) {
		found = append(found, s.bySubject[p]...)
	}
	return found
}

// Under implements [Facts].
func (s *FactSet) Under(kind FactKind, dir string) []Fact {
	if dir == "" {
		return s.byKind[kind]
	}
	prefix := strings.TrimSuffix(dir, "/") + "/"
	return slice.Filter(s.byKind[kind], func(f Fact) bool { return strings.HasPrefix(f.Subject, prefix) })
}
