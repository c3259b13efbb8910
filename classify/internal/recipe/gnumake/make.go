// Package gnumake follows what make would run. It reads GNU make's syntax and runs nothing.
//
// A variable that no makefile defines is unknown, since the environment may. Where a condition
// depends on one, both branches count.
package gnumake

import (
	"cmp"
	"slices"
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
)

// passedDown is the variable through which a command line's assignments reach the makes that it starts.
const passedDown = "-make"

// makefile is one start of make.
type makefile struct {
	// step is in the file that is being read, and afterwards in the first one.
	step *scene.Step
	line int
	// purpose tells this start of make from others that read the same files.
	purpose []string

	variables map[string]*variable
	// locals hold loop variables, arguments, automatic variables and those of a target, innermost last.
	locals    []map[string]*variable
	exported  map[string]bool
	exportAll bool
	outputs   map[string]string
	depth     int
	// undecided counts the enclosing conditions that could not be decided.
	undecided int

	targets  map[string]*target
	patterns []*target
	phonies  map[string]bool
	goal     string
	always   bool
}

// Run follows make. operands are goals and assignments, and files those given with -f.
// With always, files that are up to date are made too.
func Run(s *scene.Step, files, operands []string, always bool) {
	if len(files) == 0 {
		files = []string{recipe.FindHere(s, "GNUmakefile makefile Makefile")}
	}
	if inherited, _ := s.Changed(passedDown); inherited != "" {
		operands = slices.Concat(strings.Split(inherited, "\x00"), operands)
	}
	var goals, overrides []string
	for _, operand := range operands {
		if strings.Contains(operand, "=") {
			overrides = append(overrides, operand)
		} else {
			goals = append(goals, s.Resolve(operand))
		}
	}
	m := &makefile{
		step: s.With(passedDown, strings.Join(overrides, "\x00")), purpose: append([]string{s.Dir}, operands...), always: always,
		variables: map[string]*variable{}, exported: map[string]bool{}, outputs: map[string]string{}, targets: map[string]*target{},
	}
	m.define("MAKECMDGOALS", strings.Join(goals, " "))
	m.define("MAKEFILE_LIST", "")
	for _, override := range overrides {
		if a, ok := parseAssignment(override); ok {
			a.commandLine, a.export = true, true
			m.assign(m.variables, a)
		}
	}
	inside, text := m.open(files[0])
	if inside == nil {
		return
	}
	// What the file runs while it is read belongs to the goal too.
	s.Task(cmp.Or(soleGoal(goals), "all"), func() {
		recipe.Follow(inside, text, func() {
			m.step = inside
			m.read(text, 0)
			for _, file := range files[1:] {
				m.include(file)
			}
			if len(goals) == 0 {
				goals = m.defaultGoals()
			}
			for _, goal := range goals {
				m.build(goal, true)
			}
		})
	})
}

func soleGoal(goals []string) string {
	if len(goals) > 1 {
		return "several"
	}
	return strings.Join(goals, "")
}

func (m *makefile) defaultGoals() []string {
	if m.variables[".DEFAULT_GOAL"] != nil {
		return m.words("$(.DEFAULT_GOAL)")
	}
	return strings.Fields(m.goal)
}

// open returns the step inside a makefile and its text, or nil.
func (m *makefile) open(file string) (*scene.Step, string) {
	if file == "" {
		return nil, ""
	}
	if file == "-" {
		file = "/dev/stdin"
	}
	inside, text := m.step.Script(file, m.purpose...)
	if inside != nil {
		m.define("MAKEFILE_LIST", strings.TrimSpace(m.lookUp("MAKEFILE_LIST")+" "+file))
	}
	return inside, text
}

func (m *makefile) include(file string) {
	if inside, text := m.open(file); inside != nil {
		outside := m.step
		m.step = inside
		m.read(text, 0)
		m.step = outside
	}
}
