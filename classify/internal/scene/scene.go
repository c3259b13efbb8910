// Package scene is the world as one call sees it: the disk, then the agent session's facts, then
// the call's own earlier steps. Front ends (the shell walker, the catalog, interpreters, file
// tools) say what happens through the methods of [Step], and the scene turns that into effects
// and new facts. All text is in the form that package word describes.
package scene

import (
	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/limit"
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

	newFacts  capability.FactSet
	data      []datum
	named     map[string]string
	files     map[location]*file
	hosts     map[string]*Machine
	history   []event
	notes     map[string]string
	scratch   []string
	temps     int
	followed  map[string]map[string]bool
	steps     int
	expansion int
}

// Run walks one call, which starts in dir. It fails if the call passes a limit.
func Run(setting Setting, dir string, walk func(*Step)) (scene *Scene, err error) {
	scene = &Scene{Setting: setting, data: make([]datum, 1, 8)}
	// A limit can be met at any depth, and nothing between there and here could act on it.
	defer func() {
		if r := recover(); r != nil {
			passed, ok := r.(*limit.Error)
			if !ok {
				panic(r)
			}
			err = passed
		}
	}()
	walk(&Step{Scene: scene, Dir: dir})
	return scene, nil
}

// Exceed ends the call because it passed a limit.
func Exceed(what string, maximum int) { panic(&limit.Error{What: what, Max: maximum}) }

// Tick counts one command or statement against the call's limit.
func (s *Scene) Tick() {
	if s.steps++; s.steps > limit.Steps {
		Exceed("commands", limit.Steps)
	}
}

// Hurried reports that much of the call's limit is spent, so that loops should no longer be unrolled.
func (s *Scene) Hurried() bool { return s.steps > limit.Steps/10 }

// Spend counts produced text against the call's limit.
func (s *Scene) Spend(bytes int) {
	if s.expansion += bytes; s.expansion > limit.ExpansionBytes {
		Exceed("bytes of expanded text", limit.ExpansionBytes)
	}
}

// SpendWords counts words that are copied or looked through, each of which costs more than its text.
func (s *Scene) SpendWords(count int) {
	const bytesPerWord = 32
	s.Spend(count * bytesPerWord)
}

// Note remembers something for later steps of the same call, such as the current branch.
func (s *Scene) Note(key, value string) {
	if s.notes == nil {
		s.notes = map[string]string{}
	}
	s.notes[key] = value
}

// Noted returns what an earlier step noted.
func (s *Scene) Noted(key string) (string, bool) {
	value, ok := s.notes[key]
	return value, ok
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
