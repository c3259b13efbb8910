package host

import (
	"cmp"
	"strings"

	"guard/classify"
	"guard/hook/internal/strict"
)

// Codex is Codex CLI. It runs a call that a hook answers with ask, and does not hook write_stdin.
var Codex = Host{Name: "codex", BlindInput: true, Tools: codexTools, rename: withoutCodexNamespace}

var codexTools = []Tool{
	{Names: "Bash", Kind: classify.Shell, Text: "command"},
	{Names: "apply_patch", Kind: classify.Patch, Text: "command " + rawInput},
	{Names: "view_image", Kind: classify.Read, Paths: "path"},
	// The model's own names for the shell, which transcripts hold.
	{Names: "exec_command shell shell_command local_shell", Kind: classify.Shell, Text: "cmd command", Dir: "workdir working_directory", argv: true},
	{Names: "write_stdin", Kind: classify.Shell, Text: "chars", adjust: typedInput},
	// Each tool that a code mode script uses is hooked by itself.
	{Names: "exec wait sleep curr_time update_plan tool_search web_search create_goal get_goal update_goal"},
	{Names: "request_user_input request_user_input_async send_message_to_user_async list_mcp_resources list_mcp_resource_templates"},
	{Names: "spawn_agent wait_agent close_agent resume_agent interrupt_agent list_agents list_agent_models followup_task send_input send_message"},
}

func (r *Request) decodeCodex(p strict.Object, env Environment) error {
	r.Host, r.Session = &Codex, p.String("session_id")
	if !isPreToolUse(r.Event) {
		return nil
	}
	r.format.stop = nested
	// A patch inside a shell command is hooked a second time, as a child of that call.
	r.CallID = p.String("parent_tool_use_id", "tool_use_id")
	r.Start = cmp.Or(p.String("workspace_cwd"), env.workingDirectory())
	return r.gate(p.String("tool_name"), p.Get("tool_input"), p.String("cwd"))
}

// withoutCodexNamespace undoes the joining of namespace and name, as in "clocksleep" and "clock__sleep".
func withoutCodexNamespace(tool string) string {
	for _, namespace := range [...]string{"collaboration", "multi_agent_v1", "message_user", "functions", "clock", "goals"} {
		if name, ok := strings.CutPrefix(tool, namespace); ok {
			return strings.TrimLeft(name, "_.")
		}
	}
	return tool
}
