package scene

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Step is the context of one command: where it runs, what it reads and where its output goes.
// Methods that return a Step return a changed copy.
type Step struct {
	*Scene
	// Machine is nil for this machine.
	Machine *Machine
	Dir     string
	Env     Env
	// Stdin is the data on standard input. Fed is false if nothing is connected to it.
	Stdin string
	Fed   bool
	// Out and Err are nil where they reach the transcript.
	Out, Err Sink
	// Label is the command in a few words. It never holds a value that could be secret.
	Label string
	// Outcome, if not nil, takes the exit status where the command knows it.
	Outcome *Outcome

	trail  *link
	script *script
	site   *site
	run    *capability.Run // of the program that the step belongs to
	depth  int
}

// Sink takes what a step prints.
type Sink func(from *Step, data string)

// Discard is the sink that drops everything.
func Discard(*Step, string) {}

// Outcome is what is known of an exit status.
type Outcome int

// The outcomes.
const (
	Either Outcome = iota
	Success
	Failure
)

type link struct {
	up   *link
	text string
}

// Fork returns a copy that can be changed freely, one level deeper.
func (s *Step) Fork() *Step {
	t := *s
	if t.depth++; t.depth > limit.Nesting {
		Exceed("levels of nesting", limit.Nesting)
	}
	return &t
}

// Via adds a wrapper, or a place such as "Makefile:12", to the trail.
func (s *Step) Via(text string) *Step {
	t := s.Fork()
	if text != "" {
		t.trail = &link{s.trail, text}
	}
	return t
}

// As names the command.
func (s *Step) As(label string) *Step {
	t := *s
	t.Label = label
	return &t
}

// In changes the working directory.
func (s *Step) In(dir string) *Step {
	t := *s
	t.Dir = s.Path(dir)
	t.noteDir()
	return &t
}

// Feed connects data to standard input.
func (s *Step) Feed(data string) *Step {
	t := *s
	t.Stdin, t.Fed = data, true
	return &t
}

// Print writes to standard output.
func (s *Step) Print(data string) { s.PrintTo(s.Out, data) }

// PrintErr writes to standard error.
func (s *Step) PrintErr(data string) { s.PrintTo(s.Err, data) }

// PrintTo writes to a sink, or to the transcript if that is nil.
func (s *Step) PrintTo(sink Sink, data string) {
	if sink != nil {
		s.Spend(len(data))
		sink(s, data)
		return
	}
	if s.noteReading(data); !s.Shows(data) {
		return
	}
	for option := range s.EachOption(data) {
		if shown := slice.Filter(s.origins(false, option), capability.Origin.Secret); len(shown) > 0 {
			s.Emit(capability.Effect{Capability: capability.SecretRead, Target: capability.Target{Name: shown[0].Source}, Origins: shown})
		}
	}
}

// PrintUnknown is the output of a program that guard knows nothing about: it may pass its input
// on, but there is no reason to think that it shows it.
func (s *Step) PrintUnknown() { s.Print(s.DeriveHidden(s.Stdin)) }

// Capture returns what the function prints.
func (s *Step) Capture(run func(*Step)) string {
	var b strings.Builder
	t := *s
	t.Out = func(_ *Step, data string) { b.WriteString(data) }
	run(&t)
	return b.String()
}

// Succeed records that the command cannot fail.
func (s *Step) Succeed() {
	if s.Outcome != nil {
		*s.Outcome = Success
	}
}

// Emit records an effect, filling in the step, the trail and the machine.
func (s *Step) Emit(e capability.Effect) {
	if !word.Known(e.Target.Name) {
		e.Target.Precision = capability.Unknown
	}
	e.Lost = capability.LostNames(e.Losses)
	e.Step, e.Action, e.Target.Name = s.Label, s.Display(e.Action), s.Display(e.Target.Name)
	e.Run, e.Dir = s.run, s.localDir()
	for l := s.trail; l != nil; l = l.up {
		e.Trail = append(e.Trail, l.text)
	}
	slices.Reverse(e.Trail)
	if s.Machine != nil && e.Target.Place == "" {
		e.Target.Machine = s.Machine.Name
	}
	if s.script != nil {
		e.Digest, e.Trusted = s.script.digest, s.script.trusted
	}
	if !e.Definite() {
		s.makePossible(&e)
	}
	s.record(e)
}

// Affect records an effect on something that is not a file. The action completes
// "The command would ...", as in "drop the table users".
func (s *Step) Affect(c capability.Capability, name, action string) {
	s.Emit(capability.Effect{Capability: c, Target: capability.Target{Name: word.Plain(name)}, Action: action})
}
