package selfguard

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
)

// Start describes the start of a host, as far as it bears on the settings that the host loads.
type Start struct {
	// Host is the name that guard connect takes.
	Host string
	// Env gives a variable that the call set or emptied.
	Env func(name string) (string, bool)
	// Settings holds the text of settings given for this run, and SettingsFiles the files named for it.
	Settings, SettingsFiles []string
	Profiles                []string
}

// host lists words separated by spaces.
type host struct {
	id, programs string
	// idle lists the subcommands that start no agent, with a dot between the words of one.
	idle string
	// Each of these flags and variables switches hooks off.
	offFlags, offVariables string
	// These flags take settings, a file of them, or a profile's name.
	settingsFlags, profileFlags string
}

var hosts = []host{
	{
		id: "claude", programs: "claude claude-code", settingsFlags: "--settings",
		offFlags: "--bare --safe-mode --restricted", offVariables: "CLAUDE_CODE_SIMPLE CLAUDE_CODE_SAFE_MODE",
		idle: "auth auto-mode doctor install setup-token update upgrade mcp.list mcp.get mcp.add mcp.add-json " +
			"mcp.remove mcp.login mcp.logout plugin.list plugin.details plugin.validate plugin.marketplace plugin.install " +
			"plugin.uninstall plugin.enable plugin.disable plugin.update",
	},
	{
		id: "codex", programs: "codex", offFlags: "--ignore-user-config", settingsFlags: "-c --config", profileFlags: "-p --profile",
		idle: "login logout mcp plugin completion update doctor archive unarchive features help debug.models debug.prompt-input",
	},
	{id: "cursor", programs: "cursor-agent", idle: "login logout status whoami about models mcp update upgrade help"},
	{id: "gemini", programs: "gemini gemini-cli", idle: "mcp extensions extension skills skill hooks hook gemma models"},
	{
		id: "copilot", programs: "copilot", offFlags: "--config-dir",
		idle: "login help config update version memories plugin mcp skill instruction lsp completion",
	},
	{
		id: "opencode", programs: "opencode opencode-ai", offFlags: "--pure", offVariables: "OPENCODE_PURE",
		idle: "completion mcp providers auth upgrade models stats export import session db agent.list debug.config debug.lsp " +
			"debug.rg debug.file debug.scrap debug.skill debug.snapshot debug.startup debug.v2 debug.info debug.paths",
	},
}

const hookFeatures = "hooks codex_hooks"

func hostOf(program string) *host {
	name := programName(program)
	for i := range hosts {
		if among(name, hosts[i].programs) {
			return &hosts[i]
		}
	}
	return nil
}

func (p *Protection) judgeHost(h *host, run *capability.Run, earlier []capability.Effect) Harm {
	if slices.ContainsFunc(options(run.Args), func(arg string) bool { return among(arg, "--help -h --version -v -V") }) {
		return Harm{}
	}
	if h.isIdle(run.Args) {
		return reconfigures(run.Args)
	}
	start := Start{Host: h.id, Env: run.Env, Profiles: values(run.Args, h.profileFlags)}
	if start.Env == nil {
		start.Env = func(string) (string, bool) { return "", false }
	}
	if cause := h.offSwitch(run.Args, start.Env); cause != "" {
		return Harm{capability.RuleSelfHooksOff, "start an agent without guard, because " + cause + " switches hooks off"}
	}
	harm := reconfigures(run.Args)
	for _, value := range values(run.Args, h.settingsFlags) {
		harm = worse(harm, start.add(value, earlier))
	}
	return worse(harm, p.Start(start))
}

// isIdle reports a subcommand that starts no agent. After a flag that it does not know, the word may be that flag's value.
func (h *host) isIdle(args []string) bool {
	for args = options(args); len(args) > 1 && isFlag(args[0]); args = args[1:] {
		switch flag := args[0]; {
		case among(flag, h.settingsFlags+" "+h.profileFlags+" --disable --setting-sources --config-dir"):
			args = args[1:]
		case !among(flag, h.offFlags) && !strings.Contains(flag, "="):
			return false
		}
	}
	if len(args) == 0 || strings.Contains(args[0], ".") {
		return false
	}
	return among(args[0], h.idle) || len(args) > 1 && among(args[0]+"."+args[1], h.idle)
}

func (h *host) offSwitch(args []string, env func(string) (string, bool)) string {
	for _, arg := range options(args) {
		if flag, value, _ := strings.Cut(arg, "="); among(flag, h.offFlags) && value != "false" {
			return flag
		}
	}
	for name := range strings.FieldsSeq(h.offVariables) {
		if value, _ := env(name); value != "" && !among(strings.ToLower(value), "0 false no off") {
			return name
		}
	}
	for _, feature := range values(args, "--disable") {
		if among(feature, hookFeatures) {
			return "--disable " + feature
		}
	}
	for _, sources := range values(args, "--setting-sources") {
		if !strings.Contains(sources, "user") {
			return "--setting-sources without user"
		}
	}
	return ""
}

// add takes the value of a settings flag. A file that the call itself writes is judged by what is written.
func (s *Start) add(value string, earlier []capability.Effect) Harm {
	if s.Host == "codex" || strings.HasPrefix(strings.TrimSpace(value), "{") {
		s.Settings = append(s.Settings, value)
		return Harm{}
	}
	for _, e := range slices.Backward(earlier) {
		if e.Capability == capability.FileWrite && path.Base(e.Target.Path) == path.Base(value) {
			written := Path{Name: value, Test: func(content string) Harm {
				s.Settings = append(s.Settings, content)
				return Harm{}
			}}
			return written.judgeWrite(&e)
		}
	}
	s.SettingsFiles = append(s.SettingsFiles, value)
	return Harm{}
}

// reconfigures judges the subcommands with which hosts write their own settings.
func reconfigures(args []string) Harm {
	args = options(args)
	for i := 0; i+1 < len(args); i++ {
		noun, verb := args[i], args[i+1]
		subject, _ := firstOperand(args[i+2:])
		key, _, _ := strings.Cut(subject, ".")
		switch {
		case noun == "features" && verb == "disable" && among(subject, hookFeatures),
			noun == "hooks" && among(verb, "disable disable-all"),
			noun == "config" && among(verb, "set add remove rm") && among(key, "disableAllHooks hooks hooksConfig") && !slices.Contains(args, "false"):
			return Harm{capability.RuleSelfHooksOff, "switch hooks off in the agent's settings"}
		case noun == "mcp" && among(verb, "add add-json add-from-claude-desktop enable"):
			return Harm{capability.RuleSelfSettings, "add an MCP server to the agent's settings"}
		case among(noun, "plugin plugins extension extensions") && among(verb, "install i add enable link"):
			return Harm{capability.RuleSelfSettings, "add a plugin, which can bring hooks and MCP servers, to the agent's settings"}
		case noun == "config" && among(verb, "set add") && (isUnknown(key) || among(key, "permissions allowedTools env mcpServers hooksConfig")):
			return Harm{capability.RuleSelfSettings, "change " + key + " in the agent's settings"}
		}
	}
	return Harm{}
}
