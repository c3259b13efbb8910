// Package install puts guard's entry into the settings of coding agents, finds it there, and takes it out again.
package install

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The hosts' IDs, which are also the names of their programs.
const (
	Claude   = "claude"
	Codex    = "codex"
	Cursor   = "cursor"
	Gemini   = "gemini"
	Copilot  = "copilot"
	OpenCode = "opencode"
)

// Machine says where things are.
type Machine struct {
	Home   string
	Getenv func(name string) string
	// StateDir and ConfigDir are guard's own folders.
	StateDir, ConfigDir string
}

// Short writes a path under the home with a "~".
func (m Machine) Short(path string) string {
	if rest, ok := strings.CutPrefix(path, m.Home+string(filepath.Separator)); ok {
		return filepath.Join("~", rest)
	}
	return path
}

// Host says where and how one coding agent registers hooks.
type Host struct {
	ID, Name string
	// Strict hosts ignore a file with a comment or a trailing comma.
	Strict bool
	// MovedBy names a variable that moves the user's settings.
	MovedBy string
	// Transcripts lists the folders of history beside those settings, if guard can read it.
	Transcripts string

	folder                string // under the home
	movedTo               string // under the value of MovedBy
	userFile, projectFile string

	events    []string // the first one gates tool calls
	handler   string   // one hook, with %s for the command
	grouped   bool     // hooks stand in groups, which share a matcher
	versioned bool     // the file needs "version": 1
	sample    string   // a shell call's payload, with %[1]s for the directory and %[2]s for the command
}

// Hosts lists every host.
var Hosts = []Host{
	{
		ID: Claude, Name: "Claude Code", Strict: true, Transcripts: "projects",
		folder: ".claude", MovedBy: "CLAUDE_CONFIG_DIR", userFile: "settings.json", projectFile: ".claude/settings.json",
		events: []string{"PreToolUse", "ConfigChange"}, grouped: true,
		handler: `{"type":"command","command":%s,"timeout":10,"onFailure":"block"}`,
		sample: `{"session_id":"self-test","cwd":%[1]s,"permission_mode":"default","hook_event_name":"PreToolUse",` +
			`"tool_name":"Bash","tool_input":{"command":%[2]s}}`,
	},
	{
		ID: Codex, Name: "Codex", Strict: true, Transcripts: "sessions archived_sessions",
		folder: ".codex", MovedBy: "CODEX_HOME", userFile: "hooks.json", projectFile: ".codex/hooks.json",
		events: []string{"PreToolUse"}, grouped: true,
		handler: `{"type":"command","command":%s,"timeout":10,"onFailure":"block"}`,
		sample: `{"session_id":"self-test","turn_id":"1","cwd":%[1]s,"hook_event_name":"PreToolUse",` +
			`"tool_name":"Bash","tool_input":{"command":%[2]s}}`,
	},
	{
		ID: Cursor, Name: "Cursor",
		folder: ".cursor", userFile: "hooks.json", projectFile: ".cursor/hooks.json",
		events: []string{"preToolUse"}, versioned: true,
		handler: `{"command":%s,"timeout":10,"failClosed":true}`,
		sample: `{"conversation_id":"self-test","cursor_version":"0","workspace_roots":[%[1]s],"cwd":%[1]s,` +
			`"hook_event_name":"preToolUse","tool_name":"Shell","tool_input":{"command":%[2]s}}`,
	},
	{
		ID: Gemini, Name: "Gemini CLI",
		folder: ".gemini", MovedBy: "GEMINI_CLI_HOME", movedTo: ".gemini", userFile: "settings.json", projectFile: ".gemini/settings.json",
		events: []string{"BeforeTool"}, grouped: true,
		handler: `{"type":"command","command":%s,"timeout":10000}`,
		sample: `{"session_id":"self-test","cwd":%[1]s,"hook_event_name":"BeforeTool",` +
			`"tool_name":"run_shell_command","tool_input":{"command":%[2]s}}`,
	},
	{
		ID: Copilot, Name: "Copilot CLI",
		folder: ".copilot", MovedBy: "COPILOT_HOME", userFile: "hooks/guard.json", projectFile: ".github/hooks/guard.json",
		events: []string{"preToolUse"}, versioned: true,
		handler: `{"type":"command","bash":%s,"timeoutSec":10}`,
		sample:  `{"sessionId":"self-test","cwd":%[1]s,"toolName":"bash","toolArgs":{"command":%[2]s}}`,
	},
	{
		ID: OpenCode, Name: "OpenCode",
		folder: ".config/opencode", MovedBy: "XDG_CONFIG_HOME", movedTo: "opencode",
		userFile: "plugins/guard.js", projectFile: ".opencode/plugins/guard.js",
		sample: `{"input":{"tool":"bash","sessionID":"self-test"},"output":{"args":{"command":%[2]s}},` +
			`"directory":%[1]s,"worktree":%[1]s}`,
	},
}

// IDs lists the hosts' IDs.
func IDs() []string {
	ids := make([]string, len(Hosts))
	for i := range Hosts {
		ids[i] = Hosts[i].ID
	}
	return ids
}

// ErrUnknownHost is wrapped by the errors of Lookup.
var ErrUnknownHost = errors.New("unknown host")

// Lookup finds a host by its ID, or by its name with a dash for the space, in any letter case.
func Lookup(name string) (*Host, error) {
	i := slices.IndexFunc(Hosts, func(h Host) bool {
		return strings.EqualFold(name, h.ID) || strings.EqualFold(strings.ReplaceAll(name, "-", " "), h.Name)
	})
	if i < 0 {
		return nil, fmt.Errorf("%w %q; the hosts are %s", ErrUnknownHost, name, strings.Join(IDs(), ", "))
	}
	return &Hosts[i], nil
}

// Folders lists where the host keeps the user's settings: the folder in use, and then the usual
// one if a variable moved it.
func (h *Host) Folders(m Machine) []string {
	folders := []string{filepath.Join(m.Home, h.folder)}
	if moved := m.Getenv(h.MovedBy); filepath.IsAbs(moved) {
		folders = slices.Insert(folders, 0, filepath.Join(moved, h.movedTo))
	}
	return slices.Compact(folders)
}

// Used reports whether the host has a folder of the user's settings.
func (h *Host) Used(m Machine) bool {
	_, err := os.Stat(h.Folders(m)[0])
	return err == nil
}

// Found reports whether the host is installed, or has been used, on this machine.
func (h *Host) Found(m Machine) bool {
	_, err := exec.LookPath(h.ID)
	return err == nil || h.Used(m)
}

// Site is a place for guard's entry: one host's settings for the user, or for a project.
type Site struct {
	Host    *Host
	Machine Machine
	// Project is empty for the user's settings.
	Project string
}

// File returns the file that holds the entry.
func (s Site) File() string {
	if s.Project != "" {
		return filepath.Join(s.Project, s.Host.projectFile)
	}
	return filepath.Join(s.Host.Folders(s.Machine)[0], s.Host.userFile)
}

// Reconnect is the advice that mends the site's entry.
func (s Site) Reconnect() string {
	if s.Project != "" {
		return "Run: guard connect --project " + s.Host.ID
	}
	return "Run: guard connect " + s.Host.ID
}
