package host

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"guard/capability"
	"guard/internal/toolcall"
)

// These hosts send nearly what Claude Code sends, and taken for it their tools would pass.
func TestImitatorsAreToldApart(t *testing.T) {
	const task = "ls -l 'my files' " + project + "/sub/*"
	shell := func(tool, line, dir string) toolcall.Call {
		return toolcall.Call{Tool: tool, Kind: toolcall.Shell, Text: line, Dir: project + dir}
	}
	for name, want := range map[string]toolcall.Call{
		"vscode/pre-documented-send-to-terminal": shell("send_to_terminal", "pwd", ""),
		"vscode/pre-documented-camel-case":       shell("run_in_terminal", "pwd", ""),
		"vscode/pre-documented-task":             shell("create_and_run_task", task, "/sub"),
		"vscode/pre-documented-apply-patch": {
			Tool: "apply_patch", Kind: toolcall.Patch, Text: "*** Begin Patch\n*** End Patch", Dir: project,
		},
		"qwen/pre-shell":      shell("run_shell_command", "echo hello", ""),
		"qwen/pre-monitor":    shell("monitor", "pwd", "/sub"),
		"qwen/post-shell":     shell("run_shell_command", "echo hello", ""),
		"kimi/pre-bash":       shell("Bash", "echo hello", "/sub"),
		"kimi/post-bash":      shell("Bash", "echo hello", "/sub"),
		"cline/pre-commands":  shell("run_commands", "bash -c pwd\nbash -c 'echo hello'", ""),
		"cline/post-commands": shell("run_commands", "bash -c pwd\nbash -c 'echo hello'", ""),
		"droid/pre-execute":   shell("Execute", "echo hello", ""),
		"droid/post-execute":  shell("Execute", "echo hello", ""),
		"droid/pre-grep": {
			Tool: "Grep", Kind: toolcall.Search, Text: "bye", Paths: []string{"."}, NamesOnly: true, Dir: project,
		},
		"droid/pre-connector": {
			Tool: "mcp__demo__echo", Kind: toolcall.MCP, Arguments: map[string]any{"text": "hi"}, Dir: project,
		},
	} {
		r := decodeSample(t, name, environment(project))
		id, event, _ := strings.Cut(name, "/")
		if !reflect.DeepEqual(r.Call, want) || r.Host.ID != id || r.Session == "" {
			t.Errorf("%s: %s sent\n%+v, want\n%+v", name, r.Host.ID, r.Call, want)
		}
		after := strings.HasPrefix(event, "post")
		if after && !strings.Contains(strings.Join(r.Output(), ""), "hello\n") {
			t.Errorf("%s: the output is %q", name, r.Output())
		} else if !after && (r.Delivered(capability.Ask) == capability.Ask) != (id == "qwen") {
			t.Errorf("%s gets an ask as %s", name, r.Delivered(capability.Ask))
		}
	}
}

func TestNestedArguments(t *testing.T) {
	const edit = `"oldString":"x","newString":"y"}`
	edits := []toolcall.Replacement{{Old: "x", New: "y"}}
	for _, c := range []struct {
		host        *Host
		tool, input string
		want        toolcall.Call
	}{
		{
			&VSCode, "multi_replace_string_in_file", `{"replacements":[{"filePath":"a",` + edit + `]}`,
			toolcall.Call{Kind: toolcall.Edit, Paths: []string{"a"}, Edits: edits},
		},
		{
			&VSCode, "multi_replace_string_in_file",
			`{"replacements":[{"filePath":"a",` + edit + `,{"filePath":"b",` + edit + `]}`,
			toolcall.Call{Kind: toolcall.Edit, Paths: []string{"a", "b"}},
		},
		{
			&VSCode, "grep_search", `{"query":"x","includePattern":"/a/b/**/*.go"}`,
			toolcall.Call{Kind: toolcall.Search, Text: "x", Paths: []string{"/a/b"}, Glob: "**/*.go"},
		},
		{
			&Kimi, "Write", `{"path":"a","content":"x","mode":"append"}`,
			toolcall.Call{Kind: toolcall.Edit, Paths: []string{"a"}, Text: "x"},
		},
		{&Droid, "ConnectorSearch", `{"action":"list_tools"}`, toolcall.Call{}},
	} {
		c.want.Tool = c.tool
		got, err := c.host.Call(c.tool, gjson.Parse(c.input), "")
		if err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s: got %+v, %v; want %+v", c.tool, c.input, got, err, c.want)
		}
	}
}
