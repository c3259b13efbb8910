// Package scene is the world as one call sees it: the disk, then the agent session's facts, then
// the call's own earlier steps. Front ends (the shell walker, the catalog, interpreters, file
// tools) say what happens through the methods of [Step], and the scene turns that into effects
// and new facts. All text is in the form that package word describes.
package scene

import (
	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Setting is what a call starts from.
type Setting struct {
	World   *world.World
	Home    string
	Project string
	Getenv  func(string) string
	Facts   capability.Facts
	// Remotes lists the project's remotes when the agent session began.
	Remotes []string
	// Secret reports further secret files. It may be nil.
	Secret func(path string) bool

	// RunShell walks shell code, and RunProgram looks a command up in the catalog. They come in
	// as fields because each calls the other.
	RunShell   func(s *Step, code string, argv []string)
	RunProgram func(s *Step, argv []string)
	// RunRequest says what a server would do with a request. It may be nil.
	RunRequest func(s *Step, r Request)
}

// Scene holds what the steps of one call share.
type Scene struct {
	Setting
	Effects  []capability.Effect
	NewFacts []capability.Fact

	newFacts capability.FactSet
	data     []datum
	named    map[string]string
	files    map[location]*file
	hosts    map[string]*Machine
	history  []event
	states   []any
	scratch  []string
	temps    int
	// followed holds each use of a script so far.
	followed map[string]bool
	// folders holds the names that earlier steps put in each folder of this machine.
	folders map[string][]string
	// plain holds folders with no link on the way to them.
	plain map[string]bool

	spent, skimmed, streamed int
	attempt                  *attempt
}

// Run walks one call, which starts in dir. It fails if the call's own text passes a limit.
func Run(setting Setting, dir string, walk func(*Step)) (*Scene, error) {
	scene := &Scene{Setting: setting, data: make([]datum, 1, 8), followed: map[string]bool{}, plain: map[string]bool{}}
	err := withinLimits(func() { walk(&Step{Scene: scene, Dir: dir}) })
	scene.rememberShown()
	return scene, err
}

// rememberShown comes last, since only then is it known which prints are a chore's remote possibility.
func (s *Scene) rememberShown() {
	for i := range s.Effects {
		if e := &s.Effects[i]; e.Capability == capability.SecretRead && !e.Negligible() {
			for _, o := range e.Origins {
				s.Remember(capability.Fact{Kind: capability.SecretSeen, Subject: o.Source, From: o.Entry})
			}
		}
	}
}

// State returns the call's one value of a type, in which a front end remembers its earlier steps.
func State[T any](s *Step, initial func() T) T {
	for _, state := range s.states {
		if found, ok := state.(T); ok {
			return found
		}
	}
	made := initial()
	s.states = append(s.states, made)
	return made
}

// Remember records a fact for later steps and later calls.
func (s *Scene) Remember(f capability.Fact) {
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
func (s *Scene) FactsAt(kind capability.FactKind, p string) []capability.Fact {
	var found []capability.Fact
	for _, source := range [...]capability.Facts{s.Facts, &s.newFacts} {
		for _, f := range source.At(p) {
			if f.Kind == kind {
				found = append(found, f)
			}
		}
	}
	return found
}

// FactsUnder returns the session's and this call's facts of one kind below a folder, or all if dir is empty.
func (s *Scene) FactsUnder(kind capability.FactKind, dir string) []capability.Fact {
	old := s.Facts.Under(kind, dir)
	return append(old[:len(old):len(old)], s.newFacts.Under(kind, dir)...)
}
