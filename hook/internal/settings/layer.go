// Package settings knows which files each host reads and what their content means for guard: whether
// its entry counts, whether hooks are switched off, and what a change adds.
package settings

import (
	"path/filepath"
	"strings"

	"guard/hook/internal/install"
)

// Layer is one of a host's settings files.
type Layer struct {
	// Site has no Project for a layer of the user's or of the machine.
	Site install.Site
	Path string
}

// places lists a host's files, separated by "|". A "*" stands for any text in the last part of a name.
type places struct{ user, home, project, machine string }

func placesOf(host string) places {
	switch host {
	case install.Claude:
		return places{
			user: "settings.json|settings.local.json|.claude.json", home: ".claude.json",
			project: ".claude/settings.json|.claude/settings.local.json|.mcp.json",
			machine: "/etc/claude-code/*.json|/etc/claude-code/managed-settings.d/*.json|/Library/Application Support/ClaudeCode/*.json",
		}
	case install.Codex:
		return places{
			user:    "hooks.json|config.toml|*.config.toml|rules/*.rules",
			project: ".codex/hooks.json|.codex/config.toml|.codex/rules/*.rules", machine: "/etc/codex/*.toml",
		}
	case install.Cursor:
		return places{
			user: "hooks.json|mcp.json|cli-config.json", project: ".cursor/hooks.json|.cursor/mcp.json|.cursor/cli.json",
			machine: "/etc/cursor/hooks.json|/Library/Application Support/Cursor/hooks.json",
		}
	case install.Gemini:
		return places{
			user: "settings.json", project: ".gemini/settings.json",
			machine: "/etc/gemini-cli/*.json|/Library/Application Support/GeminiCli/*.json",
		}
	case install.Copilot:
		return places{
			user: "hooks/guard.json|hooks/*.json|settings.json|config.json|mcp-config.json",
			project: ".github/hooks/guard.json|.github/hooks/*.json|.github/copilot/settings.json|" +
				".github/copilot/settings.local.json|.github/mcp.json|.vscode/mcp.json",
		}
	}
	return places{
		user: "plugins/guard.js|plugins/*.js|plugins/*.ts|plugin/*.js|plugin/*.ts|opencode.json|opencode.jsonc",
		project: ".opencode/plugins/guard.js|.opencode/plugins/*.js|.opencode/plugins/*.ts|.opencode/plugin/*.js|" +
			".opencode/plugin/*.ts|.opencode/opencode.json|.opencode/opencode.jsonc|opencode.json|opencode.jsonc",
	}
}

// Patterns lists the site's layers, some with a wildcard in their Path. The user's site has the machine's too.
func Patterns(site install.Site) []Layer {
	var layers []Layer
	add := func(folder, names string) {
		for name := range strings.SplitSeq(names, "|") {
			if name != "" {
				layers = append(layers, Layer{Site: site, Path: filepath.Join(folder, name)})
			}
		}
	}
	p := placesOf(site.Host.ID)
	if site.Project != "" {
		add(site.Project, p.project)
		return layers
	}
	for _, folder := range site.Host.Folders(site.Machine) {
		add(folder, p.user)
	}
	add(site.Machine.Home, p.home)
	add("", p.machine)
	return layers
}

// IsPattern reports whether the layer stands for any number of files.
func (l Layer) IsPattern() bool { return strings.Contains(filepath.Base(l.Path), "*") }

// Fits reports whether a file of this name, in the layer's folder, is the layer.
func (l Layer) Fits(name string) bool {
	fits, _ := filepath.Match(filepath.Base(l.Path), strings.ToLower(name))
	return fits
}

// ProjectOf returns the folder for which a host would take the path as one of its settings files,
// or as a folder of them. An agent may be started in any folder, so all are watched.
func ProjectOf(path string) (project string, ok bool) {
	const deepest = 3 // as in .github/hooks/guard.json
	for range deepest {
		name := strings.ToLower(filepath.Base(path))
		if path = filepath.Dir(path); beginsProjectLayer(name) {
			return path, true
		}
	}
	return "", false
}

func beginsProjectLayer(name string) bool {
	for i := range install.Hosts {
		layers := placesOf(install.Hosts[i].ID).project
		if !strings.Contains(layers, name) {
			continue
		}
		for layer := range strings.SplitSeq(layers, "|") {
			if first, _, _ := strings.Cut(layer, "/"); first == name {
				return true
			}
		}
	}
	return false
}
