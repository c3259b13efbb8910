package host

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Copilot is Copilot CLI. It prompts for an ask, and denies it when headless or on autopilot.
var Copilot = Host{
	ID: "copilot", Name: "Copilot CLI", Asks: true, AsksInTurn: true, Tools: copilotTools, splitMCP: splitCopilotMCP,
	Markers: "COPILOT_CLI COPILOT_AGENT_SESSION_ID", ProjectVariable: "COPILOT_PROJECT_DIR",
	matches: matchCopilot, decode: decodeCopilot,
	Notice: `{"type":"progress","message":%[1]s}` + "\n" + `{"additionalContext":%[1]s}`,
	Sample: `{"sessionId":"self-test","cwd":%[1]s,"toolName":"bash","toolArgs":{"command":%[2]s}}`,
	Entry: Hooks{
		Events: []string{"preToolUse"}, Versioned: true,
		Refusal: `{"permissionDecision":"deny","permissionDecisionReason":%s}`,
		Handler: `{"type":"command","bash":{{line}},"timeoutSec":{{timeout}}}`,
		After:   []string{"postToolUse", "postToolUseFailure"}, Follower: `{"type":"command","bash":{{line}},"timeoutSec":10}`,
	},
	Settings: Settings{
		Folder: ".copilot", MovedBy: "COPILOT_HOME", Records: "session-state/**",
		User: []string{"hooks/guard.json", "hooks/*.json", "settings.json", "config.json", "mcp-config.json"},
		Project: []string{
			".github/hooks/guard.json", ".github/hooks/*.json", ".github/copilot/settings.json",
			".github/copilot/settings.local.json", ".github/mcp.json", ".vscode/mcp.json",
			".claude/settings.json", ".claude/settings.local.json",
		},
		Machine: []string{
			"/etc/github-copilot/*.json", "/etc/github-copilot/policy.d/*.json",
			"/Library/Application Support/GitHubCopilot/*.json",
			`C:\Program Files\GitHubCopilot\*.json`, `C:\ProgramData\GitHub\Copilot\policy.d\*.json`,
		},
		Invalid: invalidForCopilot, OffIf: copilotOffSwitch, Disabled: "disabledHooks", HookKey: copilotHookKey,
		Managed: Managed{
			Linux:   "/etc/github-copilot/policy.d/guard.json",
			Mac:     "/etc/github-copilot/policy.d/guard.json",
			Windows: `C:\ProgramData\GitHub\Copilot\policy.d\guard.json`,
			Only:    "allowManagedHooksOnly strictPluginOnlyCustomization", Survives: "disableAllHooks disabledHooks",
		},
	},
	CommandLine: CommandLine{
		Programs: "copilot", OffFlags: "--config-dir=",
		Idle: "login help config update version memories plugin mcp skill instruction lsp completion",
	},
	Tested: []string{"1.0.102"},
	Traces: Traces{Files: "session-state/*/events.jsonl", Call: `"type":"tool.execution_start"`},
}

// Under a Claude Code entry, the tools have Claude Code's names but keep their own arguments.
var copilotTools = []Tool{
	{Names: "bash Bash", Kind: toolcall.Shell, Text: "command"},
	{Names: "view Read", Kind: toolcall.Read, Paths: "path file_path"},
	{Names: "create Write", Kind: toolcall.Write, Paths: "path file_path", Text: "file_text content"},
	{Names: "edit Edit", Kind: toolcall.Edit, Paths: "path file_path", Old: "old_str", New: "new_str", adjust: copilotEdit},
	{Names: "grep rg Grep", Kind: toolcall.Search, Text: "pattern", Paths: "paths path", Glob: "glob", adjust: namesUnlessContent},
	{Names: "apply_patch", Kind: toolcall.Patch, Text: "patch " + rawInput},
	{Names: "powershell", Kind: toolcall.PowerShell, Text: "command"},
	{Names: "write_bash", Kind: toolcall.Shell, Text: "input", adjust: typedInput},
	{Names: "write_powershell", Kind: toolcall.PowerShell, Text: "input", adjust: typedInput},
	{Names: "web_fetch WebFetch", Kind: toolcall.Fetch, URL: "url"},
	{Names: "glob Glob read_bash stop_bash list_bash web_search WebSearch fetch_copilot_cli_documentation skill"},
	{Names: "task Agent read_agent write_agent list_agents ask_user report_intent update_todo"},
	// These query the agent's own notes and history, not the user's data.
	{Names: "sql session_store_sql"},
}

// matchCopilot knows Copilot's own format, and the one that it sends to an entry of Claude Code's.
func matchCopilot(p strictjson.Object, event string) match {
	if event == "" {
		return byShape.when(p.Has("toolName", "toolArgs") || p.Has("sessionId") && !p.Has("tool_name"))
	}
	likeClaude := p.Has("timestamp") && !p.Has("transcript_path", "permission_mode", "tool_use_id")
	return max(byShape.when(p.Has("toolName", "toolArgs")), byAbsence.when(likeClaude))
}

func decodeCopilot(r *Request, p strictjson.Object, _ Environment) error {
	after := afterFormat{remark: `{"type":"progress","message":%[1]s}` + "\n" + `{"additionalContext":%[2]s}`}
	if matchCopilot(p, r.Event) == byAbsence {
		if r.Session = p.String("parent_agent_id", "session_id"); isPostToolUse(r.Event) {
			return r.follow(p.String("tool_name"), p.Get("tool_input"), p.Get("tool_result", "error"), p.String("cwd"), after)
		}
		return r.gateLikeClaude(p)
	}
	// In Copilot's own format, only the fields may tell the event.
	r.Session, r.Event = p.String("parentAgentId", "sessionId"), p.String("hookName")
	aboutCall := r.Event == "" && p.Has("toolName", "toolArgs")
	if aboutCall && p.Has("toolResult", "error") || isPostToolUse(r.Event) {
		return r.follow(p.String("toolName"), p.Get("toolArgs", "toolInput"), p.Get("toolResult", "error"), p.String("cwd"), after)
	}
	if !aboutCall && !isPreToolUse(r.Event) {
		return nil
	}
	r.Event, r.format.stop = "preToolUse", `{"permissionDecision":%[1]s,"permissionDecisionReason":%[2]s}`
	return r.gate(p.String("toolName"), p.Get("toolArgs", "toolInput"), p.String("cwd"))
}

// In a file of hooks, disableAllHooks switches off that file alone.
func invalidForCopilot(v Values) error {
	if v["disableAllHooks"] == true && v["version"] != nil {
		return errors.New("it sets disableAllHooks")
	}
	return needsVersion1(v)
}

func copilotOffSwitch(v Values, path string, _ bool) string {
	folder := strings.ToLower(filepath.Base(filepath.Dir(path)))
	ofHooks := folder == "hooks" || folder == "policy.d"
	if v["disableAllHooks"] == true && (!ofHooks || filepath.Base(path) == "guard.json") {
		return "disableAllHooks = true"
	}
	return ""
}

// copilotHookKey hashes the event and the hook's fields, which Copilot puts in an order of its own.
func copilotHookKey(event string, hook Values) string {
	var fields []string
	for name := range strings.FieldsSeq("type bash powershell exec args timeoutSec") {
		if value, found := hook[name]; found {
			var text strings.Builder
			encoder := json.NewEncoder(&text)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(value) // It was decoded from JSON.
			fields = append(fields, quote(name)+":"+strings.TrimSpace(text.String()))
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(event+"\x00{"+strings.Join(fields, ",")+"}")))
}

// copilotEdit allows for a patch that arrives under the name of the edit tool.
func copilotEdit(a *arguments, call *toolcall.Call) {
	if patch := a.text("patch " + rawInput); len(call.Paths) == 0 && strings.Contains(patch, "*** Begin Patch") {
		call.Kind, call.Text = toolcall.Patch, patch
	}
}

// splitCopilotMCP parts "server-tool". Both halves may hold hyphens, but a tool with an underscore rarely does.
func splitCopilotMCP(name string) (server, tool string, ok bool) {
	if last := strings.LastIndexByte(name, '-'); last > 0 && strings.Contains(name[last:], "_") {
		return name[:last], name[last+1:], true
	}
	return strings.Cut(name, "-")
}
