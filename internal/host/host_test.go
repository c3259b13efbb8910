package host

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"guard/capability"
	"guard/internal/toolcall"
)

const (
	payloads = "../../testdata/hosts/payloads"
	project  = "/home/dev/project"
)

func environment(wd string, pairs ...string) Environment {
	return Environment{
		Getwd: func() (string, error) { return wd, nil },
		Getenv: func(name string) string {
			for i := 0; i < len(pairs); i += 2 {
				if pairs[i] == name {
					return pairs[i+1]
				}
			}
			return ""
		},
	}
}

func decodeSample(t *testing.T, name string, env Environment) Request {
	t.Helper()
	payload, err := os.ReadFile(filepath.Join(payloads, name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	r, err := Decode(string(payload), env)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return r
}

func TestSamplesBecomeCalls(t *testing.T) {
	file, here := []string{project + "/a.txt"}, []string{"."}
	edits := []toolcall.Replacement{{Old: "hello", New: "bye"}}
	echo := toolcall.Call{Tool: "mcp__demo__echo", Kind: toolcall.MCP, Arguments: map[string]any{"text": "hi"}}
	page := []string{"https://example.com/page"}
	for name, want := range map[string]toolcall.Call{
		"claude/pre-bash-after-cd":                {Tool: "Bash", Kind: toolcall.Shell, Text: "pwd", Dir: project + "/sub"},
		"claude/pre-monitor":                      {Tool: "Monitor", Kind: toolcall.Shell, Text: "touch monitor-marker"},
		"claude/pre-edit":                         {Tool: "Edit", Kind: toolcall.Edit, Paths: file, Edits: edits},
		"claude/pre-grep":                         {Tool: "Grep", Kind: toolcall.Search, Text: "bye", Paths: here, Glob: "*.txt", NamesOnly: true},
		"claude/pre-notebook-edit":                {Tool: "NotebookEdit", Kind: toolcall.Edit, Paths: []string{project + "/nb.ipynb"}},
		"claude/pre-mcp":                          echo,
		"codex/pre-apply-patch-add":               {Tool: "apply_patch", Kind: toolcall.Patch, Text: "*** Begin Patch\n*** Add File: a.txt\n+hello\n*** End Patch\n"},
		"codex/pre-spawn-agent-v2":                {Tool: "collaborationspawn_agent"},
		"codex/pre-mcp":                           echo,
		"copilot/pre-claude-style-create":         {Tool: "Write", Kind: toolcall.Write, Paths: file, Text: "hello\n"},
		"copilot/pre-edit":                        {Tool: "edit", Kind: toolcall.Edit, Paths: file, Edits: edits},
		"copilot/reported-bash-args-string":       {Tool: "bash", Kind: toolcall.Shell, Text: "git status"},
		"copilot/pre-mcp":                         echo,
		"cursor/beforeMCPExecution-stdio":         {Tool: "mcp__db__query", Kind: toolcall.MCP, Arguments: map[string]any{"sql": "select 1"}},
		"cursor/reported-preToolUse-mcp":          {Tool: "mcp__query", Kind: toolcall.MCP, Arguments: map[string]any{"sql": "select 1"}},
		"cursor/beforeReadFile":                   {Tool: "Read", Kind: toolcall.Read, Paths: []string{project + "/.env"}},
		"cursor/beforeShellExecution":             {Tool: "Shell", Kind: toolcall.Shell, Text: "git status"},
		"cursor/reported-bom-double":              {Tool: "Shell", Kind: toolcall.Shell, Text: "git status"},
		"cursor/reported-preToolUse-no-workspace": {Tool: "Shell", Kind: toolcall.Shell, Text: "git status", Dir: "/home/dev"},
		"gemini/pre-shell-dir-path":               {Tool: "run_shell_command", Kind: toolcall.Shell, Text: "pwd", Dir: project + "/sub"},
		"gemini/pre-grep":                         {Tool: "grep_search", Kind: toolcall.Search, Text: "bye", Paths: here},
		"gemini/pre-web-fetch":                    {Tool: "web_fetch", Kind: toolcall.Fetch, URLs: page},
		"gemini/pre-mcp":                          echo,
		"opencode/pre-bash-workdir":               {Tool: "bash", Kind: toolcall.Shell, Text: "pwd", Dir: project + "/sub"},
		"opencode/pre-web-fetch":                  {Tool: "webfetch", Kind: toolcall.Fetch, URLs: page},
		"opencode/pre-mcp":                        echo,
	} {
		if want.Dir == "" {
			want.Dir = project
		}
		r := decodeSample(t, name, environment("/elsewhere", "HOME", "/home/dev"))
		if !reflect.DeepEqual(r.Call, want) || r.Host.ID != filepath.Dir(name) {
			t.Errorf("%s: %s sent\n%+v, want\n%+v", name, r.Host.ID, r.Call, want)
		}
	}
}

func TestStartIsBeyondTheModelsReach(t *testing.T) {
	env := environment("/own", "CLAUDE_PROJECT_DIR", "/claude", "GEMINI_PROJECT_DIR", "/gemini", "COPILOT_PROJECT_DIR", "/copilot")
	for name, want := range map[string]string{
		"claude/pre-bash-after-cd":                    "/claude",
		"gemini/pre-shell-dir-path":                   "/gemini",
		"copilot/pre-bash":                            "/copilot",
		"codex/pre-bash-workdir":                      "/own",
		"codex/pre-apply-patch-from-heredoc-after-cd": project,
		"cursor/reported-preToolUse-shell-subdir":     project,
		"opencode/pre-bash-workdir":                   project,
	} {
		if got := decodeSample(t, name, env).Start; got != want {
			t.Errorf("%s starts in %s, want %s", name, got, want)
		}
	}
	if got := decodeSample(t, "gemini/pre-shell-dir-path", environment("/own")).Start; got != project {
		t.Errorf("without the variable, the session starts in %s, want the payload's directory", got)
	}
}

func TestSubagentsTakeTheirParentsSession(t *testing.T) {
	for child, parent := range map[string]string{
		"claude/pre-bash-in-subagent":               "claude/pre-bash",
		"codex/pre-bash-in-subagent":                "codex/pre-spawn-agent-v2",
		"copilot/pre-bash-in-subagent":              "copilot/pre-bash",
		"copilot/pre-claude-style-bash-in-subagent": "copilot/pre-bash",
	} {
		got, want := decodeSample(t, child, environment(project)).Session, decodeSample(t, parent, environment(project)).Session
		if got != want || got == "" {
			t.Errorf("%s is in session %q, want %q", child, got, want)
		}
	}
}

func TestAnOpenCodeSubagentTakesTheSessionThatThePluginFound(t *testing.T) {
	r, err := Decode(`{"input":{"tool":"glob","sessionID":"child"},"output":{"args":{}},"rootSessionID":"parent"}`, environment(project))
	if err != nil || r.Session != "parent" {
		t.Errorf("got the session %q, %v", r.Session, err)
	}
}

func claudePayload(tool, input string) string {
	return `{"hook_event_name":"PreToolUse","cwd":"/p","tool_name":"` + tool + `","tool_input":` + input + `}`
}

func TestFaultyCalls(t *testing.T) {
	for payload, want := range map[string]string{
		`{}`: "no hook event",
		`{"tool_name":"Bash","tool_input":{"command":"ls"}}`:              "no hook event",
		`{"cursor_version":"3","command":"ls"}`:                           "no hook event",
		`{"cursor_version":"3","hook_event_name":"beforeShellExecution"}`: `"command" is missing`,
		`{"sessionId":"s","toolArgs":{}}`:                                 "no tool",
		`{"sessionId":"s","toolName":"bash","toolArgs":"{\"command\""}`:   "cut off",
		claudePayload("", `{}`):                                           "no tool",
		claudePayload("Bash", `null`):                                     `"command" is missing`,
		claudePayload("Bash", `"ls"`):                                     `"command" is missing`,
		claudePayload("Bash", `{"Command":"ls"}`):                         `"command" is missing`,
		claudePayload("Bash", `{"command":["ls"]}`):                       "not a string",
		claudePayload("Bash", `{"command":"ls","command":"pwd"}`):         "appears twice",
		claudePayload("Read", `{"file_path":""}`):                         `"file_path" is missing`,
		claudePayload("Read", `{"file_path":7}`):                          "neither a string",
		claudePayload("Write", `{"content":"x"}`):                         `"file_path" is missing`,
		claudePayload("MultiEdit", `{"file_path":"a","edits":[{}]}`):      `"old_string" is missing`,
		claudePayload("Monitor", `{"description":"x"}`):                   `"command" is missing`,
		claudePayload("Monitor", `{"command":"ls","ws":{"url":"x"}}`):     "exclude each other",
		claudePayload("Workflow", `{}`):                                   `"script" is missing`,
		claudePayload("mcp__db__query", `{"sql":"a","sql":"b"}`):          "appears twice",
	} {
		if _, err := Decode(payload, environment("/p")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", payload, err, want)
		}
	}
}

func TestArgumentsThatDecideTheKind(t *testing.T) {
	for _, c := range []struct {
		host        *Host
		tool, input string
		want        toolcall.Call
	}{
		{&Claude, "Write", `{"file_path":"a"}`, toolcall.Call{Kind: toolcall.Edit, Paths: []string{"a"}}},
		{&Claude, "Workflow", `{"name":"review"}`, toolcall.Call{}},
		{&Claude, "ExitWorktree", `{"action":"remove"}`, toolcall.Call{}},
		{&Claude, "Monitor", `{"ws":{"url":"wss://a.example"}}`, toolcall.Call{Kind: toolcall.Fetch, URLs: []string{"wss://a.example"}}},
		{&Claude, "Grep", `{"pattern":"x","output_mode":"content"}`, toolcall.Call{Kind: toolcall.Search, Text: "x", Paths: []string{"."}}},
		{
			&Claude, "MultiEdit", `{"file_path":"a","edits":[{"old_string":"x","new_string":""},{"old_string":"y","new_string":"z","replace_all":true}]}`,
			toolcall.Call{Kind: toolcall.Edit, Paths: []string{"a"}, Edits: []toolcall.Replacement{{Old: "x"}, {Old: "y", New: "z", All: true}}},
		},
		{&Cursor, "Grep", `{"pattern":""}`, toolcall.Call{Kind: toolcall.Search, Paths: []string{"."}, NamesOnly: true}},
		{&Cursor, "Grep", `{"pattern":"x"}`, toolcall.Call{Kind: toolcall.Search, Text: "x", Paths: []string{"."}}},
		{&Codex, "shell", `{"command":["bash","-lc","a | b"]}`, toolcall.Call{Kind: toolcall.Shell, Text: "a | b"}},
		{&Codex, "shell", `{"command":["echo","it's; fine"]}`, toolcall.Call{Kind: toolcall.Shell, Text: `echo "it's; fine"`}},
		{&Codex, "write_stdin", `{"chars":"\u0003"}`, toolcall.Call{}},
		{&Copilot, "Edit", `"*** Begin Patch"`, toolcall.Call{Kind: toolcall.Patch, Text: "*** Begin Patch"}},
		{
			&Gemini, "web_fetch", `{"prompt":"Compare (https://a.example/x?q=1), and <http://b.example>."}`,
			toolcall.Call{Kind: toolcall.Fetch, URLs: []string{"https://a.example/x?q=1", "http://b.example"}},
		},
	} {
		c.want.Tool = c.tool
		got, err := c.host.Call(c.tool, gjson.Parse(c.input), "")
		if err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s: got %+v, %v; want %+v", c.tool, c.input, got, err, c.want)
		}
	}
}

func TestMCPNames(t *testing.T) {
	for _, c := range []struct {
		host       *Host
		name, want string
	}{
		{&Claude, "BrandNewTool", "BrandNewTool"},
		{&Copilot, "github-mcp-server-get_issue", "mcp__github-mcp-server__get_issue"},
		{&Copilot, "docs-resolve-library-id", "mcp__docs__resolve-library-id"},
		{&Gemini, "mcp_db_drop_table", "mcp__db__drop_table"},
		{&Gemini, "new_tool", "new_tool"},
		{&OpenCode, "db_drop_table", "mcp__db__drop_table"},
	} {
		if got := c.host.qualify(c.name); got != c.want {
			t.Errorf("%s on %s is %s, want %s", c.name, c.host.ID, got, c.want)
		}
	}
}

func TestAnswersToAnAsk(t *testing.T) {
	nestedAs := func(verdict string) Answer {
		return Answer{Stdout: `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"` + verdict + `","permissionDecisionReason":"R"}}` + "\n"}
	}
	for name, want := range map[string]Answer{
		"claude/pre-bash":                     nestedAs("ask"),
		"codex/pre-bash":                      nestedAs("deny"),
		"copilot/pre-claude-style-bash":       nestedAs("ask"),
		"copilot/pre-bash":                    {Stdout: `{"permissionDecision":"ask","permissionDecisionReason":"R"}` + "\n"},
		"gemini/pre-shell":                    {Stdout: `{"decision":"deny","reason":"R"}` + "\n"},
		"cursor/reported-via-claude-settings": {Stdout: `{"permission":"deny","user_message":"R","agent_message":"R"}` + "\n"},
		"cursor/beforeReadFile":               {Stdout: `{"permission":"deny","user_message":"R"}` + "\n"},
		"cursor/beforeTabFileRead":            {Stdout: `{"permission":"deny"}` + "\n"},
		"opencode/pre-bash":                   {Stderr: "R\n", Code: 2},
	} {
		r := decodeSample(t, name, environment(project))
		if got := r.Answer(capability.Ask, "R"); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

// However a payload is mangled, it can be denied in a way that a host obeys, and a call has its directories.
func FuzzDecode(f *testing.F) {
	samples, err := filepath.Glob(payloads + "/*/*.json")
	if err != nil || len(samples) == 0 {
		f.Fatal("no samples", err)
	}
	for _, sample := range samples {
		payload, err := os.ReadFile(sample)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(payload))
	}
	f.Fuzz(func(t *testing.T, payload string) {
		r, err := Decode(payload, environment(project))
		if err == nil && r.Gates && (r.Host == nil || r.Call.Tool == "" || !isAbs(r.Call.Dir) || !isAbs(r.Start)) {
			t.Errorf("incomplete request: %+v", r)
		}
		denial := r.Answer(capability.Deny, payload)
		byJSON := denial.Code == 0 && json.Valid([]byte(denial.Stdout)) && strings.Contains(denial.Stdout, `":"deny"`)
		if byExit := denial.Code == 2 && denial.Stdout == "" && denial.Stderr != ""; !byJSON && !byExit {
			t.Errorf("no denial: %+v", denial)
		}
	})
}
