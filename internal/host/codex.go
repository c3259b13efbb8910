package host

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Codex is Codex CLI. It runs a call that a hook answers with ask, and does not hook write_stdin.
var Codex = Host{
	ID: "codex", Name: "Codex", BlindInput: true, Tools: codexTools, rename: withoutCodexNamespace,
	Markers: "CODEX_THREAD_ID CODEX_SESSION_ID CODEX_TOOL_CALL_ID CODEX_CI CODEX_SANDBOX CODEX_SANDBOX_NETWORK_DISABLED",
	matches: func(p strictjson.Object, event string) match { return byField.when(event != "" && p.Has("turn_id")) },
	decode:  decodeCodex,
	Notice:  nestedNotice,
	Sample: `{"session_id":"self-test","turn_id":"1","cwd":%[1]s,"hook_event_name":"PreToolUse",` +
		`"tool_name":"Bash","tool_input":{"command":%[2]s}}`,
	Entry: Hooks{
		Events: []string{"PreToolUse"}, Grouped: true, TrustFile: "config.toml",
		Handler: `{"type":"command","command":{{line}},"timeout":{{timeout}},"onFailure":"block"}`,
		After:   []string{"PostToolUse"}, Follower: `{"type":"command","command":{{line}},"timeout":10}`,
	},
	Settings: Settings{
		Folder: ".codex", MovedBy: "CODEX_HOME", Profiles: "config.toml",
		User:    []string{"hooks.json", "config.toml", "*.config.toml", "rules/*.rules"},
		Project: []string{".codex/hooks.json", ".codex/config.toml", ".codex/rules/*.rules"},
		Machine: []string{
			"/etc/codex/*.toml", "/etc/codex/hooks.json",
			`C:\ProgramData\OpenAI\Codex\*.toml`, `C:\ProgramData\OpenAI\Codex\hooks.json`,
		},
		Records: "sessions/** archived_sessions/** history.jsonl auth.json",
		Strict:  true, RejectsMark: true, Invalid: invalidForCodex, OffIfFalse: "features.hooks features.codex_hooks",
		Managed: Managed{
			Linux:   "/etc/codex/hooks.json",
			Mac:     "/etc/codex/hooks.json",
			Windows: `C:\ProgramData\OpenAI\Codex\hooks.json`,
			Only:    "allow_managed_hooks_only",
		},
	},
	CommandLine: CommandLine{
		Programs: "codex", OffFlags: "--ignore-user-config", HookFeatures: "hooks codex_hooks",
		SettingsFlags: "-c --config", Overrides: true, ProfileFlags: "-p --profile",
		Idle: "login logout mcp plugin completion update doctor archive unarchive features help " +
			"debug.models debug.prompt-input",
	},
	Transcripts: Transcripts{Folders: "sessions archived_sessions", read: readCodexRecord, identify: identifyCodexTranscript},
	Tested:      []string{"0.177.3"},
	Traces:      Traces{Files: "sessions/**/*.jsonl", Call: `"type":"CommandExecution"`},
}

var codexTools = []Tool{
	{Names: "Bash", Kind: toolcall.Shell, Text: "command"},
	{Names: "apply_patch", Kind: toolcall.Patch, Text: "command " + rawInput},
	{Names: "view_image", Kind: toolcall.Read, Paths: "path"},
	// The model's own names for the shell, which transcripts hold.
	{Names: "exec_command shell shell_command local_shell", Kind: toolcall.Shell, Text: "cmd command", Dir: "workdir working_directory", argv: true},
	{Names: "write_stdin", Kind: toolcall.Shell, Text: "chars", adjust: typedInput},
	// Each tool that a code mode script uses is hooked by itself.
	{Names: "exec wait sleep curr_time update_plan tool_search web_search create_goal get_goal update_goal"},
	{Names: "request_user_input request_user_input_async send_message_to_user_async list_mcp_resources list_mcp_resource_templates"},
	{Names: "spawn_agent wait_agent close_agent resume_agent interrupt_agent list_agents list_agent_models followup_task send_input send_message"},
}

func decodeCodex(r *Request, p strictjson.Object, env Environment) error {
	// A patch inside a shell command is hooked a second time, as a child of that call.
	r.Session, r.CallID = p.String("session_id"), p.String("parent_tool_use_id", "tool_use_id")
	own, _ := env.Getwd() // It is empty after an error.
	r.Start = cmp.Or(p.String("workspace_cwd"), own)
	if isPostToolUse(r.Event) {
		// The call has run, so this blocks only its output: the model gets the reason instead.
		return r.followLikeClaude(p, `{"decision":"block","reason":%[4]s,"systemMessage":%[1]s}`)
	}
	return r.gateLikeClaude(p)
}

// withoutCodexNamespace undoes the joining of namespace and name, as in "clocksleep" and "clock__sleep".
func withoutCodexNamespace(tool string) string {
	for _, namespace := range [...]string{"collaboration", "multi_agent_v1", "message_user", "functions", "clock", "goals"} {
		if name, ok := strings.CutPrefix(tool, namespace); ok {
			return strings.TrimLeft(name, "_.")
		}
	}
	return tool
}

func invalidForCodex(v Values) error {
	for _, f := range v.Leaves() {
		switch {
		case f.Path[0] != "hooks" && f.Path[0] != "description":
			return fmt.Errorf("it has the unknown key %q", f.Path[0])
		case f.Path[len(f.Path)-1] == "onFailure" && f.Value != "block" && f.Value != "continue":
			return fmt.Errorf("onFailure is %q, not block or continue", f.Value)
		}
	}
	return nil
}

func identifyCodexTranscript(_ string, first strictjson.Object) (id, parent string) {
	if first.String("type") != "session_meta" {
		return "", ""
	}
	meta := first.Get("payload")
	id, parent = meta.Get("id").Str, cmp.Or(meta.Get("session_id").Str, meta.Get("source.subagent.thread_spawn.parent_thread_id").Str)
	if parent == id {
		return id, ""
	}
	return id, parent
}

// readCodexRecord reads both accounts of a call. The model's request is there even if the call was stopped,
// and in code mode, where the request is only a script, the completed item is the one account.
func readCodexRecord(t *Transcript, record strictjson.Object) {
	payload := record.Get("payload")
	switch record.String("type") {
	case "session_meta":
		// A fork's own record comes first, and then those of its sources.
		id := strings.Clone(payload.Get("id").Str)
		t.Session, t.Scope = cmp.Or(t.Session, id), cmp.Or(strings.Clone(payload.Get("forked_from_id").Str), id)
		t.enter(payload.Get("cwd").Str)
	case "turn_context":
		t.enter(payload.Get("cwd").Str)
	case "response_item":
		readCodexRequest(t, payload)
	case "event_msg":
		if payload.Get("type").Str == "item_completed" {
			readCodexItem(t, payload.Get("item"))
		}
	}
}

func readCodexRequest(t *Transcript, payload gjson.Result) {
	var tool, input string
	switch payload.Get("type").Str {
	case "function_call":
		tool, input = payload.Get("name").Str, "arguments"
	case "custom_tool_call":
		tool, input = payload.Get("name").Str, "input"
	case "local_shell_call":
		tool, input = "local_shell", "action"
	default:
		return
	}
	if server, ok := strings.CutPrefix(payload.Get("namespace").Str, "mcp__"); ok {
		tool = mcpName(strings.TrimSuffix(server, "__"), tool)
	}
	if tool == "exec" || tool == "write_stdin" {
		return // Codex runs no hook for these.
	}
	id := payload.Get("call_id").Str
	if id != "" {
		t.announced[strings.Clone(id)] = true
	}
	t.add(id, tool, payload.Get(input), "")
}

func readCodexItem(t *Transcript, item gjson.Result) {
	id := item.Get("id").Str
	if t.announced[id] {
		delete(t.announced, id)
		return
	}
	switch item.Get("type").Str {
	case "CommandExecution":
		t.add(id, "exec_command", item.Get("{command}"), localPath(item.Get("cwd").Str))
	case "FileChange":
		t.add(id, "apply_patch", gjson.Result{Type: gjson.String, Str: patchOf(item.Get("changes"))}, "")
	case "McpToolCall":
		t.add(id, mcpName(item.Get("server").Str, item.Get("tool").Str), item.Get("arguments"), "")
	}
}

func localPath(dir string) string {
	if address, err := url.Parse(dir); err == nil && address.Scheme == "file" {
		return address.Path
	}
	return dir
}

// patchOf rebuilds the patch that made a FileChange.
func patchOf(changes gjson.Result) string {
	var patch strings.Builder
	patch.WriteString("*** Begin Patch\n")
	changes.ForEach(func(path, change gjson.Result) bool {
		switch change.Get("type").Str {
		case "add":
			patch.WriteString("*** Add File: " + path.Str + "\n")
			for line := range strings.Lines(change.Get("content").Str) {
				patch.WriteString("+" + strings.TrimSuffix(line, "\n") + "\n")
			}
		case "delete":
			patch.WriteString("*** Delete File: " + path.Str + "\n")
		default:
			patch.WriteString("*** Update File: " + path.Str + "\n")
			if moved := change.Get("move_path").Str; moved != "" {
				patch.WriteString("*** Move to: " + moved + "\n")
			}
			writeHunks(&patch, change.Get("unified_diff").Str)
		}
		return true
	})
	patch.WriteString("*** End Patch\n")
	return patch.String()
}

// writeHunks drops the line numbers and notes of a unified diff, which a patch does not have.
func writeHunks(patch *strings.Builder, diff string) {
	for line := range strings.Lines(diff) {
		switch line[0] {
		case '@':
			patch.WriteString("@@\n")
		case ' ', '+', '-':
			patch.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
}
