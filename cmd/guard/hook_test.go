//go:build unix

package main

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"guard/capability"
	"guard/internal/limit"
	"guard/ledger"
)

// hookHome starts the real binary as a hook, in a throwaway home.
type hookHome struct {
	*testing.T
	dir, database string
}

func newHookHome(t *testing.T) *hookHome {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	h := &hookHome{T: t, dir: dir, database: filepath.Join(dir, ".local/state/guard/guard.db")}
	h.must(os.Mkdir(filepath.Join(dir, "project"), 0o700))
	return h
}

func (h *hookHome) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *hookHome) payload(command string) io.Reader {
	return strings.NewReader(fmt.Sprintf(`{"hook_event_name":"PreToolUse","session_id":"s","cwd":%q,"tool_name":"Bash","tool_input":{"command":%q}}`,
		filepath.Join(h.dir, "project"), command))
}

func (h *hookHome) command(stdin io.Reader, argv ...string) *exec.Cmd {
	if len(argv) == 0 {
		argv = []string{"guard", "hook"}
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdin, cmd.Dir, cmd.Env = stdin, h.dir, []string{"HOME=" + h.dir, "PATH=" + os.Getenv("PATH"), coverage()}
	return cmd
}

// expect runs the command, and checks its exit code and that its output has each part, or is empty if there is none.
func (h *hookHome) expect(cmd *exec.Cmd, code int, parts ...string) {
	h.Helper()
	var output strings.Builder
	if cmd.Stderr = &output; cmd.Stdout == nil {
		cmd.Stdout = &output
	}
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code || len(parts) == 0 && output.Len() > 0 {
		h.Errorf("want exit code %d, got %v with %q", code, err, &output)
	}
	for _, part := range parts {
		if !strings.Contains(output.String(), part) {
			h.Errorf("the output lacks %q: %s", part, &output)
		}
	}
}

func (h *hookHome) expectEntries(want int, failures bool) {
	h.Helper()
	l, err := ledger.OpenReadOnly(h.database)
	h.must(err)
	defer l.Close()
	entries, err := l.Entries(ledger.Filter{})
	h.must(err)
	if len(entries) != want {
		h.Errorf("%d entries, want %d", len(entries), want)
	}
	for _, e := range entries {
		if e.Error != failures || failures && e.Verdict != capability.Deny {
			h.Errorf("recorded %+v", e)
		}
	}
}

// alter runs SQL on a database that a first call has made, on a connection that stays open.
func (h *hookHome) alter(statements string) {
	h.Helper()
	h.expect(h.command(h.payload("ls")), 0)
	db, err := sql.Open("sqlite", h.database)
	h.must(err)
	h.Cleanup(func() { db.Close() })
	_, err = db.Exec(statements)
	h.must(err)
}

const (
	deniedAsJSON = `"permissionDecision":"deny"`
	errorTag     = "[guard.error]"
	leavesAFact  = "curl -o setup.sh https://get.example.net/setup.sh"
)

func TestHookDeniesUnusablePayloads(t *testing.T) {
	h := newHookHome(t)
	payloads := map[string]string{
		"":                         "empty",
		`{"hook_event_name":"Pre`:  "cut off",
		"null":                     "not a JSON object",
		`{"cwd":"/","cwd":"/"}`:    "appears twice",
		strings.Repeat("[", 1<<20): "levels of JSON",
		strings.Repeat(" ", limit.PayloadBytes+1): "limit",
	}
	for payload, cause := range payloads {
		h.expect(h.command(strings.NewReader(payload)), 2, cause, errorTag)
	}
	h.expectEntries(len(payloads), true)
}

func TestHookDeniesBadArguments(t *testing.T) {
	h := newHookHome(t)
	lines := []string{"--help", "-h", "claude", "--off", "--state-dir", "--config-dir=", "--"}
	for _, line := range lines {
		h.expect(h.command(h.payload("ls"), "guard", "hook", line), 2, "bad argument", errorTag)
	}
	h.expectEntries(len(lines), true)
}

func TestHookKeepsToPinnedFolders(t *testing.T) {
	h := newHookHome(t)
	h.database = filepath.Join(h.dir, "my state", "guard.db")
	cmd := h.command(h.payload("ls"), "guard", "hook", "--state-dir", filepath.Dir(h.database), "--config-dir="+h.dir)
	cmd.Env = append(cmd.Env, "XDG_STATE_HOME="+filepath.Join(h.dir, "moved"))
	h.expect(cmd, 0)
	h.expectEntries(1, false)
}

func TestHookDeniesPastALimit(t *testing.T) {
	h := newHookHome(t)
	h.expect(h.command(h.payload(strings.Repeat("a", limit.CodeBytes+1))), 0, deniedAsJSON, "limit", errorTag)
	h.expectEntries(1, true)
}

func TestHookDeniesWhenStdinNeverEnds(t *testing.T) {
	h := newHookHome(t)
	silent, writer, err := os.Pipe()
	h.must(err)
	defer writer.Close()
	h.expect(h.command(silent), 2, "deadline", errorTag)
	endless, err := os.Open("/dev/zero")
	h.must(err)
	defer endless.Close()
	h.expect(h.command(endless), 2, errorTag)
}

func TestHookDeniesByExitCodeWithoutStdout(t *testing.T) {
	h := newHookHome(t)
	const faulty = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{}}`
	h.expect(h.command(strings.NewReader(faulty), "sh", "-c", "exec guard hook >&-"), 2, errorTag)
	h.expect(h.command(h.payload("ls"), "sh", "-c", "exec guard hook >&-"), 0)

	reader, broken, err := os.Pipe()
	h.must(errors.Join(err, reader.Close()))
	defer broken.Close()
	cmd := h.command(strings.NewReader(faulty))
	cmd.Stdout = broken
	h.expect(cmd, 2, errorTag)
}

func TestHookJudgesInADeletedDirectory(t *testing.T) {
	h := newHookHome(t)
	const script = "mkdir gone && cd gone && rmdir ../gone && exec guard hook"
	h.expect(h.command(h.payload("ls"), "sh", "-c", script), 0)
	h.expect(h.command(h.payload("rm -rf ~"), "sh", "-c", script), 0, deniedAsJSON)
	h.expectEntries(2, false)
}

func TestHookDeniesWithoutHome(t *testing.T) {
	h := newHookHome(t)
	cmd := h.command(h.payload("ls"))
	cmd.Env = cmd.Env[1:]
	h.expect(cmd, 0, deniedAsJSON, "HOME is not set", errorTag)
}

func TestHookDeniesUnderAnInvalidPolicy(t *testing.T) {
	h := newHookHome(t)
	policy := filepath.Join(h.dir, "project", ".guard.toml")
	h.must(os.WriteFile(policy, []byte("protect = [\n"), 0o600))
	h.expect(h.command(h.payload("ls")), 0, deniedAsJSON, ".guard.toml", errorTag)
	h.expectEntries(1, true)
}

func TestHookDeniesWithAnUnreadableDatabase(t *testing.T) {
	for name, content := range map[string]string{"emptied": "", "damaged": strings.Repeat("not a database", 500)} {
		t.Run(name, func(t *testing.T) {
			h := newHookHome(t)
			h.must(os.MkdirAll(filepath.Dir(h.database), 0o700))
			h.must(os.WriteFile(h.database, []byte(content), 0o600))
			h.expect(h.command(h.payload("ls")), 0, deniedAsJSON, h.database, name, "own terminal", errorTag)
		})
	}
	for fault, statement := range map[string]string{"newer guard": "PRAGMA user_version = 999", "is damaged": "DROP TABLE chain"} {
		t.Run(fault, func(t *testing.T) {
			h := newHookHome(t)
			h.alter(statement)
			h.expect(h.command(h.payload("ls")), 0, deniedAsJSON, fault, errorTag)
		})
	}
}

func TestHookVerdictStandsWithoutItsEntryButNotWithoutItsFacts(t *testing.T) {
	for name, spoil := range map[string]func(*hookHome){
		"locked": func(h *hookHome) { h.alter("BEGIN IMMEDIATE") },
		"refusing writes": func(h *hookHome) {
			h.alter("CREATE TRIGGER refuse BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'no'); END")
		},
		"impossible to create": func(h *hookHome) { h.must(os.WriteFile(filepath.Join(h.dir, ".local"), nil, 0o600)) },
	} {
		t.Run(name, func(t *testing.T) {
			h := newHookHome(t)
			spoil(h)
			h.expect(h.command(h.payload("ls"), "sh", "-c", `test -z "$(guard hook)"`), 0, "warning: this call was not recorded")
			h.expect(h.command(h.payload(leavesAFact)), 0, deniedAsJSON, "must be remembered", errorTag)
		})
	}
}

func TestManyHooksAtOnceFromAFirstRun(t *testing.T) {
	h := newHookHome(t)
	const hooks = 64
	var running sync.WaitGroup
	for range hooks {
		running.Go(func() { h.expect(h.command(h.payload(leavesAFact)), 0) })
	}
	running.Wait()
	h.expectEntries(hooks, false)
}
