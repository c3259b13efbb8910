package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"guard/capability"
)

// connectedHome is a throwaway home in which Claude Code is connected and one call has been stopped.
type connectedHome struct {
	*testing.T
	dir, binary string
}

func newConnectedHome(t *testing.T) connectedHome {
	t.Helper()
	binary, err := exec.LookPath("guard")
	h := connectedHome{t, t.TempDir(), binary}
	h.check(err)
	h.check(os.Mkdir(filepath.Join(h.dir, "project"), 0o700))
	h.guard("", "connect", "claude")
	h.guard(h.payload("rm -rf ~"), "hook")
	return h
}

func (h connectedHome) check(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h connectedHome) guard(stdin string, args ...string) string {
	h.Helper()
	cmd := exec.CommandContext(h.Context(), h.binary, args...)
	cmd.Dir, cmd.Stdin = filepath.Join(h.dir, "project"), strings.NewReader(stdin)
	cmd.Env = []string{"HOME=" + h.dir, "PATH=" + os.Getenv("PATH"), coverage()}
	out, err := cmd.CombinedOutput()
	if err != nil {
		h.Fatalf("guard %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func (h connectedHome) payload(command string) string {
	data, err := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "s", "permission_mode": "default", "cwd": filepath.Join(h.dir, "project"),
		"tool_name": "Bash", "tool_input": map[string]string{"command": command},
	})
	h.check(err)
	return string(data)
}

func (h connectedHome) denies(words ...string) bool {
	answer := h.guard(h.payload(strings.Join(words, " ")), "hook")
	return strings.Contains(answer, `"deny"`) && strings.Contains(answer, "["+capability.RuleSelfCommand+"]")
}

// files leaves out SQLite's shared memory, in which readers too take their locks.
func (h connectedHome) files() map[string]string {
	all := map[string]string{}
	h.check(filepath.WalkDir(h.dir, func(path string, _ fs.DirEntry, err error) error {
		if !strings.HasSuffix(path, "-shm") {
			data, _ := os.ReadFile(path)
			all[path] = string(data)
		}
		return err
	}))
	return all
}

func commandsBelow(parent *cobra.Command) []*cobra.Command {
	var all []*cobra.Command
	for _, cmd := range parent.Commands() {
		all = append(append(all, cmd), commandsBelow(cmd)...)
	}
	return all
}

// A new subcommand fails here until selfguard lists it as one that reads or one that changes.
func TestEverySubcommandIsDeniedOrChangesNothing(t *testing.T) {
	h := newConnectedHome(t)
	transcript := filepath.Join(t.TempDir(), "session.jsonl")
	h.check(os.WriteFile(transcript, []byte(`{"type":"assistant","cwd":"/","message":{"content":[`+
		`{"type":"tool_use","id":"1","name":"Bash","input":{"command":"ls"}}]}}`+"\n"), 0o600))
	operands := map[string][]string{"review": {"-"}, "check": {"ls"}, "show": {"last"}, "report": {"-o", "-"}, "replay": {transcript}, "completion": {"bash"}}
	renamed := filepath.Join(t.TempDir(), "renamed")
	h.check(os.Symlink(h.binary, renamed))

	root := newRootCommand()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range commandsBelow(root) {
		args := slices.Concat(strings.Fields(cmd.CommandPath())[1:], operands[cmd.Name()])
		line := strings.Join(args, " ")
		if h.denies("guard", line, "--help") {
			t.Errorf("guard %s --help is denied", line)
		}
		if h.denies("guard", line) {
			if !h.denies(renamed, line) {
				t.Errorf("guard %s is denied, but not under another name", line)
			}
			continue
		}
		if cmd.Name() == "undo" {
			continue // The agent may mend its own mistake; undo.txtar shows how far.
		}
		before := h.files()
		if h.guard("", args...); !maps.Equal(before, h.files()) {
			t.Errorf("guard %s is open to the agent, and changes a file", line)
		}
	}
}
