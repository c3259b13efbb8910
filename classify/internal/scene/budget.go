package scene

import (
	"path"
	"slices"

	"guard/capability"
	"guard/internal/limit"
)

// A call has one budget, which all walking draws on. It is counted in steps and not in time, so that
// a verdict does not depend on the machine's load. Committed code may use only the first part of it
// and other files a larger one, which keeps the rest for the call's own text.

// Budget is what a call has used so far.
type Budget struct {
	spent, skimmed, streamed int
	attempt                  *attempt
}

// StepCost is what one statement or command costs, where one byte of produced text costs one.
const StepCost = 1024

// share is how far into the budget some code may go: in full, at all, and when it is skimmed.
type share struct{ thorough, walked, skimmed int }

func shareOf(trusted bool) share {
	if trusted {
		return share{limit.CommittedSteps / 2, limit.CommittedSteps, 2 * limit.CommittedSteps}
	}
	return share{limit.ThoroughSteps, limit.FileSteps, 2 * limit.FileSteps}
}

// attempt is one try at the code of a script.
type attempt struct {
	script *script
	skims  bool
	// grace lets a short piece of code finish, although other code has used up its share.
	grace int
}

func (s *Budget) steps() int { return s.spent / StepCost }

// Exceed gives up on the script that is being followed, or else on the call.
func Exceed(what string, maximum int) { panic(&limit.Error{What: what, Max: maximum}) }

// Tick counts one command or statement.
func (s *Budget) Tick() { s.Spend(StepCost) }

// SpendWords counts words that are copied or looked through, each of which costs more than its text.
func (s *Budget) SpendWords(count int) {
	const bytesPerWord = 32
	s.Spend(count * bytesPerWord)
}

// Spend counts produced text, or work that takes as long.
func (s *Budget) Spend(cost int) {
	// Below the smallest share, git need not be asked whose code this is.
	if s.spent += cost; s.steps() <= limit.CommittedSteps {
		return
	}
	if ceiling := s.ceiling(); s.steps() > ceiling {
		// What was refused is not done, and so leaves the budget to others.
		s.spent -= cost
		Exceed("steps of work", ceiling)
	}
}

func (s *Budget) ceiling() int {
	a := s.attempt
	switch {
	case a == nil:
		return limit.Steps
	case s.steps() <= a.grace:
		return a.grace
	case a.skims:
		return shareOf(a.script.trusted()).skimmed
	}
	return shareOf(a.script.trusted()).walked
}

// Thrifty reports that the budget is running out: loops are no longer unrolled, nor values told apart.
func (s *Step) Thrifty() bool {
	return s.steps() > shareOf(true).thorough && s.steps() > shareOf(s.Trusted()).thorough
}

// Follow walks code within the share of the step's script, and skims what that does not suffice for.
// Either function may be nil. Outside a script, a limit ends the call.
func (s *Step) Follow(walk, skim func()) {
	if s.script == nil {
		walk()
		return
	}
	s.Task(path.Base(s.script.at.path), func() {
		if walk == nil || !s.try(false, walk) {
			s.Skim(skim)
		}
	})
}

// Skim runs a pass that finds harmful calls with literal arguments, without knowing which of them run.
func (s *Step) Skim(pass func()) {
	effects, events := len(s.Effects), len(s.history)
	finished := false
	s.Perhaps(true, func() { finished = pass != nil && s.try(true, pass) })
	s.Effects = s.Effects[:effects+len(slices.DeleteFunc(s.Effects[effects:], func(e capability.Effect) bool {
		return e.Capability == capability.CodeOpaque || !e.Definite()
	}))]
	s.history = s.history[:events+len(slices.DeleteFunc(s.history[events:], func(e event) bool { return e.saves }))]
	if finished {
		s.Affect(capability.CodeSkimmed, s.codeName(), "")
	} else {
		s.Unread(s.codeName())
	}
}

func (s *Step) codeName() string {
	if s.script == nil {
		return "the code given to " + s.Label
	}
	return s.script.name
}

// Unread reports code of the step's script that guard could not even skim.
func (s *Step) Unread(name string) {
	s.Emit(capability.Effect{Capability: capability.CodeUnread, Target: capability.Target{Name: name}, Committed: s.Trusted()})
}

// LeaveUnread passes over a file of code if it is committed and unmodified, and reports whether it is.
func (s *Step) LeaveUnread(p string) bool {
	t := s.inScript(s.locate(p, true), "", "")
	if t.Trusted() {
		t.Unread(t.script.name)
	}
	return t.Trusted()
}

// SpendSkimming counts text that a skim passes over, which is too cheap to count in steps.
func (s *Budget) SpendSkimming(bytes int) {
	if s.skimmed+bytes > limit.SkimBytes {
		Exceed("bytes of skimmed code", limit.SkimBytes)
	}
	s.skimmed += bytes
}

// try reports whether the function ended within every limit.
func (s *Step) try(skims bool, walk func()) bool {
	if s.script == nil {
		walk()
		return true
	}
	outer := s.attempt
	s.attempt = &attempt{script: s.script, skims: skims}
	if s.steps() < shareOf(true).skimmed {
		s.attempt.grace = s.steps() + limit.GraceSteps
	}
	err := withinLimits(walk)
	if s.attempt = outer; outer != nil && s.steps() < shareOf(false).skimmed {
		outer.grace = max(outer.grace, s.steps()+limit.GraceSteps/10)
	}
	return err == nil
}

// withinLimits returns the limit that the function passed. One can be met at any depth, and nothing
// between there and here could act on it.
func withinLimits(walk func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			passed, ok := r.(*limit.Error)
			if !ok {
				panic(r)
			}
			err = passed
		}
	}()
	walk()
	return nil
}
