package recipe

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/tree"
	"guard/classify/internal/word"
)

// Tasks says where a runner keeps its tasks: places of the form FILE:KEY.KEY, separated by spaces.
// The runners differ little in what a task holds, so one reader serves them all.
type Tasks string

// Run follows a task, and reports whether there is one of that name.
func (tasks Tasks) Run(s *scene.Step, name string, argv []string) bool {
	for place := range strings.FieldsSeq(string(tasks)) {
		fileName, keys, _ := strings.Cut(place, ":")
		file := FindAbove(s, fileName)
		if file == "" {
			continue
		}
		content, table := tree.Decode(file, peek(s, file)), strings.Split(keys, ".")
		if !content.At(table...).At(name).Exists() {
			continue
		}
		if t, text := s.Script(file, append([]string{name}, argv...)...); t != nil {
			t = t.In(strings.TrimSuffix(file, fileName)).FromLine(lineOf(text, table[len(table)-1], name))
			f := taskFile{table: content.At(table...), done: map[string]bool{}}
			t.Task(name, func() { Follow(t, text, func() { f.named(withTable(t, content.At("env")), name, argv) }) })
		}
		return true
	}
	return false
}

// taskFile is one run of the tasks of a file.
type taskFile struct {
	table tree.Value
	done  map[string]bool
}

func withTable(s *scene.Step, env tree.Value) *scene.Step {
	for _, name := range env.Keys() {
		value := env.At(name).Text()
		if value == "" || strings.ContainsAny(value, "${") {
			value = word.Unknown
		}
		s = s.With(name, value)
	}
	return s
}

func (f *taskFile) named(s *scene.Step, name string, argv []string) {
	if f.done[name] {
		return
	}
	f.done[name] = true
	s = s.Fork()
	for _, prefix := range [...]string{"pre_", "pre-"} {
		f.step(s, f.table.At(prefix+name), nil)
	}
	f.step(s, f.table.At(name), argv)
	for _, prefix := range [...]string{"post_", "post-"} {
		f.step(s, f.table.At(prefix+name), nil)
	}
}

// step follows a line, a list of steps, or a table that describes one.
func (f *taskFile) step(s *scene.Step, task tree.Value, argv []string) {
	s.Tick()
	switch task.Plain().(type) {
	case string:
		f.line(s, task.Text(), argv)
	case []any:
		for _, item := range task.Items() {
			f.step(s.Fork(), item, argv)
		}
	case map[string]any:
		f.described(withTable(s.Fork(), task.At("env")), task, argv)
	}
}

func (f *taskFile) described(s *scene.Step, task tree.Value, argv []string) {
	f.step(s, task.First("depends deps depends-on depends_on dependencies"), nil)
	if dir := task.First("cwd dir working_dir").Text(); dir != "" && !strings.Contains(dir, "{{") {
		s = s.In(dir)
	}
	if words := task.At("cmd").Texts(); len(words) > 1 {
		s.Exec(slices.Concat(words, argv)...)
	} else if program := task.At("command").Text(); program != "" {
		f.line(s, program, slices.Concat(task.At("args").Texts(), argv))
	} else {
		f.step(s, task.First("cmd shell run script composite sequence chain ref task"), argv)
	}
	f.step(s, task.At("depends_post"), nil)
}

// line follows another task if the line starts with its name, and else a shell line.
func (f *taskFile) line(s *scene.Step, line string, argv []string) {
	line = strings.TrimPrefix(strings.TrimPrefix(line, "- "), "@")
	if words := strings.Fields(line); len(words) > 0 && f.table.At(words[0]).Exists() && !f.done[words[0]] {
		f.named(s, words[0], slices.Concat(words[1:], argv))
		if len(words) == 1 {
			return
		}
	}
	line = fillTemplates(strings.TrimSpace(line), func(string) string { return word.Unknown })
	if strings.Contains(line, "{args}") {
		line, argv = strings.ReplaceAll(line, "{args}", word.QuoteAll(argv)), nil
	}
	Shell(s, line+word.QuoteAll(argv))
}

// fillTemplates replaces each {{expression}}.
func fillTemplates(text string, value func(expression string) string) string {
	var b strings.Builder
	for {
		before, after, _ := strings.Cut(text, "{{")
		expression, rest, closed := strings.Cut(after, "}}")
		if !closed {
			return b.String() + text
		}
		b.WriteString(before + value(strings.Trim(expression, " -")))
		text = rest
	}
}
