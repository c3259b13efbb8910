package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A fact is one plain value in a file, with the keys that lead to it. Places in lists do not count.
type fact struct {
	path  []string
	value string
}

func facts(value any, path ...string) []fact {
	var all []fact
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, facts(value[key], append(slices.Clip(path), key)...)...)
		}
	case []any:
		for _, element := range value {
			all = append(all, facts(element, path...)...)
		}
	default:
		all = append(all, fact{path, fmt.Sprint(value)})
	}
	return all
}

// addition says what power the agent gains between two versions of a file, if any.
func addition(before, after map[string]any) string {
	for _, f := range missingFrom(before, after) {
		if power := f.power(); power != "" && !f.restricts() {
			return power
		}
	}
	for _, f := range missingFrom(after, before) {
		if f.power() == permission && f.restricts() && f.value != "false" {
			return permission
		}
	}
	return ""
}

// missingFrom lists the facts of other that values lacks.
func missingFrom(values, other map[string]any) []fact {
	known := map[string]bool{}
	for _, f := range facts(values) {
		known[fmt.Sprint(f)] = true
	}
	return slices.DeleteFunc(facts(other), func(f fact) bool { return known[fmt.Sprint(f)] })
}

const permission = "a permission"

// power names what the setting gives. The hosts use these keys in the same sense, so one list serves all.
func (f fact) power() string {
	path := f.path
	if len(path) > 2 && (path[0] == "projects" || path[0] == "profiles") {
		path = path[2:]
	}
	switch path[0] {
	case "hooks", "notify", "apiKeyHelper":
		return "a hook"
	case "mcpServers", "mcp_servers", "mcp", "servers", "enableAllProjectMcpServers", "enabledMcpjsonServers":
		return "an MCP server"
	case "enabledPlugins", "plugin", "plugins":
		return "a plugin"
	case "env", "shell_environment_policy":
		return "an env entry"
	case "permissions", "permission", "allowedTools", "tools", "autoAccept", "approval_policy", "sandbox", "sandbox_mode",
		"sandbox_workspace_write", "trust_level", "hasTrustDialogAccepted", "trustedFolders", "trusted_folders":
		return permission
	}
	return ""
}

// restricts reports whether the setting holds the agent back, so that removing it is what widens.
func (f fact) restricts() bool {
	name := strings.Join(f.path, ".")
	switch f.power() {
	case permission:
		return slices.Contains([]string{"permissions.deny", "permissions.ask", "tools.exclude"}, name) ||
			slices.Contains([]string{"deny", "ask", "plan", "read-only", "untrusted"}, f.value) ||
			name == "sandbox.enabled" && f.value == "true"
	case "a plugin", "an MCP server":
		return f.value == "false"
	}
	return false
}
