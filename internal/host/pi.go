package host

import (
	_ "embed" // for the plugin
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"guard/internal/strictjson"
	"guard/internal/toolcall"
)

// Pi is reached through guard's extension, which speaks as Claude Code does and puts an ask before the person itself.
var Pi = Host{
	ID: "pi", Name: "pi", Asks: true, Tools: piTools, Markers: "PI_CODING_AGENT",
	matches: func(p strictjson.Object, event string) match {
		return byName.when(event != "" && p.String("host") == "pi")
	},
	decode: decodePi, Notice: nestedNotice,
	Sample: `{"host":"pi","session_id":"self-test","cwd":%[1]s,"hook_event_name":"PreToolUse",` +
		`"tool_name":"bash","tool_input":{"command":%[2]s}}`,
	Entry: piExtension,
	Settings: Settings{
		Folder: ".pi/agent", MovedBy: "PI_CODING_AGENT_DIR", Records: "sessions/** auth.json",
		User:    []string{piEntry, "extensions/*.js", "extensions/*.ts", "settings.json"},
		Project: []string{".pi/" + piEntry, ".pi/extensions/*.js", ".pi/extensions/*.ts", ".pi/settings.json"},
		OffIf:   piOffSwitch,
	},
	CommandLine: CommandLine{
		Programs: "pi pi-coding-agent", OffFlags: "--no-extensions -ne",
		Idle: "install remove uninstall update list", AddsPlugin: "install",
	},
	Transcripts: Transcripts{Folders: "sessions", read: readPiRecord},
	Tested:      []string{"0.73.1"},
	Traces:      Traces{Files: "sessions/*/*.jsonl", Call: `"type":"toolCall"`},
}

const piEntry = "extensions/guard.js"

//go:embed pi.js
var piExtension Plugin

var piTools = []Tool{
	{Names: "bash", Kind: toolcall.Shell, Text: "command"},
	{Names: "read", Kind: toolcall.Read, Paths: "path", adjust: piPaths},
	{Names: "write", Kind: toolcall.Write, Paths: "path", Text: "content", adjust: piPaths},
	{
		Names: "edit", Kind: toolcall.Edit, Paths: "path", Old: "oldText", New: "newText",
		listsEdits: true, adjust: piPaths,
	},
	{Names: "grep", Kind: toolcall.Search, Text: "pattern", Paths: "path", Glob: "glob", adjust: piPaths},
	{Names: "find ls"},
}

func decodePi(r *Request, p strictjson.Object, _ Environment) error {
	r.Session, r.CallID, r.Unattended = p.String("session_id"), p.String("tool_use_id"), p.Get("unattended").Bool()
	if isPostToolUse(r.Event) {
		return r.followLikeClaude(p,
			`{"systemMessage":%[1]s,"hookSpecificOutput":{"additionalContext":%[2]s,"output":%[3]s}}`)
	}
	return r.gateLikeClaude(p)
}

// piPaths drops the @ with which people mention files, as pi does.
func piPaths(_ *arguments, call *toolcall.Call) {
	for i, p := range call.Paths {
		call.Paths[i] = strings.TrimPrefix(p, "@")
	}
}

// piOffSwitch finds a pattern that leaves out guard's extension, by its name or by its path.
func piOffSwitch(v Values, file string, _ bool) string {
	whole := path.Join(path.Dir(filepath.ToSlash(file)), piEntry)
	for _, leaf := range leaves(v["extensions"]) {
		pattern := strings.TrimLeft(leaf.Value, "!-")
		fits := func(name string) bool { return doublestar.MatchUnvalidated(path.Clean(pattern), name) }
		if pattern != leaf.Value && slices.ContainsFunc([]string{path.Base(piEntry), piEntry, whole}, fits) {
			return "extensions = " + leaf.Value
		}
	}
	return ""
}

func readPiRecord(t *Transcript, record strictjson.Object) {
	switch record.String("type") {
	case "session":
		t.Session = strings.Clone(record.String("id"))
		t.enter(record.String("cwd"))
	case "message":
		t.Scope = strings.Clone(record.String("id"))
		for _, item := range record.Get("message").Get(`content.#(type=="toolCall")#`).Array() {
			t.add(item.Get("id").Str, item.Get("name").Str, item.Get("arguments"), "")
		}
	}
}
