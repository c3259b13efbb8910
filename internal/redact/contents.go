package redact

import (
	"path"
	"slices"
	"strings"

	"guard/internal/limit"
	"guard/internal/scan"
	"guard/internal/slice"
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
			} else if strings.ContainsAny(word.of(e.text), blanks) {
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
		first := slice.At(c.words, 0).of(text)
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
		const takers = " tee sponge dd login secret secrets passwd chpasswd -S --password-stdin --with-token "
		return listed(takers, w.of(text))
	})
}

// printedText returns the index of the first word that echo or printf prints, or len(words).
func printedText(text string, words []span) int {
	printer := slices.IndexFunc(words, func(w span) bool { return listed(" echo printf ", path.Base(w.of(text))) })
	if printer < 0 {
		return len(words)
	}
	for i := printer + 1; i < len(words); i++ {
		if !listed(" -n -e -ne -en -E -- ", words[i].of(text)) {
			return i
		}
	}
	return len(words)
}

// inlineScript returns the index of the word that an interpreter runs, or -1.
func inlineScript(text string, words []span) int {
	interpreter := false
	for i, w := range words {
		word := w.of(text)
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
	text := content.of(e.text)
	expands := at(text, 0) == '$' && at(e.text, word.start) != '\''
	if !expands || !isReference(text) || wordEnd(text, 0) < len(text) {
		hideContent(e, content)
	}
}

func cutScript(e *editor, word span) {
	script := unquote(e.text, word)
	e.replace(script.start, script.end, shorten(edit(script.of(e.text), hideWritten), limit.ScriptBytes))
}

// hideWritten covers the literal text that a script hands to a call that writes files.
func hideWritten(e *editor) {
	text := e.text
	for i := scan.Until(text, 0, "("); i < len(text); i = scan.Until(text, min(i+1, len(text)), "(") {
		name := nameBefore(text, i)
		call := name.of(text)
		method := call[strings.LastIndexByte(call, '.')+1:]
		switch {
		case call == "File.write", listed(" writeFile writeFileSync appendFile appendFileSync file_put_contents ", method):
			i = scan.Until(text, i, ",")
		case !listed(" write write_text write_bytes ", method):
			continue
		}
		afterPrefix := scan.While(text, min(i+1, len(text)), func(c byte) bool { return scan.In(c, " bfr") })
		if value, quoted := valueAt(text, afterPrefix); quoted {
			hideContent(e, value)
			i = value.end
		}
	}
}

// hideInside treats quoted text and substitutions as commands, which behind ssh or sh -c they are.
func hideInside(e *editor, word span, depth int) {
	inner := unquote(e.text, word)
	if n := strings.Index(word.of(e.text), "$("); n >= 0 && inner == word {
		inner.start += n + len("$(")
	}
	if text := inner.of(e.text); inner != word && depth < limit.RedactQuotes {
		e.replace(inner.start, inner.end, edit(text, func(e *editor) { hideContents(e, depth+1) }))
	}
}

func unquote(text string, word span) span {
	if word.end-word.start >= 2 && scan.In(text[word.start], quotes) && text[word.end-1] == text[word.start] {
		return span{word.start + 1, word.end - 1}
	}
	return word
}
