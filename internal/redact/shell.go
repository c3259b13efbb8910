package redact

import (
	"strings"

	"guard/internal/scan"
)

// simpleCommand is a rough reading of one command: enough to tell what is content, and never an error.
type simpleCommand struct {
	words       []span
	hereStrings []span
	// toFile is set when the output is redirected into a file, and piped when it goes to the next command.
	toFile, piped bool
	// opens and closes are set when a parenthesis follows or precedes the command.
	opens, closes bool
}

const operators = ";&|\n()<>`"

func splitCommands(text string) []simpleCommand {
	commands := make([]simpleCommand, 1)
	for i := 0; i < len(text); {
		current := &commands[len(commands)-1]
		switch c := text[i]; {
		case isSpace(c):
			i++
		case c == '\\' && at(text, i+1) == '\n':
			i += 2
		case c == '#':
			i = scan.Until(text, i, "\n")
		case scan.In(c, "<>"), scan.In(c, "&0123456789") && at(text, i+1) == '>':
			i = current.redirect(text, i)
		case scan.In(c, operators):
			current.piped = c == '|' && at(text, i+1) != '|' && at(text, i-1) != '|'
			current.opens = c == '('
			commands = append(commands, simpleCommand{closes: c == ')'})
			i++
		default:
			word := span{i, wordEnd(text, i)}
			current.words = append(current.words, word)
			i = word.end
		}
	}
	return commands
}

// redirect reads the redirection at i and returns its end.
func (c *simpleCommand) redirect(text string, i int) int {
	end := scan.While(text, i+1, func(c byte) bool { return scan.In(c, "<>&|") })
	operator := text[i:end]
	start := scan.While(text, end, isSpace)
	target := span{start, wordEnd(text, start)}
	switch strings.TrimLeft(operator, "1&") {
	case "<<<":
		c.hereStrings = append(c.hereStrings, target)
	case ">", ">>", ">|":
		c.toFile = c.toFile || !listed(" /dev/null /dev/stdout /dev/stderr /dev/tty ", target.of(text))
	}
	return target.end
}

// wordEnd takes quotes and substitutions as part of the word.
func wordEnd(text string, i int) int {
	for depth := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case scan.In(c, quotes):
			i = scan.ClosingQuote(text, i)
		case c == '(' && (depth > 0 || at(text, i-1) == '$'):
			depth++
		case c == ')' && depth > 0:
			depth--
		case depth == 0 && (isSpace(c) || scan.In(c, operators)):
			return i
		}
	}
	return len(text)
}
