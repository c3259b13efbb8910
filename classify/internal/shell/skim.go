package shell

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Skim finds the commands in code of any shell by its quotes and separators alone, and walks each once.
// Call it through [scene.Step.Skim].
func Skim(s *scene.Step, code string, argv []string) {
	start(s, argv, func(w walker, st *state) flow { return either(w.skim(st, code)) })
}

func (w walker) skim(st *state, code string) *state {
	w.SpendSkimming(len(code))
	w.loop, w.call = nil, nil
	long := strings.Count(code, "\n") > limit.SkimLines
	for line, command := range commandsIn(code) {
		if command = withoutKeywords(command); idle(command) || long && !suspect(command) {
			continue
		}
		w.Spend(len(command) * parseCost)
		if statements, err := parseAs(syntax.LangBash, command); err == nil && len(statements) == 1 {
			ended := w.within(w.FromLine(line)).testing().statement(st, statements[0])
			st = cmp.Or(ended.ok, ended.failed, st)
		}
	}
	return st
}

// withoutKeywords drops what any shell may put before a command, and spells fish's and csh's assignments as bash does.
func withoutKeywords(command string) string {
	const keywords = "if then else elif while until do and or not begin time ! try"
	for {
		command = strings.TrimLeft(command, " \t^@")
		first, rest, _ := strings.Cut(command, " ")
		switch {
		case word.In(first, keywords):
			command = rest
		case first == "set" || first == "setenv" || first == "let":
			words := slices.DeleteFunc(strings.Fields(rest), func(w string) bool { return w == "=" || w[0] == '-' })
			if len(words) != 2 || !syntax.ValidName(words[0]) {
				return ""
			}
			return words[0] + "=" + words[1]
		default:
			return command
		}
	}
}

// idle reports a command that is not worth a step.
func idle(command string) bool {
	const harmless = "echo printf : true false [ [[ test fi done esac end endif for case in function return exit break continue shift"
	first, _, _ := strings.Cut(strings.TrimSpace(command), " ")
	standsAlone := word.In(first, harmless) && !strings.ContainsAny(command, ">|`(")
	return first == "" || first[0] == '*' || standsAlone
}

// suspect reports a command with a word that harm seldom comes without, or that other commands depend on.
func suspect(command string) bool {
	const words = "rm rmdir unlink shred dd mkfs wipefs mv chmod chown rsync delete del remove destroy drop dropdb truncate flushall " +
		"flushdb reset clean restore checkout stash push prune purge down publish apply shutdown reboot systemctl crontab " +
		"curl wget scp ssh nc eval source sh bash zsh py js env cd psql mysql sqlite3"
	name, value, _ := strings.Cut(command, "=")
	setsPath := syntax.ValidName(name) && strings.ContainsAny(value, "~/")
	if setsPath || strings.Contains(command, "> ~") || strings.Contains(command, "> /") {
		return true
	}
	parts := strings.FieldsFuncSeq(strings.ToLower(command), func(r rune) bool { return !word.Alphanumeric(r) })
	return slice.Any(parts, func(part string) bool { return word.In(part, words) })
}

// commandsIn yields each pipeline with its line. It leaves out comments and the text of heredocs.
func commandsIn(code string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		c := cutter{code: code}
		for line, counted := 1, 0; c.at < len(code); {
			start := c.at
			end := c.command()
			line, counted = line+strings.Count(code[counted:start], "\n"), start
			if !yield(line, code[start:end]) {
				return
			}
		}
	}
}

type cutter struct {
	code string
	at   int
	// heredoc is the word that ends the one which begins on the next line.
	heredoc string
}

// command moves past the next separator, and returns where the text before it ends.
func (c *cutter) command() (end int) {
	for c.at < len(c.code) {
		end = c.at
		rest, apart := c.code[end:], end == 0 || c.code[end-1] <= ' '
		c.at++
		switch rest[0] {
		case '\\':
			c.at = min(c.at+1, len(c.code))
		case '\'', '"', '`':
			c.closing(rest[0])
		case '$':
			if strings.HasPrefix(rest, "$(") || strings.HasPrefix(rest, "${") {
				c.closing(")}"[strings.IndexByte("({", rest[1])])
			}
		case '#':
			if apart {
				c.endLine()
				return end
			}
		case '<':
			c.noteHeredoc(rest)
		case '\n':
			c.skipHeredoc()
			return end
		case ';', '(', ')', '\r':
			return end
		case '{', '}':
			if apart && !strings.HasPrefix(rest, "{}") {
				return end
			}
		case '|':
			if strings.HasPrefix(rest, "||") {
				c.at++
				return end
			}
		case '&':
			if !strings.HasPrefix(rest, "&>") && (end == 0 || c.code[end-1] != '>') {
				return end
			}
		}
	}
	return len(c.code)
}

// closing moves past the end of a quotation or an expansion, unless that is so far off that the opening was something else.
func (c *cutter) closing(mark byte) {
	depth := 0
	for i := c.at; i < min(len(c.code), c.at+limit.PathBytes); i++ {
		switch b := c.code[i]; {
		case b == '\\' && mark != '\'':
			i++
		case b == '(' && mark == ')', b == '{' && mark == '}':
			depth++
		case b == mark && depth > 1:
			depth--
		case b == mark:
			c.at = i + 1
			return
		}
	}
	c.endLine()
}

func (c *cutter) endLine() {
	line, _, _ := strings.Cut(c.code[c.at:], "\n")
	c.at += len(line)
}

func (c *cutter) noteHeredoc(rest string) {
	after := strings.TrimLeft(rest, "<")
	if c.at += len(rest) - len(after) - 1; len(rest)-len(after) != len("<<") {
		return
	}
	name := strings.TrimLeft(after, "- \\'\"")
	if end := strings.IndexFunc(name, func(r rune) bool { return !word.Alphanumeric(r) && r != '_' }); end > 0 && !word.Digits(name[:end]) {
		c.heredoc = name[:end]
	}
}

func (c *cutter) skipHeredoc() {
	for line := range strings.Lines(c.code[c.at:]) {
		if c.heredoc == "" {
			return
		}
		if c.at += len(line); strings.TrimSpace(line) == c.heredoc {
			c.heredoc = ""
		}
	}
}
