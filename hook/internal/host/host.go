// Package host speaks each coding agent's hook protocol: it turns a payload into a call that no longer
// depends on the host, and a verdict into the answer that the host obeys.
package host

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"guard/classify"
	"guard/hook/internal/strict"
)

// Host is one coding agent.
type Host struct {
	Name string
	// Asks is set where an ask reliably prompts a person or blocks. Elsewhere it must go as a denial.
	Asks bool
	// BlindInput is set where the agent can type into a running program without a hook call.
	BlindInput bool
	Tools      []Tool

	// rename gives the name under which a tool stands in Tools. It may be nil.
	rename func(tool string) string
	// splitMCP finds the server in the name of a tool that is not in Tools. It may be nil.
	splitMCP func(name string) (server, tool string, ok bool)
}

// All lists the hosts.
func All() []*Host { return []*Host{&Claude, &Codex, &Cursor, &Gemini, &Copilot, &OpenCode} }

// Environment is the hook's own process, which the host sets up and the model cannot change.
type Environment struct {
	Getenv func(name string) string
	Getwd  func() (string, error)
}

func (e Environment) workingDirectory() string {
	dir, err := e.Getwd()
	if err != nil {
		return ""
	}
	return dir
}

// Request is one hook event.
type Request struct {
	// Host is nil if the payload does not tell it.
	Host  *Host
	Event string
	// Gates is set when the host waits for a verdict on Call.
	Gates bool
	Call  classify.Call
	// Session is the host's ID of the agent session, or of the parent's for a subagent. It may be empty.
	Session string
	// CallID is the same in every hook run for one tool call. It may be empty.
	CallID string
	// Start is the directory where the agent session began.
	Start string
	// Unattended is set when the host says that no person is there to see a prompt.
	Unattended bool
	// Changed is the settings file that a ConfigChange event is about.
	Changed string

	format format
}

// Decode reads a payload. With an error, the request still holds enough to deny it in the host's format.
func Decode(payload string, env Environment) (Request, error) {
	var r Request
	p, err := strict.Parse(payload)
	if err != nil {
		return r, err
	}
	r.Event = p.String("hook_event_name")
	switch {
	case p.Has("cursor_version", "workspace_roots", "conversation_id"):
		err = r.decodeCursor(p, env)
	case r.Event == "" && p.Has("input") && p.Has("output"):
		err = r.decodeOpenCode(p)
	case p.Has("toolName", "toolArgs") || r.Event == "" && p.Has("sessionId") && !p.Has("tool_name"):
		err = r.decodeCopilot(p, env)
	case r.Event == "":
		err = errNoEvent
	case r.Event == "BeforeTool":
		err = r.decodeGemini(p, env)
	case p.Has("turn_id"):
		err = r.decodeCodex(p, env)
	case p.Has("timestamp") && !p.Has("transcript_path", "permission_mode", "tool_use_id"):
		err = r.decodeCopilotAsClaude(p, env)
	default:
		err = r.decodeClaude(p, env)
	}
	if err == nil && r.Gates {
		err = r.settleDirectories(env)
	}
	return r, err
}

var (
	errNoEvent = errors.New("it names no hook event")
	errNoTool  = errors.New("it names no tool")
)

// isPreToolUse accepts any letter case, since hosts differ in it and a missed event would pass unjudged.
func isPreToolUse(event string) bool { return strings.EqualFold(event, "PreToolUse") }

// gate makes the request one about a tool call.
func (r *Request) gate(tool string, input gjson.Result, dir string) (err error) {
	r.Gates = true
	dir = resolve(r.Start, dir)
	r.Start = cmp.Or(r.Start, dir)
	r.Call, err = r.Host.Call(tool, input, dir)
	return err
}

// settleDirectories falls back on the hook's own directory where the host gave no absolute one.
func (r *Request) settleDirectories(env Environment) error {
	if isAbs(r.Call.Dir) && isAbs(r.Start) {
		return nil
	}
	own := env.workingDirectory()
	if own == "" {
		return errors.New("it names no working directory, and guard's own is gone")
	}
	r.Start, r.Call.Dir = resolve(own, r.Start), resolve(own, r.Call.Dir)
	return nil
}

// resolve returns dir as seen from base.
func resolve(base, dir string) string {
	if isAbs(dir) || base == "" {
		return dir
	}
	return filepath.Join(base, dir)
}

func isAbs(dir string) bool { return strings.HasPrefix(dir, "/") || filepath.IsAbs(dir) }
