package windows

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/scan"
)

// statement is a line of cmd, with the further lines that its parentheses hold, or a label.
type statement struct {
	text, label string
	line        int
}

func statementsOf(code string) (all []statement) {
	code = strings.ReplaceAll(code, "\r", "")
	for line := 1; code != ""; {
		text, rest := cutCommand(code, "\n")
		if trimmed := strings.TrimLeft(text, "@ \t"); strings.HasPrefix(trimmed, ":") {
			label, _ := cutWord(trimmed)
			all = append(all, statement{label: strings.ToLower(label)})
		} else if trimmed != "" {
			all = append(all, statement{text: text, line: line})
		}
		line, code = line+strings.Count(text, "\n")+1, strings.TrimPrefix(rest, "\n")
	}
	return all
}

// cutCommand cuts a text before the first of the separators that stands outside quotes and blocks.
// An if, a for and a remark take the whole rest of their line.
func cutCommand(text, separators string) (command, rest string) {
	depth, quoted, starts, compound := 0, false, true, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		if starts && !strings.ContainsRune(" \t@(\n", rune(c)) {
			first, _ := cutWord(text[i:min(len(text), i+len("rem "))])
			if first = strings.ToLower(first); first == "rem" || c == ':' {
				i += len(strings.SplitN(text[i:], "\n", 2)[0]) - 1
				continue
			}
			starts, compound = false, compound || word.In(first, "if for")
		}
		switch {
		case c == '"':
			quoted = !quoted
		case quoted && c != '\n':
		case c == '^':
			i++
		case c == '(' && starts,
			c == '(' && compound && scan.In(text[i-1], " \t\")"):
			depth, starts = depth+1, true
		case c == ')' && depth > 0:
			depth--
		case c == ')' && separators == ")":
			return text[:i], text[i:]
		case c == '&' && i > 0 && text[i-1] == '>':
		case c == '&', c == '|', c == '\n':
			separates := depth == 0 && scan.In(c, separators)
			if separates && (c == '\n' || !compound) {
				return text[:i], text[i:]
			}
			quoted, starts = false, true
		}
	}
	return text, ""
}

// cutBlock takes a block in parentheses off the start of a text.
func cutBlock(text string) (inside, rest string, ok bool) {
	text, ok = strings.CutPrefix(strings.TrimLeft(text, " \t@"), "(")
	if !ok {
		return "", text, false
	}
	inside, rest = cutCommand(text, ")")
	return inside, strings.TrimPrefix(rest, ")"), true
}

// cutWord takes the first word off a text, with its quotes.
func cutWord(text string) (first, rest string) {
	text = strings.TrimLeft(text, " \t\n")
	for i, quoted := 0, false; i < len(text); i++ {
		if quoted = quoted != (text[i] == '"'); text[i] == '^' && !quoted {
			i++
		} else if text[i] <= ' ' && !quoted {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// unescaped drops the carets outside quotes.
func unescaped(text string) string {
	var b strings.Builder
	for i, quoted := 0, false; i < len(text); i++ {
		if quoted = quoted != (text[i] == '"'); text[i] == '^' && !quoted && i+1 < len(text) {
			if i++; text[i] == '\n' {
				continue
			}
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

// ownWords splits the arguments of one of cmd's own commands, to which a backslash is only a backslash.
func ownWords(line string) (words []string) {
	for first, rest := cutWord(line); first != ""; first, rest = cutWord(rest) {
		words = append(words, strings.ReplaceAll(first, `"`, ""))
	}
	return words
}

// fields splits a program's arguments, in which \" is a quote that opens nothing.
func fields(line string) []string {
	const escapedQuote = "\x00"
	words := ownWords(strings.NewReplacer(`\\"`, `\"`, `\"`, escapedQuote).Replace(line))
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], escapedQuote, `"`)
	}
	return words
}

type redirection struct{ operator, file string }

// cutRedirections takes the redirections out of a command.
func cutRedirections(command string) (left string, found []redirection) {
	for i, quoted := 0, false; i < len(command); i++ {
		c := command[i]
		if quoted = quoted != (c == '"'); c == '^' && !quoted {
			i++
		}
		if quoted || c != '>' && c != '<' {
			continue
		}
		start, end := i, len(command)-len(strings.TrimLeft(command[i:], "<>"))
		afterStream := i > 0 && scan.In(command[i-1], "12")
		if afterStream && (i == 1 || command[i-2] <= ' ') {
			start--
		}
		file, rest := cutWord(command[end:])
		if !strings.HasPrefix(file, "&") {
			found = append(found, redirection{strings.TrimPrefix(command[start:end], "1"),
				strings.ReplaceAll(file, `"`, "")})
		}
		left, command, i = left+command[:start], rest, -1
	}
	return left + command, found
}

// isSwitch tells /s, /a:h and /s/q from a path with slashes.
func isSwitch(w string) bool {
	name, detail, _ := strings.Cut(strings.ToLower(w), ":")
	for part := range strings.SplitSeq(strings.TrimPrefix(name, "/"), "/") {
		letter := len(part) == 1 && (word.Alphanumeric(rune(part[0])) || part == "?")
		if !letter && !word.MatchAny("wait min max -y ad ah as ar a-* exclude", part) {
			return false
		}
	}
	return strings.HasPrefix(w, "/") && !strings.HasPrefix(detail, "/")
}

// cutSwitches returns the switches in lower case, as in "/s/q/", and the other words.
func cutSwitches(words []string) (switches string, others []string) {
	var b strings.Builder
	for _, w := range words {
		if isSwitch(w) {
			b.WriteString(strings.ToLower(w))
		} else {
			others = append(others, w)
		}
	}
	return b.String() + "/", others
}
