package gnumake

import (
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/word"
)

// truth is the outcome of a condition.
type truth int

const (
	no truth = iota
	maybe
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// branch is one level of conditionals.
type branch struct {
	// now says whether the present branch is taken, and before whether an earlier one was.
	now, before truth
}

func (r *reader) skipping() bool {
	return len(r.branches) > 0 && r.branches[len(r.branches)-1].now == no
}

func (r *reader) conditional(keyword, rest string) bool {
	last := len(r.branches) - 1
	switch {
	case word.In(keyword, "ifdef ifndef ifeq ifneq"):
		r.enter(truthOf(r.skipping()), keyword, rest)
	case keyword != "else" && keyword != "endif":
		return false
	case last >= 0:
		left := r.branches[last]
		if r.branches = r.branches[:last]; left.now == maybe {
			r.undecided--
		}
		if keyword == "else" {
			keyword, rest = cutWord(rest)
			r.enter(max(left.before, left.now), keyword, rest)
		}
	}
	return true
}

func (r *reader) enter(before truth, keyword, rest string) {
	b := branch{before: before}
	if before != yes {
		b.now = min(r.holds(keyword, rest), yes-before)
	}
	if r.branches = append(r.branches, b); b.now == maybe {
		r.undecided++
	}
}

func (r *reader) holds(keyword, rest string) truth {
	switch keyword {
	case "ifdef":
		return r.filled(r.unexpanded(r.expand(rest)))
	case "ifndef":
		return yes - r.holds("ifdef", rest)
	case "ifneq":
		return yes - r.holds("ifeq", rest)
	case "ifeq":
		sides := strings.FieldsFunc(rest, func(r rune) bool { return r == '"' || r == '\'' })
		if inner, ok := strings.CutPrefix(rest, "("); ok {
			sides = splitArguments(strings.TrimSuffix(inner, ")"), 2)
		}
		if len(sides) < 2 {
			return maybe
		}
		return r.equal(r.expand(sides[0]), r.expand(sides[len(sides)-1]))
	}
	return yes
}

// decide applies a test to every variant of a text.
func (m *makefile) decide(text string, test func(variant string) truth) truth {
	lowest, highest := yes, no
	for _, variant := range recipe.Variants(m.step, text) {
		outcome := test(strings.TrimSpace(variant))
		lowest, highest = min(lowest, outcome), max(highest, outcome)
	}
	if lowest != highest {
		return maybe
	}
	return lowest
}

func (m *makefile) filled(text string) truth {
	return m.decide(text, func(variant string) truth {
		if word.Blank(variant) {
			return maybe
		}
		return truthOf(variant != "")
	})
}

func (m *makefile) equal(a, b string) truth {
	return m.decide(a+"\x00"+b, func(pair string) truth {
		if a, b, _ := strings.Cut(pair, "\x00"); word.Known(pair) {
			return truthOf(strings.TrimSpace(a) == strings.TrimSpace(b))
		}
		return maybe
	})
}
