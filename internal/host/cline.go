package host

import (
	"cmp"
	_ "embed" // for the script
	"runtime"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Cline runs a file that is named after the event. guard's is a script that turns a non-zero exit into a stop.
// A plugin could also mask, but Cline goes on without one that takes a few seconds to load or to answer.
var Cline = Host{
	ID: "cline", Name: "Cline", Tools: clineTools, splitMCP: splitClineMCP,
	Markers: "CLINE_ACTIVE CLINE_CONNECTOR_CLI_LAUNCH",
	matches: func(p strictjson.Object, _ string) match { return byName.when(p.Has("clineVersion")) },
	decode:  decodeCline,
	Sample: `{"clineVersion":"","taskId":"self-test","cwd":%[1]s,"hookName":"tool_call",` +
		`"tool_call":{"name":"run_commands","input":{"commands":[%[2]s]}}}`,
	// The script must give up before Cline does, after two minutes.
	Entry: clineScript, LongestWait: 110 * time.Second,
	Settings: Settings{
		Folder: ".cline", MovedBy: "CLINE_DIR",
		Records: "data data/sessions/** data/db/** data/settings/** data/secrets.json",
		User: []string{
			"hooks/PreToolUse.mjs", "hooks/*", "plugins/*.js", "plugins/*.ts", "data/settings/cline_mcp_settings.json",
		},
		Home: []string{"Documents/Cline/Hooks/*"},
		Project: []string{
			".cline/hooks/PreToolUse.mjs", ".cline/hooks/*", ".clinerules/hooks/*",
			".cline/plugins/*.js", ".cline/plugins/*.ts",
		},
		AfterFile: "PostToolUse.mjs",
	},
	CommandLine: CommandLine{
		Programs: "cline", OffFlags: "--config=", Idle: "auth config plugin skill mcp doctor history update version",
	},
	Tested: []string{"3.0.76"},
}

//go:embed cline.js
var clineScript Plugin

// Cline takes each list in many shapes: bare, as one item, or under one of several keys.
var clineTools = []Tool{
	{Names: "run_commands", Kind: toolcall.Shell, adjust: clineCommands},
	{Names: "read_files", Kind: toolcall.Read, adjust: clineFiles},
	{
		Names: "editor", Kind: toolcall.Edit, Paths: "path", Text: "new_text", Old: "old_text", New: "new_text",
		adjust: clineEditor,
	},
	{Names: "apply_patch", Kind: toolcall.Patch, Text: rawInput},
	{Names: "search_codebase", Kind: toolcall.Search, adjust: clineSearch},
	{Names: "fetch_web_content", Kind: toolcall.Fetch, adjust: clineFetch},
	{Names: "skills web_search ask_question submit_and_exit spawn_agent ux_verifier team_spawn_teammate team_status"},
	{Names: "team_shutdown_teammate team_task team_run_task team_cancel_run team_list_runs team_await_runs"},
	{Names: "team_send_message team_broadcast team_read_mailbox team_mission_log team_create_outcome"},
	{Names: "team_attach_outcome_fragment team_review_outcome_fragment team_finalize_outcome"},
	{Names: "team_list_outcomes team_cleanup"},
}

func decodeCline(r *Request, p strictjson.Object, _ Environment) error {
	r.Event = p.String("hookName")
	r.Session = cmp.Or(p.Get("sessionContext").Get("rootSessionId").Str, p.String("taskId"))
	call, err := strictjson.Members(p.Get("tool_call", "tool_result"))
	if r.CallID = call.String("id"); r.Event == "tool_result" {
		after := afterFormat{remark: `{"context":%[2]s}`}
		return r.follow(call.String("name"), call.Get("input"), call.Get("output"), p.String("cwd"), after)
	}
	return cmp.Or(err, r.gate(call.String("name"), call.Get("input"), p.String("cwd")))
}

// clineCommands gives each command a shell of its own, as Cline does.
func clineCommands(a *arguments, call *toolcall.Call) {
	items := a.get("commands " + rawInput).Array()
	var lines []string
	if len(items) == 0 {
		lines = append(lines, clineLine(a))
	}
	for _, item := range items {
		if item.Type == gjson.String {
			lines = append(lines, item.Str)
			continue
		}
		fields, err := strictjson.Members(item)
		structured := arguments{Object: fields, err: err}
		lines = append(lines, clineLine(&structured))
		a.fail(structured.err)
	}
	// On Windows they are PowerShell's.
	for i := 0; i < len(lines) && len(lines) > 1 && runtime.GOOS != "windows"; i++ {
		lines[i] = a.shellWords("bash", "-c", lines[i])
	}
	call.Text = strings.Join(lines, "\n")
}

func clineLine(a *arguments) string {
	a.require("commands", a.has("command cmd"))
	if a.has("args") {
		return a.shellWords(append([]string{a.text("command")}, a.strings("args", a.get("args"))...)...)
	}
	return a.text("command cmd")
}

func clineFiles(a *arguments, call *toolcall.Call) {
	const keys = "path file_path filePath"
	call.Paths = a.list(keys)
	for key := range strings.FieldsSeq("files paths file_paths " + rawInput) {
		for _, item := range a.Get(key).Array() {
			file := arguments{Object: strictjson.Object{"path": item}}
			if item.IsObject() {
				file.Object, file.err = strictjson.Members(item)
			}
			call.Paths = append(call.Paths, file.list(keys)...)
			a.fail(file.err)
		}
	}
	a.require("files", len(call.Paths) > 0)
}

// clineEditor takes an insertion for a change whose result is unknown.
func clineEditor(a *arguments, call *toolcall.Call) {
	if a.has("insert_line") {
		call.Text, call.Edits = "", nil
	}
}

func clineSearch(a *arguments, call *toolcall.Call) {
	call.Text = strings.Join(a.list("queries "+rawInput), "|")
	a.require("queries", call.Text != "")
}

func clineFetch(a *arguments, call *toolcall.Call) {
	call.URLs = a.strings("url", a.get("requests").Get("#.url"))
	a.require("requests", len(call.URLs) > 0)
}

func splitClineMCP(name string) (server, tool string, ok bool) { return strings.Cut(name, "__") }
