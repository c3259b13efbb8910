package host

import (
	"strings"
	"unicode"

	"guard/classify"
	"guard/hook/internal/strict"
)

// Gemini is Gemini CLI. It hangs on an ask when nobody is there, and its payload does not say whether anybody is.
var Gemini = Host{Name: "gemini", Tools: geminiTools, splitMCP: splitGeminiMCP}

var geminiTools = []Tool{
	{Names: "run_shell_command", Kind: classify.Shell, Text: "command", Dir: "dir_path directory"},
	{Names: "read_file", Kind: classify.Read, Paths: "file_path absolute_path"},
	{Names: "read_many_files", Kind: classify.Read, Paths: "include paths"},
	{Names: "write_file", Kind: classify.Write, Paths: "file_path", Text: "content"},
	{Names: "replace", Kind: classify.Edit, Paths: "file_path", Old: "old_string", New: "new_string", All: "allow_multiple"},
	{Names: "grep_search search_file_content", Kind: classify.Search, Text: "pattern", Paths: "dir_path path", Glob: "include_pattern include", adjust: geminiGrep},
	{Names: "web_fetch", Kind: classify.Fetch, URL: "url", adjust: geminiFetch},
	{Names: "glob list_directory google_web_search list_background_processes read_background_output"},
	{Names: "invoke_agent activate_skill write_todos update_topic enter_plan_mode exit_plan_mode ask_user save_memory"},
}

func (r *Request) decodeGemini(p strict.Object, env Environment) error {
	r.Host, r.Session, r.Start = &Gemini, p.String("session_id"), env.Getenv("GEMINI_PROJECT_DIR")
	r.format.stop = geminiStop
	tool := p.String("tool_name")
	if p.Has("mcp_context") {
		mcp, err := p.Object("mcp_context")
		if err != nil {
			return err
		}
		if name := mcp.String("tool_name"); name != "" {
			tool = MCPName(mcp.String("server_name"), name)
		}
	}
	return r.gate(tool, p.Get("tool_input"), p.String("cwd"))
}

func geminiStop(verdict, reason string) string {
	return `{"decision":` + verdict + `,"reason":` + reason + `}`
}

func geminiGrep(a *arguments, call *classify.Call) { call.NamesOnly = a.get("names_only").Bool() }

// geminiFetch finds the addresses inside the prompt, as the tool does.
func geminiFetch(a *arguments, call *classify.Call) {
	for word := range strings.FieldsSeq(a.text("prompt")) {
		if end := strings.Index(word, "://"); end > 0 {
			start := len(strings.TrimRightFunc(word[:end], unicode.IsLetter))
			call.URLs = append(call.URLs, strings.TrimRight(word[start:], ".,;:!)]>\"'`"))
		}
	}
	if len(call.URLs) == 0 {
		a.require("prompt", a.has("prompt"))
		call.Kind = classify.Inert
	}
}

func splitGeminiMCP(name string) (server, tool string, ok bool) {
	if name, ok = strings.CutPrefix(name, "mcp_"); !ok {
		return "", "", false
	}
	server, tool, _ = strings.Cut(name, "_")
	return server, tool, true
}
