package just

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

type task struct {
	// parameters and dependencies are the two halves of the head, unparsed.
	parameters, dependencies string
	attributes               string
	body                     []string
	// at is inside the file, and line is the first line of the body.
	at   *scene.Step
	line int
}

func (f *justfile) read(s *scene.Step, file string) {
	if inside, text := s.Script(file, f.purpose...); inside != nil {
		f.readText(inside, text)
	}
}

func (f *justfile) readText(inside *scene.Step, text string) {
	var attributes strings.Builder
	rest, line := strings.ReplaceAll(text, "\r\n", "\n"), 1
	for rest != "" {
		var item string
		item, rest = cutItem(rest)
		at := line
		line += strings.Count(item, "\n") + 1
		switch item = strings.TrimSpace(item); {
		case item == "" || item[0] == '#':
		case item[0] == '[':
			attributes.WriteString(item)
		case f.declaration(inside.FromLine(at), path.Dir(inside.ScriptPath()), item):
			attributes.Reset()
		default:
			t := &task{attributes: attributes.String(), at: inside, line: line}
			t.body, rest = cutBody(rest)
			line += len(t.body)
			attributes.Reset()
			f.addTask(item, t)
		}
	}
}

// cutItem takes one line, or more where a string, a bracket or a backslash goes on. It drops a final comment.
func cutItem(text string) (item, rest string) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"', '\'', '`':
			_, after := cutString(text[i:])
			i = len(text) - len(after) - 1
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		case '\\':
			i++
		case '#':
			comment, after, _ := strings.Cut(text[i:], "\n")
			if depth <= 0 {
				return text[:i], after
			}
			i += len(comment)
		case '\n':
			if depth <= 0 {
				return text[:i], text[i+1:]
			}
		}
	}
	return text, ""
}

// cutBody takes the indented lines, without the indentation of the first.
func cutBody(text string) (body []string, rest string) {
	margin := ""
	for text != "" && strings.ContainsAny(text[:1], " \t\n") {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		if content := strings.TrimLeft(line, " \t"); margin == "" && content != "" {
			margin = line[:len(line)-len(content)]
		}
		body = append(body, strings.TrimPrefix(line, margin))
	}
	return body, text
}

// declaration takes in an item that is not a recipe, and reports whether it was one.
func (f *justfile) declaration(at *scene.Step, dir, item string) bool {
	head, value, assigns := strings.Cut(item, ":=")
	words := strings.Fields(head)
	if len(words) == 0 || strings.ContainsAny(head, ":=") {
		return false
	}
	name := words[len(words)-1]
	switch keyword := strings.TrimSuffix(words[0], "?"); {
	case assigns && keyword == "alias":
		f.aliases[name] = strings.TrimSpace(value)
	case keyword == "set" && len(words) > 1:
		f.settings[name] = strings.Trim(cmp.Or(value, "true"), ` "'`)
	case assigns:
		f.variables[name] = &variable{expression: value, at: at}
		if keyword == "export" {
			f.exported = append(f.exported, name)
		}
	case keyword == "import":
		f.read(at, at.In(dir).Path(at.Tilde(strings.Trim(name, `"'`))))
	case keyword == "mod" && len(words) > 1:
		f.modules[words[1]] = findModule(at.In(dir), words[1], strings.Trim(name, `"'`))
	}
	return true
}

func findModule(s *scene.Step, name, place string) string {
	return recipe.FindHere(s, place+" "+name+".just "+place+"/mod.just "+place+"/justfile "+place+"/.justfile")
}

func (f *justfile) addTask(head string, t *task) {
	name, rest := cutName(strings.TrimPrefix(head, "@"))
	colon := 0
	for colon < len(rest) && rest[colon] != ':' {
		if colon++; strings.ContainsAny(rest[colon-1:colon], "\"'`") {
			_, after := cutString(rest[colon-1:])
			colon = len(rest) - len(after)
		}
	}
	t.parameters, t.dependencies = rest[:colon], rest[min(colon+1, len(rest)):]
	if f.first == "" && t.at == f.step || t.has("default") {
		f.first = name
	}
	f.tasks[name] = append(f.tasks[name], t)
}

func (t *task) has(attribute string) bool {
	return slices.Contains(strings.FieldsFunc(t.attributes, func(r rune) bool { return strings.ContainsRune("[](), :", r) }), attribute)
}

// argument returns the first argument of an attribute.
func (t *task) argument(attribute string) string {
	_, after, _ := strings.Cut(t.attributes, attribute)
	if after = strings.TrimLeft(after, "(: "); !word.MatchAny(`"* '*`, after) {
		return ""
	}
	value, _ := cutString(after)
	return value
}
