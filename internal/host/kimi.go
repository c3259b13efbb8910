package host

import (
	"slices"
	"strings"
	"time"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Kimi is Kimi Code. It heeds only a denial, and sets no variable by which its shell could be known.
var Kimi = Host{
	ID: "kimi", Name: "Kimi Code", Tools: kimiTools, LongestWait: kimiLongestWait,
	matches: func(p strictjson.Object, event string) match {
		return byName.when(event != "" && strings.HasPrefix(p.String("client_type"), "kimi"))
	},
	decode: decodeKimi,
	Sample: `{"session_id":"self-test","cwd":%[1]s,"client_type":"kimi_code_cli","hook_event_name":"PreToolUse",` +
		`"tool_name":"Bash","tool_input":{"command":%[2]s}}`,
	Entry: Tables{Event: "PreToolUse", After: []string{"PostToolUse", "PostToolUseFailure"}},
	Settings: Settings{
		Folder: ".kimi-code", MovedBy: "KIMI_CODE_HOME", Records: "sessions/** credentials/** user-history/**",
		User: []string{"config.toml", "mcp.json"}, Project: []string{".kimi-code/mcp.json"}, UserOnly: true,
		OffIf: kimiOffSwitch,
	},
	CommandLine: CommandLine{
		Programs: "kimi kimi-code", Idle: "export provider session login doctor vis install-desktop upgrade update",
	},
	Tested: []string{"2.1.0"},
}

const kimiLongestWait = 10 * time.Minute

var kimiTools = []Tool{
	{Names: "Bash", Kind: toolcall.Shell, Text: "command", Dir: "cwd"},
	{Names: "Read ReadMediaFile", Kind: toolcall.Read, Paths: "path"},
	{Names: "Write", Kind: toolcall.Write, Paths: "path", Text: "content", adjust: kimiWrite},
	{Names: "Edit", Kind: toolcall.Edit, Paths: "path", Old: "old_string", New: "new_string", All: "replace_all"},
	{Names: "Grep", Kind: toolcall.Search, Text: "pattern", Paths: "path", Glob: "glob", adjust: namesUnlessContent},
	{Names: "FetchURL", Kind: toolcall.Fetch, URL: "url"},
	{Names: "Glob WebSearch Skill Agent AgentSwarm AskUserQuestion EnterPlanMode ExitPlanMode TodoList WaitFor"},
	{Names: "CreateGoal GetGoal UpdateGoal SetGoalBudget CronCreate CronDelete CronList TaskList TaskOutput TaskStop"},
}

func decodeKimi(r *Request, p strictjson.Object, _ Environment) error {
	r.Session, r.CallID = p.String("session_id"), p.String("tool_call_id")
	if !isPostToolUse(r.Event) {
		return r.gateLikeClaude(p)
	}
	output, unheard := p.Get("tool_output", "error"), afterFormat{remark: `{"message":%[1]s}`}
	return r.follow(p.String("tool_name"), p.Get("tool_input"), output, p.String("cwd"), unheard)
}

// kimiWrite takes an addition to a file for a change whose result is unknown.
func kimiWrite(a *arguments, call *toolcall.Call) {
	if a.text("mode") == "append" {
		a.require("path", len(call.Paths) > 0)
		call.Kind = toolcall.Edit
	}
}

// kimiOffSwitch finds a hook that does not fit Kimi's schema, since it then drops all of them.
func kimiOffSwitch(v Values, _ string, _ bool) string {
	if hooks, _ := v["hooks"].([]any); slices.ContainsFunc(hooks, isFaultyForKimi) {
		return "a hook with an unknown key or event, or with a wrong value,"
	}
	return ""
}

const kimiEvents = "PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionResult UserPromptSubmit " +
	"UserPromptQueued TurnStarted Stop StopFailure Interrupt SessionStart SessionEnd SessionHeartbeat SubagentStart " +
	"SubagentStop TaskStarted PreCompact PostCompact Notification"

func isFaultyForKimi(item any) bool {
	hook, _ := item.(map[string]any)
	for key, value := range hook {
		text, isText := value.(string)
		seconds, _ := value.(int64)
		valid := map[string]bool{
			"event": slices.Contains(strings.Fields(kimiEvents), text), "command": text != "", "matcher": isText,
			"timeout": seconds >= 1 && float64(seconds) <= kimiLongestWait.Seconds(),
		}
		if !valid[key] {
			return true
		}
	}
	return hook["event"] == nil || hook["command"] == nil
}
