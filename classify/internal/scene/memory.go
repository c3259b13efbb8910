package scene

import (
	"time"

	"guard/capability"
	"guard/classify/internal/word"
)

// Memory holds the facts of the agent session, and those that the call adds.
type Memory struct {
	// NewFacts hold if the call runs.
	NewFacts []capability.Fact
	oldFacts capability.Facts
	newFacts capability.FactSet
}

// Remember records a fact for later steps and later calls.
func (s *Memory) Remember(f capability.Fact) {
	if !word.Known(f.Subject) {
		return
	}
	f.Subject = word.Plain(f.Subject)
	before := len(s.newFacts.Under(f.Kind, ""))
	if s.newFacts.Add(f); len(s.newFacts.Under(f.Kind, "")) > before {
		s.NewFacts = append(s.NewFacts, f)
	}
}

// FactsAt returns the session's and this call's facts of one kind about a path or a folder above it.
func (s *Memory) FactsAt(kind capability.FactKind, p string) []capability.Fact {
	var found []capability.Fact
	for _, source := range [...]capability.Facts{s.oldFacts, &s.newFacts} {
		for _, f := range source.At(p) {
			if f.Kind == kind {
				found = append(found, f)
			}
		}
	}
	return found
}

// FactsUnder returns the session's and this call's facts of one kind below a folder, or all if dir is empty.
func (s *Memory) FactsUnder(kind capability.FactKind, dir string) []capability.Fact {
	old := s.oldFacts.Under(kind, dir)
	return append(old[:len(old):len(old)], s.newFacts.Under(kind, dir)...)
}

// Age returns how long ago a fact was left.
func (s *Scene) Age(f capability.Fact) time.Duration {
	if f.Time.IsZero() {
		return 0
	}
	return s.Now.Sub(f.Time)
}
