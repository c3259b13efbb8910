package hook_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"guard/capability"
	"guard/hook"
)

func TestEverySamplePayloadIsAnswered(t *testing.T) {
	samples, err := filepath.Glob(filepath.Join(hostData(t), "payloads", "*", "*.json"))
	if err != nil || len(samples) == 0 {
		t.Fatal("no samples", err)
	}
	for _, sample := range samples {
		host, name := filepath.Base(filepath.Dir(sample)), filepath.Base(sample)
		t.Run(host+"/"+name, func(t *testing.T) {
			d := newDesk(t)
			payload, err := os.ReadFile(sample)
			d.must(err)
			o := d.send(host, strings.NewReplacer("/home/dev", d.home, "\n", "\r\n").Replace(string(payload)))
			if strings.Contains(o.reason, capability.RuleError) {
				t.Error(o.reason)
			}
			gates := strings.HasPrefix(name, "pre") || strings.HasPrefix(name, "reported") ||
				strings.HasPrefix(name, "documented") || host == "cursor" && strings.HasPrefix(name, "before")
			if !gates {
				d.expect(o, capability.Allow)
				if _, err := os.Stat(d.database()); err == nil {
					t.Error("an event that gates nothing created the database")
				}
			} else if entries := d.entries(); len(entries) != 1 || entries[0].Host != host || entries[0].Delivered != o.verdict {
				t.Errorf("recorded %+v", entries)
			}
		})
	}
}

// hostData must be called before a desk changes the directory.
func hostData(t testing.TB) string {
	t.Helper()
	dir, err := filepath.Abs("../testdata/hosts")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAFaultyCallIsDeniedInItsHostsFormat(t *testing.T) {
	d := newDesk(t)
	shells := map[string]string{"claude": "Bash", "codex": "Bash", "cursor": "Shell", "gemini": "run_shell_command", "copilot": "bash", "opencode": "bash"}
	for host, tool := range shells {
		d.expect(d.call(host, "s", tool, arguments{}), capability.Deny, `"command" is missing`, "[guard.error]")
	}
	entries := d.entries()
	if len(entries) != len(shells) {
		t.Errorf("%d entries, want %d", len(entries), len(shells))
	}
	for _, e := range entries {
		if e.Verdict != capability.Deny || !e.Error || e.Tool != shells[e.Host] {
			t.Errorf("recorded %+v", e)
		}
	}
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("out of range") }

func TestAPanicIsARecordedDenial(t *testing.T) {
	d := newDesk(t)
	var stderr strings.Builder
	if code := hook.Run(nil, panickingReader{}, io.Discard, &stderr); code != 2 || !strings.Contains(stderr.String(), "[guard.error]") {
		t.Errorf("exit code %d with %q", code, &stderr)
	}
	if entries := d.entries(); len(entries) != 1 || !entries[0].Error {
		t.Errorf("recorded %+v", entries)
	}
}

func TestALargeWritePasses(t *testing.T) {
	d := newDesk(t)
	content := strings.Repeat("{\"key\": [\"value\"]},\n", 10<<20/20)
	d.expect(d.call("claude", "s", "Write", arguments{"file_path": "data.json", "content": content}), capability.Allow)
	if got := d.entries()[0].Call; got != "Write data.json" {
		t.Errorf("recorded %.80q", got)
	}
}

func TestAFileThatTwoHostsReadIsNamedForItsOwner(t *testing.T) {
	d := newDesk(t)
	d.expect(d.shell("claude", "one", "unknown-tool > .claude/settings.json"), capability.Ask, "Claude Code's settings")
}
