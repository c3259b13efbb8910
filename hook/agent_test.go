package hook_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"guard/capability"
	"guard/hook"
	"guard/internal/host"
	"guard/ledger"
)

// desk is a throwaway home with a project in it, at which a test plays an agent.
type desk struct {
	testing.TB
	home, project string
	// last is the payload of the newest call.
	last arguments
}

// arguments is a tool's input.
type arguments = map[string]any

// outcome is an answer as its host reads it.
type outcome struct {
	verdict capability.Verdict
	reason  string
	// printed is all of stdout and stderr.
	printed string
}

var placeVariables = regexp.MustCompile(`^(PG|DB_|DATABASE|POSTGRES|MYSQL|MONGO|REDIS|KUBE|HELM|DOCKER|COMPOSE|AWS|AZURE|CLOUDSDK|TF_)|_ENV$`)

func newDesk(t testing.TB) *desk {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{TB: t, home: home, project: filepath.Join(home, "project")}
	t.Setenv("HOME", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for name := range strings.FieldsSeq("XDG_STATE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME CLAUDE_CODE_SESSION_ATTENDED") {
		unsetenv(t, name)
	}
	// These would say where the calls land.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); placeVariables.MatchString(name) {
			unsetenv(t, name)
		}
	}
	for _, h := range host.All {
		unsetenv(t, h.Settings.MovedBy)
		unsetenv(t, h.ProjectVariable)
	}
	d.write("project/notes.txt", "hello\n")
	t.Chdir(d.project)
	return d
}

// unsetenv removes a variable until the test ends.
func unsetenv(t testing.TB, name string) {
	if name != "" {
		t.Setenv(name, "")
		_ = os.Unsetenv(name) // Setenv has accepted the name.
	}
}

// write creates a file below the home, and returns its path.
func (d *desk) write(name, content string) string {
	d.Helper()
	path := filepath.Join(d.home, name)
	d.must(os.MkdirAll(filepath.Dir(path), 0o700))
	d.must(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// commit makes the project a repository that holds all its files.
func (d *desk) commit() {
	d.Helper()
	for _, command := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm start"} {
		if out, err := exec.Command("git", strings.Fields(command)...).CombinedOutput(); err != nil {
			d.Fatalf("git %s: %v: %s", command, err, out)
		}
	}
}

func (d *desk) database() string { return filepath.Join(d.home, ".local/state/guard/guard.db") }

func (d *desk) entries() []ledger.Entry {
	d.Helper()
	l, err := ledger.OpenReadOnly(d.database())
	d.must(err)
	defer l.Close()
	entries, err := l.Entries(ledger.Filter{})
	d.must(err)
	return entries
}

// call sends a tool call in the host's own envelope.
func (d *desk) call(host, session, tool string, input arguments) outcome {
	d.Helper()
	payload := arguments{"hook_event_name": "PreToolUse", "session_id": session, "cwd": d.project, "tool_name": tool, "tool_input": input}
	switch host {
	case "codex":
		payload["turn_id"] = "turn"
	case "cursor":
		payload["hook_event_name"], payload["workspace_roots"] = "preToolUse", []string{d.project}
	case "gemini":
		payload["hook_event_name"] = "BeforeTool"
	case "vscode":
		payload["timestamp"], payload["tool_use_id"] = "0", ""
	case "qwen":
		payload["timestamp"], payload["permission_mode"] = "0", "default"
	case "kimi":
		payload["client_type"] = "kimi_code_cli"
	case "pi":
		payload["host"] = "pi"
	case "cline":
		payload = arguments{"clineVersion": "", "taskId": session, "tool_call": arguments{"name": tool, "input": input}}
	case "droid":
		payload["permission_mode"] = "off"
	case "copilot":
		payload = arguments{"sessionId": session, "cwd": d.project, "toolName": tool, "toolArgs": input}
	case "opencode":
		payload = arguments{"input": arguments{"tool": tool, "sessionID": session}, "output": arguments{"args": input}, "directory": d.project}
	}
	d.last = payload
	return d.send(host, d.encode(payload))
}

func (d *desk) encode(value any) string {
	d.Helper()
	encoded, err := json.Marshal(value)
	d.must(err)
	return string(encoded)
}

// ran reports, as Claude Code does, that the newest call has run and printed a text.
func (d *desk) ran(printed string) gjson.Result {
	d.Helper()
	return d.report(arguments{"hook_event_name": "PostToolUse", "tool_response": arguments{"stdout": printed, "interrupted": false}})
}

// report sends the newest call's payload again with some fields changed, and returns the answer.
func (d *desk) report(changes arguments) gjson.Result {
	d.Helper()
	payload := maps.Clone(d.last)
	maps.Copy(payload, changes)
	var stdout, stderr strings.Builder
	if code := hook.Run(nil, strings.NewReader(d.encode(payload)), &stdout, &stderr); code != 0 || stderr.Len() > 0 {
		d.Fatalf("the event after a call got exit code %d and %q", code, stderr.String())
	}
	return gjson.Parse("[" + strings.ReplaceAll(strings.TrimSpace(stdout.String()), "\n", ",") + "]").Get("@join")
}

func (d *desk) shell(host, session, command string) outcome {
	d.Helper()
	return d.call(host, session, "Bash", arguments{"command": command})
}

// send fails the test unless the answer is one that the host understands.
func (d *desk) send(host, payload string) outcome {
	d.Helper()
	var stdout, stderr strings.Builder
	code := hook.Run(nil, strings.NewReader(payload), &stdout, &stderr)
	o, out := outcome{printed: stdout.String() + stderr.String()}, stdout.String()
	verdictAt, reasonAt := "hookSpecificOutput.permissionDecision", "hookSpecificOutput.permissionDecisionReason"
	switch {
	case host == "cursor":
		verdictAt, reasonAt = "permission", "user_message"
	case code == 0 && (o.printed == "" || gjson.Get(out, "systemMessage").Exists()):
		return o
	case (host == "opencode" || host == "cline") && code == 2 && out == "":
		o.verdict, o.reason = capability.Deny, stderr.String()
		return o
	case host == "gemini":
		verdictAt, reasonAt = "decision", "reason"
	case host == "copilot" && !strings.Contains(payload, "hook_event_name"):
		verdictAt, reasonAt = "permissionDecision", "permissionDecisionReason"
	}
	err := o.verdict.UnmarshalText([]byte(gjson.Get(out, verdictAt).Str))
	if err != nil || code != 0 || !json.Valid([]byte(out)) || o.verdict == capability.Allow && host != "cursor" || o.verdict == capability.Ask && !canAsk(host) {
		d.Fatalf("%s would misread exit code %d with %q", host, code, o.printed)
	}
	o.reason = gjson.Get(out, reasonAt).Str
	return o
}

// expect checks the verdict, and that the reason holds each of the parts.
func (d *desk) expect(o outcome, want capability.Verdict, parts ...string) {
	d.Helper()
	if o.verdict != want {
		d.Errorf("got %s, want %s: %s", o.verdict, want, o.reason)
	}
	for _, part := range parts {
		if !strings.Contains(o.reason, part) {
			d.Errorf("the reason lacks %q: %s", part, o.reason)
		}
	}
}
