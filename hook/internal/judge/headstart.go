package judge

import (
	"runtime"
	"slices"

	"guard/capability"
)

// HeadStart reads a call while the ledger opens, which takes as long. Until the facts are there it guesses that
// none bears on the call. One wrong guess discards the reading, so the verdict does not depend on which was quicker.
type HeadStart struct {
	// facts is set before known is closed. All else belongs to the reading goroutine until done is.
	facts       capability.Facts
	known, done chan struct{}

	guesses   []question
	judgement Judgement
	reading   *reading
}

type question func(capability.Facts) []capability.Fact

// Begin gives a call a head start. It ignores the input's facts and grants.
func (judge *Judge) Begin(in Input) *HeadStart {
	h := &HeadStart{known: make(chan struct{}), done: make(chan struct{})}
	in.Facts = h
	go func() {
		defer close(h.done)
		defer OnPanic(func(error) {}) // The second reading meets it again.
		ReserveStack(false)
		h.reading = judge.read(in, &h.judgement)
		h.judgement.described = Describe(&in.Call)
	}()
	return h
}

// At implements [capability.Facts].
func (h *HeadStart) At(path string) []capability.Fact {
	return h.ask(func(f capability.Facts) []capability.Fact { return f.At(path) })
}

// Under implements [capability.Facts].
func (h *HeadStart) Under(kind capability.FactKind, dir string) []capability.Fact {
	return h.ask(func(f capability.Facts) []capability.Fact { return f.Under(kind, dir) })
}

func (h *HeadStart) ask(q question) []capability.Fact {
	select {
	case <-h.known:
	default:
		h.guesses = append(h.guesses, q)
		return nil
	}
	if !h.guessedRight() {
		runtime.Goexit() // A long walk is not worth making twice.
	}
	return q(h.facts)
}

// guessedRight checks the guesses so far. Told of no beginning, the reading took the call for its session's first,
// which is as good if it found the same project and remotes.
func (h *HeadStart) guessedRight() bool {
	opening := h.judgement.opening
	for _, q := range h.guesses {
		for _, f := range q(h.facts) {
			if !slices.ContainsFunc(opening, f.Same) {
				return false
			}
			h.judgement.opening = nil
		}
	}
	h.guesses = nil
	return true
}

// finish waits for the reading. Unless it stands, it returns nil and leaves j as it is.
func (h *HeadStart) finish(facts capability.Facts, j *Judgement) *reading {
	if h == nil {
		return nil
	}
	facts.Under(capability.SessionBegan, "") // The first question is the slow one, and need not wait for the reading.
	h.facts = facts
	close(h.known)
	if <-h.done; h.reading == nil || !h.guessedRight() {
		return nil
	}
	*j = h.judgement
	return h.reading
}

// ReserveStack grows the goroutine's stack once, while it is nearly empty. Left alone, it doubles
// several times deep inside SQLite or the walker, and copies every frame each time. The room is never touched.
//
//go:noinline
func ReserveStack(touch bool) {
	if touch {
		var room [48 << 10]byte
		runtime.KeepAlive(&room)
	}
}
