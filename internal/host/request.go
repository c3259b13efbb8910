package host

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Environment is the hook's own process, which the host sets up and the model cannot change.
type Environment struct {
	Getenv func(name string) string
	Getwd  func() (string, error)
}

// Request is one hook event.
type Request struct {
	// Host is nil if the payload does not tell it.
	Host  *Host
	Event string
	// Gates is set when the host waits for a verdict on Call.
	Gates bool
	// After is set when the host reports that Call has run.
	After bool
	Call  toolcall.Call
	// Session is the host's ID of the agent session, or of the parent's for a subagent. It may be empty.
	Session string
	// CallID is the same in every hook run for one tool call. It may be empty.
	CallID string
	// Moment stands in for CallID in the events before a call, where the host gives all of them one time.
	Moment string
	// Start is the directory where the agent session began.
	Start string
	// Unattended is set when the host says that no person is there to see a prompt.
	Unattended bool
	// Changed is the settings file that a ConfigChange event is about.
	Changed string
	// Repeats is set where one call may reach guard several times with the same event and arguments.
	Repeats bool

	format format
	after  afterFormat
	output gjson.Result
}

// match is how surely a payload comes from a host. Hosts imitate one another, so the surest one counts.
type match int

const (
	noMatch   match = iota
	byDefault       // it names an event, as those of Claude Code and its imitators do
	byAbsence       // it lacks fields that Claude Code sends
	byField         // it has a field that Claude Code does not send
	byShape         // its layout or its event is the host's own
	byName          // its fields name the host
)

func (m match) when(holds bool) match {
	if holds {
		return m
	}
	return noMatch
}

// Decode reads a payload. With an error, the request still holds enough to deny it in the host's format.
func Decode(payload string, env Environment) (r Request, err error) {
	p, err := strictjson.Parse(payload)
	if err != nil {
		return r, err
	}
	r.Event = p.String("hook_event_name")
	r.Moment = moment(p.Get("timestamp"))
	best := byDefault
	for _, h := range All {
		if m := h.matches(p, r.Event); m >= best {
			r.Host, best = h, m
		}
	}
	if r.Host == nil {
		return r, errNoEvent
	}
	r.Start = env.Getenv(r.Host.ProjectVariable)
	err = r.Host.decode(&r, p, env)
	if err == nil && (r.Gates || r.After) {
		err = r.settleDirectories(env)
	}
	return r, err
}

// moment spells a time in milliseconds, whichever way the payload does.
func moment(stamp gjson.Result) string {
	if stamp.Type == gjson.Number {
		return strconv.FormatInt(stamp.Int(), 10)
	}
	if stamp.Str == "" || stamp.Time().IsZero() {
		return ""
	}
	return strconv.FormatInt(stamp.Time().UnixMilli(), 10)
}

var (
	errNoEvent = errors.New("it names no hook event")
	errNoTool  = errors.New("it names no tool")
)

// isPreToolUse accepts any letter case, since hosts differ in it and a missed event would pass unjudged.
func isPreToolUse(event string) bool { return strings.EqualFold(event, "PreToolUse") }

// gateLikeClaude reads and answers the event before a tool call as Claude Code and its imitators spell it.
func (r *Request) gateLikeClaude(p strictjson.Object) error {
	if !isPreToolUse(r.Event) {
		return nil
	}
	r.format.stop = nested
	return r.gate(p.String("tool_name"), p.Get("tool_input"), p.String("cwd"))
}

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
	own, err := env.Getwd()
	if err != nil {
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

// isAbs also takes the /c:/project that Cursor sends on Windows, and what joining makes of it.
func isAbs(dir string) bool { return dir != "" && os.IsPathSeparator(dir[0]) || filepath.IsAbs(dir) }
