package transcript

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"guard/hook/internal/host"
	"guard/hook/internal/strict"
)

// codexRecord reads both accounts of a call. The model's request is there even if the call was stopped,
// and in code mode, where the request is only a script, the completed item is the one account.
func (r *reader) codexRecord(record strict.Object) {
	payload := record.Get("payload")
	switch record.String("type") {
	case "session_meta":
		// A fork's own record comes first, and then those of its sources.
		id := strings.Clone(payload.Get("id").Str)
		r.session, r.scope = cmp.Or(r.session, id), cmp.Or(strings.Clone(payload.Get("forked_from_id").Str), id)
		r.enter(payload.Get("cwd").Str)
	case "turn_context":
		r.enter(payload.Get("cwd").Str)
	case "response_item":
		r.codexRequest(record, payload)
	case "event_msg":
		if payload.Get("type").Str == "item_completed" {
			r.codexItem(record, payload.Get("item"))
		}
	}
}

func (r *reader) codexRequest(record strict.Object, payload gjson.Result) {
	var tool, input string
	switch payload.Get("type").Str {
	case "function_call":
		tool, input = payload.Get("name").Str, "arguments"
	case "custom_tool_call":
		tool, input = payload.Get("name").Str, "input"
	case "local_shell_call":
		tool, input = "local_shell", "action"
	default:
		return
	}
	if server, ok := strings.CutPrefix(payload.Get("namespace").Str, "mcp__"); ok {
		tool = host.MCPName(strings.TrimSuffix(server, "__"), tool)
	}
	if tool == "exec" || tool == "write_stdin" {
		return // Codex runs no hook for these.
	}
	id := payload.Get("call_id").Str
	if id != "" {
		r.announced[strings.Clone(id)] = true
	}
	r.add(&host.Codex, record, id, tool, payload.Get(input), r.dir)
}

func (r *reader) codexItem(record strict.Object, item gjson.Result) {
	id := item.Get("id").Str
	if r.announced[id] {
		delete(r.announced, id)
		return
	}
	switch item.Get("type").Str {
	case "CommandExecution":
		r.add(&host.Codex, record, id, "exec_command", item.Get("{command}"), cmp.Or(localPath(item.Get("cwd").Str), r.dir))
	case "FileChange":
		r.add(&host.Codex, record, id, "apply_patch", gjson.Result{Type: gjson.String, Str: patchOf(item.Get("changes"))}, r.dir)
	case "McpToolCall":
		r.add(&host.Codex, record, id, host.MCPName(item.Get("server").Str, item.Get("tool").Str), item.Get("arguments"), r.dir)
	}
}

func localPath(dir string) string {
	if address, err := url.Parse(dir); err == nil && address.Scheme == "file" {
		return address.Path
	}
	return dir
}

// patchOf rebuilds the patch that made a FileChange.
func patchOf(changes gjson.Result) string {
	var patch strings.Builder
	patch.WriteString("*** Begin Patch\n")
	changes.ForEach(func(path, change gjson.Result) bool {
		switch change.Get("type").Str {
		case "add":
			patch.WriteString("*** Add File: " + path.Str + "\n")
			for line := range strings.Lines(change.Get("content").Str) {
				patch.WriteString("+" + strings.TrimSuffix(line, "\n") + "\n")
			}
		case "delete":
			patch.WriteString("*** Delete File: " + path.Str + "\n")
		default:
			patch.WriteString("*** Update File: " + path.Str + "\n")
			if moved := change.Get("move_path").Str; moved != "" {
				patch.WriteString("*** Move to: " + moved + "\n")
			}
			writeHunks(&patch, change.Get("unified_diff").Str)
		}
		return true
	})
	patch.WriteString("*** End Patch\n")
	return patch.String()
}

// writeHunks drops the line numbers and notes of a unified diff, which a patch does not have.
func writeHunks(patch *strings.Builder, diff string) {
	for line := range strings.Lines(diff) {
		switch line[0] {
		case '@':
			patch.WriteString("@@\n")
		case ' ', '+', '-':
			patch.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
}
