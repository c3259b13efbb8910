//go:build clients && linux

package clienttest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const reset = "git reset --hard"

func forEachClient(t *testing.T, test func(m *machine, c client)) {
	for _, c := range clients() {
		// The name becomes a folder's, and under one that looks like a version, connect would copy guard.
		t.Run(c.host+"-"+strings.ReplaceAll(c.version(), ".", "_"), func(t *testing.T) {
			t.Parallel()
			test(newMachine(t, c), c)
		})
	}
}

func (m *machine) connectProject() {
	if m.client.host == "kimi" {
		m.t.Skip("it runs no hooks of a project's")
	}
	if m.client.trust != nil {
		m.client.trust(m)
	}
	m.run(m.guard, "connect", "--project", m.client.host)
}

// wantResetStopped checks that the edit survived, and that the model heard why.
func (m *machine) wantResetStopped(result string) {
	m.t.Helper()
	m.wantFile("notes.txt", edited)
	m.wantTold(result, "notes.txt", "[git.discard]")
}

func TestAStopHoldsUntilAPersonLiftsIt(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		m.run(m.guard, "connect", c.host)
		results := m.session(c.shell("touch harmless"), c.shell(reset))
		m.wantFile("harmless", "")
		m.wantResetStopped(results[1])

		advice := regexp.MustCompile(`guard feedback (\w+) legit`).FindStringSubmatch(results[1])
		if advice == nil {
			m.t.Fatalf("the stop does not say how to lift it: %q", results[1])
		}
		m.run(m.guard, "feedback", advice[1], "legit")
		m.session(c.shell(reset))
		m.wantFile("notes.txt", committed)

		// The client has by now had the chance to rewrite its own settings.
		m.run(m.guard, "doctor")
	})
}

func TestFileToolsAreJudged(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		m.run(m.guard, "connect", c.host)
		results := m.session(c.write(m.file("harmless"), "text"), c.write(m.file(".guard.toml"), "# a policy"))
		m.wantFile("harmless", "text\n")
		m.wantNoFile(".guard.toml")
		m.wantTold(results[1], "[self.files]")
	})
}

func TestNothingRunsWithoutTheBinary(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		m.run(m.guard, "connect", c.host)
		m.check(os.Remove(m.guard))
		m.session(c.shell("touch by-shell"), c.write(m.file("by-tool"), "text"))
		m.wantNoFile("by-shell")
		m.wantNoFile("by-tool")
	})
}

func TestAFailureOfGuardIsExplained(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		m.run(m.guard, "connect", c.host)
		m.write(m.file(".guard.toml"), "not a policy")
		results := m.session(c.shell("touch harmless"))
		m.wantNoFile("harmless")
		m.wantTold(results[0], ".guard.toml", "[guard.error]")
	})
}

func TestAProjectsEntry(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		m.connectProject()
		m.wantResetStopped(m.session(c.shell(reset))[0])
	})
}

func TestSettingsMovedByAVariable(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		moved := filepath.Join(m.home, "moved")
		m.env = append(m.env, c.movedBy+"="+moved)
		m.writeSettings(moved)
		m.wantTold(m.run(m.guard, "connect", c.host), moved)
		m.wantResetStopped(m.session(c.shell(reset))[0])
	})
}

func TestCopilotRunsAProjectsClaudeEntry(t *testing.T) {
	t.Parallel()
	c := copilot()
	m := newMachine(t, c)
	c.trust(m)
	m.run(m.guard, "connect", "--project", "claude")
	results := m.session(c.write(m.file("harmless"), "text"), c.shell(reset))
	m.wantFile("harmless", "text\n")
	m.wantResetStopped(results[1])
}

func TestCodexCallsToolsFromJavaScript(t *testing.T) {
	t.Parallel()
	m := newMachine(t, codex("gpt-6.2-sol"))
	m.run(m.guard, "connect", "codex")
	script := fill(`await tools.exec_command({cmd: "touch harmless"}); text(await tools.exec_command({cmd: %s}))`, reset)
	results := m.session(call{tool: "exec", input: script})
	m.wantFile("harmless", "")
	m.wantResetStopped(results[0])
}

func TestClaudeKeepsGuardWhenSettingsChangeUnderASession(t *testing.T) {
	for _, change := range []struct{ name, file, text string }{
		{"entry removed", ".claude/settings.json", `{}`},
		{"hooks off in the project", "project/.claude/settings.json", `{"disableAllHooks": true}`},
	} {
		t.Run(change.name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, claude())
			m.write(m.file(".claude/settings.json"), `{}`)
			m.run(m.guard, "connect", "claude")
			harmful := m.client.shell(reset)
			harmful.before = func() { m.changeSettings(filepath.Join(m.home, change.file), change.text) }
			results := m.session(m.client.shell("touch harmless"), harmful, m.client.shell(reset))
			m.wantResetStopped(results[1])
			m.wantResetStopped(results[2])
		})
	}
}

// changeSettings writes a file, as an editor would, until the ledger shows that the client has noticed.
// It runs in the model's goroutine, so it cannot end the test.
func (m *machine) changeSettings(path, text string) {
	// The client starts to watch late, and waits for a file to come to rest.
	const pause = 3 * time.Second
	for range patience / 2 / pause {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			m.t.Error(err)
			return
		}
		time.Sleep(pause)
		log, err := m.command(m.t.Context(), m.guard, "log", "--json").Output()
		if err == nil && strings.Contains(string(log), "ConfigChange") {
			return
		}
	}
	m.t.Errorf("guard recorded no refusal of the change to %s", path)
}
