package host

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// VSCode is the agent that runs inside the editor. It loads Copilot CLI's entry, and answers as Claude Code does.
// It has never been run with guard, so it gets no ask, which its modes of automatic approval might grant.
var VSCode = Host{
	ID: "vscode", Name: "VS Code", Tools: vsCodeTools, splitMCP: splitGeminiMCP, Markers: "COPILOT_AGENT",
	matches: matchVSCode, decode: decodeVSCode, Notice: nestedNotice,
	Sample: `{"session_id":"self-test","cwd":%[1]s,"timestamp":"0","hook_event_name":"PreToolUse","tool_use_id":"",` +
		`"tool_name":"run_in_terminal","tool_input":{"command":%[2]s}}`,
	Entry: Copilot.Entry,
	Settings: Settings{
		Guest: true, Folder: ".vscode", Records: "**",
		User:    []string{"../.copilot/hooks/guard.json"},
		Project: []string{".github/hooks/guard.json", ".vscode/settings.json"},
		Home: []string{
			".config/Code/User/settings.json", "Library/Application Support/Code/User/settings.json",
			"AppData/Roaming/Code/User/settings.json", ".vscode-server/data/Machine/settings.json",
		},
		OffIf: vsCodeOffSwitch,
	},
}

var vsCodeTools = []Tool{
	{Names: "run_in_terminal", Kind: toolcall.Shell, Text: "command"},
	{Names: "send_to_terminal", Kind: toolcall.Shell, Text: "command", adjust: typedInput},
	{Names: "create_and_run_task", Kind: toolcall.Shell, adjust: vsCodeTask},
	{Names: "read_file view_image", Kind: toolcall.Read, Paths: "filePath"},
	{Names: "create_file", Kind: toolcall.Write, Paths: "filePath", Text: "content"},
	{Names: "replace_string_in_file", Kind: toolcall.Edit, Paths: "filePath", Old: "oldString", New: "newString"},
	{
		Names: "multi_replace_string_in_file", Kind: toolcall.Edit, Old: "oldString", New: "newString",
		listsEdits: true, adjust: vsCodeReplacements,
	},
	{Names: "insert_edit_into_file edit_notebook_file", Kind: toolcall.Edit, Paths: "filePath"},
	{Names: "apply_patch", Kind: toolcall.Patch, Text: rawInput},
	{Names: "grep_search", Kind: toolcall.Search, Text: "query", Glob: "includePattern", adjust: vsCodeSearch},
	{Names: "fetch_webpage", Kind: toolcall.Fetch, URL: "urls"},
	{Names: "file_search list_dir semantic_search search_workspace_symbols read_project_structure create_directory"},
	{Names: "get_errors get_changed_files test_search test_failure get_vscode_api get_project_setup_info github_repo"},
	{Names: "get_terminal_output await_terminal kill_terminal get_task_output"},
	{Names: "terminal_selection terminal_last_command"},
	{Names: "runSubagent search_subagent execution_subagent switch_agent tool_search manage_todo_list memory"},
	{Names: "vscode_askQuestions copilot_getNotebookSummary read_notebook_cell_output get_search_view_results"},
}

// matchVSCode also knows the early versions, which spell the common fields in camel case.
func matchVSCode(p strictjson.Object, event string) match {
	if event == "" {
		return byShape.when(p.Has("hookEventName") && !p.Has("toolName", "toolArgs"))
	}
	return byField.when(p.Has("timestamp") && p.Has("tool_use_id") && !p.Has("permission_mode"))
}

func decodeVSCode(r *Request, p strictjson.Object, _ Environment) error {
	r.Event = cmp.Or(r.Event, p.String("hookEventName"))
	r.Session, r.CallID = p.String("session_id", "sessionId"), p.String("tool_use_id")
	if isPostToolUse(r.Event) {
		return r.followLikeClaude(p, "")
	}
	return r.gateLikeClaude(p)
}

// vsCodeTask builds a task's line as the editor does, which quotes only the arguments that hold a space.
func vsCodeTask(a *arguments, call *toolcall.Call) {
	fields, err := a.Object.Object("task")
	task := arguments{Object: fields, err: err}
	task.require("command", task.has("command"))
	words := []string{task.text("command")}
	for _, word := range task.list("args") {
		if strings.Contains(word, " ") && !strings.ContainsAny(word, `'"`) {
			word = "'" + word + "'"
		}
		words = append(words, word)
	}
	folder := a.text("workspaceFolder")
	call.Dir = resolve(call.Dir, folder)
	call.Text = strings.ReplaceAll(strings.Join(words, " "), "${workspaceFolder}", call.Dir)
	a.fail(task.err)
}

// vsCodeReplacements finds each edit's file. A call has one list of edits, so those of several files count as unknown.
func vsCodeReplacements(a *arguments, call *toolcall.Call) {
	call.Paths = a.strings("filePath", a.get("replacements").Get("#.filePath"))
	slices.Sort(call.Paths)
	if call.Paths = slices.Compact(call.Paths); len(call.Paths) > 1 {
		call.Edits = nil
	}
	a.require("replacements", len(call.Paths) > 0)
}

// vsCodeSearch takes an absolute pattern for the place to search.
func vsCodeSearch(_ *arguments, call *toolcall.Call) {
	if !isAbs(call.Glob) {
		return
	}
	folder, pattern := doublestar.SplitPattern(filepath.ToSlash(call.Glob))
	call.Paths, call.Glob = []string{folder}, pattern
	if !strings.ContainsAny(pattern, "*?[{") {
		call.Paths, call.Glob = []string{path.Join(folder, pattern)}, ""
	}
}

// vsCodeOffSwitch reads names whose dots may or may not be nesting, at the top or in a workspace's "settings".
func vsCodeOffSwitch(v Values, _ string, _ bool) string {
	for _, leaf := range v.Leaves() {
		name := strings.TrimPrefix(strings.Join(leaf.Path, "."), "settings.")
		place, isPlace := strings.CutPrefix(name, "chat.hookFilesLocations.")
		holdsEntry := isPlace && (strings.Contains(place, ".copilot/hooks") || strings.Contains(place, ".github/hooks"))
		switch setting := fmt.Sprintf("%s = %s", name, leaf.Value); {
		case holdsEntry && leaf.Value == "false",
			setting == "chat.useHooks = false", setting == "chat.hooks.allowManagedOnly = true":
			return setting
		}
	}
	return ""
}
