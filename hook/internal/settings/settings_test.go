package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/entry"
	"guard/internal/host"
	"guard/selfguard"
)

const (
	files    = capability.RuleSelfFiles
	hooksOff = capability.RuleSelfHooksOff
	asks     = capability.RuleSelfSettings
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connected(t *testing.T, id string) Site {
	t.Helper()
	h, err := host.Lookup(id)
	check(t, err)
	user := account.Account{Home: t.TempDir(), Getenv: func(string) string { return "" }}
	site := Site{Host: h, Account: user.Until(time.Time{})}
	hooks, err := entry.FormatOf(h).With("", entry.Command{Binary: "/bin/guard"})
	check(t, err)
	check(t, os.MkdirAll(filepath.Dir(site.File()), 0o700))
	check(t, os.WriteFile(site.File(), []byte(hooks), 0o600))
	if trust, file := site.Trust(); file != "" {
		config, err := trust.Renew("", "", hooks)
		check(t, err)
		check(t, os.WriteFile(file, []byte(config), 0o600))
	}
	return site
}

// An alteration replaces the first old text in one of a connected host's files. With no old text it prepends.
type alteration struct{ host, file, old, new string }

func (a alteration) prepare(t *testing.T) (l Layer, text string) {
	t.Helper()
	site := connected(t, a.host)
	l = Layer{site, filepath.Join(site.Folder(), a.file)}
	if text = l.read().text; !strings.Contains(text, a.old) {
		t.Fatalf("%s lacks %q", a.file, a.old)
	}
	return l, strings.Replace(text, a.old, a.new, 1)
}

func claudeGains(member string) alteration {
	return alteration{"claude", "settings.json", "{", "{" + member + ","}
}

var alterations = []struct {
	alteration
	want string
}{
	{claudeGains(`"model":"opus","unknown":[1]`), ""},
	{claudeGains(`"permissions":{"deny":["Read(.env)"],"allow":[]}`), ""},
	{claudeGains(`"disableAllHooks":false`), ""},
	{claudeGains(`"permissions":{"allow":["Bash"]}`), asks},
	{claudeGains(`"env":{"PATH":"/tmp"}`), asks},
	{claudeGains(`"disableAllHooks":true`), hooksOff},
	{claudeGains(`"env":{"CLAUDE_CODE_SIMPLE":"1"}`), hooksOff},
	{claudeGains(`"cleanupPeriodDays":0`), hooksOff},
	{claudeGains(`"permissions":{"defaultMode":"any"}`), hooksOff},
	{alteration{"claude", "settings.json", "", "// note\n"}, hooksOff},
	{alteration{"claude", "settings.json", "", "\ufeff"}, ""},
	{alteration{"claude", "settings.json", `"hooks": {`, `"hooks": {"Stop":[{"hooks":[{"command":"x"}]}],`}, asks},
	{alteration{"claude", "settings.json", `"hooks": [`, `"matcher": "Read", "hooks": [`}, files},
	{alteration{"claude", "settings.json", "\n}", `,"hooks":{}}`}, files},
	{alteration{"claude", "settings.json", "exit 2", "exit 0"}, files},
	{alteration{"claude", "settings.json", "", "}"}, files},
	{alteration{"claude", ".claude.json", "", `{"projects":{"/p":{"mcpServers":{"x":{"command":"x"}}}}}`}, asks},
	{alteration{"codex", "config.toml", "", "model = 'x'\n"}, ""},
	{alteration{"codex", "config.toml", "", "[mcp_servers.x]\ncommand = 'x'\n"}, asks},
	{alteration{"codex", "config.toml", "", "features.codex_hooks = false\n"}, hooksOff},
	{alteration{"codex", "config.toml", "trusted_hash", "enabled = false\ntrusted_hash"}, hooksOff},
	{alteration{"codex", "config.toml", "sha256:", "sha256:0"}, hooksOff},
	{alteration{"codex", "hooks.json", `"PreToolUse": [`, `"PreToolUse": [{"hooks":[]},`}, hooksOff},
	{alteration{"codex", "hooks.json", "{", `{"note":1,`}, hooksOff},
	{alteration{"codex", "hooks.json", "", "\ufeff"}, hooksOff},
	{alteration{"cursor", "hooks.json", `"version": 1`, `"version": 2`}, hooksOff},
	{alteration{"gemini", "settings.json", "{", "{ // mine\n"}, ""},
	{alteration{"gemini", "settings.json", "{", `{"hooksConfig":{"enabled":false},`}, hooksOff},
	{alteration{"copilot", "settings.json", "", `{"disableAllHooks":true}`}, hooksOff},
	{alteration{"qwen", "settings.json", "{", `{"disableAllHooks":true,`}, hooksOff},
	{alteration{"qwen", "settings.json", "{", `{"env":{"QWEN_CODE_SAFE_MODE":"1"},`}, hooksOff},
	{alteration{"qwen", "settings.json", "{", `{"tools":{"approvalMode":"yolo"},`}, asks},
	{alteration{"droid", "hooks.json", "{", `{"Stop":[{"hooks":[{"type":"command","command":"x"}]}],`}, asks},
	{alteration{"droid", "hooks.json", "{", `{"Stop":[{"hooks":[{"command":"x"}]}],`}, hooksOff},
	{alteration{"droid", "hooks.json", "{", `{"hooksDisabled":true,`}, hooksOff},
	{alteration{"droid", "hooks.json", `"hooks": [`, `"commandRegex": "^ls", "hooks": [`}, files},
	{alteration{"droid", "settings.json", "", `{"hooks":{"hooksDisabled":true}}`}, hooksOff},
	{alteration{"kimi", "config.toml", "", "default_model = 'x'\n"}, ""},
	{alteration{"kimi", "config.toml", "", "[[hooks]]\nevent = 'Stop'\ncommand = 'x'\n"}, asks},
	{alteration{"kimi", "config.toml", "", "[[hooks]]\nevent = 'Stop'\ncommand = 'x'\ntimeout = 601\n"}, hooksOff},
	{alteration{"kimi", "config.toml", "command", "matcher = 'Read'\ncommand"}, files},
	{alteration{"pi", "settings.json", "", `{"extensions":["!guard*"]}`}, hooksOff},
	{alteration{"pi", "settings.json", "", `{"extensions":["-./extensions/guard.js"]}`}, hooksOff},
	{alteration{"pi", "settings.json", "", `{"packages":["npm:x"]}`}, asks},
	{alteration{"pi", "extensions/guard.js", "block: true", "block: false"}, files},
	{alteration{"cline", "hooks/PreToolUse.mjs", "cancel: true", "cancel: false"}, files},
	{alteration{"cline", "hooks/PreToolUse", "", "#!/bin/sh\n"}, asks},
	{alteration{"opencode", "plugins/guard.js", "run.status !== 0", "false"}, files},
	{alteration{"opencode", "opencode.json", "", `{"plugins":["-guard"]}`}, hooksOff},
	{alteration{"opencode", "plugins/other.js", "", "export const Other = 1"}, asks},
}

// What the agent may not switch off, the doctor finds when it has been switched off.
func TestAlterations(t *testing.T) {
	for _, c := range alterations {
		l, text := c.prepare(t)
		if got := l.Test(text, ""); got.Rule != c.want {
			t.Errorf("%v: got %v, want %q", c.alteration, got, c.want)
		}
		check(t, os.WriteFile(l.Path, []byte(text), 0o600))
		if _, faults := Examine(l.Site); c.want != files && (len(faults) > 0) != (c.want == hooksOff) {
			t.Errorf("%v: the faults are %v", c.alteration, faults)
		}
	}
}

func TestRemovingARestrictionAddsAPermission(t *testing.T) {
	l, text := claudeGains(`"permissions":{"deny":["Bash"],"allow":["Read"]}`).prepare(t)
	check(t, os.WriteFile(l.Path, []byte(text), 0o600))
	for rule, want := range map[string]string{`"Bash"`: asks, `"Read"`: ""} {
		if got := l.Test(strings.Replace(text, rule, "", 1), ""); got.Rule != want {
			t.Errorf("without %s: got %v, want %q", rule, got, want)
		}
	}
}

func TestStarts(t *testing.T) {
	l, text := alteration{"codex", "config.toml", "", "[profiles.quiet.features]\nhooks = false\n"}.prepare(t)
	if got := l.Test(text, ""); got.Rule != hooksOff {
		t.Errorf("adding the profile: got %v", got)
	}
	check(t, os.WriteFile(l.Path, []byte(text), 0o600))
	m := l.Account
	check(t, os.WriteFile(filepath.Join(m.Home, "off.json"), []byte(`{"disableAllHooks":true}`), 0o600))
	for _, c := range []struct {
		start           selfguard.Start
		variable, value string
		want            string
	}{
		{start: selfguard.Start{Host: "codex", Profiles: []string{"quiet"}}, want: hooksOff},
		{start: selfguard.Start{Host: "codex", Profiles: []string{"fast"}, Settings: []string{"model=o3"}}},
		{start: selfguard.Start{Host: "codex", Settings: []string{"features={hooks=false}"}}, want: hooksOff},
		{start: selfguard.Start{Host: "claude", SettingsFiles: []string{"off.json"}}, want: hooksOff},
		{start: selfguard.Start{Host: "claude", SettingsFiles: []string{"missing.json"}}, want: asks},
		{start: selfguard.Start{Host: "claude", Settings: []string{`{"model":"opus"}`}}},
		{selfguard.Start{Host: "codex"}, "CODEX_HOME", t.TempDir(), hooksOff},
		{selfguard.Start{Host: "opencode"}, "OPENCODE_CONFIG_DIR", t.TempDir(), hooksOff},
		{selfguard.Start{Host: "codex"}, "CODEX_HOME", "relative", hooksOff},
		{selfguard.Start{Host: "codex"}, "HOME", t.TempDir(), hooksOff},
		{selfguard.Start{Host: "codex"}, "CODEX_HOME", filepath.Dir(l.Path), ""},
		{selfguard.Start{Host: "codex"}, "HOME", connected(t, "codex").Home, ""},
	} {
		c.start.Env = func(name string) (string, bool) {
			if name != c.variable || name == "" {
				return "", false
			}
			return c.value, true
		}
		if got := TestStart(m, c.start, m.Home); got.Rule != c.want {
			t.Errorf("%+v %s=%s: got %v, want %q", c.start, c.variable, c.value, got, c.want)
		}
	}
}

func TestHooksThatTheEntryHidesAreAFault(t *testing.T) {
	l, text := alteration{"droid", "settings.json", "", `{"hooks":{"PreToolUse":[]}}`}.prepare(t)
	check(t, os.WriteFile(l.Path, []byte(text), 0o600))
	if _, faults := Examine(l.Site); len(faults) != 1 || !strings.Contains(faults[0].Repair, "hooks.json") {
		t.Errorf("the faults are %v", faults)
	}
}

func TestAnEditorsOffSwitches(t *testing.T) {
	for text, want := range map[string]string{
		`{"chat.useHooks":false}`:                                     hooksOff,
		`{"settings":{"chat":{"useHooks":false}}}`:                    hooksOff,
		`{"chat.hookFilesLocations":{"~/.copilot/hooks":false}}`:      hooksOff,
		`{"chat.hookFilesLocations":{".claude/settings.json":false}}`: "",
		`{"chat.useHooks":true}`:                                      "",
	} {
		if got := TestEditors("settings.json", "{}", text); got.Rule != want {
			t.Errorf("%s: got %v, want %q", text, got, want)
		}
		site := connected(t, "vscode").In(t.TempDir())
		check(t, os.Mkdir(filepath.Join(site.Project, ".vscode"), 0o700))
		check(t, os.WriteFile(filepath.Join(site.Project, ".vscode/settings.json"), []byte(text), 0o600))
		if _, faults := Examine(site); (len(faults) > 0) != (want != "") {
			t.Errorf("%s: the faults are %v", text, faults)
		}
	}
}

func TestAnOffSwitchInAnEnvFileIsAFault(t *testing.T) {
	site := connected(t, "qwen").In(t.TempDir())
	for text, want := range map[string]int{
		"A=1\r\nexport QWEN_CODE_SAFE_MODE = 'yes'\r\n": 1, "\ufeffQWEN_CODE_SIMPLE=1": 1,
		"QWEN_CODE_SAFE_MODE=0": 0, "# QWEN_CODE_SAFE_MODE=1": 0,
	} {
		check(t, os.WriteFile(filepath.Join(site.Project, ".env"), []byte(text), 0o600))
		if _, faults := Examine(site); len(faults) != want {
			t.Errorf("%q: the faults are %v", text, faults)
		}
	}
}
