// Package entry puts guard's entry into the text of a host's file, finds it there, and takes it out again.
package entry

import (
	"time"

	"guard/internal/host"
)

// Format is one way in which hosts register hooks.
type Format interface {
	// With returns the text with the command as its one entry of guard's.
	With(text string, c Command) (string, error)
	// Without returns the text without guard's entries and without what they leave empty, so perhaps "".
	Without(text string) (string, error)
	// Find lists guard's entries. A text that does not parse has none.
	Find(text string) []Entry
	// Line is what the host hands to a shell. It is empty if the host starts guard without one.
	Line(c Command) string
	// AfterEvents lists the events that follow a tool call.
	AfterEvents() []string
	// Blank is the least text that the host accepts.
	Blank() string
}

// FormatOf returns the format of a host's entry.
func FormatOf(h *host.Host) Format {
	switch entry := h.Entry.(type) {
	case host.Plugin:
		return plugin(entry)
	case host.Tables:
		return tables(entry)
	}
	return Hooks(h.Entry.(host.Hooks))
}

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
	// Wait is how long the host waits for the hook.
	Wait time.Duration
	// NeedsUnix is set on Windows for a line that PowerShell cannot run.
	NeedsUnix bool
	// AnyShell is set for a line that sh, PowerShell and cmd can all run, and for a plugin that needs none of them.
	AnyShell bool
	// Program is what the host starts, if it uses no shell of its own.
	Program string
	// Value is the whole hook, for comparing. For a plugin it is the text.
	Value any
}
