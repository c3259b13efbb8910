// Package classify works out what a tool call would do. It runs nothing of the call and knows no verdicts.
package classify

import (
	"time"

	"guard/capability"
)

// Setting describes the machine and the agent session.
type Setting struct {
	Home   string
	Getenv func(name string) string
	// Start is the directory where the agent session began, as far as the host tells.
	// It counts only on the session's first call.
	Start string
	Facts capability.Facts
	// Deadline ends all looking at the disk and the repository. The zero value means none.
	Deadline time.Time
}

// Session classifies the calls of one agent session. It is not safe for concurrent use.
type Session struct {
	// Secret reports further files that count as secrets. It may be nil.
	Secret func(path string) bool

	setting Setting
}

// Result is what a call would do.
type Result struct {
	Effects []capability.Effect
	// Facts hold if the call runs.
	Facts []capability.Fact
}

// Open begins or continues an agent session.
func Open(setting Setting) *Session { return &Session{setting: setting} }

// Opening returns the facts to store on the session's first call, whatever its verdict.
func (s *Session) Opening() []capability.Fact { return nil }

// Project returns the top folder of the session's project.
func (s *Session) Project() string { return s.setting.Start }

// Repository returns the project's main worktree, which is the same for all its worktrees.
func (s *Session) Repository() string { return s.setting.Start }

// Remotes returns the project's remotes when the session began.
func (s *Session) Remotes() []string { return nil }

// SSHHosts returns the hosts that the user's ssh config names.
func (s *Session) SSHHosts() []string { return nil }

// Classify returns the call's effects. An error means that guard could not finish, and the call must be denied.
func (s *Session) Classify(call Call) (Result, error) {
	use := capability.Effect{Capability: capability.ToolUse, Step: call.Tool, Target: capability.Target{Name: call.Tool}}
	return Result{Effects: []capability.Effect{use}}, nil
}
