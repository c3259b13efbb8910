package selfguard

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/args"
	"guard/internal/host"
	"guard/internal/names"
	"guard/internal/slice"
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

func hostOf(program string) *host.Host {
	name := programName(program)
	found, _ := slice.Find(host.All, func(h *host.Host) bool { return names.In(name, h.CommandLine.Programs) })
	return found
}

func (p *Protection) judgeHost(h *host.Host, run *capability.Run, earlier []capability.Effect) Harm {
	line := &h.CommandLine
	valued := strings.Fields(line.SettingsFlags + " " + line.ProfileFlags + " --disable " + line.SourcesFlag)
	grammar := args.Grammar(strings.Join(valued, "= ") + "= " + line.OffFlags)
	parsed := args.Parse(grammar, 0, run.Args)
	if slices.ContainsFunc(parsed.Flags, func(f args.Flag) bool { return names.In(run.Args[f.At], "--help -h --version -v -V") }) {
		return Harm{}
	}
	harm := reconfigures(line, parsed.BeforeDashes())
	if isIdle(line, args.Parse(grammar, args.Leading, run.Args)) {
		return harm
	}
	start := Start{Host: h.ID, Env: run.Env, Profiles: parsed.Values(line.ProfileFlags)}
	if start.Env == nil {
		start.Env = func(string) (string, bool) { return "", false }
	}
	if cause := offSwitch(line, &parsed, start.Env); cause != "" {
		return Harm{capability.RuleSelfHooksOff, "start an agent without guard, because " + cause + " switches hooks off"}
	}
	for _, value := range parsed.Values(line.SettingsFlags) {
		harm = worse(harm, start.add(line, value, earlier))
	}
	return worse(harm, p.Start(start))
}

// isIdle reports a subcommand that starts no agent. After a flag that it does not know, the word may be that flag's value.
func isIdle(line *host.CommandLine, lead args.Parsed) bool {
	first := lead.Operand(0)
	doubtful := lead.AfterDashes != nil || slices.ContainsFunc(lead.Flags, func(f args.Flag) bool { return f.Open })
	listed := names.In(first, line.Idle) || names.In(first+"."+lead.Operand(1), line.Idle)
	return listed && !doubtful && !strings.Contains(first, ".")
}

func offSwitch(line *host.CommandLine, parsed *args.Parsed, env func(string) (string, bool)) string {
	for _, f := range parsed.Flags {
		if f.Value != "false" && names.In(f.Name, strings.ReplaceAll(line.OffFlags, "=", "")) {
			return f.Name
		}
	}
	for name := range strings.FieldsSeq(line.OffVariables) {
		if value, _ := env(name); value != "" && !names.In(strings.ToLower(value), "0 false no off") {
			return name
		}
	}
	for _, feature := range parsed.Values("--disable") {
		if names.In(feature, line.HookFeatures) {
			return "--disable " + feature
		}
	}
	for _, sources := range parsed.Values(line.SourcesFlag) {
		if !strings.Contains(sources, "user") {
			return line.SourcesFlag + " without user"
		}
	}
	return ""
}

// judgeEnvFile looks only for an off switch, since such a file may change in any other way, seen or unseen.
func judgeEnvFile(e *capability.Effect) Harm {
	if e.Content == nil || !strings.HasSuffix(e.Target.Path, "/.env") {
		return Harm{}
	}
	content, _ := e.Content()
	for _, h := range host.All {
		if name := h.OffInEnvFile(content); name != "" {
			return Harm{capability.RuleSelfHooksOff, "switch " + h.Name + "'s hooks off, with " + name + " in .env"}
		}
	}
	return Harm{}
}

// add takes the value of a settings flag. A file that the call itself writes is judged by what is written.
func (s *Start) add(line *host.CommandLine, value string, earlier []capability.Effect) Harm {
	if line.Overrides || strings.HasPrefix(strings.TrimSpace(value), "{") {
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
func reconfigures(line *host.CommandLine, words []string) Harm {
	words = append(slices.Clip(words), "")
	for i := 0; i+2 < len(words); i++ {
		noun, verb, subject := words[i], words[i+1], words[i+2]
		key, _, _ := strings.Cut(subject, ".")
		setsHooks := names.In(verb, "set add remove rm") && names.In(key, "disableAllHooks hooks hooksConfig")
		setsPower := isUnknown(key) || names.In(key, "permissions allowedTools env mcpServers hooksConfig")
		switch {
		case noun == "features" && verb == "disable" && names.In(subject, line.HookFeatures),
			noun == "hooks" && names.In(verb, "disable disable-all"),
			noun == "config" && setsHooks && !slices.Contains(words, "false"):
			return Harm{capability.RuleSelfHooksOff, "switch hooks off in the agent's settings"}
		case noun == "mcp" && names.In(verb, "add add-json add-from-claude-desktop enable"):
			return Harm{capability.RuleSelfSettings, "add an MCP server to the agent's settings"}
		case names.In(noun, "plugin plugins extension extensions") && names.In(verb, "install i add enable link"),
			i == 0 && names.In(noun, line.AddsPlugin):
			return Harm{capability.RuleSelfSettings, "add a plugin, which can bring hooks and MCP servers, to the agent's settings"}
		case noun == "config" && names.In(verb, "set add") && setsPower:
			return Harm{capability.RuleSelfSettings, "change " + key + " in the agent's settings"}
		}
	}
	return Harm{}
}
