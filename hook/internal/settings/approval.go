package settings

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/host"
	"guard/internal/names"
	"guard/internal/textfile"
	"guard/selfguard"
)

// approvalKeys, in lower case and without separators, are parts of the settings that let an agent act unasked.
const approvalKeys = "autoapprove alwaysallow autoaccept autoconfirm autoexecution yolo skippermissions yesalways " +
	"allowedcommands trustedcommands allowedtools allowalltools"

// IsEditors reports, by its name alone, a settings file of an editor or of an agent that guard is not connected to.
func IsEditors(file string) bool {
	const folders = ".vscode .vscode-server .cursor .windsurf .codeium .zed zed .roo .kilocode .kiro .cline .continue .amazonq " +
		".trae .augment .devcontainer amp user"
	folder, name := path.Split(strings.ToLower(file))
	inFolder := slices.ContainsFunc(strings.Split(folder, "/"), func(part string) bool { return names.In(part, folders) })
	isSettings := strings.Contains(name, "settings") || strings.Contains(name, "mcp") || name == "devcontainer.json"
	byFolder := inFolder && isSettings && names.In(path.Ext(name), ".json .jsonc")
	byName := names.In(name, ".devcontainer.json .aider.conf.yml crush.json .crush.json")
	return byFolder || byName || path.Ext(name) == ".code-workspace"
}

// TestEditors judges a new text for such a file against the old one.
func TestEditors(name, before, after string) selfguard.Harm {
	was, is := editorValues(name, before), editorValues(name, after)
	for _, h := range host.All {
		if off := (Layer{Site: Site{Host: h}}).newOffSwitch(was, is); h.Settings.Guest && off != "" {
			return harm(capability.RuleSelfHooksOff, "switch %s's hooks off, with %s in %s", h.Name, off, name)
		}
	}
	for _, f := range missingFrom(was, is) {
		if approves(f) {
			return harm(capability.RuleSelfSettings, "switch on automatic approval, with %s in %s", strings.Join(f.Path, "."), name)
		}
	}
	return selfguard.Harm{}
}

// MentionsApproval reports whether text names such a setting.
func MentionsApproval(text string) bool {
	key := strings.Join(names.Words(text), "")
	return slices.ContainsFunc(strings.Fields(approvalKeys), func(part string) bool { return strings.Contains(key, part) })
}

// editorValues reads what is not JSON line by line, since an editor makes the best of a broken file.
func editorValues(name, saved string) host.Values {
	text := textfile.Text(saved)
	if values, _, err := (Layer{Site: Site{Host: &host.Host{}}}).parseJSON(text); err == nil && path.Ext(name) != ".yml" {
		return values
	}
	values := host.Values{}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ',' }) {
		key, value, _ := strings.Cut(strings.Trim(line, "{} \t\r"), ":")
		if !strings.HasPrefix(key, "#") && !strings.HasPrefix(key, "//") {
			values[strings.Trim(key, `"`)] = strings.Trim(value, `" `)
		}
	}
	return values
}

func approves(f host.Leaf) bool {
	key, value := strings.Join(names.Words(strings.Join(f.Path, " ")), ""), strings.Join(names.Words(f.Value), "")
	isMode := strings.Contains(key, "permission") || strings.Contains(key, "approval")
	if isMode && names.In(value, "allow bypasspermissions acceptedits dontask auto autoedit autoapprove autopilot yolo") {
		return true
	}
	return MentionsApproval(key) && value != "" && !names.In(value, "false no off 0 nil never deny ask disable disabled")
}
