package host

import (
	"cmp"
	"strings"

	"guard/classify"
	"guard/hook/internal/strict"
)

// OpenCode is reached through guard's plugin, which throws on a non-zero exit and so can only deny.
var OpenCode = Host{Name: "opencode", Tools: openCodeTools, splitMCP: splitOpenCodeMCP}

var openCodeTools = []Tool{
	{Names: "bash", Kind: classify.Shell, Text: "command", Dir: "workdir"},
	{Names: "read", Kind: classify.Read, Paths: "filePath"},
	{Names: "write", Kind: classify.Write, Paths: "filePath", Text: "content"},
	{Names: "edit", Kind: classify.Edit, Paths: "filePath", Old: "oldString", New: "newString", All: "replaceAll"},
	{Names: "multiedit", Kind: classify.Edit, Paths: "filePath", adjust: openCodeEdits},
	{Names: "apply_patch patch", Kind: classify.Patch, Text: "patchText"},
	{Names: "grep", Kind: classify.Search, Text: "pattern", Paths: "path", Glob: "include"},
	{Names: "webfetch", Kind: classify.Fetch, URL: "url"},
	{Names: "glob list websearch codesearch task skill question todowrite todoread"},
}

func (r *Request) decodeOpenCode(p strict.Object) error {
	r.Host, r.Event, r.Start = &OpenCode, "tool.execute.before", p.String("directory")
	input, err := p.Object("input")
	if err != nil {
		return err
	}
	r.Session, r.CallID = cmp.Or(p.String("rootSessionID"), input.String("sessionID")), input.String("callID")
	output, err := p.Object("output")
	if err != nil {
		return err
	}
	return r.gate(input.String("tool"), output.Get("args"), r.Start)
}

func openCodeEdits(a *arguments, call *classify.Call) {
	editList(&Tool{Old: "oldString", New: "newString", All: "replaceAll"}, a, call)
}

func splitOpenCodeMCP(name string) (server, tool string, ok bool) { return strings.Cut(name, "_") }
