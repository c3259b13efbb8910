// Package just follows the recipes of a justfile. It runs nothing.
package just

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// justfile is one start of just.
type justfile struct {
	// step is inside the first file.
	step           *scene.Step
	purpose        []string
	dir, invokedIn string

	variables                  map[string]*variable
	exported                   []string
	settings, aliases, modules map[string]string
	// tasks holds several of one name where each is for another system.
	tasks map[string][]*task
	first string
	done  map[string]bool
}

// Run follows just. operands are NAME=value words, then recipes with their arguments. file and dir may be empty.
func Run(s *scene.Step, file, dir string, operands []string) {
	if file = cmp.Or(file, recipe.FindAbove(s, "justfile Justfile .justfile JUSTFILE")); file == "" {
		return
	}
	file = s.Path(file)
	f := &justfile{
		purpose: operands, dir: s.Path(cmp.Or(dir, path.Dir(file))), invokedIn: s.Dir, variables: map[string]*variable{}, done: map[string]bool{},
		settings: map[string]string{}, aliases: map[string]string{}, modules: map[string]string{}, tasks: map[string][]*task{},
	}
	inside, text := s.Script(file, operands...)
	if f.step = inside; inside != nil {
		recipe.Follow(inside, text, func() {
			f.readText(inside, text)
			f.start(s, operands)
		})
	}
}

func (f *justfile) start(s *scene.Step, operands []string) {
	f.dir = s.In(f.dir).Path(f.settings["working-directory"])
	for len(operands) > 0 && strings.Contains(operands[0], "=") {
		name, value, _ := strings.Cut(operands[0], "=")
		f.variables[name], operands = &variable{value: value, done: true}, operands[1:]
	}
	// All commands in backticks run, whichever recipe does.
	for _, name := range slices.Sorted(maps.Keys(f.variables)) {
		f.variable(name)
	}
	operands = slice.Or(operands, f.first)
	for len(operands) > 0 {
		operands = f.run(f.step, operands[0], operands[1:])
	}
}

// run follows a recipe, and returns the arguments that it does not take.
func (f *justfile) run(s *scene.Step, name string, argv []string) (rest []string) {
	s.Tick()
	name = cmp.Or(f.aliases[name], name)
	if module, inner, _ := strings.Cut(name, "::"); f.modules[module] != "" {
		Run(s, f.modules[module], "", slices.Concat(strings.Fields(inner), argv))
		return nil
	}
	for _, t := range f.tasks[name] {
		e := &evaluator{justfile: f, at: s.InScriptOf(t.at).Fork(), arguments: map[string]string{}}
		var taken []string
		taken, rest = e.bind(t, argv)
		if key := name + "\x00" + t.attributes + strings.Join(taken, "\x00"); !f.done[key] {
			f.done[key] = true
			s.Task(name, func() { e.follow(t, append([]string{name}, taken...)) })
		}
	}
	return rest
}

// bind gives the parameters their values, and exports what is to be exported.
func (e *evaluator) bind(t *task, argv []string) (taken, rest []string) {
	all := e.settings["export"] == "true"
	for _, name := range slices.Sorted(maps.Keys(e.variables)) {
		if all || slices.Contains(e.exported, name) {
			e.at = e.at.With(name, e.variable(name))
		}
	}
	for e.rest = t.parameters; ; {
		variadic, exported := e.take("+") || e.take("*"), e.take("$")
		var name, value string
		if name, e.rest = cutName(e.rest); name == "" {
			return taken, argv
		}
		if e.take("=") {
			e.skipped = len(argv) > 0
			value, e.skipped = e.term(), false
		}
		count := min(1, len(argv))
		if variadic {
			count = len(argv)
		}
		switch {
		case count > 0:
			value, taken, argv = strings.Join(argv[:count], " "), append(taken, argv[:count]...), argv[count:]
		case value != "":
			taken = append(taken, value)
		case !variadic && !strings.Contains(t.parameters, name+"="):
			// just would refuse to run, and an empty value would mislead.
			value = word.Unknown
		}
		if e.arguments[name] = value; all || exported {
			e.at = e.at.With(name, value)
		}
	}
}

func (e *evaluator) follow(t *task, argv []string) {
	before, after, _ := strings.Cut(t.dependencies, "&&")
	e.dependencies(before)
	s := e.at.In(e.dir).In(t.argument("working-directory"))
	if t.has("no-cd") {
		s = s.In(e.invokedIn)
	}
	if e.settings["positional-arguments"] != "true" && !t.has("positional-arguments") {
		argv = argv[:1]
	}
	if len(t.body) > 0 && strings.HasPrefix(t.body[0], "#!") || t.has("script") {
		e.script(s.FromLine(t.line), t, argv[1:])
	} else {
		e.lines(s, t, argv)
	}
	e.dependencies(after)
}

func (e *evaluator) dependencies(list string) {
	for e.rest = list; ; {
		withArguments := e.take("(")
		start := e.rest
		name, rest := cutName(start)
		for strings.HasPrefix(rest, "::") {
			_, rest = cutName(rest[2:])
			name = start[:len(start)-len(rest)]
		}
		if e.rest = rest; name == "" {
			return
		}
		var argv []string
		for left := -1; withArguments && !e.take(")") && left != len(e.rest); {
			left = len(e.rest)
			argv = append(argv, e.expression())
		}
		e.run(e.at, name, argv)
	}
}

// script hands a whole body to its interpreter.
func (e *evaluator) script(s *scene.Step, t *task, argv []string) {
	body := e.interpolate(strings.Join(t.body, "\n"))
	interpreter := recipe.Interpreter(body)
	if interpreter == nil {
		interpreter = strings.Fields(cmp.Or(t.argument("script"), "sh"))
	}
	for variant := range scene.OneOfEach(s, recipe.Variants(s, body)) {
		s.Feed(variant).Exec(slices.Concat(interpreter, []string{"/dev/stdin"}, argv)...)
	}
}

// lines gives each line a shell of its own.
func (e *evaluator) lines(s *scene.Step, t *task, argv []string) {
	for i := 0; i < len(t.body); i++ {
		first := i
		for strings.HasSuffix(t.body[i], `\`) && i+1 < len(t.body) {
			i++
		}
		line := strings.TrimLeft(strings.Join(t.body[first:i+1], "\n"), "@- \t")
		recipe.Shell(s.FromLine(t.line+first), e.interpolate(line), argv...)
	}
}
