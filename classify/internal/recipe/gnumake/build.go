package gnumake

import (
	"slices"
	"strings"
	"unicode"

	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
	"guard/internal/world"
)

// build follows a target after its prerequisites. Any file that has prerequisites may be out of date.
func (m *makefile) build(name string, goal bool) {
	if strings.Contains(name, "%") || !word.Known(name) {
		return
	}
	t := m.target(name)
	if t.built {
		return
	}
	t.built = true
	if m.depth++; m.depth > limit.Nesting {
		scene.Exceed("levels of nesting", limit.Nesting)
	}
	if len(t.lines()) == 0 && !m.phony(t) {
		m.applyPattern(t, goal)
	}
	scope := map[string]*variable{}
	m.within(scope, func() {
		for _, a := range m.assignmentsFor(t) {
			m.assign(scope, a)
		}
		m.step.Task(name, func() { m.update(t, goal) })
	})
	m.depth--
}

func (m *makefile) update(t *target, goal bool) {
	for _, prerequisite := range t.prerequisites {
		m.build(prerequisite, false)
	}
	if lines := t.lines(); len(lines) > 0 && m.outdated(t) {
		// Whether a file that another target needs is made depends on time stamps.
		isFile := !goal && !m.phony(t) && strings.ContainsAny(t.name, "./")
		m.step.Perhaps(isFile, func() { m.within(automaticVariables(t), func() { m.run(lines) }) })
	}
}

func (m *makefile) phony(t *target) bool {
	if m.phonies == nil {
		m.phonies = map[string]bool{}
		for _, name := range m.target(".PHONY").prerequisites {
			m.phonies[name] = true
		}
	}
	return m.phonies[t.name]
}

func (m *makefile) outdated(t *target) bool {
	if len(t.prerequisites) > 0 || m.always || m.phony(t) {
		return true
	}
	_, exists := m.step.Exists(t.name)
	return !exists
}

func (m *makefile) assignmentsFor(t *target) []assignment {
	var assignments []assignment
	m.step.SpendWords(len(m.patterns) / 4)
	for _, p := range m.patterns {
		if _, fits := stemOf(p.name, t.name); fits {
			assignments = append(assignments, p.assignments...)
		}
	}
	return append(assignments, t.assignments...)
}

// applyPattern gives a target the recipe of a pattern rule. One rule does much the same for each
// of its files, so only the first few are followed.
func (m *makefile) applyPattern(t *target, goal bool) {
	for _, p := range m.patterns {
		stem, fits := stemOf(p.name, t.name)
		applies := fits && stem != "" && len(p.lines()) > 0
		onlyForGoals := p.name == "%" || p.uses >= limit.Alternatives
		if !applies || onlyForGoals && !goal {
			continue
		}
		if needed := withStem(p.prerequisites, stem); !slices.ContainsFunc(needed, m.unobtainable) {
			p.uses++
			t.stem, t.prerequisites, t.recipes = stem, append(needed, t.prerequisites...), p.recipes
			return
		}
	}
}

func (m *makefile) unobtainable(name string) bool {
	return m.targets[name] == nil && m.step.Kind(name) == world.Missing && !slices.ContainsFunc(m.patterns, func(p *target) bool {
		_, fits := stemOf(p.name, name)
		return fits && p.name != "%"
	})
}

func automaticVariables(t *target) map[string]*variable {
	all := strings.Join(t.prerequisites, " ")
	first, _, _ := strings.Cut(all, " ")
	return map[string]*variable{
		"@": constant(t.name), "<": constant(first), "*": constant(t.stem), "^": constant(all), "+": constant(all), "?": constant(all),
	}
}

// run gives each line a shell of its own, unless the makefile asks for one per recipe.
func (m *makefile) run(lines []command) {
	outside := m.step
	defer func() { m.step = outside }()
	if m.targets[".ONESHELL"] != nil {
		texts := slice.Map(lines, func(line command) string { return line.text })
		lines = []command{{text: strings.Join(texts, "\n"), at: lines[0].at}}
	}
	for _, line := range lines {
		m.step = line.at
		s := m.exporting(line.at)
		for variant := range scene.OneOfEach(s, recipe.Variants(s, m.expand(line.text))) {
			for _, text := range m.shellLines(variant) {
				s.Perhaps(line.conditional, func() { recipe.Shell(s, text) })
			}
		}
	}
}

func (m *makefile) shellLines(text string) []string {
	var lines []string
	for r := (reader{rest: text}); r.rest != ""; {
		lines = append(lines, withoutPrefixes(r.line()))
	}
	if m.targets[".ONESHELL"] != nil {
		return []string{strings.Join(lines, "\n")}
	}
	return lines
}

// withoutPrefixes also drops an unknown that is glued to the command's name, such as $(QUIET)rm.
func withoutPrefixes(line string) string {
	line = strings.TrimLeft(line, "@-+ \t")
	if rest := strings.TrimLeftFunc(line, word.IsHole); rest != "" && unicode.IsLetter(rune(rest[0])) {
		return rest
	}
	return line
}

// exporting gives a recipe's shell the exported variables, each expanded only if it is used.
func (m *makefile) exporting(s *scene.Step) *scene.Step {
	t := s.Fork()
	all := m.exportAll || m.targets[".EXPORT_ALL_VARIABLES"] != nil
	t.Env = func(name string) (string, bool) {
		value, inherited := s.Changed(name)
		handedOn := all || inherited || m.exported[name]
		if m.find(name) != nil && name != "SHELL" && handedOn {
			return m.lookUp(name), true
		}
		return value, inherited
	}
	return t
}
