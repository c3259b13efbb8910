package host

import (
	"errors"

	"guard/classify"
	"guard/hook/internal/strict"
)

// Claude is Claude Code.
var Claude = Host{Name: "claude", Asks: true, Tools: claudeTools}

var claudeTools = []Tool{
	{Names: "Bash", Kind: classify.Shell, Text: "command"},
	{Names: "Read", Kind: classify.Read, Paths: "file_path"},
	{Names: "Edit", Kind: classify.Edit, Paths: "file_path", Old: "old_string", New: "new_string", All: "replace_all"},
	{Names: "Write", Kind: classify.Write, Paths: "file_path", Text: "content"},
	{Names: "Grep", Kind: classify.Search, Text: "pattern", Paths: "path", Glob: "glob", adjust: namesUnlessContent},
	{Names: "MultiEdit", Kind: classify.Edit, Paths: "file_path", adjust: claudeEdits},
	{Names: "NotebookEdit", Kind: classify.Edit, Paths: "notebook_path"},
	{Names: "NotebookRead", Kind: classify.Read, Paths: "notebook_path"},
	{Names: "PowerShell", Kind: classify.PowerShell, Text: "command"},
	{Names: "Monitor", Kind: classify.Shell, Text: "command", adjust: claudeMonitor},
	{Names: "WebFetch", Kind: classify.Fetch, URL: "url"},
	{Names: "Workflow", Kind: classify.JavaScript, Text: "script", Paths: "scriptPath", adjust: claudeWorkflow},
	{Names: "ExitWorktree", Kind: classify.Shell, adjust: claudeExitWorktree},
	{Names: "Glob LS WebSearch ToolSearch Skill EnterWorktree ReportFindings AskUserQuestion EnterPlanMode ExitPlanMode"},
	{Names: "Agent Task ListAgents SendMessage TeamCreate TeamDelete CronCreate CronDelete CronList ScheduleWakeup"},
	{Names: "TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop BashOutput KillShell"},
}

func (r *Request) decodeClaude(p strict.Object, env Environment) error {
	r.Host, r.Session, r.CallID = &Claude, p.String("session_id"), p.String("tool_use_id")
	r.Start = env.Getenv("CLAUDE_PROJECT_DIR")
	if r.Event == "ConfigChange" {
		r.Changed, r.Call.Dir = p.String("file_path"), p.String("cwd")
	}
	if !isPreToolUse(r.Event) {
		return nil
	}
	r.format.stop = nested
	r.Unattended = env.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0"
	return r.gate(p.String("tool_name"), p.Get("tool_input"), p.String("cwd"))
}

func claudeEdits(a *arguments, call *classify.Call) {
	editList(&Tool{Old: "old_string", New: "new_string", All: "replace_all"}, a, call)
}

// claudeMonitor handles the form that watches a WebSocket instead of a command.
func claudeMonitor(a *arguments, call *classify.Call) {
	if !a.has("ws") {
		return
	}
	if call.Text != "" {
		a.fail(errors.New(`"command" and "ws" exclude each other`))
	}
	socket, err := a.Object.Object("ws")
	a.fail(err)
	a.require("url", socket.String("url") != "")
	call.Kind, call.URLs = classify.Fetch, []string{socket.String("url")}
}

// claudeWorkflow passes a workflow that is started by name: its agents' calls are hooked one by one.
func claudeWorkflow(a *arguments, call *classify.Call) {
	if call.Text == "" && len(call.Paths) == 0 {
		a.require("script", a.has("name resumeFromRunId"))
		call.Kind = classify.Inert
	}
}

// claudeExitWorktree spells the tool as the git command that it stands for.
func claudeExitWorktree(a *arguments, call *classify.Call) {
	a.require("action", a.has("action"))
	if a.text("action") == "remove" && a.get("discard_changes").Bool() {
		call.Text = "git worktree remove --force ."
		return
	}
	call.Kind = classify.Inert
}
