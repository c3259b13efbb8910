package classify

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/toolcall"
)

type (
	// Call is one tool call, in terms that no longer depend on the host.
	Call = toolcall.Call
	// Kind says what a tool does, and so which fields of [Call] count.
	Kind = toolcall.Kind
	// Replacement is one edit of a file's text.
	Replacement = toolcall.Replacement
)

// The kinds of call.
const (
	Inert      = toolcall.Inert
	Shell      = toolcall.Shell
	PowerShell = toolcall.PowerShell
	JavaScript = toolcall.JavaScript
	Read       = toolcall.Read
	Search     = toolcall.Search
	Write      = toolcall.Write
	Edit       = toolcall.Edit
	Delete     = toolcall.Delete
	Patch      = toolcall.Patch
	Fetch      = toolcall.Fetch
	MCP        = toolcall.MCP
	Upload     = toolcall.Upload
	Skill      = toolcall.Skill
)

// replace fails where the text to replace is not found, since hosts then guess at a match.
func replace(text string, edits []Replacement) (string, bool) {
	for _, edit := range edits {
		if !strings.Contains(text, edit.Old) {
			text = strings.ReplaceAll(text, "\r\n", "\n")
		}
		if !strings.Contains(text, edit.Old) {
			return "", false
		}
		count := 1
		if edit.All && edit.Old != "" {
			count = -1
		}
		text = strings.Replace(text, edit.Old, word.Clean(edit.New), count)
	}
	return text, len(edits) > 0
}
