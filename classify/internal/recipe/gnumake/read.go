package gnumake

import (
	"cmp"
	"strings"

	"guard/internal/scan"
	"guard/internal/slice"
)

// reader takes one makefile, or the text given to eval, apart.
type reader struct {
	*makefile
	rest string
	// next is the number of the first line of rest, and number that of the line in hand.
	next, number int
	branches     []branch
	// open is the recipe that lines with a tab are added to.
	open *commands
}

// read reads text. All of it counts as standing on one line, unless that is 0.
func (m *makefile) read(text string, line int) {
	r := reader{makefile: m, rest: strings.ReplaceAll(text, "\r\n", "\n"), next: 1}
	file, undecided := m.step, m.undecided
	for r.rest != "" {
		text := r.line()
		r.number = cmp.Or(line, r.number)
		m.step, m.line = file.FromLine(r.number), r.number
		if command, ok := strings.CutPrefix(text, r.recipePrefix()); ok && r.open != nil {
			r.addCommand(command)
		} else {
			r.statement(text)
		}
	}
	m.step, m.undecided = file, undecided
}

// line takes a line with those that continue it.
func (r *reader) line() string {
	r.number = r.next
	end := 0
	for continued := true; continued && end < len(r.rest); {
		part, _, _ := strings.Cut(r.rest[end:], "\n")
		continued = (len(part)-len(strings.TrimRight(part, `\`)))%2 == 1
		end = min(end+len(part)+1, len(r.rest))
		r.next++
	}
	line := r.rest[:end]
	r.rest = r.rest[end:]
	return strings.TrimSuffix(line, "\n")
}

func (r *reader) recipePrefix() string {
	if v := r.variables[".RECIPEPREFIX"]; v != nil && v.texts[0] != "" {
		return v.texts[0][:1]
	}
	return "\t"
}

func (r *reader) addCommand(text string) {
	if !r.skipping() {
		text = strings.ReplaceAll(text, "\n"+r.recipePrefix(), "\n")
		r.open.lines = append(r.open.lines, command{text, r.step, r.undecided > 0})
	}
}

func (r *reader) statement(raw string) {
	text := strings.TrimSpace(withoutComment(joinContinued(raw)))
	keyword, rest := cutWord(text)
	if text == "" || r.conditional(keyword, rest) {
		return
	}
	if a, ok := r.multiline(text); ok {
		if !r.skipping() {
			r.assign(r.variables, a)
		}
		return
	}
	if r.skipping() {
		return
	}
	r.open = nil
	if a, ok := parseAssignment(text); ok {
		r.assign(r.variables, a)
		return
	}
	switch keyword {
	case "include", "-include", "sinclude":
		for _, file := range r.files(r.words(rest), true) {
			r.include(file)
		}
	case "export":
		r.exportAll = r.exportAll || rest == ""
		for _, name := range r.words(rest) {
			r.exported[name] = true
		}
	case "undefine":
		delete(r.variables, rest)
	case "unexport", "vpath":
	default:
		r.rule(text)
	}
}

// multiline reads a definition between define and endef.
func (r *reader) multiline(text string) (assignment, bool) {
	a, text := cutModifiers(text)
	keyword, head := cutWord(text)
	if keyword != "define" {
		return a, false
	}
	a.name, a.operator = head, "="
	if named, ok := parseAssignment(head); ok {
		a.name, a.operator = named.name, named.operator
	}
	var body []string
	for depth := 1; r.rest != ""; {
		line := r.line()
		if first, _ := cutWord(line); first == "define" {
			depth++
		} else if first == "endef" {
			depth--
		}
		if depth == 0 {
			break
		}
		body = append(body, line)
	}
	a.value = strings.Join(body, "\n")
	return a, true
}

func joinContinued(text string) string {
	return strings.Join(slice.Map(strings.Split(text, "\\\n"), strings.TrimSpace), " ")
}

func withoutComment(text string) string {
	for from := 0; ; {
		i := indexOutside(text[from:], "#")
		if i < 0 {
			break
		}
		if from += i + 1; from == 1 || text[from-2] != '\\' {
			text = text[:from-1]
			break
		}
	}
	return strings.ReplaceAll(text, `\#`, "#")
}

func cutWord(text string) (first, rest string) {
	text = strings.TrimSpace(text)
	end := scan.Until(text, 0, " \t\n(")
	return text[:end], strings.TrimSpace(text[end:])
}

// indexOutside finds the first of some characters that is not inside a reference.
func indexOutside(text, characters string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '$' {
			_, size := cutReference(text[i+1:])
			i += size
		} else if strings.IndexByte(characters, text[i]) >= 0 {
			return i
		}
	}
	return -1
}
