package settings

import (
	"fmt"
	"slices"
	"strings"

	"guard/hook/internal/install"
)

// A demand is a form that a host insists on. One value of another form makes it drop the whole file.
type demand struct {
	names string
	form  string
	holds func(value any) bool
}

var claudeDemands = []demand{
	{"model apiKeyHelper outputStyle language agent plansDirectory statusLine.command", "text", is[string]},
	{
		"disableAllHooks verbose includeCoAuthoredBy enableAllProjectMcpServers alwaysThinkingEnabled " +
			"spinnerTipsEnabled respectGitignore autoMemoryEnabled sandbox.enabled", "true or false", is[bool],
	},
	{"permissions env statusLine sandbox enabledPlugins", "an object", is[map[string]any]},
	{
		"permissions.allow permissions.deny permissions.ask permissions.additionalDirectories " +
			"enabledMcpjsonServers disabledMcpjsonServers companyAnnouncements", "a list", is[[]any],
	},
	{"cleanupPeriodDays", "a whole number above 0", isCount},
	{"permissions.defaultMode", "a permission mode", isPermissionMode},
	{"statusLine", `of type "command", with a command`, isStatusLine},
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isCount(value any) bool {
	number, _ := value.(float64)
	return number >= 1 && number == float64(int64(number))
}

func isPermissionMode(value any) bool {
	mode, _ := value.(string)
	return slices.Contains([]string{"default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"}, mode)
}

func isStatusLine(value any) bool {
	fields, _ := value.(map[string]any)
	return fields["type"] == "command" && fields["command"] != nil
}

// invalid says why a host would drop a JSON file that parses.
func invalid(host string, values map[string]any) error {
	switch host {
	case install.Claude:
		return unmet(claudeDemands, values)
	case install.Codex:
		return invalidForCodex(values)
	case install.Cursor, install.Copilot:
		if version, found := values["version"]; found && values["hooks"] != nil && version != 1.0 {
			return fmt.Errorf("version is %v, not 1", version)
		}
	}
	return nil
}

func unmet(demands []demand, values map[string]any) error {
	for _, d := range demands {
		for name := range strings.FieldsSeq(d.names) {
			if value, found := lookup(values, name); found && !d.holds(value) {
				return fmt.Errorf("%s is not %s", name, d.form)
			}
		}
	}
	return nil
}

func invalidForCodex(values map[string]any) error {
	for _, f := range facts(values) {
		switch {
		case f.path[0] != "hooks" && f.path[0] != "description":
			return fmt.Errorf("it has the unknown key %q", f.path[0])
		case f.path[len(f.path)-1] == "onFailure" && f.value != "block" && f.value != "continue":
			return fmt.Errorf("onFailure is %q, not block or continue", f.value)
		}
	}
	return nil
}
