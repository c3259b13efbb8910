// Package host holds all that guard knows about each coding agent, as one descriptor in one file. It turns a payload
// into a call that no longer depends on the host, and a verdict into the answer that the host obeys. It does no I/O.
package host

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"guard/internal/slice"
	"guard/internal/strictjson"
)

// All lists the hosts. Of two that match a payload equally well, the later one gets it.
var All = []*Host{&Claude, &Codex, &Cursor, &Gemini, &Copilot, &OpenCode, &VSCode, &Qwen, &Kimi, &Droid, &Pi, &Cline}

// Host describes one coding agent. A string that lists several things separates them by spaces.
type Host struct {
	// ID is what guard connect takes and the ledger stores, and Name what people call the host.
	ID, Name string
	// Tested lists the versions that the suite of real clients runs, the newest last.
	Tested []string
	// Markers are variables that the host sets for its shells and hooks, and that a person's terminal lacks.
	Markers string
	// ProjectVariable tells a hook where the agent session began.
	ProjectVariable string

	matches func(p strictjson.Object, event string) match
	// decode fills in a request, and chooses how its event is answered.
	decode func(r *Request, p strictjson.Object, env Environment) error
	// Sample is a shell call's payload for the self-test, with %[1]s for the directory and %[2]s for the command.
	Sample string
	// Asks is set where an ask reliably prompts a person or blocks. Elsewhere it must go as a denial.
	Asks bool
	// AsksInTurn is set where the host prompts for each hook that asks, and runs the next hook only after a yes.
	AsksInTurn bool
	// Notice is the answer that speaks before a call without granting it, with %[1]s for the text. It may be empty.
	Notice string
	// LongestWait is the most time that the host can give a hook. It is 0 if there is no limit.
	LongestWait time.Duration
	// BlindInput is set where the agent can type into a running program without a hook call.
	BlindInput bool

	Tools []Tool
	// rename gives the name under which a tool stands in Tools. It may be nil.
	rename func(tool string) string
	// splitMCP finds the server in the name of a tool that is not in Tools. It may be nil.
	splitMCP func(name string) (server, tool string, ok bool)

	// Entry is a [Hooks], a [Tables] or a [Plugin].
	Entry any
	// Skips reports that a major version of the host does not load an older guard's file. It may be nil.
	Skips       func(major int, entry string) bool
	Settings    Settings
	CommandLine CommandLine
	Transcripts Transcripts
	Traces      Traces
}

// Hooks is an entry in a JSON file that lists hooks by event.
type Hooks struct {
	// Events each get a hook. The first one gates tool calls.
	Events []string
	// Handler is one hook, with {{line}} for guard's command as a line of a shell.
	Handler string
	// TimeUnit is that of the {{timeout}} in Handler, if it is not a second.
	TimeUnit time.Duration
	// WrappedBy is a variable whose program gets a hook's line to run, or to drop. The user's entry avoids it with "args".
	WrappedBy string
	// ForQuotes is added to a hook on Windows whose line has a quote, where the host would garble that for cmd.
	ForQuotes string
	// Refusal is a denial for stdout, with %s for the reason, where the host does not show a failed hook's stderr.
	Refusal string
	// After lists the events that follow a tool call. Their hook is Follower, whose failure blocks nothing.
	After    []string
	Follower string
	// Grouped hooks stand in groups that share a matcher. A Versioned file needs "version": 1.
	Grouped, Versioned bool
	// A Bare file has the events at its top, and not under "hooks".
	Bare bool
	// TrustFile, among the user's settings, must hold a hook's hash for the host to run it.
	TrustFile string
}

const plainHandler = `{"type":"command","command":{{line}},"timeout":{{timeout}}}`

// Tables is an entry in a TOML file that has a [[hooks]] table for each hook. Event gates a call, and After follow it.
type Tables struct {
	Event string
	After []string
}

// Plugin is an entry that is a whole file of code: its source, with guard's command to go into "const command = []".
type Plugin string

// PluginAfter is the event after a tool call, as OpenCode's plugin and its payloads name it.
const PluginAfter = "tool.execute.after"

// After is the event after a tool call, as the source names it.
func (p Plugin) After() string {
	if strings.Contains(string(p), PluginAfter) {
		return PluginAfter
	}
	return "PostToolUse"
}

// CommandLine says how the host is started, and how it is started without its hooks.
type CommandLine struct {
	Programs string
	// Idle lists the subcommands that start no agent, with a dot between the words of one.
	Idle string
	// Each of these flags and variables switches hooks off. A flag that takes a value ends in "=".
	OffFlags, OffVariables string
	// AddsPlugin is a subcommand that does so in one word.
	AddsPlugin string
	// HookFeatures are what "--disable" and "features disable" call hooks.
	HookFeatures string
	// SourcesFlag lists the layers of settings to load, and so can leave out "user".
	SourcesFlag string
	// SettingsFlags take JSON or a file of it, or with Overrides a line of TOML. ProfileFlags take a profile's name.
	SettingsFlags, ProfileFlags string
	Overrides                   bool
}

// Traces are the files that a host writes as it works, by which doctor sees calls that guard never got.
type Traces struct {
	// Files is a pattern under the folder of the user's settings, or under "~/". It may be empty.
	Files string
	// Call marks a tool call in lines of JSON that have a "timestamp". If it is empty, a file's own time counts.
	Call string
}

// IDs lists the hosts' IDs.
func IDs() []string { return slice.Map(All, func(h *Host) string { return h.ID }) }

// ErrUnknown is wrapped by the errors of Lookup.
var ErrUnknown = errors.New("unknown host")

// Lookup finds a host by its ID, or by its name with a dash for the space, in any letter case.
func Lookup(name string) (*Host, error) {
	for _, h := range All {
		if strings.EqualFold(name, h.ID) || strings.EqualFold(strings.ReplaceAll(name, "-", " "), h.Name) {
			return h, nil
		}
	}
	return nil, fmt.Errorf("%w %q; the hosts are %s", ErrUnknown, name, strings.Join(IDs(), ", "))
}
