package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Tool says how a host's tool becomes a call. Every string lists alternatives, separated by spaces.
type Tool struct {
	Names string
	Kind  toolcall.Kind

	// These name the arguments that fill the fields of [toolcall.Call].
	Text, Paths, Dir, Glob, URL string
	Old, New, All               string

	// listsEdits is set where Old, New and All stand in each item of "edits" or "replacements".
	listsEdits bool
	// argv is set where Text may be an argument vector.
	argv bool
	// adjust completes the call where arguments decide more than a field. It may be nil.
	adjust func(*arguments, *toolcall.Call)
}

// Tool returns the entry for a tool, or nil if guard does not know it.
func (h *Host) Tool(name string) *Tool {
	if h.rename != nil {
		name = h.rename(name)
	}
	for i := range h.Tools {
		if slices.Contains(strings.Fields(h.Tools[i].Names), name) {
			return &h.Tools[i]
		}
	}
	return nil
}

// Call translates one use of a tool in the directory dir.
func (h *Host) Call(name string, input gjson.Result, dir string) (toolcall.Call, error) {
	call := toolcall.Call{Tool: name, Dir: dir}
	if name == "" {
		return call, errNoTool
	}
	tool := h.Tool(name)
	if tool != nil && tool.Kind == toolcall.Inert {
		return call, nil
	}
	args, err := readArguments(input)
	switch {
	case err != nil:
	case tool == nil:
		call.Tool, call.Kind = h.qualify(name), toolcall.MCP
		call.Arguments, err = args.Map()
	default:
		err = tool.fill(&call, &arguments{Object: args})
	}
	if err != nil {
		return call, fmt.Errorf("the arguments of %.60s: %w", name, err)
	}
	return call, nil
}

// qualify spells the name of a tool that is not in Tools as that of an MCP tool, if it is one.
func (h *Host) qualify(name string) string {
	if h.splitMCP == nil || strings.HasPrefix(name, mcpPrefix) {
		return name
	}
	if server, tool, ok := h.splitMCP(name); ok {
		return mcpName(server, tool)
	}
	return name
}

const mcpPrefix = "mcp__"

// mcpName spells an MCP tool's name the same way for all hosts. The server may be empty.
func mcpName(server, tool string) string {
	if server == "" || tool == "" {
		return mcpPrefix + server + tool
	}
	return mcpPrefix + server + "__" + tool
}

func (t *Tool) fill(call *toolcall.Call, a *arguments) error {
	call.Kind = t.Kind
	call.Dir = resolve(call.Dir, a.text(t.Dir))
	call.Paths, call.URLs, call.Glob = a.list(t.Paths), a.list(t.URL), a.text(t.Glob)
	call.Text, call.Edits = a.command(t.Text, t.argv), t.replacement(a)
	if t.listsEdits {
		call.Edits = t.replacements(a)
	}
	if t.adjust != nil {
		t.adjust(a, call)
	}
	if call.Kind == t.Kind {
		t.complete(call, a)
	}
	return a.err
}

// complete insists on the argument without which a call of its kind cannot be judged.
func (t *Tool) complete(call *toolcall.Call, a *arguments) {
	switch t.Kind {
	case toolcall.Shell, toolcall.PowerShell, toolcall.Patch, toolcall.Search, toolcall.Skill:
		a.require(t.Text, call.Text != "" || a.has(t.Text))
	case toolcall.Read, toolcall.Write, toolcall.Edit, toolcall.Delete:
		a.require(t.Paths, len(call.Paths) > 0)
	case toolcall.Fetch:
		a.require(t.URL, len(call.URLs) > 0)
	}
	if t.Kind == toolcall.Search {
		if len(call.Paths) == 0 {
			call.Paths = []string{"."}
		}
		around := a.get("-C context").Int()
		call.Before = int(max(a.get("-B before context_before").Int(), around, 0))
		call.After = int(max(a.get("-A after context_after").Int(), around, 0))
	}
	if t.Kind == toolcall.Write && !a.has(t.Text) {
		call.Kind = toolcall.Edit // the new content is unknown, not empty
	}
}

func (t *Tool) replacement(a *arguments) []toolcall.Replacement {
	if !a.has(t.Old) || !a.has(t.New) {
		return nil
	}
	return []toolcall.Replacement{{Old: a.text(t.Old), New: a.text(t.New), All: a.get(t.All).Bool()}}
}

func (t *Tool) replacements(a *arguments) (all []toolcall.Replacement) {
	a.get("edits replacements").ForEach(func(_, value gjson.Result) bool {
		members, err := strictjson.Members(value)
		edit := arguments{Object: members, err: err}
		replacement := t.replacement(&edit)
		edit.require(t.Old, replacement != nil)
		a.fail(edit.err)
		all = append(all, replacement...)
		return a.err == nil
	})
	return all
}

// namesUnlessContent serves the search tools that list only file names unless told otherwise.
func namesUnlessContent(a *arguments, call *toolcall.Call) {
	modes := []string{"", "files_with_matches", "file_paths", "count", "count_matches"}
	call.NamesOnly = slices.Contains(modes, a.text("output_mode"))
}

// typedInput serves the tools that type into a running program, and that only poll it when given no text.
func typedInput(_ *arguments, call *toolcall.Call) {
	if strings.TrimFunc(call.Text, func(r rune) bool { return r <= ' ' }) == "" {
		call.Kind, call.Text = toolcall.Inert, ""
	}
}
