//go:build clients && linux

package clienttest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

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
		protocol: chatWithRemarks(),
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

func kimi() client {
	return client{
		host: "kimi", movedBy: "KIMI_CODE_HOME",
		pkg: "@moonshot-ai/kimi-code", program: ".bin/kimi",
		protocol: openAIChat(),
		args:     []string{"-p", prompt},
		env: []string{
			"KIMI_MODEL_NAME=mock", "KIMI_MODEL_API_KEY=dummy", "KIMI_MODEL_BASE_URL=$MODEL/v1",
			"KIMI_MODEL_PROVIDER_TYPE=openai", "KIMI_DISABLE_TELEMETRY=1", "KIMI_CODE_NO_AUTO_UPDATE=1",
		},
		shell: claude().shell, write: writesAtPath("Write", "content"),
	}
}

func pi() client {
	return client{
		host: "pi", movedBy: "PI_CODING_AGENT_DIR",
		pkg: "@mariozechner/pi-coding-agent", program: ".bin/pi",
		protocol: openAIChat(),
		args: []string{
			"--offline", "--model", "mock/mock", "--tools", "bash,read,write,edit,grep,find,ls", "-p", prompt,
		},
		settings: object{".pi/agent/models.json": `{"providers": {"mock":
			{"baseUrl": "$MODEL/v1", "api": "openai-completions", "apiKey": "dummy", "models": [{"id": "mock"}]}}}`},
		shell: func(command string) call { return call{tool: "bash", input: object{"command": command}} },
		write: writesAtPath("write", "content"),
	}
}

func cline() client {
	return client{
		host: "cline", movedBy: "CLINE_DIR",
		pkg: "cline", program: "@cline/cli-" + platform() + "/bin/cline",
		protocol: chatWithRemarks(),
		args:     []string{"--act", "--auto-approve", "true", "-P", "openai-compatible", "-m", "mock", prompt},
		// It would otherwise leave a server running.
		env: []string{"CLINE_SESSION_BACKEND_MODE=local", "CLINE_NO_AUTO_UPDATE=1", "CLINE_TELEMETRY_DISABLED=1"},
		settings: object{".cline/data/settings/providers.json": `{"version": 1, "providers": {"openai-compatible": {
			"settings": {"provider": "openai-compatible", "apiKey": "dummy", "model": "mock", "baseUrl": "$MODEL/v1"},
			"updatedAt": "2026-01-01T00:00:00.000Z", "tokenSource": "manual"}}}`},
		shell: func(command string) call {
			return call{tool: "run_commands", input: map[string]any{"commands": []string{command}}}
		},
		write: writesAtPath("editor", "new_text"),
	}
}

func chatWithRemarks() protocol {
	p := openAIChat()
	p.remark = `messages.@reverse|[0]|#(role=="user").content`
	return p
}

func writesAtPath(tool, textKey string) func(path, line string) call {
	return func(path, line string) call {
		return call{tool: tool, input: object{"path": path, textKey: line + "\n"}}
	}
}

func TestQwenHooksADeferredTool(t *testing.T) {
	t.Parallel()
	m := newMachine(t, qwen())
	m.run(m.guard, "connect", "qwen")
	input := map[string]any{"name": "monitor", "arguments": object{"command": reset, "description": "a scripted call"}}
	m.wantResetStopped(m.session(call{tool: "tool_call", input: input})[0])
}

// Kimi neither waits for the hook after a call nor reads its answer.
func TestKimisOutputIsSearchedForSecrets(t *testing.T) {
	t.Parallel()
	m := newMachine(t, kimi())
	m.leakIntoALog()
	later := m.client.shell(send)
	later.before = func() {
		for range patience / 2 / time.Second {
			log, _ := m.command(t.Context(), m.guard, "sessions", "last").Output()
			if bytes.Contains(log, []byte("Rotate")) {
				return
			}
			time.Sleep(time.Second)
		}
	}
	m.wantTold(m.session(m.client.shell("cat app.log"), later)[1], "[net.after-secret]")
}

func TestAStalledGuardStopsTheCall(t *testing.T) {
	for _, c := range []client{pi(), cline()} {
		t.Run(c.host, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, c)
			m.run(m.guard, "connect", "--project", c.host) // whose entry waits only ten seconds
			m.write(m.guard, "#!/bin/sh\nsleep 15\n")
			m.wantTold(m.session(c.shell("touch harmless"))[0], "guard failed")
			m.wantNoFile("harmless")
		})
	}
}

func TestClineCancelsWhatEmptyArgumentsMightNotStop(t *testing.T) {
	t.Parallel()
	m := newMachine(t, cline())
	m.run(m.guard, "connect", "cline")
	answer := func(tool string) string {
		script := m.command(t.Context(), "node", filepath.Join(m.home, ".cline/hooks/PreToolUse.mjs"))
		script.Stdin = strings.NewReader(fill(`{"clineVersion":"","hookName":"tool_call","workspaceRoots":[%s],`+
			`"tool_call":{"name":%s,"input":{"command":%s}}}`, m.project, tool, reset))
		output, err := script.Output()
		m.check(err)
		return string(output)
	}
	m.wantTold(answer("run_commands"), `"overrideInput":{}`)
	m.wantTold(answer("github__delete_repository"), `"cancel":true`)
	m.write(m.file(".clinerules/hooks/PreToolUse"), "#!/bin/sh\n")
	m.wantTold(answer("run_commands"), `"cancel":true`)
}

// atPi answers pi's dialogs, which it hands to a front end over its standard streams.
func (p *person) atPi(cmd *exec.Cmd) (output []byte, err error) {
	cmd.Args = append(cmd.Args[:len(cmd.Args)-2], "--mode", "rpc")
	keys, keysErr := cmd.StdinPipe()
	screen, screenErr := cmd.StdoutPipe()
	if err := errors.Join(keysErr, screenErr, cmd.Start()); err != nil {
		return nil, err
	}
	fmt.Fprintln(keys, fill(`{"type":"prompt","message":%s}`, prompt))
	lines := bufio.NewScanner(screen)
	for lines.Buffer(nil, 16<<20); lines.Scan(); {
		output = append(append(output, lines.Bytes()...), '\n')
		switch event := gjson.Parse(lines.Text()); {
		case event.Get("method").Str == "confirm":
			p.prompts = append(p.prompts, event.Get("message").Str)
			const response = `{"type":"extension_ui_response","id":%s,"confirmed":%s}`
			fmt.Fprintln(keys, fill(response, event.Get("id").Str, p.answer == "allow"))
		case event.Get("type").Str == "agent_end":
			keys.Close()
		}
	}
	return output, cmd.Wait()
}

func TestPiAsksThePerson(t *testing.T) {
	for answer, want := range map[string][2]string{"allow": {committed, "ran-"}, "deny": {edited, "-"}} {
		t.Run(answer, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, pi())
			m.person = &person{answer: answer}
			m.run(m.guard, "connect", "pi")
			m.session(m.client.shell(reset))
			m.wantFile("notes.txt", want[0])
			if len(m.person.prompts) != 1 || m.outcomes() != want[1] {
				t.Errorf("the prompts were %q, and the outcomes %q", m.person.prompts, m.outcomes())
			}
		})
	}
}

func TestQwenRunsAManagedEntry(t *testing.T) {
	t.Parallel()
	m := newMachine(t, qwen())
	m.ownEtc()
	m.run(m.guard, "connect", "--managed", "qwen")
	m.wantResetStopped(m.session(m.client.shell(reset))[0])
}
