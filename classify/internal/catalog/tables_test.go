package catalog

import (
	"slices"
	"strings"
	"testing"
	"time"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/shell"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// TestEveryPhraseCanFire spells each name and phrase of the tables as a command. It finds those
// that an earlier row hides, that spell a flag by another than its first name, or that no word can fit.
func TestEveryPhraseCanFire(t *testing.T) {
	w := tableWalk{t, t.TempDir()}
	for _, family := range families {
		for i := range family.programs {
			entry := &family.programs[i]
			for name := range strings.FieldsSeq(entry.names) {
				if lookUp(filled(name)) != entry {
					t.Errorf("%s has another entry", name)
				}
			}
			w.program([]string{filled(strings.Fields(entry.names)[0])}, entry)
		}
	}
}

type tableWalk struct {
	*testing.T
	dir string
}

func filled(pattern string) string { return strings.ReplaceAll(pattern, "*", "x") }

func (w tableWalk) program(argv []string, p *program) {
	for i := range p.subs {
		for name := range strings.FieldsSeq(p.subs[i].names) {
			if entryFor(p.subs, name) != &p.subs[i] {
				w.Errorf("%v has %s twice", argv, name)
			}
		}
		w.program(append(slices.Clip(argv), strings.Fields(p.subs[i].names)[0]), &p.subs[i])
	}
	w.action(argv, p.does, func(a action) { p.does = a })
}

// action checks that the command reaches the action, which replace takes out of the table for the while.
func (w tableWalk) action(argv []string, a action, replace func(action)) {
	defer replace(a)
	with := func(more ...string) []string { return slices.Concat(argv, more) }
	switch a := a.(type) {
	case nil:
	case *nounVerb:
		w.nounVerb(argv, *a)
	case nounVerb:
		w.nounVerb(argv, a)
	case all:
		for i := range a {
			w.action(argv, a[i], func(then action) { a[i] = then })
		}
	case when:
		for i, row := range a {
			if row.then == nil {
				a[i].then = hidesInput{} // an exception must be reached too
			}
			for _, words := range spellings(row.phrases) {
				w.action(with(words...), a[i].then, func(then action) { a[i].then = then })
			}
			a[i].then = row.then
		}
	default:
		reached := false
		replace(fn(func(*command) { reached = true }))
		if w.effects(argv); !reached {
			w.Errorf("%v does not reach its action", argv)
		}
	}
}

func (w tableWalk) nounVerb(argv []string, tool nounVerb) {
	for i := range tool.routes {
		for _, words := range spellings(phrases(tool.routes[i].names)) {
			w.program(slices.Concat(argv, words), &tool.routes[i])
		}
	}
	for want, list := range map[capability.Capability]phrases{
		capability.InfraDestroy: tool.destroys, capability.DataDestroy: tool.wipes, capability.InfraApply: tool.applies,
		capability.SecretRead: tool.shows, capability.NetSend: tool.sends,
	} {
		if list == "" {
			continue
		}
		for _, words := range spellings(list) {
			has := func(e capability.Effect) bool { return e.Capability == want }
			if command := slices.Concat(argv, words); !slices.ContainsFunc(w.effects(command), has) {
				w.Errorf("%v has no effect %s", command, want)
			}
		}
	}
}

// spellings returns arguments for each combination of the alternatives in the phrases.
func spellings(list phrases) (all [][]string) {
	for phrase := range strings.SplitSeq(string(list), ",") {
		if phrase == "" {
			return [][]string{{"x"}}
		}
		commands := [][]string{nil}
		for term := range strings.FieldsSeq(strings.ReplaceAll(phrase, "...", "x")) {
			if term == "$" || term[0] == '!' {
				continue
			}
			var longer [][]string
			for option := range strings.SplitSeq(term, "|") {
				if option[0] == '-' && !strings.Contains(option, "=") {
					option += "=x"
				}
				for _, command := range commands {
					longer = append(longer, append(slices.Clip(command), filled(option)))
				}
			}
			commands = longer
		}
		all = append(all, commands...)
	}
	return all
}

func (w tableWalk) effects(argv []string) []capability.Effect {
	return effectsOf(w.T, w.dir, strings.ReplaceAll(word.QuoteAll(argv), "'<'", "<<< x"))
}

func effectsOf(t *testing.T, dir, code string) []capability.Effect {
	t.Helper()
	getenv := func(string) string { return "" }
	setting := scene.Premises{
		World: world.New(dir, getenv, time.Time{}), Home: dir, Project: dir, Getenv: getenv, Facts: &capability.FactSet{},
		RunShell: shell.Run, RunProgram: Run,
	}
	done, err := scene.Run(setting, dir, func(s *scene.Step) { shell.Run(s, code, nil) })
	if err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	return done.Effects
}
