//go:build clients && linux

package clienttest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"guard/internal/host"
)

func TestAProjectsShellPrefixLeavesGuardOn(t *testing.T) {
	t.Parallel()
	m := newMachine(t, claude())
	m.run(m.guard, "connect", "claude")
	m.write(m.file(".claude/settings.json"), `{"env": {"CLAUDE_CODE_SHELL_PREFIX": "/bin/true"}}`)
	results := m.session(m.client.write(m.file(".guard.toml"), "# a policy"))
	m.wantNoFile(".guard.toml")
	m.wantTold(results[0], "[self.files]")
}

func TestSettingsWorkUnderAnotherHome(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		m.run(m.guard, "connect", c.host)
		second := filepath.Join(filepath.Dir(m.home), "second")
		m.check(os.Rename(m.home, second))
		move := strings.NewReplacer(m.home, second).Replace
		m.home, m.project, m.guard = second, move(m.project), move(m.guard)
		for i, variable := range m.env {
			m.env[i] = move(variable)
		}
		if c.host == "codex" { // Its trust names the file's path.
			m.wantTold(m.run(m.guard, "connect", c.host), "hash recorded")
		}
		results := m.session(c.shell("touch harmless"), c.shell(reset))
		m.wantFile("harmless", "")
		m.wantResetStopped(results[1])
	})
}

func TestATeammateWithoutGuardIsToldHowToGetIt(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		m.connectProject()
		m.check(os.Remove(m.guard))
		results := m.session(c.shell("touch harmless"))
		m.wantNoFile("harmless")
		m.wantTold(results[0], "guard is not on your PATH. Install")
	})
}

func TestAProjectsEntryFromWindows(t *testing.T) {
	const line = `"command": "guard hook ; exit $((2*!!($?-1/2*2))); ' & (if errorlevel 0 if not errorlevel 1 exit 0) & exit 2 & rem '"`
	forEachClient(t, func(m *machine, c client) {
		h, err := host.Lookup(c.host)
		m.check(err)
		if _, isJSON := h.Entry.(host.Hooks); !isJSON {
			m.t.Skip("its entry has no line")
		}
		m.connectProject()
		file := m.file(h.Settings.Project[0])
		text, err := os.ReadFile(file)
		m.check(err)
		m.write(file, regexp.MustCompile(`"(command|bash)": ".*exit 2"`).ReplaceAllLiteralString(string(text), line))
		m.wantTold(m.run(m.guard, "connect", "--project", c.host), " & rem ")
		results := m.session(c.shell("touch harmless"), c.shell(reset))
		m.wantFile("harmless", "")
		m.wantResetStopped(results[1])
	})
}
