package host

import (
	"cmp"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/fspath"
	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Cursor is the Cursor editor and its CLI, also when they run a hook from Claude Code's settings.
// It accepts ask on preToolUse but runs the call.
var Cursor = Host{
	ID: "cursor", Name: "Cursor", Tools: cursorTools, splitMCP: splitCursorMCP,
	Markers: "CURSOR_AGENT CURSOR_PROJECT_DIR CURSOR_VERSION", ProjectVariable: "CURSOR_PROJECT_DIR",
	matches: func(p strictjson.Object, _ string) match {
		return byName.when(p.Has("cursor_version", "workspace_roots", "conversation_id"))
	},
	decode: decodeCursor,
	Sample: `{"conversation_id":"self-test","cursor_version":"0","workspace_roots":[%[1]s],"cwd":%[1]s,` +
		`"hook_event_name":"preToolUse","tool_name":"Shell","tool_input":{"command":%[2]s}}`,
	Entry: Hooks{
		Events: []string{"preToolUse"}, Versioned: true, Handler: `{"command":{{line}},"timeout":{{timeout}},"failClosed":true}`,
		After: []string{"postToolUse", "postToolUseFailure"}, Follower: `{"command":{{line}},"timeout":10}`,
	},
	Settings: Settings{
		Folder: ".cursor", User: []string{"hooks.json", "mcp.json", "cli-config.json"}, Invalid: needsVersion1,
		Project: []string{".cursor/hooks.json", ".cursor/mcp.json", ".cursor/cli.json"},
		Machine: []string{
			"/etc/cursor/hooks.json", "/Library/Application Support/Cursor/hooks.json", `C:\ProgramData\Cursor\hooks.json`,
		},
		Managed: Managed{
			Linux:   "/etc/cursor/hooks.json",
			Mac:     "/Library/Application Support/Cursor/hooks.json",
			Windows: `C:\ProgramData\Cursor\hooks.json`,
		},
	},
	CommandLine: CommandLine{Programs: "cursor-agent", Idle: "login logout status whoami about models mcp update upgrade help"},
}

var cursorTools = []Tool{
	{Names: "Shell Bash", Kind: toolcall.Shell, Text: "command", Dir: "cwd working_directory"},
	{Names: "Read", Kind: toolcall.Read, Paths: "file_path path"},
	{Names: "Write", Kind: toolcall.Write, Paths: "file_path path", Text: "content contents"},
	{Names: "StrReplace Edit", Kind: toolcall.Edit, Paths: "file_path path", Old: "old_string", New: "new_string", All: "replace_all"},
	{Names: "Delete", Kind: toolcall.Delete, Paths: "file_path path"},
	{Names: "Grep", Kind: toolcall.Search, Text: "pattern", Paths: "file_path path", Glob: "glob", adjust: cursorGrep},
	{Names: "ApplyPatch", Kind: toolcall.Patch, Text: "patch command " + rawInput},
	{Names: "WebFetch", Kind: toolcall.Fetch, URL: "url"},
	{Names: "Task Subagent mcp_task List Glob WebSearch TodoWrite ReadLints"},
}

// cursorAllow is explicit because failClosed blocks on silence. Cursor still applies its own permissions.
const cursorAllow = `{"permission":"allow"}` + "\n"

func decodeCursor(r *Request, p strictjson.Object, env Environment) error {
	r.CallID = p.String("tool_use_id")
	r.Session = p.String("parent_conversation_id", "parent_agent_id", "conversation_id", "session_id")
	// A stop fills both messages, because versions differ in which of them the model gets.
	r.format = format{pass: cursorAllow, stop: `{"permission":%[1]s,"user_message":%[2]s,"agent_message":%[2]s}`}
	dir := p.String("cwd")
	// With no folder open, the hook's own directory is Cursor's settings folder, not where commands run.
	r.Start = cmp.Or(workspaceRoot(p.Get("workspace_roots"), dir), r.Start, dir, env.Getenv("HOME"), env.Getenv("USERPROFILE"))
	switch r.Event {
	case "":
		r.format.stop = ""
		return errNoEvent
	case "preToolUse", "PreToolUse":
		r.Repeats = true // Cursor also runs Claude Code's entry.
		return r.gate(p.String("tool_name"), p.Get("tool_input"), dir)
	case "beforeShellExecution":
		return r.gateEvent("Shell", "command", p, dir)
	case "beforeMCPExecution":
		if p.String("tool_name") == "" {
			return errNoTool
		}
		return r.gate(mcpName(p.String("mcp_server_name"), p.String("tool_name")), p.Get("tool_input"), dir)
	case "beforeReadFile":
		r.format.stop = `{"permission":%[1]s,"user_message":%[2]s}`
		return r.gateEvent("Read", "file_path", p, dir)
	case "beforeTabFileRead":
		r.format.stop = `{"permission":%[1]s}`
		return r.gateEvent("Read", "file_path", p, dir)
	case "subagentStart":
	case "beforeSubmitPrompt":
		r.format.pass = `{"continue":true}` + "\n"
	default:
		r.format.pass = "{}\n"
		if isPostToolUse(r.Event) && p.String("failure_type") != "permission_denied" {
			// Only the model can be told, and it is asked to tell the person.
			return r.follow(p.String("tool_name"), p.Get("tool_input"), p.Get("tool_output", "error_message"), dir,
				afterFormat{remark: `{"additional_context":%[2]s}`})
		}
	}
	return nil
}

// gateEvent judges an event that carries a tool's one argument among its own fields.
func (r *Request) gateEvent(tool, argument string, p strictjson.Object, dir string) error {
	return r.gate(tool, gjson.Parse(`{"`+argument+`":`+cmp.Or(p.Get(argument).Raw, "null")+`}`), dir)
}

// workspaceRoot picks the open folder that holds dir, or else the first.
func workspaceRoot(roots gjson.Result, dir string) (first string) {
	for _, root := range roots.Array() {
		if fspath.Within(path.Clean(fspath.From(dir)), path.Clean(fspath.From(root.Str))) {
			return root.Str
		}
		first = cmp.Or(first, root.Str)
	}
	return first
}

// cursorGrep knows that the tool prints lines by default, and that an empty pattern searches for file names.
func cursorGrep(a *arguments, call *toolcall.Call) {
	namesUnlessContent(a, call)
	if a.text("output_mode") == "" {
		call.NamesOnly = call.Text == ""
	}
}

func splitCursorMCP(name string) (server, tool string, ok bool) {
	tool, ok = strings.CutPrefix(name, "MCP:")
	return "", tool, ok
}
