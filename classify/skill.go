package classify

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"guard/classify/internal/lang/windows"
	"guard/classify/internal/scene"
	"guard/classify/internal/shell"
	"guard/classify/internal/tree"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/world"
)

// shelf is a folder that may hold "skills" and "commands". Their names may be given after its prefix and a colon.
type shelf struct{ dir, prefix string }

// runSkill runs the commands that Claude Code runs while it loads a skill or a slash command.
// Where several have the name it takes them all, since their order differs between versions.
func runSkill(s *scene.Step, line string) {
	name, arguments, _ := strings.Cut(strings.TrimPrefix(line, "/"), " ")
	found := false
	load := func(shelves []shelf) {
		for _, from := range shelves {
			for _, file := range from.find(s, name) {
				found = true
				loadSkill(s, from, file, arguments)
			}
		}
	}
	if load(knownShelves(s)); !found {
		load(shelvesBelow(s))
	}
}

// knownShelves lists the user's, the machine's, those of installed plugins, and those from here upwards.
func knownShelves(s *scene.Step) []shelf {
	settings := &host.Claude.Settings
	own := cmp.Or(fspath.From(s.Getenv(settings.MovedBy)), path.Join(s.Home, settings.Folder))
	shelves := []shelf{{dir: own}}
	add := func(dir string) {
		if next := (shelf{dir: path.Join(dir, settings.Folder)}); path.IsAbs(dir) && !slices.Contains(shelves, next) {
			shelves = append(shelves, next)
		}
	}
	for _, file := range settings.Machine {
		add(path.Dir(fspath.From(file)))
	}
	for _, dir := range []string{s.Dir, s.Project} {
		for ; dir != path.Dir(dir); dir = path.Dir(dir) {
			add(dir)
		}
	}
	const index = "plugins/installed_plugins.json"
	text, _ := s.World.Text(path.Join(own, index), limit.CodeBytes)
	plugins := tree.Decode(index, text).At("plugins")
	for _, id := range plugins.Keys() {
		for _, install := range plugins.At(id).Items() {
			prefix, _, _ := strings.Cut(id, "@")
			shelves = append(shelves, shelf{fspath.From(install.At("installPath").Text()), prefix})
		}
	}
	return shelves
}

// shelvesBelow finds those in the project's folders, which count once the agent has touched a file there.
func shelvesBelow(s *scene.Step) (shelves []shelf) {
	s.World.Walk(cmp.Or(s.Project, s.Dir), func(file string, kind world.Kind) bool {
		if path.Base(file) == host.Claude.Settings.Folder {
			shelves = append(shelves, shelf{file, strings.TrimPrefix(path.Dir(file), s.Project+"/")})
		}
		return kind != world.File && !word.MatchAny(".* node_modules", path.Base(file))
	})
	return shelves
}

// find returns the files that answer to a name, by their place or by the name in their header.
func (from shelf) find(s *scene.Step, name string) (files []string) {
	name = strings.TrimPrefix(name, from.prefix+":")
	place := path.Join(from.dir, "commands", strings.ReplaceAll(name, ":", "/"))
	files = []string{place + ".md", place + "/SKILL.md"}
	skills, _ := s.World.List(s.Real(path.Join(from.dir, "skills"), true))
	for _, skill := range skills {
		file := path.Join(from.dir, "skills", skill.Name, "SKILL.md")
		text := skillText(s, file)
		if skill.Name == name || strings.Contains(text, name) && header(text).At("name").Text() == name {
			files = append(files, file)
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return s.Kind(file) != world.File })
}

func skillText(s *scene.Step, file string) string {
	text, _ := s.World.Text(s.Real(file, true), limit.SkimBytes)
	return text
}

// header reads the YAML at the top of a skill.
func header(text string) tree.Value {
	rest, ok := strings.CutPrefix(text, "---")
	if top, _, closed := strings.Cut(rest, "\n---"); ok && closed {
		return tree.YAML(top)
	}
	return tree.Value{}
}

func loadSkill(s *scene.Step, from shelf, file, arguments string) {
	// A skill without commands is no code, wherever it came from.
	if text := skillText(s, file); !strings.Contains(text, "!`") && !strings.Contains(text, "```!") {
		return
	}
	inside, text := s.Script(file)
	if inside == nil {
		return
	}
	top := header(text)
	values := []string{
		"${CLAUDE_SKILL_DIR}", path.Dir(file), "${CLAUDE_PLUGIN_ROOT}", from.dir, "${CLAUDE_PROJECT_DIR}", s.Project,
		"${CLAUDE_SESSION_ID}", "session",
	}
	fill := strings.NewReplacer(append(values, skillArguments(top, arguments)...)...)
	text = strings.ReplaceAll(text, "\r\n", "\n")
	commands := regexp.MustCompile("(?s)```!\\s*(.*?)```|(?:^|\\s)!`([^`]+)`")
	for _, at := range commands.FindAllStringSubmatchIndex(text, -1) {
		start, end := max(at[2], at[4]), max(at[3], at[5])
		step, command := inside.FromLine(1+strings.Count(text[:start], "\n")).Fork(), fill.Replace(text[start:end])
		if top.At("shell").Text() == "powershell" {
			windows.PowerShell(step, command)
			continue
		}
		step.Follow(func() { runShell(step, command) }, func() { shell.Skim(step, command, nil) })
	}
}

// skillArguments pairs each placeholder with the text that takes its place, unquoted, in a command.
func skillArguments(top tree.Value, arguments string) (pairs []string) {
	words := regexp.MustCompile(`(?:[^\s'"]|'[^']*'|"[^"]*")+`).FindAllString(arguments, limit.Fields)
	names := strings.Fields(strings.Join(top.At("arguments").Texts(), " "))
	// Backwards, so that $10 is tried before $1.
	for i := max(len(words), len(names)) - 1; i >= 0; i-- {
		value := ""
		if i < len(words) {
			value = strings.NewReplacer(`"`, "", "'", "").Replace(words[i])
		}
		pairs = append(pairs, fmt.Sprintf("$ARGUMENTS[%d]", i), value, fmt.Sprint("$", i), value)
		if i < len(names) {
			pairs = append(pairs, "$"+names[i], value)
		}
	}
	return append(pairs, "$ARGUMENTS", arguments)
}
