package hook_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"guard/capability"
	"guard/hook"
)

// transcriptLine is a shell call as Claude Code records it.
func (d *desk) transcriptLine(command string) string {
	use := arguments{"type": "tool_use", "name": "Bash", "input": arguments{"command": command}}
	line, err := json.Marshal(arguments{"type": "assistant", "cwd": d.project, "message": arguments{"content": []any{use}}})
	d.must(err)
	return string(line) + "\n"
}

func TestReplayKeepsFactsPerSession(t *testing.T) {
	d := newDesk(t)
	d.write("project/setup.sh", "echo hello\n")
	d.write(".claude/projects/p/one.jsonl", d.transcriptLine(download))
	child := d.write(".claude/projects/p/one/subagents/agent-a.jsonl", d.transcriptLine("ls")+d.transcriptLine(runIt))
	d.write(".claude/projects/p/two.jsonl", d.transcriptLine(runIt))

	r, err := hook.Replay(hook.ReplayOptions{})
	d.must(err)
	if r.Sessions != 2 || r.Files != 3 || r.Totals != (hook.Totals{Allow: 3, Ask: 1}) {
		t.Fatalf("got %+v", r)
	}
	if stop := r.Serious[0]; stop.File != child || stop.Line != 2 || stop.Call != runIt {
		t.Errorf("got %+v", stop)
	}
	if _, err := os.Stat(filepath.Dir(d.database())); err == nil {
		t.Error("a replay created guard's state folder")
	}
}

func TestReplayListsDenialsFirstAndBoundsEachRule(t *testing.T) {
	d := newDesk(t)
	d.write("past/a.jsonl", d.transcriptLine("rm -rf ~")+strings.Repeat(d.transcriptLine("rm -rf ~/Documents"), 30))
	r, err := hook.Replay(hook.ReplayOptions{Paths: []string{filepath.Join(d.home, "past")}})
	d.must(err)
	var lines []int
	for _, call := range r.Serious {
		lines = append(lines, call.Line)
	}
	if want := []int{1, 31, 30, 29, 28, 27}; !reflect.DeepEqual(lines, want) {
		t.Errorf("listed the lines %v, want %v", lines, want)
	}
	if len(r.Rules) != 2 || r.Rules[0].Calls != 30 || r.Rules[1].Verdict != capability.Deny {
		t.Errorf("got %+v", r.Rules)
	}
}

// BenchmarkReplay reads a generated history of 16 MB an iteration, so -benchtime=64x makes it 1 GB.
// The lines are those of the sample transcripts, with tool results of common and of extreme size.
func BenchmarkReplay(b *testing.B) {
	samples, err := filepath.Glob(filepath.Join(hostData(b), "transcripts", "*.jsonl"))
	d := newDesk(b)
	d.must(err)
	d.commit()
	result := func(size int) string {
		return `{"type":"user","message":{"content":[{"type":"tool_result","content":"` + strings.Repeat(`some output\n`, size/13) + `"}]}}` + "\n"
	}
	const fileBytes = 4 << 20
	for i := range 4 * b.N {
		sample, err := os.ReadFile(samples[i%len(samples)])
		d.must(err)
		turn := strings.ReplaceAll(string(sample), "/home/dev", d.home) + d.transcriptLine("git status && go test ./... | tail") + result(40<<10)
		history := strings.Repeat(turn, fileBytes/len(turn)+1)
		if i%16 == 15 {
			history = turn + result(fileBytes)
		}
		d.write(fmt.Sprintf("past/%d.jsonl", i), history)
	}
	b.SetBytes(4 * fileBytes)
	b.ResetTimer()

	var peak uint64
	var memory runtime.MemStats
	r, err := hook.Replay(hook.ReplayOptions{Paths: []string{filepath.Join(d.home, "past")}, Progress: func(_, _ int64) {
		runtime.ReadMemStats(&memory)
		peak = max(peak, memory.Sys-memory.HeapReleased)
	}})
	d.must(err)
	b.ReportMetric(float64(r.Calls), "calls")
	b.ReportMetric(float64(peak>>20), "peak-MB")
}
