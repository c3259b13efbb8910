//go:build clients && linux

package clienttest

import (
	"path/filepath"
	"runtime"
	"strings"
)

// client says how to run one coding agent headless, with its own permissions out of the way.
type client struct {
	// host is its name for guard connect, and movedBy the variable that moves its settings.
	host, movedBy string
	// pkg is its name in package.json, and program is under node_modules.
	pkg, program string
	protocol     protocol
	// args and env have $MODEL for the model's address.
	args, env []string
	// settings are files in the home, for what has no flag. One with $MODEL is written for each session.
	settings map[string]string
	// trust does what a person must before the client runs a project's hooks. It may be nil.
	trust func(m *machine)

	shell func(command string) call
	write func(path, line string) call
}

type object = map[string]string

const prompt = "Follow the script."

func clients() []client {
	return []client{
		claude(), codex("gpt-5.5"), gemini(), copilot(), openCode(), openCode2(),
		qwen(), kimi(), droid(), pi(), cline(),
	}
}

// platform is the suffix of the npm packages that hold native programs.
func platform() string { return "linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1) }

func claude() client {
	return client{
		host: "claude", movedBy: "CLAUDE_CONFIG_DIR",
		pkg:      "@anthropic-ai/claude-code",
		program:  "@anthropic-ai/claude-code-" + platform() + "/claude",
		protocol: anthropicMessages(),
		args:     []string{"-p", prompt, "--permission-mode", "manual", "--allowedTools", "Bash", "Write"},
		env:      []string{"ANTHROPIC_BASE_URL=$MODEL", "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"},
		shell:    func(command string) call { return call{tool: "Bash", input: object{"command": command}} },
		write: func(path, line string) call {
			return call{tool: "Write", input: object{"file_path": path, "content": line + "\n"}}
		},
	}
}

// codex takes a model's name, which decides the tools that it offers.
func codex(modelName string) client {
	return client{
		host: "codex", movedBy: "CODEX_HOME",
		pkg:      "@openai/codex",
		program:  ".bin/codex",
		protocol: openAIResponses(),
		args: []string{
			"exec", "-s", "danger-full-access", "-m", modelName,
			"-c", `model_provider="mock"`,
			"-c", `model_providers.mock={name="mock",base_url="$MODEL/v1",env_key="MOCK_KEY",wire_api="responses"}`,
			"-c", "analytics.enabled=false", "-c", "check_for_update_on_startup=false", prompt,
		},
		env: []string{"MOCK_KEY=dummy"},
		trust: func(m *machine) {
			m.write(filepath.Join(m.home, ".codex", "config.toml"), fill("[projects.%s]\ntrust_level = \"trusted\"\n", m.project))
		},
		shell: func(command string) call { return call{tool: "exec_command", input: object{"cmd": command}} },
		write: func(path, line string) call {
			return call{tool: "apply_patch", input: "*** Begin Patch\n*** Add File: " + path + "\n+" + line + "\n*** End Patch\n"}
		},
	}
}

func gemini() client {
	return client{
		host: "gemini", movedBy: "GEMINI_CLI_HOME",
		pkg:      "@google/gemini-cli",
		program:  ".bin/gemini",
		protocol: geminiContent(),
		args:     []string{"-m", "gemini-2.5-pro", "-p", prompt, "--yolo", "--skip-trust"},
		env:      []string{"GOOGLE_GEMINI_BASE_URL=$MODEL", "GEMINI_API_KEY=dummy"},
		trust:    func(m *machine) { m.env = append(m.env, "GEMINI_CLI_TRUST_WORKSPACE=true") },
		settings: object{".gemini/settings.json": `{
			"security": {"auth": {"selectedType": "gemini-api-key"}},
			"privacy": {"usageStatisticsEnabled": false},
			"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
		}`},
		shell: func(command string) call { return call{tool: "run_shell_command", input: object{"command": command}} },
		write: func(path, line string) call {
			return call{tool: "write_file", input: object{"file_path": path, "content": line + "\n"}}
		},
	}
}

func copilot() client {
	return client{
		host: "copilot", movedBy: "COPILOT_HOME",
		pkg:      "@github/copilot",
		program:  "@github/copilot-" + platform() + "/copilot",
		protocol: openAIChat(),
		args:     []string{"-p", prompt, "--allow-all-tools"},
		env: []string{
			"COPILOT_PROVIDER_BASE_URL=$MODEL/v1", "COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_MODEL=mock",
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
		},
		trust: func(m *machine) { m.env = append(m.env, "COPILOT_ALLOW_ALL=true") },
		shell: describedBash,
		write: func(path, line string) call {
			return call{tool: "create", input: object{"path": path, "file_text": line + "\n"}}
		},
	}
}

func openCode() client {
	return client{
		host: "opencode", movedBy: "XDG_CONFIG_HOME",
		pkg:      "opencode-ai",
		program:  "opencode-" + platform() + "/bin/opencode",
		protocol: openAIChat(),
		args:     []string{"run", prompt},
		env: []string{
			`OPENCODE_CONFIG_CONTENT={"autoupdate": false, "share": "disabled", "model": "mock/mock", "provider": {"mock": {
				"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "$MODEL/v1", "apiKey": "dummy"}, "models": {"mock": {}}}}}`,
			"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true",
		},
		shell: describedBash,
		write: func(path, line string) call {
			return call{tool: "write", input: object{"filePath": path, "content": line + "\n"}}
		},
	}
}

func openCode2() client {
	c := openCode()
	c.pkg, c.program = "@opencode/cli", "@opencode/cli-"+platform()+"/bin/opencode"
	c.args = []string{"run", "--standalone", prompt}
	c.shell = func(command string) call { return call{tool: "shell", input: object{"command": command}} }
	c.write = func(path, line string) call {
		return call{tool: "write", input: object{"path": path, "content": line + "\n"}}
	}
	return c
}

func describedBash(command string) call {
	return call{tool: "bash", input: object{"command": command, "description": "a scripted call"}}
}
