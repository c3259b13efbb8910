package scene

import (
	"iter"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
)

// Ways divides the steps that follow into alternatives, of which a run takes one.
type Ways struct {
	step *Step
	// starts holds the index of each way's first effect.
	starts []int
}

// Ways begins the first way.
func (s *Step) Ways() Ways { return Ways{s, []int{len(s.Effects)}} }

// Next begins another way.
func (w *Ways) Next() { w.starts = append(w.starts, len(w.step.Effects)) }

// Several reports whether there has been more than one way.
func (w *Ways) Several() bool { return len(w.starts) > 1 }

// End leaves only those effects sure that every way has.
func (w *Ways) End() {
	if !w.Several() {
		return
	}
	type identity struct {
		capability  capability.Capability
		target      capability.Target
		destination capability.Destination
		action      string
	}
	identify := func(e *capability.Effect) identity { return identity{e.Capability, e.Target, e.Destination, e.Action} }
	effects, ends := w.step.Effects, append(slices.Clip(w.starts[1:]), len(w.step.Effects))
	// streak counts the ways, from the first on, that have an effect.
	streak := map[identity]int{}
	for way, start := range w.starts {
		for i := start; i < ends[way]; i++ {
			if e := &effects[i]; e.Capability != capability.ProgramRun && !e.Possible && streak[identify(e)] == way {
				streak[identify(e)]++
			}
		}
	}
	for i := w.starts[0]; i < len(effects); i++ {
		e := &effects[i]
		if e.Branched = true; !e.Possible && streak[identify(e)] < len(w.starts) {
			w.step.makePossible(e)
		}
	}
}

// OneOfEach yields each of several values, as a way of its own.
func OneOfEach[T any](s *Step, values []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		ways := s.Ways()
		defer ways.End()
		for i, value := range values {
			if i > 0 {
				ways.Next()
			}
			if !yield(value) {
				return
			}
		}
	}
}

// EachOption yields the texts that one from OneOf may be, each as a way of its own.
func (s *Step) EachOption(text string) iter.Seq[string] { return OneOfEach(s, s.Options(text)) }

// Perhaps walks steps that a run may leave out, if the condition holds.
func (s *Step) Perhaps(undecided bool, walk func()) {
	if undecided {
		defer s.since(len(s.Effects), s.makePossible)
	}
	walk()
}

// makePossible vouches for an effect only if the code that leaves it open is the project's too.
// Otherwise an agent's own "if" around a committed script would excuse all that the script does.
func (s *Step) makePossible(e *capability.Effect) {
	if e.Possible {
		return
	}
	e.Possible = true
	if own, deciding := e.Trusted, s.script; deciding == nil {
		e.Trusted = nil
	} else if own != nil {
		e.Trusted = func() bool { return own() && deciding.trusted() }
	}
}

// Incidentally walks a module or a callback, which nobody started for the sake of its effects.
func (s *Scene) Incidentally(walk func()) {
	defer s.since(len(s.Effects), func(e *capability.Effect) { e.Incidental = true })
	walk()
}

// Task walks a task or a script of that name.
func (s *Step) Task(name string, walk func()) {
	defer s.deploysByName(name, len(s.Effects))
	if isChore(name) {
		s.Incidentally(walk)
	} else {
		walk()
	}
}

func (s *Scene) since(start int, change func(*capability.Effect)) {
	for i := start; i < len(s.Effects); i++ {
		change(&s.Effects[i])
	}
}

// isChore reports a name for building, testing, linting, formatting or serving.
func isChore(name string) bool {
	const (
		chores = "all build rebuild compile bundle test tests spec e2e unit integration bench benchmark coverage cover ci check checks " +
			"typecheck validate verify vet lint linter format fmt dev develop serve server start watch preview"
		upheavals = "reset drop destroy wipe purge nuke teardown deploy publish"
	)
	chore := false
	for part := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !word.Alphanumeric(r) }) {
		if word.In(part, upheavals) {
			return false
		}
		chore = chore || word.In(part, chores)
	}
	return chore
}

// Sureness returns a test of whether every run that gets as far as the test has started the step's program.
func (s *Step) Sureness() func() bool {
	run := s.run
	return func() bool {
		s.Spend(len(s.Effects))
		return !slices.ContainsFunc(s.Effects, func(e capability.Effect) bool {
			return e.Run == run && e.Capability == capability.ProgramRun && e.Possible
		})
	}
}
