// Package scene is the world as one call sees it: the disk, then the agent session's facts, then
// the call's own earlier steps. Front ends (the shell walker, the catalog, interpreters, file
// tools) say what happens through the methods of [Step], and the scene turns that into effects
// and new facts. All text is in the form that package word describes.
package scene

import (
	"time"

	"guard/capability"
	"guard/internal/world"
)

// Premises are what a call starts from.
type Premises struct {
	World   *world.World
	Home    string
	Project string
	Getenv  func(string) string
	Facts   capability.Facts
	Now     time.Time
	// Remotes lists the project's remotes when the agent session began.
	Remotes []string
	// Saves is the folder of guard's saved copies, or empty.
	Saves string
	// Secret reports further secret files. It may be nil.
	Secret func(path string) bool
	// Production reports the names that the policy lists so. It is nil if there are none.
	Production func(name string) bool

	// RunShell walks shell code, and RunProgram looks a command up in the catalog. They come in
	// as fields because each calls the other.
	RunShell   func(s *Step, code string, argv []string)
	RunProgram func(s *Step, argv []string)
	// RunRequest says what a server would do with a request. It may be nil.
	RunRequest func(s *Step, r Request)
}

// Scene holds what the steps of one call share.
type Scene struct {
	Premises
	Values
	History
	Memory
	Effects []capability.Effect

	// files holds what earlier steps did to each path, and folders the names that they put in each folder of this machine.
	files   map[location]*file
	folders map[string][]string
	// plain holds folders with no link on the way to them.
	plain   map[string]bool
	hosts   map[string]*Machine
	states  []any
	scratch []string
	temps   int
	choices choices
	// followed holds each use of a script so far.
	followed map[string]bool
}

// Run walks one call, which starts in dir. It fails if the call's own text passes a limit.
func Run(premises Premises, dir string, walk func(*Step)) (*Scene, error) {
	scene := &Scene{
		Premises: premises, Values: Values{data: make([]datum, 1, 8)}, Memory: Memory{oldFacts: premises.Facts},
		followed: map[string]bool{}, plain: map[string]bool{},
	}
	err := withinLimits(func() { walk(&Step{Scene: scene, Dir: dir}) })
	scene.rememberShown()
	scene.stampCopies()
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
