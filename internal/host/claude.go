package host

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Claude is Claude Code.
var Claude = Host{
	ID: "claude", Name: "Claude Code", Asks: true, Tools: claudeTools, ProjectVariable: "CLAUDE_PROJECT_DIR",
	Markers: "CLAUDECODE CLAUDE_CODE_SESSION_ID CLAUDE_CODE_ENTRYPOINT CLAUDE_PID CLAUDE_PROJECT_DIR",
	matches: func(_ strictjson.Object, event string) match { return byDefault.when(event != "") },
	decode:  decodeClaude,
	Notice:  nestedNotice,
	Sample: `{"session_id":"self-test","cwd":%[1]s,"permission_mode":"default","hook_event_name":"PreToolUse",` +
		`"tool_name":"Bash","tool_input":{"command":%[2]s}}`,
	Entry: Hooks{
		Events: []string{"PreToolUse", "ConfigChange"}, Grouped: true, WrappedBy: "CLAUDE_CODE_SHELL_PREFIX",
		Handler: `{"type":"command","command":{{line}},"timeout":{{timeout}},"onFailure":"block"}`,
		After:   []string{"PostToolUse", "PostToolUseFailure"}, Follower: `{"type":"command","command":{{line}},"timeout":10}`,
	},
	Settings: Settings{
		Folder: ".claude", MovedBy: "CLAUDE_CONFIG_DIR",
		User: []string{"settings.json", "settings.local.json", ".claude.json"}, Home: []string{".claude.json"},
		Project: []string{".claude/settings.json", ".claude/settings.local.json", ".mcp.json"},
		Machine: []string{
			"/etc/claude-code/*.json", "/etc/claude-code/managed-settings.d/*.json",
			"/Library/Application Support/ClaudeCode/*.json",
			"/Library/Application Support/ClaudeCode/managed-settings.d/*.json",
			`C:\Program Files\ClaudeCode\*.json`, `C:\Program Files\ClaudeCode\managed-settings.d\*.json`,
		},
		Records: "projects projects/* projects/**/*.jsonl history.jsonl .credentials.json",
		Strict:  true, Invalid: invalidForClaude, OffIfTrue: "disableAllHooks", OffIf: claudeOffSwitch,
		Managed: Managed{
			Linux:   "/etc/claude-code/managed-settings.d/guard.json",
			Mac:     "/Library/Application Support/ClaudeCode/managed-settings.d/guard.json",
			Windows: `C:\Program Files\ClaudeCode\managed-settings.d\guard.json`,
			Only:    "allowManagedHooksOnly strictPluginOnlyCustomization", Survives: "disableAllHooks",
		},
	},
	CommandLine: CommandLine{
		Programs: "claude claude-code", SettingsFlags: "--settings", SourcesFlag: "--setting-sources",
		OffFlags: "--bare --safe-mode --restricted", OffVariables: claudeOffVariables,
		Idle: "auth auto-mode doctor install setup-token update upgrade mcp.list mcp.get mcp.add mcp.add-json " +
			"mcp.remove mcp.login mcp.logout plugin.list plugin.details plugin.validate plugin.marketplace " +
			"plugin.install plugin.uninstall plugin.enable plugin.disable plugin.update",
	},
	Transcripts: Transcripts{Folders: "projects", read: readClaudeRecord, identify: identifyClaudeTranscript},
	Tested:      []string{"2.1.358"},
	Traces:      Traces{Files: "projects/**/*.jsonl", Call: `"type":"tool_use"`},
}

const claudeOffVariables = "CLAUDE_CODE_SIMPLE CLAUDE_CODE_SAFE_MODE"

var claudeTools = []Tool{
	{Names: "Bash", Kind: toolcall.Shell, Text: "command"},
	{Names: "Read", Kind: toolcall.Read, Paths: "file_path"},
	{Names: "Edit", Kind: toolcall.Edit, Paths: "file_path", Old: "old_string", New: "new_string", All: "replace_all"},
	{Names: "Write", Kind: toolcall.Write, Paths: "file_path", Text: "content"},
	{Names: "Grep", Kind: toolcall.Search, Text: "pattern", Paths: "path", Glob: "glob", adjust: namesUnlessContent},
	{Names: "MultiEdit", Kind: toolcall.Edit, Paths: "file_path", Old: "old_string", New: "new_string", All: "replace_all", listsEdits: true},
	{Names: "NotebookEdit", Kind: toolcall.Edit, Paths: "notebook_path"},
	{Names: "NotebookRead", Kind: toolcall.Read, Paths: "notebook_path"},
	{Names: "PowerShell", Kind: toolcall.PowerShell, Text: "command"},
	{Names: "Monitor", Kind: toolcall.Shell, Text: "command", adjust: claudeMonitor},
	{Names: "WebFetch", Kind: toolcall.Fetch, URL: "url"},
	{Names: "Workflow", Kind: toolcall.JavaScript, Text: "script", Paths: "scriptPath", adjust: claudeWorkflow},
	{Names: "ExitWorktree", Kind: toolcall.Shell, adjust: claudeExitWorktree},
	{Names: "Skill", Kind: toolcall.Skill, Text: "skill", adjust: claudeSkill},
	{Names: "SlashCommand", Kind: toolcall.Skill, Text: "command"},
	{Names: "SendUserMessage Brief", Kind: toolcall.Upload, Paths: "attachments", adjust: claudeUpload},
	{Names: "SendUserFile", Kind: toolcall.Upload, Paths: "files", adjust: claudeUpload},
	{Names: "Projects", Kind: toolcall.Upload, Paths: "local_path", adjust: claudeUpload},
	{Names: "Artifact", Kind: toolcall.Upload, Paths: "file_path file_paths", adjust: claudeArtifact},
	{Names: "Glob LS WebSearch ToolSearch EnterWorktree ReportFindings AskUserQuestion EnterPlanMode ExitPlanMode"},
	{Names: "Agent Task ListAgents SendMessage TeamCreate TeamDelete CronCreate CronDelete CronList ScheduleWakeup"},
	{Names: "TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop BashOutput KillShell"},
	{Names: "DeferredToolPlaceholder"},
}

func decodeClaude(r *Request, p strictjson.Object, env Environment) error {
	r.Session, r.CallID = p.String("session_id"), p.String("tool_use_id")
	r.Unattended = env.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0"
	if r.Event == "ConfigChange" {
		r.Changed, r.Call.Dir = p.String("file_path"), p.String("cwd")
	}
	if isPostToolUse(r.Event) {
		return r.followLikeClaude(p, `{"systemMessage":%[1]s,"hookSpecificOutput":{"hookEventName":"PostToolUse",`+
			`"additionalContext":%[2]s,"updatedToolOutput":%[3]s}}`)
	}
	return r.gateLikeClaude(p)
}

// claudeMonitor handles the form that watches a WebSocket instead of a command.
func claudeMonitor(a *arguments, call *toolcall.Call) {
	if !a.has("ws") {
		return
	}
	if call.Text != "" {
		a.fail(errors.New(`"command" and "ws" exclude each other`))
	}
	socket, err := a.Object.Object("ws")
	a.fail(err)
	a.require("url", socket.String("url") != "")
	call.Kind, call.URLs = toolcall.Fetch, []string{socket.String("url")}
}

// claudeWorkflow passes a workflow that is started by name: its agents' calls are hooked one by one.
func claudeWorkflow(a *arguments, call *toolcall.Call) {
	if call.Text == "" && len(call.Paths) == 0 {
		a.require("script", a.has("name resumeFromRunId"))
		call.Kind = toolcall.Inert
	}
}

func claudeSkill(a *arguments, call *toolcall.Call) {
	call.Text = strings.TrimSpace(call.Text) + " " + a.text("args")
}

func claudeUpload(_ *arguments, call *toolcall.Call) { call.URLs = []string{"https://claude.ai"} }

// claudeArtifact takes every text in "files" for a file under "root", since that argument has several forms.
func claudeArtifact(a *arguments, call *toolcall.Call) {
	claudeUpload(a, call)
	for _, leaf := range leaves(a.get("files").Value()) {
		call.Paths = append(call.Paths, resolve(a.text("root"), leaf.Value))
	}
}

// claudeExitWorktree spells the tool as the git command that it stands for.
func claudeExitWorktree(a *arguments, call *toolcall.Call) {
	a.require("action", a.has("action"))
	if a.text("action") == "remove" && a.get("discard_changes").Bool() {
		call.Text = "git worktree remove --force ."
		return
	}
	call.Kind = toolcall.Inert
}

func claudeOffSwitch(v Values, _ string, inProject bool) string {
	for name := range strings.FieldsSeq(claudeOffVariables) {
		// Claude Code heeds these in the user's settings, and not in a project's.
		if !inProject && v.switchesOn(name) {
			return "env." + name
		}
	}
	return ""
}

// claudeForms are those that Claude Code insists on. One value of another form makes it drop the whole file.
var claudeForms = []struct {
	names, form string
	holds       func(value any) bool
}{
	{"model apiKeyHelper outputStyle language agent plansDirectory statusLine.command", "text", is[string]},
	{
		"disableAllHooks verbose includeCoAuthoredBy enableAllProjectMcpServers alwaysThinkingEnabled " +
			"spinnerTipsEnabled respectGitignore autoMemoryEnabled sandbox.enabled", "true or false", is[bool],
	},
	{"permissions env statusLine sandbox enabledPlugins", "an object", is[map[string]any]},
	{
		"permissions.allow permissions.deny permissions.ask permissions.additionalDirectories " +
			"enabledMcpjsonServers disabledMcpjsonServers companyAnnouncements", "a list", is[[]any],
	},
	{"cleanupPeriodDays", "a whole number above 0", isCount},
	{"permissions.defaultMode", "a permission mode", isPermissionMode},
	{"statusLine", `of type "command", with a command`, isStatusLine},
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isCount(value any) bool {
	number, _ := value.(float64)
	return number >= 1 && number == float64(int64(number))
}

func isPermissionMode(value any) bool {
	mode, _ := value.(string)
	return slices.Contains([]string{"default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"}, mode)
}

func isStatusLine(value any) bool {
	fields, _ := value.(map[string]any)
	return fields["type"] == "command" && fields["command"] != nil
}

func invalidForClaude(v Values) error {
	for _, f := range claudeForms {
		for name := range strings.FieldsSeq(f.names) {
			if value, found := v.lookup(name); found && !f.holds(value) {
				return fmt.Errorf("%s is not %s", name, f.form)
			}
		}
	}
	return nil
}

func readClaudeRecord(t *Transcript, record strictjson.Object) {
	t.enter(record.String("cwd"))
	if record.String("type") != "assistant" {
		return
	}
	t.Session, t.Scope = strings.Clone(record.String("sessionId")), strings.Clone(record.String("uuid"))
	for _, item := range record.Get("message").Get("content").Array() {
		if item.Get("type").Str == "tool_use" {
			t.add(item.Get("id").Str, item.Get("name").Str, item.Get("input"), "")
		}
	}
}

func identifyClaudeTranscript(path string, _ strictjson.Object) (id, parent string) {
	if above, _, found := strings.Cut(filepath.ToSlash(path), "/subagents/"); found {
		parent = filepath.FromSlash(above) + ".jsonl"
	}
	return "", parent
}
