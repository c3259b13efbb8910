package host

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Gemini is Gemini CLI. It hangs on an ask when nobody is there, and its payload does not say whether anybody is.
var Gemini = Host{
	ID: "gemini", Name: "Gemini CLI", Tools: geminiTools, splitMCP: splitGeminiMCP,
	Markers: "GEMINI_CLI GEMINI_SESSION_ID", ProjectVariable: "GEMINI_PROJECT_DIR",
	matches: func(_ strictjson.Object, event string) match {
		return byShape.when(event == "BeforeTool" || event == geminiAfter)
	},
	decode: decodeGemini,
	Notice: `{"systemMessage":%[1]s}`,
	Sample: `{"session_id":"self-test","cwd":%[1]s,"hook_event_name":"BeforeTool",` +
		`"tool_name":"run_shell_command","tool_input":{"command":%[2]s}}`,
	Entry: Hooks{
		Events: []string{"BeforeTool"}, Grouped: true, Handler: plainHandler,
		TimeUnit: time.Millisecond,
		After:    []string{geminiAfter}, Follower: `{"type":"command","command":{{line}},"timeout":10000}`,
	},
	Settings: Settings{
		Folder: ".gemini", MovedBy: "GEMINI_CLI_HOME", MovedTo: ".gemini", Records: "tmp/**",
		User: []string{"settings.json"}, Project: []string{".gemini/settings.json"},
		Machine: []string{
			"/etc/gemini-cli/*.json", "/Library/Application Support/GeminiCli/*.json", `C:\ProgramData\gemini-cli\*.json`,
		},
		OffIfFalse: "hooksConfig.enabled hooks.enabled tools.enableHooks", OffIf: geminiOffSwitch,
		Managed: Managed{
			Linux:   "/etc/gemini-cli/settings.json",
			Mac:     "/Library/Application Support/GeminiCli/settings.json",
			Windows: `C:\ProgramData\gemini-cli\settings.json`,
		},
	},
	CommandLine: CommandLine{Programs: "gemini gemini-cli", Idle: "mcp extensions extension skills skill hooks hook gemma models"},
	Tested:      []string{"0.72.0"},
	Traces:      Traces{Files: "tmp/*/chats/*.jsonl", Call: `"toolCalls":`},
}

const geminiAfter = "AfterTool"

var geminiTools = []Tool{
	{Names: "run_shell_command", Kind: toolcall.Shell, Text: "command", Dir: "dir_path directory"},
	{Names: "read_file", Kind: toolcall.Read, Paths: "file_path absolute_path"},
	{Names: "read_many_files", Kind: toolcall.Read, Paths: "include paths"},
	{Names: "write_file", Kind: toolcall.Write, Paths: "file_path", Text: "content"},
	{Names: "replace", Kind: toolcall.Edit, Paths: "file_path", Old: "old_string", New: "new_string", All: "allow_multiple"},
	{Names: "grep_search search_file_content", Kind: toolcall.Search, Text: "pattern", Paths: "dir_path path", Glob: "include_pattern include", adjust: geminiGrep},
	{Names: "web_fetch", Kind: toolcall.Fetch, URL: "url", adjust: geminiFetch},
	{Names: "glob list_directory google_web_search list_background_processes read_background_output"},
	{Names: "invoke_agent activate_skill write_todos update_topic enter_plan_mode exit_plan_mode ask_user save_memory"},
}

func decodeGemini(r *Request, p strictjson.Object, _ Environment) error {
	r.Session, r.format.stop = p.String("session_id"), `{"decision":%[1]s,"reason":%[2]s}`
	tool := p.String("tool_name")
	if r.Event == geminiAfter {
		return r.follow(tool, p.Get("tool_input"), p.Get("tool_response"), p.String("cwd"), afterFormat{
			remark: `{"systemMessage":%[1]s,"hookSpecificOutput":{"hookEventName":"AfterTool","additionalContext":%[2]s}}`,
		})
	}
	if p.Has("mcp_context") {
		mcp, err := p.Object("mcp_context")
		if err != nil {
			return err
		}
		if name := mcp.String("tool_name"); name != "" {
			tool = mcpName(mcp.String("server_name"), name)
		}
	}
	return r.gate(tool, p.Get("tool_input"), p.String("cwd"))
}

func geminiGrep(a *arguments, call *toolcall.Call) { call.NamesOnly = a.get("names_only").Bool() }

// geminiFetch finds the addresses inside the prompt, as the tool does.
func geminiFetch(a *arguments, call *toolcall.Call) {
	for word := range strings.FieldsSeq(a.text("prompt")) {
		if end := strings.Index(word, "://"); end > 0 {
			start := len(strings.TrimRightFunc(word[:end], unicode.IsLetter))
			call.URLs = append(call.URLs, strings.TrimRight(word[start:], ".,;:!)]>\"'`"))
		}
	}
	if len(call.URLs) == 0 {
		a.require("prompt", a.has("prompt"))
		call.Kind = toolcall.Inert
	}
}

func splitGeminiMCP(name string) (server, tool string, ok bool) {
	if name, ok = strings.CutPrefix(name, "mcp_"); !ok {
		return "", "", false
	}
	server, tool, _ = strings.Cut(name, "_")
	return server, tool, true
}

func geminiOffSwitch(v Values, _ string, _ bool) string {
	if strings.Contains(fmt.Sprint(v.Get("hooksConfig.disabled")), "guard") {
		return "hooksConfig.disabled"
	}
	return ""
}
