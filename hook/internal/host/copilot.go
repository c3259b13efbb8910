package host

import (
	"strings"

	"guard/classify"
	"guard/hook/internal/strict"
)

// Copilot is Copilot CLI. What its terminal interface does with an ask is unknown.
var Copilot = Host{Name: "copilot", Tools: copilotTools, splitMCP: splitCopilotMCP}

// Under a Claude Code entry, the tools have Claude Code's names but keep their own arguments.
var copilotTools = []Tool{
	{Names: "bash Bash", Kind: classify.Shell, Text: "command"},
	{Names: "view Read", Kind: classify.Read, Paths: "path file_path"},
	{Names: "create Write", Kind: classify.Write, Paths: "path file_path", Text: "file_text content"},
	{Names: "edit Edit", Kind: classify.Edit, Paths: "path file_path", Old: "old_str", New: "new_str", adjust: copilotEdit},
	{Names: "grep rg Grep", Kind: classify.Search, Text: "pattern", Paths: "paths path", Glob: "glob", adjust: namesUnlessContent},
	{Names: "apply_patch", Kind: classify.Patch, Text: "patch " + rawInput},
	{Names: "powershell", Kind: classify.PowerShell, Text: "command"},
	{Names: "write_bash", Kind: classify.Shell, Text: "input", adjust: typedInput},
	{Names: "write_powershell", Kind: classify.PowerShell, Text: "input", adjust: typedInput},
	{Names: "web_fetch WebFetch", Kind: classify.Fetch, URL: "url"},
	{Names: "glob Glob read_bash stop_bash list_bash web_search WebSearch fetch_copilot_cli_documentation skill"},
	{Names: "task Agent read_agent write_agent list_agents ask_user report_intent update_todo"},
	// These query the agent's own notes and history, not the user's data.
	{Names: "sql session_store_sql"},
}

// decodeCopilot reads Copilot's own format, in which only the fields tell the event.
func (r *Request) decodeCopilot(p strict.Object, env Environment) error {
	r.Host, r.Session, r.Start = &Copilot, p.String("parentAgentId", "sessionId"), env.Getenv("COPILOT_PROJECT_DIR")
	r.Event = p.String("hookName")
	before := r.Event == "" && p.Has("toolName", "toolArgs") && !p.Has("toolResult", "error")
	if !before && !isPreToolUse(r.Event) {
		return nil
	}
	r.Event, r.format.stop = "preToolUse", copilotStop
	return r.gate(p.String("toolName"), p.Get("toolArgs", "toolInput"), p.String("cwd"))
}

func (r *Request) decodeCopilotAsClaude(p strict.Object, env Environment) error {
	r.Host, r.Session, r.Start = &Copilot, p.String("parent_agent_id", "session_id"), env.Getenv("COPILOT_PROJECT_DIR")
	if !isPreToolUse(r.Event) {
		return nil
	}
	r.format.stop = nested
	return r.gate(p.String("tool_name"), p.Get("tool_input"), p.String("cwd"))
}

func copilotStop(verdict, reason string) string {
	return `{"permissionDecision":` + verdict + `,"permissionDecisionReason":` + reason + `}`
}

// copilotEdit allows for a patch that arrives under the name of the edit tool.
func copilotEdit(a *arguments, call *classify.Call) {
	if patch := a.text("patch " + rawInput); len(call.Paths) == 0 && strings.Contains(patch, "*** Begin Patch") {
		call.Kind, call.Text = classify.Patch, patch
	}
}

// splitCopilotMCP parts "server-tool". Both halves may hold hyphens, but a tool with an underscore rarely does.
func splitCopilotMCP(name string) (server, tool string, ok bool) {
	if last := strings.LastIndexByte(name, '-'); last > 0 && strings.Contains(name[last:], "_") {
		return name[:last], name[last+1:], true
	}
	return strings.Cut(name, "-")
}
