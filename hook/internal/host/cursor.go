package host

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"guard/classify"
	"guard/hook/internal/strict"
)

// Cursor is the Cursor editor and its CLI, also when they run a hook from Claude Code's settings.
// It accepts ask on preToolUse but runs the call.
var Cursor = Host{Name: "cursor", Tools: cursorTools, splitMCP: splitCursorMCP}

var cursorTools = []Tool{
	{Names: "Shell Bash", Kind: classify.Shell, Text: "command", Dir: "cwd working_directory"},
	{Names: "Read", Kind: classify.Read, Paths: "file_path path"},
	{Names: "Write", Kind: classify.Write, Paths: "file_path path", Text: "content contents"},
	{Names: "StrReplace Edit", Kind: classify.Edit, Paths: "file_path path", Old: "old_string", New: "new_string", All: "replace_all"},
	{Names: "Delete", Kind: classify.Delete, Paths: "file_path path"},
	{Names: "Grep", Kind: classify.Search, Text: "pattern", Paths: "file_path path", Glob: "glob", adjust: cursorGrep},
	{Names: "ApplyPatch", Kind: classify.Patch, Text: "patch command " + rawInput},
	{Names: "WebFetch", Kind: classify.Fetch, URL: "url"},
	{Names: "Task Subagent mcp_task List Glob WebSearch TodoWrite ReadLints"},
}

// cursorAllow is explicit because failClosed blocks on silence. Cursor still applies its own permissions.
const cursorAllow = `{"permission":"allow"}` + "\n"

func (r *Request) decodeCursor(p strict.Object, env Environment) error {
	r.Host, r.CallID = &Cursor, p.String("tool_use_id")
	r.Session = p.String("parent_conversation_id", "parent_agent_id", "conversation_id", "session_id")
	r.format = format{pass: cursorAllow, stop: cursorStop}
	dir := p.String("cwd")
	// With no folder open, the hook's own directory is Cursor's settings folder, not where commands run.
	r.Start = cmp.Or(workspaceRoot(p.Get("workspace_roots"), dir), env.Getenv("CURSOR_PROJECT_DIR"), dir, env.Getenv("HOME"))
	switch r.Event {
	case "":
		r.format.stop = nil
		return errNoEvent
	case "preToolUse", "PreToolUse":
		return r.gate(p.String("tool_name"), p.Get("tool_input"), dir)
	case "beforeShellExecution":
		return r.gateEvent("Shell", "command", p, dir)
	case "beforeMCPExecution":
		if p.String("tool_name") == "" {
			return errNoTool
		}
		return r.gate(MCPName(p.String("mcp_server_name"), p.String("tool_name")), p.Get("tool_input"), dir)
	case "beforeReadFile":
		r.format.stop = cursorStopRead
		return r.gateEvent("Read", "file_path", p, dir)
	case "beforeTabFileRead":
		r.format.stop = cursorStopTab
		return r.gateEvent("Read", "file_path", p, dir)
	case "subagentStart":
	case "beforeSubmitPrompt":
		r.format.pass = `{"continue":true}` + "\n"
	default:
		r.format.pass = "{}\n"
	}
	return nil
}

// gateEvent judges an event that carries a tool's one argument among its own fields.
func (r *Request) gateEvent(tool, argument string, p strict.Object, dir string) error {
	return r.gate(tool, gjson.Parse(`{"`+argument+`":`+cmp.Or(p.Get(argument).Raw, "null")+`}`), dir)
}

// workspaceRoot picks the open folder that holds dir, or else the first.
func workspaceRoot(roots gjson.Result, dir string) string {
	var chosen string
	roots.ForEach(func(_, root gjson.Result) bool {
		rel, err := filepath.Rel(root.Str, dir)
		holds := err == nil && filepath.IsLocal(rel)
		if holds || chosen == "" {
			chosen = root.Str
		}
		return !holds
	})
	return chosen
}

// cursorStop fills both messages, because versions differ in which of them the model gets.
func cursorStop(verdict, reason string) string {
	return `{"permission":` + verdict + `,"user_message":` + reason + `,"agent_message":` + reason + `}`
}

func cursorStopRead(verdict, reason string) string {
	return `{"permission":` + verdict + `,"user_message":` + reason + `}`
}

func cursorStopTab(verdict, _ string) string { return `{"permission":` + verdict + `}` }

// cursorGrep knows that the tool prints lines by default, and that an empty pattern searches for file names.
func cursorGrep(a *arguments, call *classify.Call) {
	namesUnlessContent(a, call)
	if a.text("output_mode") == "" {
		call.NamesOnly = call.Text == ""
	}
}

func splitCursorMCP(name string) (server, tool string, ok bool) {
	tool, ok = strings.CutPrefix(name, "MCP:")
	return "", tool, ok
}
