package skim

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/scan"
)

// argument is one argument of a call.
type argument struct {
	source string
	// parts are the items of a list, or those that are joined to a path. It is nil unless all are literal.
	parts []string
}

func (a argument) path(s *scene.Step) string { return s.Tilde(strings.Join(a.parts, "/")) }

// arguments reads up to the bracket that closes the call.
func (k *skimmer) arguments(text string) []argument {
	var all []argument
	for more := true; more; {
		source := expression(text)
		all = append(all, argument{source, k.literal(source, 0)})
		// Julia puts a semicolon before named arguments.
		text = text[len(source):]
		if more = strings.HasPrefix(text, ",") || strings.HasPrefix(text, "; recursive"); more {
			text = text[1:]
		}
	}
	return all
}

// expression returns the text up to a comma, the end of a statement, or a bracket that it did not open.
func expression(text string) string {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoteByte(c):
			_, size := cutString(text[i:])
			i += size - 1
		case strings.IndexByte("([{", c) >= 0:
			depth++
		case depth > 0 && strings.IndexByte(")]}", c) >= 0:
			depth--
		case depth > 0, c == '\n' && strings.TrimSpace(text[:i]) == "":
		case strings.IndexByte(",;\n)]}", c) >= 0:
			return text[:i]
		}
	}
	return text
}

// literal works out strings, the home, and constants, as any language joins or lists them.
func (k *skimmer) literal(source string, depth int) []string {
	const (
		maxDepth = 4
		homes    = "homedir home user_home HOME USERPROFILE"
		// These names leave the strings around them as they are.
		transparent = "os path Path pathlib File Dir Sys System process env environ ENV getenv get_env get join joinpath resolve expanduser " +
			"expand expand_path file str String c f r args paste0"
	)
	parts := []string{""}
	for source != "" {
		last, size := &parts[len(parts)-1], 1
		switch c, name := source[0], leadingName(source); {
		case quoteByte(c):
			var text string
			if text, size = cutString(source); word.In(text, "HOME USERPROFILE") {
				text = k.step.HomeDir()
			}
			*last += withHoles(text)
		case c == ',' || c == '/':
			parts = append(parts, "")
		case c == '%' || c == '?':
			return nil
		case name == "require":
			size = strings.IndexByte(source+")", ')')
		case word.In(name, homes):
			*last, size = *last+k.step.HomeDir(), len(name)
		case k.constants[name] != "" && depth < maxDepth && !word.In(name, transparent):
			inner := k.literal(expression(k.constants[name]), depth+1)
			if inner == nil {
				return nil
			}
			*last, size = *last+strings.Join(inner, "/"), len(name)
		case word.In(name, transparent):
			size = len(name)
		case name != "":
			return nil
		}
		source = source[size:]
	}
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) == 0 {
		return nil
	}
	return parts
}

// withHoles makes what a string splices in unknown.
func withHoles(text string) string {
	var b strings.Builder
	for {
		before, inside, opened := strings.Cut(text, "{")
		_, after, closed := strings.Cut(inside, "}")
		if !opened || !closed {
			return b.String() + word.Unescape(text, false)
		}
		b.WriteString(word.Unescape(strings.TrimRight(before, "$#"), false) + word.Unknown)
		text = after
	}
}

// cutString reads a string up to the mark that it begins with. One with a plain quote ends with its line.
func cutString(text string) (content string, size int) {
	mark := text[:1]
	if triple := strings.Repeat(mark, 3); strings.HasPrefix(text, triple) {
		mark = triple
	}
	for i := len(mark); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == mark[0] && strings.HasPrefix(text[i:], mark):
			return text[len(mark):i], i + len(mark)
		case text[i] == '\n' && len(mark) == 1 && mark != "`":
			return text[1:i], i
		}
	}
	return text[len(mark):], len(text)
}

func leadingName(text string) string {
	end := scan.While(text, 0, word.NameByte)
	if end > 0 && strings.HasPrefix(text[end:], "!(") {
		end++
	}
	return text[:end]
}

func quoteByte(c byte) bool { return c == '"' || c == '\'' || c == '`' }
