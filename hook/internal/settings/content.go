package settings

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"guard/hook/internal/install"
	"guard/hook/internal/tomledit"
	"guard/internal/jsonc"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// content is what a host makes of a layer's text.
type content struct {
	text    string
	values  map[string]any
	entries []install.Entry
	// unreadable says why guard cannot read the text, and ignored why the host passes over it.
	unreadable, ignored error
}

// read treats a file that is missing or cannot be read as the hosts do: as empty.
func (l Layer) read() content {
	_, saved, _ := textfile.Read(l.Path, limit.PayloadBytes)
	return l.parse(saved)
}

// Entries lists guard's entries in the layer.
func (l Layer) Entries() []install.Entry { return l.read().entries }

var errMark = errors.New("it is not UTF-8 without a byte order mark")

func (l Layer) isCodexHooks() bool {
	return l.Site.Host.ID == install.Codex && filepath.Ext(l.Path) == ".json"
}

func (l Layer) isCode() bool {
	ext := filepath.Ext(l.Path)
	return ext == ".js" || ext == ".ts" || ext == ".rules"
}

func (l Layer) parse(saved string) content {
	text := textfile.Text(saved)
	c := content{text: text}
	switch {
	case l.isCode():
	case filepath.Ext(l.Path) == ".toml":
		c.values, c.unreadable = tomledit.Parse(text)
	default:
		c.values, c.ignored, c.unreadable = l.parseJSON(text)
	}
	switch {
	case c.unreadable != nil:
		c.ignored = c.unreadable
	case textfile.Mark(saved) != "" && l.isCodexHooks():
		c.ignored = errMark
	}
	c.entries = l.Site.Host.Entries(text)
	return c
}

func (l Layer) parseJSON(text string) (values map[string]any, ignored, err error) {
	doc, err := jsonc.Parse(text)
	if err != nil || doc.Root == nil {
		return nil, nil, err
	}
	values, ok := doc.Root.Value().(map[string]any)
	switch {
	case !ok:
		return nil, nil, errors.New("it is not a JSON object")
	case doc.Relaxed && l.Site.Host.Strict:
		return values, errors.New("it has a comment or a trailing comma"), nil
	}
	return values, invalid(l.Site.Host.ID, values), nil
}

// lookup follows a name with dots through nested objects.
func lookup(values map[string]any, name string) (value any, found bool) {
	for key := range strings.SplitSeq(name, ".") {
		if value, found = values[key]; !found {
			return nil, false
		}
		values, _ = value.(map[string]any)
	}
	return value, true
}

// offSwitches gives the settings that switch a host's hooks off, and the value that does so.
func offSwitches(host string) (names string, off bool) {
	switch host {
	case install.Claude, install.Copilot:
		return "disableAllHooks", true
	case install.Codex:
		return "features.hooks features.codex_hooks", false
	case install.Gemini:
		return "hooksConfig.enabled hooks.enabled tools.enableHooks", false
	}
	return "", false
}

// offSwitch names the setting that keeps the host from running guard, if there is one.
func (l Layer) offSwitch(values map[string]any) string {
	names, off := offSwitches(l.Site.Host.ID)
	for name := range strings.FieldsSeq(names) {
		if value, _ := lookup(values, name); value == off {
			return fmt.Sprintf("%s = %t", name, off)
		}
	}
	switch l.Site.Host.ID {
	case install.Claude:
		return l.claudeOffSwitch(values)
	case install.Gemini:
		if disabled, _ := lookup(values, "hooksConfig.disabled"); strings.Contains(fmt.Sprint(disabled), "guard") {
			return "hooksConfig.disabled"
		}
	}
	return ""
}

func (l Layer) claudeOffSwitch(values map[string]any) string {
	if values["allowManagedHooksOnly"] == true && strings.Contains(l.Path, "managed-settings") {
		return "allowManagedHooksOnly = true"
	}
	for _, name := range []string{"env.CLAUDE_CODE_SIMPLE", "env.CLAUDE_CODE_SAFE_MODE"} {
		// Claude Code heeds these in the user's settings, and not in a project's.
		if value, found := lookup(values, name); found && l.Site.Project == "" && isOn(fmt.Sprint(value)) {
			return name
		}
	}
	return ""
}

func isOn(value string) bool { return value != "" && value != "0" && value != "false" }

// profile returns the settings of one of the profiles in Codex's config.
func profile(values map[string]any, name string) map[string]any {
	profiles, _ := values["profiles"].(map[string]any)
	settings, _ := profiles[name].(map[string]any)
	return settings
}
