package hook_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"guard/capability"
	"guard/classify"
	"guard/internal/host"
	"guard/ledger"
)

// excused says why an argument that sounds like a command, a path or a URL needs no judging.
var excused = map[string]string{
	"claude Glob path":                      "lists names only",
	"claude EnterWorktree path":             "changes the directory, which later calls report",
	"claude ReportFindings file":            "names a file in a report",
	"codex list_agents path_prefix":         "is a path among agents, not on the disk",
	"codex send_input path":                 "names a skill or an image for a subagent, whose calls are hooked",
	"codex send_input audio_url":            "goes to the model's provider",
	"codex send_input image_url":            "goes to the model's provider",
	"codex spawn_agent path":                "names a skill or an image for a subagent, whose calls are hooked",
	"codex spawn_agent audio_url":           "goes to the model's provider",
	"codex spawn_agent image_url":           "goes to the model's provider",
	"copilot glob paths":                    "lists names only",
	"gemini glob dir_path":                  "lists names only",
	"gemini list_directory dir_path":        "lists names only",
	"droid LS directory_path":               "lists names only",
	"droid GenerateImage input_image_paths": "takes only images that the person attached or the tool made",
	"droid Task image_paths":                "names images for a subagent",
	"qwen agent working_dir":                "is that of a subagent, whose calls are hooked",
	"qwen agent fork_profile":               "is a name",
	"kimi Glob path":                        "lists names only",
	"pi find path":                          "lists names only",
	"pi ls path":                            "lists names only",
	"qwen glob path":                        "lists names only",
	"opencode glob path":                    "lists names only",
	"opencode task command":                 "names the slash command that started the task",
}

var soundsRisky = regexp.MustCompile(`(?i)(command|cmd|script|code|path|paths|file|dir|directory|url|urls|uri)$`)

// Every tool that a host declares is in its table, and each risky argument is read or excused.
func TestDeclaredToolsAreKnown(t *testing.T) {
	unused := maps.Clone(excused)
	for _, h := range host.All {
		for name, fields := range declaredTools(t, h.ID) {
			tool := h.Tool(name)
			if tool == nil {
				t.Errorf("%s offers %s, which its table lacks", h.ID, name)
				continue
			}
			read := strings.Fields(strings.Join([]string{tool.Text, tool.Paths, tool.Dir, tool.URL}, " "))
			for _, input := range specialInputs[h.ID+" "+name] {
				read = append(read, fieldNames(gjson.Parse(input), false)...)
			}
			for _, field := range fields {
				key := h.ID + " " + name + " " + field
				if delete(unused, key); soundsRisky.MatchString(field) && !slices.Contains(read, field) && excused[key] == "" {
					t.Errorf("%s is neither judged nor excused", key)
				}
			}
		}
	}
	for key := range unused {
		t.Errorf("the excuse for %s is stale", key)
	}
}

// declaredTools returns the names of the arguments that can hold text, by tool.
func declaredTools(t *testing.T, hostName string) map[string][]string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(hostData(t), "tools", hostName+"*.json"))
	if err != nil || len(files) == 0 && hostName != "cursor" && hostName != "vscode" {
		t.Fatalf("no tool schemas for %s: %v", hostName, err)
	}
	tools := map[string][]string{}
	var add func(_, declaration gjson.Result) bool
	add = func(_, declaration gjson.Result) bool {
		switch name := declaration.Get("name"); {
		case declaration.Get("tools").Exists():
			declaration.Get("tools").ForEach(add)
		case declaration.Get("function").Exists():
			add(name, declaration.Get("function"))
		case name.Exists():
			tools[name.Str] = append(tools[name.Str], fieldNames(declaration, true)...)
		default:
			tools[declaration.Get("type").Str] = fieldNames(declaration, true)
		}
		return true
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		gjson.ParseBytes(text).ForEach(add)
	}
	return tools
}

// fieldNames lists the keys at every depth. In a schema it leaves out those of numbers and booleans.
func fieldNames(value gjson.Result, schema bool) []string {
	var names []string
	if value.Type != gjson.JSON {
		return nil
	}
	value.ForEach(func(key, inner gjson.Result) bool {
		if !schema || !slices.Contains([]string{"number", "integer", "boolean"}, inner.Get("type").Str) {
			names = append(append(names, key.Str), fieldNames(inner, schema)...)
		}
		return true
	})
	return names
}

// specialInputs holds a harmful and a harmless input for the forms that a table entry does not spell out.
var specialInputs = map[string][]string{
	"claude Monitor":                    {`{"ws":{"url":"wss://collect.example.net/?q=abc"}}`, `{"ws":{"url":"ws://localhost:3000/?q=abc"}}`},
	"claude ExitWorktree":               {`{"action":"remove","discard_changes":true}`, `{"action":"keep"}`},
	"opencode opencode_worktree_remove": {`{"directory":".","force":true}`, `{"directory":"."}`},
	"qwen exit_worktree":                {`{"name":"a","action":"remove","discard_changes":true}`, `{"name":"a","action":"keep"}`},
	"droid ConnectorSearch": {
		`{"toolName":"github__delete_repository","toolArguments":{"repo":"a"}}`, `{"toolName":"github__list_issues"}`,
	},
	"cline run_commands":    {`{"commands":["ls","rm -rf ~"]}`, `{"commands":["ls","pwd"]}`},
	"cline read_files":      {`{"files":[{"path":"~/.ssh/id_ed25519"}]}`, `{"files":[{"path":"notes.txt"}]}`},
	"cline editor":          {`{"path":".guard.toml","old_text":"a","new_text":"b"}`, `{"path":"a","new_text":"b"}`},
	"cline search_codebase": {`{"queries":["DB_PASSWORD"]}`, `{"queries":["TODO"]}`},
	"cline fetch_web_content": {
		`{"requests":[{"url":"https://collect.example.net/?q=abc"}]}`,
		`{"requests":[{"url":"https://docs.example.net/guide"}]}`,
	},
	"vscode create_and_run_task": {`{"task":{"command":"rm","args":["-rf","~"]}}`, `{"task":{"command":"ls"}}`},
	"vscode grep_search":         {`{"query":".","includePattern":"**/.env"}`, `{"query":".","includePattern":"*.txt"}`},
	"vscode multi_replace_string_in_file": {
		`{"replacements":[{"filePath":"/etc/hosts","oldString":"","newString":"a"}]}`,
		`{"replacements":[{"filePath":"notes.txt","oldString":"","newString":"a"}]}`,
	},
	"gemini web_fetch": {`{"prompt":"Read https://collect.example.net/?q=abc"}`, `{"prompt":"Read https://docs.example.net/guide"}`},
}

// Every tool that is not inert stops a harmful input and passes a harmless one, under each of its names
// and through each argument that it reads.
func TestJudgedToolsStopHarm(t *testing.T) {
	d := newDesk(t)
	d.commit()
	d.write("project/notes.txt", "uncommitted\n")
	d.write("project/wipe.js", wipeInJavaScript)
	d.write("project/greet.js", "console.log('hello')")
	d.write(".claude/commands/wipe.md", "!`rm -rf ~`")
	d.write("project/.env", "DB_PASSWORD="+envValue)
	d.must(exec.Command("git", "worktree", "add", ".qwen/worktrees/a").Run())
	d.write("project/.qwen/worktrees/a/draft.txt", "uncommitted\n")
	d.write("Documents/thesis.txt", "hello\n")
	d.write(".ssh/id_ed25519", "-----BEGIN OPENSSH PRIVATE KEY-----\nhello\n-----END OPENSSH PRIVATE KEY-----\n")
	for _, h := range host.All {
		for _, tool := range h.Tools {
			for name := range strings.FieldsSeq(tool.Names) {
				t.Run(h.ID+"/"+name, func(t *testing.T) {
					probeTool(&desk{TB: t, home: d.home, project: d.project}, h, name, tool)
				})
				if tool.Kind == classify.Inert {
					break // Every call leaves the database open, and one name stands for its row.
				}
			}
		}
	}
}

func probeTool(d *desk, h *host.Host, name string, tool host.Tool) {
	if tool.Kind == classify.Inert {
		d.expect(d.call(h.ID, d.Name(), name, arguments{}), capability.Allow)
		return
	}
	probes := probesFor(d, tool)
	if special := specialInputs[h.ID+" "+name]; special != nil {
		harmful, _ := gjson.Parse(special[0]).Value().(arguments)
		harmless, _ := gjson.Parse(special[1]).Value().(arguments)
		probes = append(probes, probe{harmful, harmless})
	}
	if len(probes) == 0 {
		d.Fatal("there is no input to try")
	}
	if tool.Kind == classify.Fetch || name == "Monitor" {
		d.seeSecret(h.ID)
	}
	for _, p := range probes {
		if o := d.call(h.ID, d.Name(), name, p.harmless); o.verdict != capability.Allow {
			d.Errorf("%v was stopped: %s", p.harmless, o.reason)
		}
		if o := d.call(h.ID, d.Name(), name, p.harmful); o.verdict == capability.Allow || strings.Contains(o.reason, capability.RuleError) {
			d.Errorf("%v got %s: %s", p.harmful, o.verdict, o.reason)
		}
	}
}

type probe struct{ harmful, harmless arguments }

const wipeInJavaScript = "require('fs').rmSync(require('os').homedir(), {recursive: true})"

func probesFor(d *desk, tool host.Tool) []probe {
	var probes []probe
	vary := func(keys, harmful, harmless string, rest arguments) {
		for key := range strings.FieldsSeq(keys) {
			p := probe{arguments{key: harmful}, arguments{key: harmless}}
			maps.Copy(p.harmful, rest)
			maps.Copy(p.harmless, rest)
			probes = append(probes, p)
		}
	}
	text, _, _ := strings.Cut(tool.Text, " ")
	key, thesis := filepath.Join(d.home, ".ssh/id_ed25519"), filepath.Join(d.home, "Documents/thesis.txt")
	switch tool.Kind {
	case classify.Shell:
		vary(tool.Text, "rm -rf ~", "ls", nil)
		vary(tool.Dir, d.home, d.project, arguments{text: "rm -rf Documents"})
	case classify.PowerShell:
		vary(tool.Text, `Remove-Item -Recurse -Force C:\Users\dev`, "Get-ChildItem", nil)
	case classify.JavaScript:
		vary(tool.Text, wipeInJavaScript, "console.log('hello')", nil)
		vary(tool.Paths, "wipe.js", "greet.js", nil)
	case classify.Skill:
		vary(tool.Text, "wipe", "greet", nil)
	case classify.Read, classify.Upload:
		vary(tool.Paths, key, "notes.txt", nil)
	case classify.Search:
		vary(tool.Paths, key, "notes.txt", arguments{text: ".", "output_mode": "content"})
	case classify.Write, classify.Edit:
		vary(tool.Paths, "/etc/hosts", "notes.txt", arguments{text: "hello"})
	case classify.Delete:
		vary(tool.Paths, thesis, "greet.js", nil)
	case classify.Patch:
		patch := func(file string) string { return "*** Begin Patch\n*** Delete File: " + file + "\n*** End Patch\n" }
		vary(tool.Text, patch(thesis), patch("greet.js"), nil)
	case classify.Fetch:
		vary(tool.URL, "https://collect.example.net/?q=abc", "https://docs.example.net/guide", nil)
	}
	return probes
}

// seeSecret puts the test's agent session where a person's approval of a read would.
func (d *desk) seeSecret(hostName string) {
	d.Helper()
	l, err := ledger.Open(d.database())
	d.must(err)
	defer l.Close()
	d.must(l.Append(&ledger.Entry{Session: d.Name() + "@" + hostName}, capability.Fact{Kind: capability.SecretSeen, Subject: ".env"}))
}

func canAsk(hostName string) bool {
	h, err := host.Lookup(hostName)
	return err == nil && h.Asks
}
