package recipe

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"guard/classify/internal/scene"
	"guard/classify/internal/shell"
	"guard/classify/internal/tree"
	"guard/classify/internal/word"
	"guard/internal/slice"
	"guard/internal/world"
)

const taskfileNames = "Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml Taskfile.dist.yml Taskfile.dist.yaml"

// taskfile is one run of the tasks of a Taskfile.
type taskfile struct {
	content   tree.Value
	file      string
	text      string
	overrides taskVars
	done      map[string]bool
}

// taskVars are worked out when first used, since they may name each other in any order.
type taskVars map[string]func() string

// Taskfile follows go-task. operands are tasks and NAME=value words, and file may be empty.
func Taskfile(s *scene.Step, file string, operands, passed []string) {
	overrides := taskVars{"CLI_ARGS": func() string { return word.QuoteAll(passed) }}
	var tasks []string
	for _, operand := range operands {
		if name, value, ok := strings.Cut(operand, "="); ok {
			overrides[name] = func() string { return value }
		} else {
			tasks = append(tasks, operand)
		}
	}
	if file = cmp.Or(file, FindAbove(s, taskfileNames)); file != "" {
		file = s.Path(file)
		runTaskfile(s.In(path.Dir(file)), file, slice.Or(tasks, "default"), overrides)
	}
}

func runTaskfile(s *scene.Step, file string, tasks []string, overrides taskVars) {
	if s.Kind(file) == world.Dir {
		file = FindHere(s.In(file), taskfileNames)
	}
	t, text := s.Script(file, tasks...)
	if t == nil {
		return
	}
	f := taskfile{content: tree.YAML(text), file: file, text: text, overrides: overrides, done: map[string]bool{}}
	if !f.content.Exists() {
		t.Skim(func() { shell.Skim(t, strings.ReplaceAll(text, "- ", "\n"), nil) })
	}
	dir := func() string { return path.Dir(file) }
	for _, name := range tasks {
		t.Task(name, func() {
			Follow(t, text, func() {
				vars := f.with(t, taskVars{"ROOT_DIR": dir, "TASKFILE_DIR": dir}, f.content.At("env"))
				vars = f.with(t, vars, f.content.At("vars"))
				f.task(f.exporting(t, vars, f.content.At("env")), name, vars)
			})
		})
	}
}

// with adds variables. One that names itself means the outer one.
func (f *taskfile) with(s *scene.Step, outer taskVars, defined tree.Value) taskVars {
	vars := maps.Clone(outer)
	s.Spend(len(vars))
	for _, name := range defined.Keys() {
		busy, definition := false, defined.At(name)
		value := sync.OnceValue(func() string {
			busy = true
			defer func() { busy = false }()
			if command := definition.At("sh").Text(); command != "" {
				return Output(s, vars.fill(s, command), TrimOutput)
			}
			return vars.fill(s, definition.Text())
		})
		vars[name] = func() string {
			if busy {
				return outer.lookUp(s, name)
			}
			return value()
		}
	}
	maps.Copy(vars, f.overrides)
	return vars
}

func (f *taskfile) exporting(s *scene.Step, vars taskVars, env tree.Value) *scene.Step {
	vars = f.with(s, vars, env)
	for _, name := range env.Keys() {
		s = s.With(name, vars[name]())
	}
	return s
}

func (vars taskVars) lookUp(s *scene.Step, name string) string {
	if value := vars[name]; value != nil {
		return value()
	}
	return s.Var(name)
}

// fill knows {{.NAME}} and {{.NAME | default "text"}}. The text of both sides of an if is kept.
func (vars taskVars) fill(s *scene.Step, text string) string {
	return fillTemplates(text, func(expression string) string {
		words := strings.Fields(expression)
		if len(words) == 0 || word.In(words[0], "if else end range with") {
			return ""
		}
		name, plain := strings.CutPrefix(words[0], ".")
		value := word.Unknown
		if plain {
			value = vars.lookUp(s, name)
		}
		hasDefault := len(words) == 4 && words[2] == "default" && words[3][0] == '"'
		if hasDefault && (value == "" || word.Blank(value)) {
			return strings.Trim(words[3], `"`)
		}
		s.Spend(len(value))
		return value
	})
}

func (f *taskfile) task(s *scene.Step, name string, vars taskVars) {
	task := f.find(name)
	if !task.Exists() {
		f.included(s, name)
		return
	}
	if f.done[name] {
		return
	}
	f.done[name] = true
	defer delete(f.done, name)
	root := s.Fork()
	s, vars = root.FromLine(lineOf(f.text, "tasks", name)), f.with(s, vars, task.At("vars"))
	if dir := task.At("dir").Text(); dir != "" {
		s = s.In(vars.fill(s, dir))
	}
	s = f.exporting(s, vars, task.At("env"))
	for _, dependency := range task.At("deps").Items() {
		f.call(root, dependency, vars)
	}
	commands := task.First("cmds cmd")
	if task.Keys() == nil {
		commands = task
	}
	for _, command := range commands.Items() {
		if deferred := command.At("defer"); deferred.Exists() {
			command = deferred
		}
		if command.At("task").Exists() {
			f.call(root, command, vars)
		} else {
			Shell(s, vars.fill(s, cmp.Or(command.Text(), command.At("cmd").Text())))
		}
	}
}

func (f *taskfile) find(name string) tree.Value {
	tasks := f.content.At("tasks")
	for _, key := range tasks.Keys() {
		if slices.Contains(tasks.At(key, "aliases").Texts(), name) {
			name = key
		}
	}
	return tasks.At(name)
}

func (f *taskfile) call(s *scene.Step, call tree.Value, vars taskVars) {
	s.Tick()
	f.task(s, vars.fill(s, cmp.Or(call.Text(), call.At("task").Text())), f.with(s, vars, call.At("vars")))
}

func (f *taskfile) included(s *scene.Step, name string) {
	space, task, _ := strings.Cut(name, ":")
	include := f.content.At("includes", space)
	if file := cmp.Or(include.Text(), include.At("taskfile").Text()); file != "" {
		here := s.In(path.Dir(f.file))
		runTaskfile(here.In(include.At("dir").Text()), here.Path(file), []string{cmp.Or(task, "default")}, f.overrides)
	}
}
