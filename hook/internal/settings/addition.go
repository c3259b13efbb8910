package settings

import (
	"fmt"
	"slices"
	"strings"

	"guard/internal/host"
)

// addition says what power the agent gains between two versions of a file, if any.
func addition(before, after host.Values) string {
	for _, f := range missingFrom(before, after) {
		if gained := power(f); gained != "" && !restricts(f) {
			return gained
		}
	}
	for _, f := range missingFrom(after, before) {
		if power(f) == permission && restricts(f) && f.Value != "false" {
			return permission
		}
	}
	return ""
}

// missingFrom lists the values of other that values lacks.
func missingFrom(values, other host.Values) []host.Leaf {
	known := map[string]bool{}
	for _, f := range values.Leaves() {
		known[fmt.Sprint(f)] = true
	}
	return slices.DeleteFunc(other.Leaves(), func(f host.Leaf) bool { return known[fmt.Sprint(f)] })
}

const permission = "a permission"

// power names what the setting gives. The hosts use these keys in the same sense, so one list serves all.
func power(f host.Leaf) string {
	path := f.Path
	if len(path) > 2 && (path[0] == "projects" || path[0] == "profiles") {
		path = path[2:]
	}
	switch path[0] {
	case "hooks", "notify", "apiKeyHelper", "shellCommandPrefix", "shellPath":
		return "a hook"
	case "mcpServers", "mcp_servers", "mcp", "servers", "enableAllProjectMcpServers", "enabledMcpjsonServers":
		return "an MCP server"
	case "enabledPlugins", "plugin", "plugins", "extensions", "packages":
		return "a plugin"
	case "env", "shell_environment_policy":
		return "an env entry"
	case "permissions", "permission", "allowedTools", "tools", "autoAccept", "approval_policy", "sandbox", "sandbox_mode",
		"sandbox_workspace_write", "trust_level", "hasTrustDialogAccepted", "trustedFolders", "trusted_folders":
		return permission
	}
	if len(path) > 2 && path[1] == "hooks" { // in a file that has the events at its top
		return "a hook"
	}
	if approves(f) {
		return permission
	}
	return ""
}

// restricts reports whether the setting holds the agent back, so that removing it is what widens.
func restricts(f host.Leaf) bool {
	name := strings.Join(f.Path, ".")
	switch power(f) {
	case permission:
		return slices.Contains([]string{"permissions.deny", "permissions.ask", "tools.exclude"}, name) ||
			slices.Contains([]string{"deny", "ask", "plan", "read-only", "untrusted"}, f.Value) ||
			name+"="+f.Value == "sandbox.enabled=true"
	case "a plugin", "an MCP server":
		return f.Value == "false"
	}
	return false
}
