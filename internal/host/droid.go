package host

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Droid is Factory's agent. Where it skips its own permissions, it runs a call that a hook asks about.
var Droid = Host{
	ID: "droid", Name: "Factory Droid", Tools: droidTools, splitMCP: splitDroidMCP,
	Markers: "FACTORY_DISABLE_SETTINGS_PERSISTENCE FACTORY_PROJECT_DIR", ProjectVariable: "FACTORY_PROJECT_DIR",
	matches: matchDroid, decode: decodeDroid,
	Sample: `{"session_id":"self-test","cwd":%[1]s,"permission_mode":"off","hook_event_name":"PreToolUse",` +
		`"tool_name":"Execute","tool_input":{"command":%[2]s}}`,
	Entry: Hooks{
		Events: []string{"PreToolUse"}, Grouped: true, Bare: true, Handler: plainHandler,
		After: []string{"PostToolUse"}, Follower: `{"type":"command","command":{{line}},"timeout":10}`,
	},
	Settings: Settings{
		Folder: ".factory", MovedBy: "FACTORY_HOME_OVERRIDE", MovedTo: ".factory", Records: "sessions/** auth.*",
		User: []string{"hooks.json", "settings.json", "settings.local.json", "mcp.json", "hooks/*.json"},
		Project: []string{
			".factory/hooks.json", ".factory/settings.json", ".factory/settings.local.json", ".factory/mcp.json",
			".factory/hooks/*.json",
		},
		Machine: []string{
			"/etc/factory/*.json", "/Library/Application Support/Factory/*.json", `C:\Program Files\Factory\*.json`,
		},
		Invalid: invalidForDroid, Hidden: hiddenByDroidsEntry,
		OffIfTrue: "hooksDisabled hooks.hooksDisabled allowManagedHooksOnly",
	},
	CommandLine: CommandLine{
		Programs: "droid", SettingsFlags: "--settings", OffVariables: "FACTORY_RUNTIME_SETTINGS_PATH",
		Idle: "search find update mcp plugin computer doctor help",
	},
	Transcripts: Transcripts{Folders: "sessions", read: readDroidRecord},
	Tested:      []string{"0.225.2"},
	Traces:      Traces{Files: "sessions/*/*.jsonl", Call: `"type":"tool_use"`},
}

var droidTools = []Tool{
	{Names: "Execute", Kind: toolcall.Shell, Text: "command"},
	{Names: "Read", Kind: toolcall.Read, Paths: "file_path"},
	{Names: "Create", Kind: toolcall.Write, Paths: "file_path", Text: "content"},
	{Names: "Edit", Kind: toolcall.Edit, Paths: "file_path", Old: "old_str", New: "new_str", All: "change_all"},
	{Names: "ApplyPatch", Kind: toolcall.Patch, Text: rawInput + " patch"},
	{
		Names: "Grep", Kind: toolcall.Search, Text: "pattern", Paths: "path", Glob: "glob_pattern",
		adjust: namesUnlessContent,
	},
	{Names: "FetchUrl", Kind: toolcall.Fetch, URL: "url"},
	{Names: "ConnectorSearch", Kind: toolcall.MCP, adjust: droidConnector},
	{Names: "slack_post_file", Kind: toolcall.Upload, Paths: "filePath", adjust: droidSlack},
	{Names: "LS Glob WebSearch ToolSearch Skill TodoWrite AskUser ExitSpecMode GenerateImage GenerateDroid Loop"},
	{Names: "Task TaskOutput TaskStop ProposeMission StartMissionRun EndFeatureRun DismissHandoffItems"},
}

// matchDroid tells its payloads from Claude Code's, which have the same fields, by their values.
func matchDroid(p strictjson.Object, event string) match {
	mode := p.String("permission_mode")
	ownMode := mode == "off" || mode == "spec" || strings.HasPrefix(mode, "auto-")
	ownFolder := strings.Contains(filepath.ToSlash(p.String("transcript_path")), "/.factory/sessions/")
	return byField.when(event != "" && (ownMode || ownFolder))
}

func decodeDroid(r *Request, p strictjson.Object, _ Environment) error {
	// It sends neither an ID nor a time, so the same call counts as new only when it comes through the same entry.
	r.Session, r.Moment = p.String("session_id"), "-"
	if isPostToolUse(r.Event) {
		return r.followLikeClaude(p, "")
	}
	return r.gateLikeClaude(p)
}

// droidConnector spells the use of a connected app as a call of an MCP tool.
func droidConnector(a *arguments, call *toolcall.Call) {
	if a.text("action") == "list_tools" {
		call.Kind = toolcall.Inert
		return
	}
	a.require("toolName", a.has("toolName"))
	inner, err := readArguments(a.get("toolArguments"))
	a.fail(err)
	call.Tool = mcpPrefix + a.text("toolName")
	call.Arguments, err = inner.Map()
	a.fail(err)
}

func droidSlack(_ *arguments, call *toolcall.Call) { call.URLs = []string{"https://slack.com"} }

func splitDroidMCP(name string) (server, tool string, ok bool) { return strings.Cut(name, "___") }

var droidEvents = [...]string{
	"PreToolUse", "PostToolUse", "Notification", "UserPromptSubmit", "Stop", "SubagentStop", "PreCompact",
	"SessionStart", "SessionEnd",
}

// invalidForDroid finds a hook of a form that makes it drop the whole file.
func invalidForDroid(v Values) error {
	isFaultyHook := func(value any) bool {
		hook, _ := value.(map[string]any)
		isCommand := hook["type"] == "command" && is[string](hook["command"])
		return !isCommand || !lacksOrIs[float64](hook, "timeout")
	}
	isFaultyGroup := func(value any) bool {
		group, _ := value.(map[string]any)
		hooks, isList := group["hooks"].([]any)
		narrows := lacksOrIs[string](group, "matcher") && lacksOrIs[string](group, "commandRegex")
		return !isList || !narrows || slices.ContainsFunc(hooks, isFaultyHook)
	}
	for _, event := range droidEvents {
		if groups, _ := v[event].([]any); !lacksOrIs[[]any](v, event) || slices.ContainsFunc(groups, isFaultyGroup) {
			return fmt.Errorf("%s is not a list of groups of commands", event)
		}
	}
	for _, name := range [...]string{"hooksDisabled", "showHookOutput"} {
		if !lacksOrIs[bool](v, name) {
			return fmt.Errorf("%s is not true or false", name)
		}
	}
	return nil
}

// hiddenByDroidsEntry knows the two older places for hooks, over which hooks.json goes.
func hiddenByDroidsEntry(v Values, path string) bool {
	if strings.HasSuffix(filepath.ToSlash(path), "/hooks/hooks.json") {
		return len(v) > 0
	}
	hasSameEvent := v.Get("hooks.PreToolUse") != nil || v.Get("hooks.PostToolUse") != nil
	return hasSameEvent && strings.HasSuffix(filepath.ToSlash(path), "/.factory/settings.json")
}

func readDroidRecord(t *Transcript, record strictjson.Object) {
	switch record.String("type") {
	case "session_start":
		t.Session = strings.Clone(record.String("id"))
		t.enter(record.String("cwd"))
	case "message":
		t.Scope = strings.Clone(record.String("id"))
		for _, item := range record.Get("message").Get(`content.#(type=="tool_use")#`).Array() {
			t.add(item.Get("id").Str, item.Get("name").Str, item.Get("input"), "")
		}
	}
}
