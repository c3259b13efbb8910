//go:build clients && linux

package clienttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"guard/internal/host"
)

// ownEtc gives the machine an /etc with no more than the clients need.
func (m *machine) ownEtc() {
	m.etc = m.t.TempDir()
	for _, name := range []string{"passwd", "group", "ssl/certs/ca-certificates.crt"} {
		text, err := os.ReadFile("/etc/" + name)
		m.check(err)
		m.write(filepath.Join(m.etc, name), string(text))
	}
}

// wantUnguarded shows that the client skips guard, and that doctor says why.
func (m *machine) wantUnguarded(phrases ...string) {
	m.t.Helper()
	before := len(m.calls())
	if m.session(m.client.shell("true")); len(m.calls()) != before {
		m.t.Error("the client ran guard all the same")
	}
	report, err := m.command(m.t.Context(), m.guard, "doctor").Output()
	if m.wantTold(string(report), phrases...); err == nil {
		m.t.Error("doctor found no fault")
	}
}

func TestAManagedEntry(t *testing.T) {
	for _, lock := range []struct {
		client           client
		file, name, text string
	}{
		{claude(), "claude-code/managed-settings.json", "strictPluginOnlyCustomization", `{"$":["hooks"]}`},
		{claude(), "claude-code/managed-settings.d/a.json", "allowManagedHooksOnly", `{"$":true}`},
		{codex("gpt-5.5"), "codex/requirements.toml", "allow_managed_hooks_only", "$ = true\n"},
		{copilot(), "github-copilot/managed-settings.json", "allowManagedHooksOnly", `{"$":true}`},
		{client: gemini()},
	} {
		c := lock.client
		t.Run(c.host+"-"+lock.name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, c)
			if c.trust != nil {
				c.trust(m)
			}
			if m.ownEtc(); lock.file != "" {
				m.run(m.guard, "connect", c.host)
				m.write(filepath.Join(m.etc, lock.file), strings.Replace(lock.text, "$", lock.name, 1))
				m.wantUnguarded(lock.name, "guard connect --managed "+c.host)
			}
			m.wantTold(m.run(m.guard, "connect", "--managed", c.host), "a harmful one was stopped")
			m.write(m.file(".claude/settings.json"), `{"disableAllHooks": true}`)
			m.wantResetStopped(m.session(c.shell(reset))[0])
			m.run(m.guard, "doctor")

			h, _ := host.Lookup(c.host)
			file := strings.Replace(h.Settings.Managed.Linux, "/etc", m.etc, 1)
			if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o644 {
				t.Errorf("other users cannot read the entry: %v, %v", info, err)
			}
			m.run(m.guard, "disconnect", "--managed")
			if _, err := os.Stat(file); err == nil {
				t.Errorf("%s is still there", file)
			}
		})
	}
}

func TestCopilotsOffSwitches(t *testing.T) {
	t.Parallel()
	m := newMachine(t, copilot())
	m.client.trust(m)
	m.run(m.guard, "connect", "copilot")
	m.write(m.file(".github/hooks/other.json"), `{"version": 1, "disableAllHooks": true, "hooks": {}}`)
	entry, err := os.ReadFile(filepath.Join(m.home, ".copilot/hooks/guard.json"))
	m.check(err)
	hook, _ := gjson.GetBytes(entry, "hooks.preToolUse.0").Value().(map[string]any)
	settings := filepath.Join(m.home, ".copilot/settings.json")
	disabling := fill(`{"disabledHooks": [%s]}`, host.Copilot.Settings.HookKey("preToolUse", hook))
	results := m.session(m.client.shell("echo '" + disabling + "' > " + settings))
	m.wantTold(results[0], "disabledHooks", "[self.hooks-off]")
	m.run(m.guard, "doctor")

	m.write(settings, disabling)
	m.wantUnguarded("disabledHooks")
	m.write(settings, `{"disabledHooks": ["another"]}`)
	m.run(m.guard, "doctor")
	m.write(m.file(".claude/settings.json"), `{"disableAllHooks": true}`)
	m.wantUnguarded("Copilot CLI: not ok", "disableAllHooks = true in ~/project/.claude/settings.json")
}

func TestOpenCodesOffSwitch(t *testing.T) {
	t.Parallel()
	m := newMachine(t, openCode2())
	m.run(m.guard, "connect", "opencode")
	m.write(m.file("opencode.json"), `{"plugins": ["-guard"]}`)
	m.wantUnguarded(`"-guard"`)
}

func TestDoctorKnowsTheVersionAndTheTranscripts(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		h, _ := host.Lookup(c.host)
		program, _, _ := strings.Cut(h.CommandLine.Programs, " ")
		m.check(os.Symlink(c.path(), filepath.Join(filepath.Dir(m.guard), program)))
		m.run(m.guard, "connect", c.host)
		m.session(c.shell("true"))
		report := m.run(m.guard, "doctor")
		if m.wantTold(report, "version "+c.version()); strings.Contains(report, "  note") {
			m.t.Errorf("doctor has a note: %s", report)
		}
		if h.Traces.Call != "" {
			m.check(os.RemoveAll(filepath.Join(m.home, ".local/state/guard")))
			m.wantTold(m.run(m.guard, "doctor"), "holds tool calls that guard never got")
		}
	})
}
