package host

import (
	"fmt"
	"strings"
	"testing"

	"guard/internal/toolcall"
)

// A descriptor that lacks a part must fail here, and not behave like another host's.
func TestEveryDescriptorIsWhole(t *testing.T) {
	folders := map[string]string{}
	for _, h := range All {
		hooks, _ := h.Entry.(Hooks)
		source, _ := h.Entry.(Plugin)
		tables, _ := h.Entry.(Tables)
		files := &h.Settings
		for part, present := range map[string]bool{
			"a name":              h.ID != "" && h.Name != "",
			"markers":             h.Markers != "" || h == &Kimi,
			"a way to decode":     h.matches != nil && h.decode != nil,
			"an entry":            len(hooks.Events) > 0 && strings.Contains(hooks.Handler, "{{") || source != "" || tables.Event != "",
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
