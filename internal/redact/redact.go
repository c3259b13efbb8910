// Package redact takes secret values and file contents out of text before it is stored or shown.
// It leaves paths, commit hashes, variable references and ordinary words readable.
//
// Every pass is a hand-written scan in linear time.
package redact

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"guard/internal/limit"
)

// Mark stands where a secret value was.
const Mark = "[redacted]"

// Text replaces the secret values in any text.
func Text(text string) string { return redactWith(editor{text: text}) }

func redactWith(start editor) string {
	for _, pass := range [...]func(*editor){
		hideKeyBlocks, hideInURLs, hideLogins, hideCredentialLists, hideArguments, hidePairs, hideTokens,
	} {
		start.text = start.apply(pass)
	}
	return start.text
}

// Command is [Brief] for a shell command. It also replaces what the command would write into
// files by its size, and cuts inline scripts short.
func Command(command string) string {
	return Brief(edit(edit(command, hideHeredocs), func(e *editor) { hideContents(e, 0) }))
}

// Brief is [Text], cut to the length that the ledger keeps.
func Brief(text string) string { return shorten(text, limit.CallBytes) }

// Size stands where content of n bytes was.
func Size(n int) string {
	if n == 1 {
		return "[1 byte]"
	}
	return "[" + strconv.Itoa(n) + " bytes]"
}

// shorten redacts before it cuts, since half a secret may no longer look like one.
func shorten(text string, most int) string {
	read := text
	if len(text) > most+limit.RedactAhead {
		read = text[:most+limit.RedactAhead]
		if space := strings.LastIndexAny(read, blanks); space > most {
			read = read[:space]
		}
	}
	clean := Text(read)
	if len(clean) <= most && len(read) == len(text) {
		return clean
	}
	end := min(most, len(clean))
	for end > 0 && end < len(clean) && !utf8.RuneStart(clean[end]) {
		end--
	}
	return clean[:end] + "…"
}

// editor replaces parts of a text from left to right, and allocates only if something changes.
type editor struct {
	text string
	out  strings.Builder
	done int
	// source is set for a line of a file, where a name is often given the result of some code.
	source bool
}

func edit(text string, pass func(*editor)) string { return editor{text: text}.apply(pass) }

func (e editor) apply(pass func(*editor)) string {
	pass(&e)
	if e.done == 0 {
		return e.text
	}
	return e.out.String() + e.text[e.done:]
}

func (e *editor) replace(start, end int, with string) {
	if start < e.done || start >= end || e.text[start:end] == with {
		return
	}
	e.out.WriteString(e.text[e.done:start])
	e.out.WriteString(with)
	e.done = end
}

// hide replaces a value, unless it only refers to a secret that is kept elsewhere.
func (e *editor) hide(start, end int) {
	if start < end && !isReference(e.text[start:end]) {
		e.replace(start, end, Mark)
	}
}

// Clip shortens text to at most n bytes and an ellipsis. Redact first: a secret cut in two may go unrecognised.
func Clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "") + "…"
}
