//go:build unix

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

const emptyProgram = "package main\n\nimport (\n\t\"io\"\n\t\"os\"\n)\n\nfunc main() { io.ReadAll(os.Stdin) }\n"

type programs struct{ guard, empty string }

func build(dir string) (programs, error) {
	p := programs{filepath.Join(dir, "guard"), filepath.Join(dir, "empty")}
	if err := os.WriteFile(p.empty+".go", []byte(emptyProgram), 0o600); err != nil {
		return p, err
	}
	for binary, source := range map[string]string{p.guard: "./cmd/guard", p.empty: p.empty + ".go"} {
		cmd := exec.Command("go", "build", "-o", binary, source)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := cmd.CombinedOutput(); err != nil {
			return p, fmt.Errorf("building %s, which needs the top of the repository as the working directory: %w\n%s", source, err, out)
		}
	}
	return p, nil
}

// result holds times in milliseconds. floor is the empty program's median.
type result struct{ median, p99, floor, megabytes float64 }

// measure starts the two programs in turn, so that both meet the same noise.
func (m *machine) measure(p programs, s scenario) (result, error) {
	commands, calls := s.commands, s.calls
	var r result
	var guard, empty []float64
	syscall.Sync()
	for i := range calls {
		if s.each != nil {
			if err := s.each(m, i); err != nil {
				return r, err
			}
		}
		fields := map[string]any{
			"hook_event_name": "PreToolUse", "session_id": cmp.Or(m.session, session), "cwd": m.project,
			"tool_name": "Bash", "tool_input": map[string]string{"command": commands[i%len(commands)]},
		}
		if m.response != nil {
			fields["hook_event_name"], fields["tool_response"] = "PostToolUse", m.response
		}
		payload, err := json.Marshal(fields)
		if err != nil {
			return r, err
		}
		floor, _, err := m.time(p.empty, payload)
		if err != nil {
			return r, err
		}
		took, megabytes, err := m.time(p.guard, payload)
		if err != nil {
			return r, err
		}
		guard, empty, r.megabytes = append(guard, took), append(empty, floor), max(r.megabytes, megabytes)
	}
	slices.Sort(guard)
	slices.Sort(empty)
	r.median, r.p99, r.floor = guard[calls/2], guard[calls*99/100], empty[calls/2]
	return r, nil
}

// time's figure for memory is an upper bound: on Linux a child's peak starts at its parent's.
func (m *machine) time(program string, payload []byte) (milliseconds, megabytes float64, err error) {
	cmd := exec.Command(program, "hook")
	cmd.Dir, cmd.Env, cmd.Stdin = m.project, m.env, bytes.NewReader(payload)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	took := time.Since(start)
	if err != nil || len(out) > 0 {
		return 0, 0, fmt.Errorf("%s did not let %s pass (exit code %d): %s", program, payload, cmd.ProcessState.ExitCode(), out)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return took.Seconds() * 1000, peak, nil
}
