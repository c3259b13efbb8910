package install

import (
	"strings"

	"guard/internal/jsonc"
)

// Entry is one of guard's entries, as found in a file.
type Entry struct {
	Command Command
	Event   string
	// Gates is set if the event is the one before a tool call.
	Gates bool
	// Matcher is the pattern that narrows the entry to some tools, if there is one.
	Matcher string
	// FailsClosed is set if the call is blocked when guard is missing or crashes.
	FailsClosed bool
	// Value is the whole hook, for comparing. For a plugin it is the text.
	Value any
}

// Entries finds guard's entries in the text of one of the host's files. A text that does not parse has none.
func (h *Host) Entries(text string) []Entry {
	if h.ID == OpenCode {
		if c, ok := pluginCommand(text); ok {
			return []Entry{{Command: c, Gates: true, FailsClosed: true, Value: strings.ReplaceAll(text, "\r\n", "\n")}}
		}
		return nil
	}
	doc, err := jsonc.Parse(text)
	if err != nil {
		return nil
	}
	var entries []Entry
	for i, event := range h.events {
		for _, x := range h.ownHandlers(doc, event) {
			e := Entry{Event: event, Gates: i == 0, FailsClosed: x.failsClosed(), Value: x.node.Value()}
			e.Command, _ = x.command()
			if matcher := x.group.Get("matcher").Text(); matcher != "*" && matcher != ".*" {
				e.Matcher = matcher
			}
			entries = append(entries, e)
		}
	}
	return entries
}
