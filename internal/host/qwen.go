package host

import (
	"strings"
	"time"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Qwen is Qwen Code, which has Gemini CLI's tools and Claude Code's hooks. With nobody there, it denies an ask.
var Qwen = Host{
	ID: "qwen", Name: "Qwen Code", Asks: true, Tools: qwenTools,
	Markers: "QWEN_CODE QWEN_CODE_SESSION_ID", ProjectVariable: "QWEN_PROJECT_DIR",
	matches: func(p strictjson.Object, event string) match {
		return byField.when(event != "" && p.Has("timestamp") && p.Has("permission_mode"))
	},
	decode: decodeQwen,
	Sample: `{"session_id":"self-test","cwd":%[1]s,"hook_event_name":"PreToolUse","timestamp":"0",` +
		`"permission_mode":"default","tool_name":"run_shell_command","tool_input":{"command":%[2]s}}`,
	Entry: Hooks{
		Events: []string{"PreToolUse"}, Grouped: true, Handler: plainHandler, ForQuotes: `,"shell":"powershell"`,
		// It reads a timeout under 1000 as seconds, and a greater one as milliseconds.
		TimeUnit: time.Millisecond,
		After:    []string{"PostToolUse", "PostToolUseFailure"},
		Follower: `{"type":"command","command":{{line}},"timeout":10000}`,
	},
	Settings: Settings{
		Folder: ".qwen", MovedBy: "QWEN_HOME", Records: "projects projects/* projects/*/chats/** oauth_creds.json",
		User: []string{"settings.json"}, Project: []string{".qwen/settings.json"},
		Machine: []string{
			"/etc/qwen-code/*.json", "/Library/Application Support/QwenCode/*.json", `C:\ProgramData\qwen-code\*.json`,
		},
		Managed: Managed{
			Linux:   "/etc/qwen-code/settings.json",
			Mac:     "/Library/Application Support/QwenCode/settings.json",
			Windows: `C:\ProgramData\qwen-code\settings.json`,
		},
		EnvFiles: ".env .qwen/.env", OffIfTrue: "disableAllHooks", OffIf: qwenOffSwitch,
	},
	CommandLine: CommandLine{
		Programs: "qwen qwen-code", Idle: "auth extensions hooks mcp sessions update",
		OffFlags: "--bare --safe-mode", OffVariables: qwenOffVariables,
	},
	Transcripts: Transcripts{Folders: "projects", read: readQwenRecord},
	Tested:      []string{"0.24.4"},
	Traces:      Traces{Files: "projects/*/chats/*.jsonl", Call: `"functionCall":`},
}

// The last two name another file for the machine's settings, which can hold an off switch.
const qwenOffVariables = "QWEN_CODE_SIMPLE QWEN_CODE_SAFE_MODE " +
	"QWEN_CODE_SYSTEM_SETTINGS_PATH QWEN_CODE_SYSTEM_DEFAULTS_PATH"

var qwenTools = []Tool{
	{Names: "run_shell_command monitor", Kind: toolcall.Shell, Text: "command", Dir: "directory"},
	{Names: "read_file zoom_image display_image", Kind: toolcall.Read, Paths: "file_path"},
	{Names: "write_file", Kind: toolcall.Write, Paths: "file_path", Text: "content"},
	{Names: "edit", Kind: toolcall.Edit, Paths: "file_path", Old: "old_string", New: "new_string", All: "replace_all"},
	{Names: "notebook_edit", Kind: toolcall.Edit, Paths: "notebook_path"},
	{Names: "grep_search", Kind: toolcall.Search, Text: "pattern", Paths: "path", Glob: "glob"},
	{Names: "web_fetch", Kind: toolcall.Fetch, URL: "url"},
	{Names: "artifact", Kind: toolcall.Read, Paths: "file_path"},
	{Names: "exec", Kind: toolcall.JavaScript, Text: "source"},
	{Names: "workflow", Kind: toolcall.JavaScript, Text: "script", Paths: "scriptPath", adjust: claudeWorkflow},
	{Names: "exit_worktree", Kind: toolcall.Shell, adjust: qwenExitWorktree},
	// The tool that tool_call names is hooked in its place.
	{Names: "tool_call tool_search glob list_directory web_search skill todo_write save_memory ask_user_question"},
	{Names: "agent list_agents send_message create_sub_session enter_worktree enter_plan_mode exit_plan_mode"},
	{Names: "get_goal update_goal propose_goal cron_create cron_list cron_delete loop_wakeup structured_output"},
	{Names: "task_create task_update task_list task_stop team_create team_delete report_findings"},
}

func decodeQwen(r *Request, p strictjson.Object, _ Environment) error {
	r.Session, r.CallID = p.String("session_id"), p.String("tool_use_id")
	if !isPostToolUse(r.Event) {
		return r.gateLikeClaude(p)
	}
	// The reason for a stop takes the place of the output, and the session goes on.
	err := r.followLikeClaude(p, `{"systemMessage":%[1]s,"continue":false,"stopReason":%[4]s}`)
	if forModel := r.output.Get("llmContent"); r.output.IsObject() && forModel.Exists() {
		r.output = forModel
	}
	return err
}

// qwenExitWorktree takes the worktree's name, where Claude Code's tool works on the current one.
func qwenExitWorktree(a *arguments, call *toolcall.Call) {
	if claudeExitWorktree(a, call); call.Kind == toolcall.Shell {
		call.Dir = resolve(call.Dir, ".qwen/worktrees/"+a.text("name"))
	}
}

func qwenOffSwitch(v Values, _ string, _ bool) string {
	for name := range strings.FieldsSeq(qwenOffVariables) {
		if v.switchesOn(name) {
			return "env." + name
		}
	}
	return ""
}

func readQwenRecord(t *Transcript, record strictjson.Object) {
	if record.String("type") != "assistant" {
		return
	}
	t.enter(record.String("cwd"))
	t.Session, t.Scope = strings.Clone(record.String("sessionId")), strings.Clone(record.String("uuid"))
	for _, call := range record.Get("message").Get("parts.#.functionCall").Array() {
		name, input := call.Get("name").Str, call.Get("args")
		if name == "tool_call" {
			name, input = input.Get("name").Str, input.Get("arguments")
		}
		t.add(call.Get("id").Str, name, input, "")
	}
}
