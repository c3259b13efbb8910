package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"guard/internal/host"
)

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(text), 0o600))
}

func problems(site Site) (text string) {
	site.Account = site.Until(time.Time{})
	_, faults := Examine(site)
	for _, f := range faults {
		text += f.Problem + ". " + f.Repair
	}
	return text
}

func TestLocksAndSwitchesSpareAManagedEntry(t *testing.T) {
	for text, locks := range map[string]bool{
		`{"allowManagedHooksOnly":true}`: true, `{"strictPluginOnlyCustomization":["mcp","hooks"]}`: true,
		`{"allowManagedHooksOnly":false}`: false, `{"strictPluginOnlyCustomization":["skills",{}]}`: false,
	} {
		site, etc, claude := connected(t, "claude"), t.TempDir(), host.Claude
		managed := filepath.Join(etc, "guard.json")
		claude.Settings.Machine, site.Host = []string{filepath.Join(etc, "*.json")}, &claude
		writeFile(t, filepath.Join(etc, "managed-settings.json"), text)
		writeFile(t, filepath.Join(site.Folder(), "settings.local.json"), text)
		if got := problems(site); strings.Count(got, "connect --managed claude") == 1 != locks {
			t.Errorf("%s: the faults are %q", text, got)
		}
		check(t, os.Rename(site.File(), managed))
		writeFile(t, site.File(), `{"disableAllHooks":true}`)
		if got := problems(site); got != "" {
			t.Errorf("%s beside a managed entry: the faults are %q", text, got)
		}
		writeFile(t, filepath.Join(etc, "off.json"), `{"disableAllHooks":true}`)
		if got := problems(site); !strings.Contains(got, "off.json switches hooks off") {
			t.Errorf("%s beside a managed switch: the faults are %q", text, got)
		}
	}
}

func TestWhereCopilotHeedsDisableAllHooks(t *testing.T) {
	for file, want := range map[string]bool{
		".claude/settings.local.json": true, ".github/copilot/settings.json": true, ".github/hooks/other.json": false,
	} {
		site := connected(t, "copilot").In(t.TempDir())
		writeFile(t, filepath.Join(site.Project, file), `{"version":1,"disableAllHooks":true}`)
		if got := problems(site); (got != "") != want {
			t.Errorf("%s: the faults are %q", file, got)
		}
	}
}
