package host

import (
	"cmp"
	_ "embed" // for the plugin
	"strings"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// OpenCode is reached through guard's plugin, which throws on a non-zero exit and so can only deny.
var OpenCode = Host{
	ID: "opencode", Name: "OpenCode", Tools: openCodeTools, splitMCP: splitOpenCodeMCP, Markers: "OPENCODE OPENCODE_PID",
	matches: func(p strictjson.Object, event string) match {
		return byShape.when(event == "" && p.Has("input") && p.Has("output"))
	},
	decode: decodeOpenCode,
	Sample: `{"input":{"tool":"bash","sessionID":"self-test"},"output":{"args":{"command":%[2]s}},` +
		`"directory":%[1]s,"worktree":%[1]s}`,
	Entry: openCodePlugin,
	Skips: func(major int, entry string) bool { return major >= 2 && !strings.Contains(entry, "\nexport default ") },
	Settings: Settings{
		Folder: ".config/opencode", MovedBy: "XDG_CONFIG_HOME", MovedTo: "opencode", NamedBy: "OPENCODE_CONFIG_DIR",
		User: []string{
			"plugins/guard.js", "plugins/*.js", "plugins/*.ts", "plugin/*.js", "plugin/*.ts", "opencode.json", "opencode.jsonc",
		},
		Project: []string{
			".opencode/plugins/guard.js", ".opencode/plugins/*.js", ".opencode/plugins/*.ts", ".opencode/plugin/*.js",
			".opencode/plugin/*.ts", ".opencode/opencode.json", ".opencode/opencode.jsonc", "opencode.json", "opencode.jsonc",
		},
		OffIf: openCodeOffSwitch,
	},
	CommandLine: CommandLine{
		Programs: "opencode opencode-ai opencode2", OffFlags: "--pure", OffVariables: "OPENCODE_PURE",
		Idle: "completion mcp providers auth upgrade models stats export import session db agent.list debug.config " +
			"debug.lsp debug.rg debug.file debug.scrap debug.skill debug.snapshot debug.startup debug.v2 " +
			"debug.info debug.paths debug.agents plugin.list plugin.check service.status service.get",
	},
	Tested: []string{"1.19.5", "2.2.5"},
	Traces: Traces{Files: "~/.local/share/opencode/opencode.db*"},
}

//go:embed opencode.js
var openCodePlugin Plugin

var openCodeTools = []Tool{
	{Names: "bash shell", Kind: toolcall.Shell, Text: "command", Dir: "workdir"},
	{Names: "read", Kind: toolcall.Read, Paths: "filePath path"},
	{Names: "write", Kind: toolcall.Write, Paths: "filePath path", Text: "content"},
	{Names: "edit", Kind: toolcall.Edit, Paths: "filePath path", Old: "oldString", New: "newString", All: "replaceAll"},
	{
		Names: "multiedit", Kind: toolcall.Edit, Paths: "filePath path",
		Old: "oldString", New: "newString", All: "replaceAll", listsEdits: true,
	},
	{Names: "apply_patch patch", Kind: toolcall.Patch, Text: "patchText"},
	{Names: "grep", Kind: toolcall.Search, Text: "pattern", Paths: "path", Glob: "include"},
	{Names: "webfetch", Kind: toolcall.Fetch, URL: "url"},
	// A script's tools are hooked one by one, but its fetch is not.
	{Names: "execute", Kind: toolcall.JavaScript, Text: "code"},
	{Names: "opencode_worktree_remove", Kind: toolcall.Shell, adjust: openCodeRemoveWorktree},
	{Names: "glob list websearch codesearch task subagent skill question todowrite todoread"},
	{Names: "opencode_models opencode_list_mcp_resources opencode_session_move opencode_session_rename"},
	{Names: "opencode_worktree_create opencode_worktree_list"},
}

// openCodeRemoveWorktree spells the tool as the git command that it stands for.
func openCodeRemoveWorktree(a *arguments, call *toolcall.Call) {
	if call.Kind = toolcall.Inert; a.get("force").Bool() {
		call.Kind, call.Text = toolcall.Shell, "git worktree remove --force ."
		call.Dir = resolve(call.Dir, a.text("directory"))
	}
}

// openCodeOffSwitch finds an item of the list of plugins that removes guard's by its ID.
func openCodeOffSwitch(v Values, _ string, _ bool) string {
	for _, leaf := range leaves([]any{v["plugins"], v["plugin"]}) {
		if leaf.Value == "-guard" || leaf.Value == "-*" {
			return `"` + leaf.Value + `" among the plugins`
		}
	}
	return ""
}

func decodeOpenCode(r *Request, p strictjson.Object, _ Environment) error {
	r.Event, r.Start = "tool.execute.before", p.String("directory")
	input, err := p.Object("input")
	if err != nil {
		return err
	}
	r.Session, r.CallID = cmp.Or(p.String("rootSessionID"), input.String("sessionID")), input.String("callID")
	output, err := p.Object("output")
	if err != nil {
		return err
	}
	if p.String("event") == PluginAfter {
		r.Event = PluginAfter
		return r.follow(input.String("tool"), input.Get("args"), p.Get("output"), r.Start, afterFormat{
			remark: `{"person":%[1]s,"model":%[2]s}`, replace: `{"person":%[1]s,"model":%[2]s,"output":%[3]s}`,
		})
	}
	return r.gate(input.String("tool"), output.Get("args"), r.Start)
}

func splitOpenCodeMCP(name string) (server, tool string, ok bool) { return strings.Cut(name, "_") }
