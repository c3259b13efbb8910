package gnumake

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// referenceCost counts for each reference against the limit on expanded text, so that empty ones cannot multiply for free.
const referenceCost = 64

func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	if m.depth++; m.depth > limit.Nesting {
		scene.Exceed("levels of nesting", limit.Nesting)
	}
	var b strings.Builder
	for found := true; found; {
		var before string
		before, text, found = strings.Cut(text, "$")
		b.WriteString(before)
		inner, size := cutReference(text)
		value := inner
		if text = text[size:]; size > 0 && inner != "$" {
			value = m.reference(inner)
		}
		m.step.Spend(len(before) + len(value) + referenceCost)
		b.WriteString(value)
	}
	m.depth--
	return b.String()
}

// words returns the words of every variant of an expansion.
func (m *makefile) words(text string) []string {
	return strings.Fields(strings.Join(recipe.Variants(m.step, m.expand(text)), " "))
}

// cutReference reads what follows a dollar sign.
func cutReference(text string) (inner string, size int) {
	if text == "" || text[0] != '(' && text[0] != '{' {
		_, size = utf8.DecodeRuneInString(text)
		return text[:size], size
	}
	closing, depth := ")}"[strings.IndexByte("({", text[0])], 0
	for i := range len(text) {
		switch text[i] {
		case text[0]:
			depth++
		case closing:
			if depth--; depth == 0 {
				return text[1:i], i + 1
			}
		}
	}
	return text[1:], len(text)
}

// splitArguments splits at commas outside brackets, into at most n parts if n is positive.
func splitArguments(text string, n int) []string {
	var parts []string
	start, depth := 0, 0
	for i := 0; i < len(text) && len(parts) != n-1; i++ {
		switch text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		case ',':
			if depth <= 0 {
				parts, start = append(parts, text[start:i]), i+1
			}
		}
	}
	return append(parts, text[start:])
}

func (m *makefile) reference(inner string) string {
	if i := strings.IndexAny(inner, " \t"); i > 0 {
		if value, ok := m.function(inner[:i], strings.TrimLeft(inner[i:], " \t")); ok {
			return value
		}
	}
	name, change := inner, ""
	if i := indexOutside(inner, ":"); i >= 0 {
		name, change = inner[:i], m.expand(inner[i+1:])
	}
	value := m.eachVariant([]string{m.expand(name)}, func(names []string) string { return m.lookUp(names[0]) })
	from, to, changed := strings.Cut(change, "=")
	if !changed {
		return value
	}
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return m.onText("patsubst", []string{from, to, value})
}

// eachVariant applies a function to each combination of the alternatives in its arguments.
func (m *makefile) eachVariant(arguments []string, apply func(arguments []string) string) string {
	if slice.All(arguments, word.Known) {
		return apply(arguments)
	}
	var values []string
	for _, variant := range recipe.Variants(m.step, strings.ReplaceAll(strings.Join(arguments, "\x01"), "\x00", "")) {
		if parts := strings.Split(variant, "\x01"); len(parts) == len(arguments) {
			values = append(values, apply(parts))
		} else {
			values = append(values, m.step.Derive(variant))
		}
	}
	return recipe.OneOf(m.step, values...)
}

// function applies the functions that choose which of their arguments to expand, and passes the others on.
func (m *makefile) function(name, text string) (string, bool) {
	switch name {
	case "if":
		return m.choose(append(splitArguments(text, 3), "", "")), true
	case "or", "and":
		return m.firstOrLast(splitArguments(text, 0), truthOf(name == "or")), true
	case "foreach":
		return m.foreach(append(splitArguments(text, 3), "", "")), true
	case "call":
		return m.call(splitArguments(text, 0)), true
	case "eval":
		m.eval(m.expand(text))
		return "", true
	case "shell":
		return m.shell(m.expand(text)), true
	case "value":
		return m.unexpanded(m.expand(text)), true
	case "info", "warning", "error":
		m.expand(text)
		return "", true
	case "origin", "flavor", "file", "guile", "let", "intcmp", "join", "wordlist":
		return m.step.Derive(m.expand(text)), true
	}
	count := arity(name)
	if count == 0 {
		return "", false
	}
	arguments := make([]string, count)
	copy(arguments, slice.Map(splitArguments(text, count), m.expand))
	return m.onText(name, arguments), true
}

func (m *makefile) choose(arguments []string) string {
	switch m.filled(m.expand(arguments[0])) {
	case yes:
		return m.expand(arguments[1])
	case no:
		return m.expand(arguments[2])
	}
	m.undecided++
	defer func() { m.undecided-- }()
	return recipe.OneOf(m.step, m.expand(arguments[1]), m.expand(arguments[2]))
}

// firstOrLast returns the first argument whose being filled is as given, or else the last.
func (m *makefile) firstOrLast(arguments []string, stop truth) string {
	var values []string
	for i, argument := range arguments {
		value := strings.TrimSpace(m.expand(argument))
		filled := m.filled(value)
		last := filled == stop || i == len(arguments)-1
		if last || filled == maybe {
			values = append(values, value)
		}
		if last {
			break
		}
	}
	return recipe.OneOf(m.step, values...)
}

func (m *makefile) foreach(arguments []string) string {
	name := strings.TrimSpace(m.expand(arguments[0]))
	var values []string
	for _, item := range m.words(arguments[1]) {
		m.step.Spend(referenceCost)
		m.within(map[string]*variable{name: constant(item)}, func() { values = append(values, m.expand(arguments[2])) })
	}
	return strings.Join(values, " ")
}

func (m *makefile) call(arguments []string) (value string) {
	// The arguments of an outer call must not show through.
	const hidden = 10
	scope := map[string]*variable{}
	for i := range max(hidden, len(arguments)) {
		scope[strconv.Itoa(i)] = constant(m.expand(slice.At(arguments, i)))
	}
	m.within(scope, func() { value = m.lookUp(strings.TrimSpace(scope["0"].texts[0])) })
	return value
}

func (m *makefile) eval(text string) {
	if m.step.ScriptPath() != "" {
		m.read(text, m.line)
	}
}

// shell follows each command once, however often a variable that holds it is used.
func (m *makefile) shell(command string) string {
	output, done := m.outputs[command]
	if !done {
		output = recipe.Output(m.step, command, func(text string) string { return strings.ReplaceAll(recipe.TrimOutput(text), "\n", " ") })
		m.outputs[command] = output
	}
	return output
}
