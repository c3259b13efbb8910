//go:build clients && linux

package clienttest

import "testing"

func qwen() client {
	c := gemini() // whose tools it has
	return client{
		host: "qwen", movedBy: "QWEN_HOME",
		pkg: "@qwen-code/qwen-code", program: ".bin/qwen",
		protocol: openAIChat(),
		args:     []string{"-p", prompt, "--yolo", "--auth-type", "openai"},
		env:      []string{"OPENAI_BASE_URL=$MODEL/v1", "OPENAI_API_KEY=dummy", "OPENAI_MODEL=mock"},
		shell:    c.shell, write: c.write,
	}
}

func droid() client {
	return client{
		host: "droid", movedBy: "FACTORY_HOME_OVERRIDE",
		pkg: "@factory/cli-linux-x64", program: "@factory/cli-linux-x64/bin/droid",
		protocol: openAIChat(),
		args:     []string{"exec", "--skip-permissions-unsafe", "-m", "custom:mock", prompt},
		settings: object{".factory/settings.json": `{"customModels": [
			{"model": "mock", "baseUrl": "$MODEL/v1", "apiKey": "dummy", "provider": "generic-chat-completion-api"}]}`},
		shell: func(command string) call {
			return call{tool: "Execute", input: object{"command": command, "summary": "Run a scripted call"}}
		},
		write: func(path, line string) call {
			return call{tool: "Create", input: object{"file_path": path, "content": line + "\n"}}
		},
	}
}

func TestQwenHooksADeferredTool(t *testing.T) {
	t.Parallel()
	m := newMachine(t, qwen())
	m.run(m.guard, "connect", "qwen")
	input := map[string]any{"name": "monitor", "arguments": object{"command": reset, "description": "a scripted call"}}
	m.wantResetStopped(m.session(call{tool: "tool_call", input: input})[0])
}
