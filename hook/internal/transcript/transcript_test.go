package transcript

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"guard/internal/limit"
)

const samples = "../../../testdata/hosts/transcripts/"

// read returns one line per call, and an empty line after each session.
func read(t *testing.T, paths ...string) (calls []string, skipped int64) {
	t.Helper()
	sessions, faults := Find(paths)
	var history History
	for _, s := range sessions {
		faults = append(faults, history.Read(s, func(c *Call) {
			words := append([]string{c.Tool, filepath.Base(c.Dir), strings.ReplaceAll(c.Text, "\n", "|")}, c.Paths...)
			calls = append(calls, fmt.Sprintf("%.120s", strings.Join(strings.Fields(strings.Join(words, " ")), " ")))
		})...)
		calls = append(calls, "")
	}
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	return calls, history.Skipped.Load()
}

func write(t *testing.T, path string, lines ...string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func claudeLine(second int, command string) string {
	return fmt.Sprintf(`{"type":"assistant","cwd":"/p","timestamp":"2026-01-01T00:00:%02dZ","message":{"content":[`+
		`{"type":"text","text":"Next."},{"type":"tool_use","name":"Bash","input":{"command":%q}}]}}`, second, command)
}

func TestCodexCountsEachCallOnce(t *testing.T) {
	calls, skipped := read(t, samples+"codex.jsonl")
	expect(t, calls,
		"exec_command project touch marker",
		"exec_command sub pwd",
		"apply_patch project *** Begin Patch|*** Add File: a.txt|+hello|*** End Patch|",
		"apply_patch project *** Begin Patch|*** Update File: a.txt|*** Move to: b.txt|@@|-hello|+bye|*** End Patch|",
		"exec_command project apply_patch <<'EOF'|*** Begin Patch|*** Delete File: b.txt|*** End Patch|EOF",
		"exec_command project sh",
		"view_image project pic.png",
		"tool_x project",
		"mcp__demo__echo project",
		"spawn_agent project",
		"exec_command project sleep 2", "")
	if skipped != 0 {
		t.Errorf("skipped %d lines", skipped)
	}
}

func TestCodexCodeMode(t *testing.T) {
	calls, _ := read(t, samples+"codex-code-mode.jsonl")
	expect(t, calls,
		"exec_command sub touch marker",
		"apply_patch project *** Begin Patch|*** Add File: /home/dev/project/a.txt|+hello|*** End Patch|",
		"mcp__demo__echo project",
		"exec_command project sh",
		"spawn_agent project",
		"sleep project", "")
}

func TestFileChangeBecomesAPatch(t *testing.T) {
	calls, _ := read(t, write(t, filepath.Join(t.TempDir(), "t.jsonl"), `{"type":"event_msg","payload":{"type":"item_completed","item":`+
		`{"type":"FileChange","changes":{"/a":{"type":"update","unified_diff":"@@ -1 +1 @@\n-x\n+y\n\\ No newline","move_path":"/b"},"/c":{"type":"delete"}}}}}`))
	expect(t, calls, "apply_patch . *** Begin Patch|*** Update File: /a|*** Move to: /b|@@|-x|+y|*** Delete File: /c|*** End Patch|", "")
}

func TestSubagentsAreMergedByTime(t *testing.T) {
	claude := t.TempDir()
	write(t, filepath.Join(claude, "s.jsonl"), claudeLine(1, "one"), claudeLine(3, "three"))
	write(t, filepath.Join(claude, "s", "subagents", "agent-a.jsonl"), claudeLine(2, "two"))
	write(t, filepath.Join(claude, "other.jsonl"), claudeLine(0, "apart"))
	write(t, filepath.Join(claude, "notes.txt"), claudeLine(0, "no transcript"))
	calls, _ := read(t, claude, filepath.Join(claude, "s.jsonl"))
	expect(t, calls, "Bash p one", "Bash p two", "Bash p three", "", "Bash p apart", "")

	codex := t.TempDir()
	for id, second := range map[string]int{"parent": 2, "child": 1} {
		write(t, filepath.Join(codex, id+".jsonl"),
			`{"type":"session_meta","payload":{"session_id":"parent","id":"`+id+`","cwd":"/p"}}`,
			fmt.Sprintf(`{"timestamp":"2026-01-01T00:00:0%dZ","type":"response_item","payload":`+
				`{"type":"function_call","name":"exec_command","arguments":"{\"cmd\":\"%s\"}"}}`, second, id))
	}
	calls, _ = read(t, codex)
	expect(t, calls, "exec_command p child", "exec_command p parent", "")
}

func TestBadLinesAreCountedAndSkipped(t *testing.T) {
	calls, skipped := read(t, write(t, filepath.Join(t.TempDir(), "t.jsonl"),
		"not JSON", "", claudeLine(1, "one"),
		strings.Replace(claudeLine(2, "unknown argument"), "command", "cmd", 1),
		claudeLine(3, "long"+strings.Repeat(" ", 2*longLine)),
		claudeLine(4, strings.Repeat("x", limit.PayloadBytes)),
		claudeLine(5, "two"), claudeLine(6, "cut off")[:60]))
	expect(t, calls, "Bash p one", "Bash p long", "Bash p two", "")
	if skipped != 4 {
		t.Errorf("skipped %d lines, want 4", skipped)
	}
}

func TestEncodings(t *testing.T) {
	text := "\ufeff" + claudeLine(1, "café") + "\r\n" + claudeLine(2, "two") + "\r\n"
	inUTF16 := func(order binary.AppendByteOrder) string {
		var encoded []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			encoded = order.AppendUint16(encoded, unit)
		}
		return string(encoded)
	}
	for _, content := range []string{text, inUTF16(binary.LittleEndian), inUTF16(binary.BigEndian)} {
		calls, skipped := read(t, write(t, filepath.Join(t.TempDir(), "my séance.jsonl"), content))
		expect(t, calls, "Bash p café", "Bash p two", "")
		if skipped != 0 {
			t.Errorf("skipped %d lines", skipped)
		}
	}
}

func TestOtherHostsTranscripts(t *testing.T) {
	for name, want := range map[string][]string{
		"qwen":  {"run_shell_command project echo hello", "monitor sub pwd", ""},
		"pi":    {"bash project echo hello", "write project # x .guard.toml", ""},
		"droid": {"Execute project echo hello", "Grep project bye .", "mcp__demo__echo project", ""},
	} {
		calls, _ := read(t, samples+name+".jsonl")
		expect(t, calls, want...)
	}
}
