package hook_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"guard/hook"
	"guard/internal/saves"
	"guard/ledger"
)

// through sends a payload by a project's entry, or by one with these arguments.
func through(payload string, args ...string) gjson.Result {
	var stdout strings.Builder
	hook.Run(args, strings.NewReader(payload), &stdout, io.Discard)
	return gjson.Parse(stdout.String())
}

func (d *desk) wantEntries(want int) {
	d.Helper()
	l, err := ledger.OpenReadOnly(d.database())
	d.must(err)
	defer l.Close()
	if entries, err := l.Entries(ledger.Filter{}); len(entries) != want {
		d.Fatalf("the ledger has %d entries (error: %v), want %d", len(entries), err, want)
	}
}

func TestACallThroughTwoEntriesCountsOnce(t *testing.T) {
	d := newDesk(t)
	d.commit()
	d.write("project/notes.txt", "uncommitted\n")
	payload := d.encode(arguments{
		"hook_event_name": "PreToolUse", "session_id": "s", "tool_use_id": "1", "cwd": d.project,
		"tool_name": "Bash", "tool_input": arguments{"command": "git reset --hard"},
	})
	first, second := through(payload), through(payload, "--timeout", "600")
	if first.Raw != second.Raw || first.Get("hookSpecificOutput.permissionDecision").Str != "ask" {
		t.Errorf("the answers were %s and %s", first, second)
	}
	d.wantEntries(1)
	if kept, _ := (saves.Store{Dir: filepath.Join(filepath.Dir(d.database()), "saves")}).List(); len(kept) != 1 {
		t.Errorf("there are %d saves", len(kept))
	}
	// By the same entry again, it is a model that reuses an ID.
	through(payload)
	d.wantEntries(2)
}

func TestCopilotPromptsOnceForEachCall(t *testing.T) {
	d := newDesk(t)
	d.commit()
	d.write("project/notes.txt", "uncommitted\n")
	input := arguments{"command": "git reset --hard"}
	own := d.encode(arguments{
		"sessionId": "s", "timestamp": 1000, "cwd": d.project, "toolName": "bash", "toolArgs": input,
	})
	likeClaude := func(time string) string {
		return d.encode(arguments{
			"hook_event_name": "PreToolUse", "session_id": "s", "timestamp": time, "cwd": d.project,
			"tool_name": "Bash", "tool_input": input,
		})
	}
	for i, step := range []struct {
		payload string
		asks    bool
	}{
		{own, true},
		{own, true}, // a second call of the same moment, after a no
		{likeClaude("1970-01-01T00:00:01.000Z"), false},
		{likeClaude("1970-01-01T00:00:01.001Z"), true},
	} {
		if answer := through(step.payload); strings.Contains(answer.Raw, `"ask"`) != step.asks {
			t.Errorf("run %d got %q", i, answer.Raw)
		}
	}
	d.wantEntries(3)
}
