package redact

import (
	"path"
	"slices"
	"strings"

	"guard/internal/limit"
)

// change is what becomes of one part of a command.
type change struct {
	span
	apply func(*editor, span)
}

// hideContents covers here-strings, printed text that ends in a file, and inline scripts.
func hideContents(e *editor, depth int) {
	commands := splitCommands(e.text)
	stored := storedOutputs(e.text, commands)
	inside := func(e *editor, word span) { hideInside(e, word, depth) }
	var changes []change
	for i, c := range commands {
		for _, text := range c.hereStrings {
			changes = append(changes, change{text, hideLiteral})
		}
		printed, script := printedText(e.text, c.words), inlineScript(e.text, c.words)
		if stored[i] && printed < len(c.words) {
			changes = append(changes, change{span{c.words[printed].start, c.words[len(c.words)-1].end}, hideLiteral})
			continue
		}
		for n, word := range c.words {
			if n == script {
				changes = append(changes, change{word, cutScript})
			} else if strings.ContainsAny(e.text[word.start:word.end], blanks) {
				changes = append(changes, change{word, inside})
			}
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return a.start - b.start })
	for _, c := range changes {
		c.apply(e, c.span)
	}
}

// storedOutputs says of each command whether its output ends in a file or a credential store.
// It reads backwards, because that is told at the end of a pipeline or a group.
func storedOutputs(text string, commands []simpleCommand) []bool {
	stored := make([]bool, len(commands)+1)
	groups := []bool{false}
	for i, c := range slices.Backward(commands) {
		first := ""
		if len(c.words) > 0 {
			first = text[c.words[0].start:c.words[0].end]
		}
		if c.opens && len(groups) > 1 {
			groups = groups[:len(groups)-1]
		}
		storedLater := c.piped && (stored[i+1] || storesInput(text, commands[i+1].words))
		stored[i] = c.toFile || groups[len(groups)-1] || storedLater
		if c.closes || listed(" } done fi esac ", first) {
			groups = append(groups, stored[i])
		} else if listed(" { for while until if case ", first) && len(groups) > 1 {
			groups = groups[:len(groups)-1]
		}
	}
	return stored
}

func storesInput(text string, words []span) bool {
	return slices.ContainsFunc(words, func(w span) bool {
		return listed(" tee sponge dd login secret secrets passwd chpasswd -S --password-stdin --with-token ", text[w.start:w.end])
	})
}

// printedText returns the index of the first word that echo or printf prints, or len(words).
func printedText(text string, words []span) int {
	printer := slices.IndexFunc(words, func(w span) bool { return listed(" echo printf ", path.Base(text[w.start:w.end])) })
	if printer < 0 {
		return len(words)
	}
	for i := printer + 1; i < len(words); i++ {
		if !listed(" -n -e -ne -en -E -- ", text[words[i].start:words[i].end]) {
			return i
		}
	}
	return len(words)
}

// inlineScript returns the index of the word that an interpreter runs, or -1.
func inlineScript(text string, words []span) int {
	interpreter := false
	for i, w := range words {
		word := text[w.start:w.end]
		if interpreter && listed(" -c -e -E -p -r -pe -ne --eval --print eval ", word) {
			return i + 1
		}
		program := strings.TrimRight(path.Base(word), "0123456789.")
		interpreter = interpreter || listed(" python pypy node nodejs deno bun tsx ruby perl php lua Rscript osascript ", program)
	}
	return -1
}

// hideLiteral leaves a word that is only a variable or a substitution, which holds no content.
func hideLiteral(e *editor, word span) {
	content := unquote(e.text, word)
	text := e.text[content.start:content.end]
	expands := at(text, 0) == '$' && at(e.text, word.start) != '\''
	if !expands || !isReference(text) || wordEnd(text, 0) < len(text) {
		hideContent(e, content)
	}
}

func cutScript(e *editor, word span) {
	script := unquote(e.text, word)
	e.replace(script.start, script.end, shorten(edit(e.text[script.start:script.end], hideWritten), limit.ScriptBytes))
}

// hideWritten covers the literal text that a script hands to a call that writes files.
func hideWritten(e *editor) {
	text := e.text
	for i := until(text, 0, "("); i < len(text); i = until(text, min(i+1, len(text)), "(") {
		name := nameBefore(text, i)
		call := text[name.start:name.end]
		method := call[strings.LastIndexByte(call, '.')+1:]
		switch {
		case call == "File.write", listed(" writeFile writeFileSync appendFile appendFileSync file_put_contents ", method):
			i = until(text, i, ",")
		case !listed(" write write_text write_bytes ", method):
			continue
		}
		if value, quoted := valueAt(text, skip(text, min(i+1, len(text)), func(c byte) bool { return oneOf(c, " bfr") })); quoted {
			hideContent(e, value)
			i = value.end
		}
	}
}

// hideInside treats quoted text and substitutions as commands, which behind ssh or sh -c they are.
func hideInside(e *editor, word span, depth int) {
	inner := unquote(e.text, word)
	if n := strings.Index(e.text[word.start:word.end], "$("); n >= 0 && inner == word {
		inner.start += n + len("$(")
	}
	if text := e.text[inner.start:inner.end]; inner != word && depth < limit.RedactQuotes {
		e.replace(inner.start, inner.end, edit(text, func(e *editor) { hideContents(e, depth+1) }))
	}
}

func unquote(text string, word span) span {
	if word.end-word.start >= 2 && oneOf(text[word.start], quotes) && text[word.end-1] == text[word.start] {
		return span{word.start + 1, word.end - 1}
	}
	return word
}
