package scene

import (
	"slices"
	"time"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/slice"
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
	isOfKind := func(f capability.Fact) bool { return f.Kind == kind }
	return append(slice.Filter(s.oldFacts.At(p), isOfKind), slice.Filter(s.newFacts.At(p), isOfKind)...)
}

// FactsUnder returns the session's and this call's facts of one kind below a folder, or all if dir is empty.
func (s *Memory) FactsUnder(kind capability.FactKind, dir string) []capability.Fact {
	return append(slices.Clip(s.oldFacts.Under(kind, dir)), s.newFacts.Under(kind, dir)...)
}

// Age returns how long ago a fact was left.
func (s *Scene) Age(f capability.Fact) time.Duration {
	if f.Time.IsZero() {
		return 0
	}
	return s.Now.Sub(f.Time)
}
