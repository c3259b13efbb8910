// Package skim finds harmful calls with literal arguments in code of any language, in one linear
// pass. It knows only strings, comments, brackets and the names of the calls.
package skim

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

type skimmer struct {
	step     *scene.Step
	code     string
	comments []string
	// constants holds the text after each assignment at the top level.
	constants map[string]string
	imports   []string

	line, counted int
}

// Code reports the calls to the step, and returns the names of the modules that the code imports.
// comments lists the marks that begin one, separated by spaces. Call it through [scene.Step.Skim].
func Code(s *scene.Step, code, comments string) (imports []string) {
	s.SpendSkimming(len(code))
	k := skimmer{step: s, code: code, comments: strings.Fields(comments), constants: map[string]string{}, line: 1}
	indented := false
	for at := 0; at < len(code); {
		c, rest := code[at], code[at:]
		switch {
		case word.NameByte(c):
			name := leadingName(rest)
			at += len(name)
			k.name(name, at, indented)
		case c == '\n':
			at++
			indented = at < len(code) && (code[at] == ' ' || code[at] == '\t')
		case quoteByte(c):
			_, size := cutString(rest)
			at += size
		case c == '/' || c == '#' || c == '-':
			at += k.inert(at)
		default:
			at++
		}
	}
	return k.imports
}

// inert returns the length of the comment or regular expression at an offset, or 1.
func (k *skimmer) inert(at int) int {
	rest, before := k.code[at:], strings.TrimRight(k.code[max(0, at-2):at], " ")
	for _, mark := range k.comments {
		if !strings.HasPrefix(rest, mark) {
			continue
		}
		end := "\n"
		if mark == "/*" {
			end = "*/"
		}
		comment, _, _ := strings.Cut(rest, end)
		return max(len(comment), 1)
	}
	if rest[0] == '/' && before != "" && strings.Contains("(,=:[!&|?~", before[len(before)-1:]) {
		_, size := cutString(rest)
		return size
	}
	return 1
}

// name looks at what follows a name that ends at an offset.
func (k *skimmer) name(name string, at int, indented bool) {
	rest := strings.TrimLeft(k.code[at:min(len(k.code), at+limit.SkimReach)], " ")
	switch {
	case rest == "":
	case name == "import" || name == "from" || name == "require":
		k.imported(rest)
	case rest[0] == '=' || strings.HasPrefix(rest, "<-"):
		if !indented {
			k.constants[name] = strings.TrimPrefix(rest[1:], "-")
		}
	case rest[0] == '(':
		k.call(name, at, rest[1:])
	case quoteByte(rest[0]):
		k.call(name, at, rest)
	}
}

func (k *skimmer) imported(rest string) {
	endsName := func(r rune) bool { return r != '.' && !word.NameByte(byte(r)) }
	if rest = strings.TrimPrefix(rest, "("); rest != "" && quoteByte(rest[0]) {
		name, _ := cutString(rest)
		k.imports = append(k.imports, name)
	} else if end := strings.IndexFunc(rest, endsName); end > 0 {
		k.imports = append(k.imports, rest[:end])
	}
}

func (k *skimmer) call(name string, at int, rest string) {
	var does func(s *scene.Step, name string, given []argument)
	switch strings.TrimSuffix(strings.TrimSuffix(name, "Sync"), "!") {
	case "rmtree", "rm_rf", "rm_r", "remove_tree", "remove_dir", "remove_entry", "rimraf", "emptyDir", "deleteRecursively":
		does = func(s *scene.Step, _ string, given []argument) { s.Delete(given[0].path(s), true) }
	case "rm", "rmdir", "remove", "unlink":
		does = deletes
	case "rename", "mv", "move":
		does = moves
	case "writeFile", "file_put_contents", "open":
		does = overwrites
	case "system", "system2", "shell", "shell_exec", "passthru", "popen", "Popen", "exec", "execute", "execFile", "spawn", "cmd",
		"run", "call", "check_call", "check_output", "query", "executescript", "dbExecute", "dbSendQuery":
		does = runs
	default:
		return
	}
	if given := k.arguments(rest); len(given) > 0 {
		k.line, k.counted = k.line+strings.Count(k.code[k.counted:at], "\n"), at
		k.step.Tick()
		does(k.step.As(name).AtLine(k.line), name, given)
	}
}

func deletes(s *scene.Step, _ string, given []argument) {
	recursive := slices.ContainsFunc(given[1:], func(a argument) bool {
		source := strings.ToLower(a.source)
		return strings.Contains(source, "recursive") && !strings.Contains(source, "false")
	})
	s.Delete(given[0].path(s), recursive)
}

func moves(s *scene.Step, _ string, given []argument) {
	if len(given) > 1 {
		s.Move(given[0].path(s), given[1].path(s), scene.Transfer{})
	}
}

func overwrites(s *scene.Step, name string, given []argument) {
	if name != "open" || len(given) > 1 && strings.HasPrefix(strings.Join(given[1].parts, ""), "w") {
		s.Write(given[0].path(s), word.Unknown)
	}
}

// runs takes a statement or a line by its text, and several words for a program with its arguments.
func runs(s *scene.Step, name string, given []argument) {
	if strings.HasPrefix(name, "db") {
		given = given[min(1, len(given)-1):]
	}
	var words []string
	for _, a := range given {
		if a.parts == nil {
			break
		}
		words = append(words, a.parts...)
	}
	switch {
	case len(words) == 0:
	case sql.Looks(words[0]):
		sql.Run(s, words[0], sql.Database{})
	case name == "query":
	case strings.Contains(words[0], " ") || len(words) == 1:
		s.Via(name).Feed("").Shell(words[0])
	default:
		s.Via(name).Exec(words...)
	}
}
