package redact

import (
	"strings"

	"guard/internal/scan"
)

// hideHeredocs pays no heed to quotes, since a heredoc inside "$(...)" or sh -c '...' is one too.
func hideHeredocs(e *editor) {
	text := e.text
	var waiting []string
	for i := scan.Until(text, 0, "<\n"); i < len(text); i = scan.Until(text, min(i+1, len(text)), "<\n") {
		if text[i] == '<' {
			end := scan.While(text, i, func(c byte) bool { return c == '<' })
			if delimiter := delimiterAt(text, end); end-i == len("<<") && delimiter != "" {
				waiting = append(waiting, delimiter)
			}
			i = end - 1
			continue
		}
		if at(text, i-1) == '\\' {
			continue
		}
		for _, delimiter := range waiting {
			i = hideBody(e, min(i+1, len(text)), delimiter)
		}
		waiting = nil
	}
}

// delimiterAt reads the word after "<<". It finds none in a shift such as $((1<<n)).
func delimiterAt(text string, i int) string {
	if at(text, i) == '-' {
		i++
	}
	i = scan.While(text, i, isSpace)
	start := scan.While(text, i, func(c byte) bool { return scan.In(c, `\`+quotes) })
	end := scan.Until(text, start, wordEnds+`\`)
	if start == i && (scan.Digit(at(text, start)) || at(text, scan.While(text, end, isSpace)) == ')') {
		return ""
	}
	return text[start:end]
}

// hideBody returns the end of the line that closes the heredoc.
func hideBody(e *editor, start int, delimiter string) int {
	line := start
	for line < len(e.text) {
		end := scan.Until(e.text, line, "\n")
		if closes(e.text[line:end], delimiter) {
			hideContent(e, span{start, line - 1})
			return end
		}
		line = end + 1
	}
	hideContent(e, span{start, len(e.text)})
	return len(e.text)
}

// closes also accepts a delimiter that is followed by the end of the quotes around the whole command.
func closes(line, delimiter string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, "\t"), delimiter)
	return ok && (rest == "" || scan.In(rest[0], quotes+")\r"))
}

// hideContent replaces content by its size, unless that has been done.
func hideContent(e *editor, content span) {
	if content.start >= content.end {
		return
	}
	text := content.of(e.text)
	if unit := text[scan.While(text, 1, scan.Digit):]; text[0] != '[' || unit != " bytes]" && unit != " byte]" {
		e.replace(content.start, content.end, Size(len(text)))
	}
}
