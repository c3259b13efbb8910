package host

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"guard/internal/toolcall"
)

// A descriptor that lacks a part must fail here, and not behave like another host's.
func TestEveryDescriptorIsWhole(t *testing.T) {
	folders := map[string]string{}
	for _, h := range All {
		hooks, _ := h.Entry.(Hooks)
		source, _ := h.Entry.(Plugin)
		tables, _ := h.Entry.(Tables)
		hasHooks := len(hooks.Events) > 0 && strings.Contains(hooks.Handler, "{{")
		files := &h.Settings
		for part, present := range map[string]bool{
			"a name":              h.ID != "" && h.Name != "",
			"markers":             h.Markers != "" || h == &Kimi,
			"a way to decode":     h.matches != nil && h.decode != nil,
			"an entry":            hasHooks || source != "" || tables.Event != "",
			"a folder of its own": files.Folder != "" && folders[files.Folder] == "",
			"the entry's files":   len(files.User) > 0 && len(files.Project) > 0,
			"a program":           h.CommandLine.Programs != "" || files.Guest,
			"whole transcripts":   (h.Transcripts.Folders == "") == (h.Transcripts.read == nil),
		} {
			if !present {
				t.Fatalf("%s lacks %s", h.ID, part)
			}
		}
		folders[files.Folder] = h.ID
		r, err := Decode(fmt.Sprintf(h.Sample, `"/p"`, `"ls"`), environment("/p"))
		if err != nil || r.Host != h || r.Call.Kind != toolcall.Shell || r.Call.Text != "ls" {
			t.Errorf("the sample of %s became %+v, %v", h.ID, r, err)
		}
	}
}

func TestRecordsAreNoWorkingFiles(t *testing.T) {
	for path, want := range map[string]bool{
		".claude/plans/a.md": true, ".claude/projects/p/memory/a.md": true, ".claude.json": true, ".config/opencode/a": true,
		".claude": false, ".claude/projects": false, ".claude/projects/p": false, ".claude/projects/p/s/a.jsonl": false,
		".codex/sessions": false, ".codex/archived_sessions/a": false, ".codex/auth.json": false, ".claudex/a": false,
	} {
		if got := IsWorkingFile(path); got != want {
			t.Errorf("%s: got %t", path, got)
		}
	}
}

func TestManagedFilesAreWatched(t *testing.T) {
	slashed := strings.NewReplacer(`\`, "/").Replace
	for _, h := range All {
		m := h.Settings.Managed
		for _, file := range []string{m.Linux, m.Mac, m.Windows} {
			fits := func(pattern string) bool { return doublestar.MatchUnvalidated(slashed(pattern), slashed(file)) }
			if file != "" && !slices.ContainsFunc(h.Settings.Machine, fits) {
				t.Errorf("%s is not among the machine's files of %s", file, h.ID)
			}
		}
	}
}

// The keys are those that Copilot CLI 1.0.102 reports for these hooks.
func TestCopilotsHookKeys(t *testing.T) {
	for want, hook := range map[string]Values{
		"b4c7634671e3a875f67582fea944c383fc637adcf9129f2270c07205d1447e02": {
			"type": "command", "bash": `x <é> "&`, "powershell": "p", "timeoutSec": 10.0,
		},
		"8739b2473f220d1816c4a7149fff52f1c26758e7042b9c0209f8b0a7189935c1": {
			"type": "command", "exec": "x", "args": []any{"y"}, "timeoutSec": 10.0,
		},
	} {
		if got := copilotHookKey("preToolUse", hook); got != want {
			t.Errorf("%v has the key %s, want %s", hook, got, want)
		}
	}
}
