package recipe

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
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
		content, table := decode(file, peek(s, file)), strings.Split(keys, ".")
		if !content.at(table...).at(name).exists() {
			continue
		}
		if t, text := s.Script(file, append([]string{name}, argv...)...); t != nil {
			t = t.In(strings.TrimSuffix(file, fileName)).FromLine(lineOf(text, table[len(table)-1], name))
			f := taskFile{table: content.at(table...), done: map[string]bool{}}
			t.Task(name, func() { Follow(t, text, func() { f.named(withTable(t, content.at("env")), name, argv) }) })
		}
		return true
	}
	return false
}

// taskFile is one run of the tasks of a file.
type taskFile struct {
	table tree
	done  map[string]bool
}

func withTable(s *scene.Step, env tree) *scene.Step {
	for _, name := range env.keys() {
		value := env.at(name).text()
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
		f.step(s, f.table.at(prefix+name), nil)
	}
	f.step(s, f.table.at(name), argv)
	for _, prefix := range [...]string{"post_", "post-"} {
		f.step(s, f.table.at(prefix+name), nil)
	}
}

// step follows a line, a list of steps, or a table that describes one.
func (f *taskFile) step(s *scene.Step, task tree, argv []string) {
	s.Tick()
	switch task.value.(type) {
	case string:
		f.line(s, task.text(), argv)
	case []any:
		for _, item := range task.items() {
			f.step(s.Fork(), item, argv)
		}
	case map[string]any:
		f.described(withTable(s.Fork(), task.at("env")), task, argv)
	}
}

func (f *taskFile) described(s *scene.Step, task tree, argv []string) {
	f.step(s, task.first("depends deps depends-on depends_on dependencies"), nil)
	if dir := task.first("cwd dir working_dir").text(); dir != "" && !strings.Contains(dir, "{{") {
		s = s.In(dir)
	}
	if words := task.at("cmd").texts(); len(words) > 1 {
		s.Exec(slices.Concat(words, argv)...)
	} else if program := task.at("command").text(); program != "" {
		f.line(s, program, slices.Concat(task.at("args").texts(), argv))
	} else {
		f.step(s, task.first("cmd shell run script composite sequence chain ref task"), argv)
	}
	f.step(s, task.at("depends_post"), nil)
}

// line follows another task if the line starts with its name, and else a shell line.
func (f *taskFile) line(s *scene.Step, line string, argv []string) {
	line = strings.TrimPrefix(strings.TrimPrefix(line, "- "), "@")
	if words := strings.Fields(line); len(words) > 0 && f.table.at(words[0]).exists() && !f.done[words[0]] {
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
