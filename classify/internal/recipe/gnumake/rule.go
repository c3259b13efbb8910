package gnumake

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// target is all that the makefiles say about a name, or one pattern rule.
type target struct {
	name          string
	prerequisites []string
	// recipes may be several, after double colons or under doubtful conditions.
	recipes     []*commands
	assignments []assignment
	stem        string
	// uses counts the targets that a pattern rule was followed for.
	uses  int
	built bool
}

// commands is one recipe.
type commands struct {
	lines []command
	// replaces is set if earlier recipes for the same target no longer count.
	replaces bool
}

type command struct {
	text string
	at   *scene.Step
	// conditional lines stand under a condition that could not be decided.
	conditional bool
}

func (r *reader) rule(text string) {
	colon := indexOutside(text, ":")
	if colon < 0 {
		// The line may call eval or shell, or expand to a rule.
		if text = strings.TrimSpace(r.expand(text)); indexOutside(text, ":") > 0 && !strings.Contains(text, "$") {
			r.rule(text)
		}
		return
	}
	names := r.words(strings.TrimSuffix(text[:colon], "&"))
	rest, double := strings.CutPrefix(text[colon+1:], ":")
	if a, ok := parseAssignment(rest); ok && indexOutside(a.name, ";") < 0 {
		for _, name := range names {
			t := r.target(name)
			t.assignments = append(t.assignments, a)
		}
		return
	}
	r.open = &commands{replaces: !double && r.undecided == 0}
	if i := indexOutside(rest, ";"); i >= 0 {
		r.addCommand(rest[i+1:])
		rest = rest[:i]
	}
	pattern := ""
	if i := indexOutside(rest, ":"); i >= 0 {
		pattern, rest = strings.TrimSpace(r.expand(rest[:i])), rest[i+1:]
	}
	prerequisites := slices.DeleteFunc(r.words(rest), func(name string) bool { return name == "|" })
	for _, name := range names {
		r.step.Spend(len(prerequisites) + referenceCost)
		r.addRule(r.target(name), pattern, prerequisites)
	}
}

func (r *reader) addRule(t *target, pattern string, prerequisites []string) {
	if pattern != "" {
		t.stem, _ = stemOf(pattern, t.name)
		prerequisites = withStem(prerequisites, t.stem)
	}
	t.prerequisites, t.recipes = append(t.prerequisites, prerequisites...), append(t.recipes, r.open)
	isSpecial := strings.Contains(t.name, "%") || strings.HasPrefix(t.name, ".") && !strings.Contains(t.name, "/")
	if r.goal == "" && word.Known(t.name) && !isSpecial {
		r.goal = t.name
	}
}

func withStem(patterns []string, stem string) []string {
	return slice.Map(patterns, func(pattern string) string { return strings.Replace(pattern, "%", stem, 1) })
}

// target returns the entry to add to. Each pattern rule has its own.
func (m *makefile) target(name string) *target {
	name = strings.TrimPrefix(name, "./")
	if strings.Contains(name, "%") {
		m.patterns = append(m.patterns, &target{name: name})
		return m.patterns[len(m.patterns)-1]
	}
	if m.targets[name] == nil {
		m.targets[name] = &target{name: name}
	}
	return m.targets[name]
}

// lines returns the commands that may run for the target.
func (t *target) lines() []command {
	var lines []command
	for _, recipe := range t.recipes {
		if recipe.replaces && len(recipe.lines) > 0 {
			lines = nil
		}
		lines = append(lines, recipe.lines...)
	}
	return lines
}
