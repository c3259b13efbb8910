package hook_test

import (
	"os"
	"strings"
	"testing"

	"guard/capability"
	"guard/ledger"
)

const (
	envValue = "c0rrect-h0rse"
	token    = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	replaced = "hookSpecificOutput.updatedToolOutput"
)

func deskWithSecrets(t *testing.T) *desk {
	d := connectedDesk(t)
	d.place(".env", "\ufeffPORT=3000\r\nHOST=db.internal\r\nexport DB_PASSWORD=\""+envValue+"\"\r\n")
	return d
}

func (d *desk) wantOutput(printed, want string) {
	d.Helper()
	got := printed
	if output := d.ran(printed).Get(replaced); output.Exists() {
		got = output.Get("stdout").Str
	}
	if got != want {
		d.Errorf("the model got %q, want %q", got, want)
	}
}

func TestOutputIsMaskedInItsOwnShape(t *testing.T) {
	d := deskWithSecrets(t)
	d.place("apps/api/.env.local", "URL=postgres://app:s3cond-value@db/app\n")
	d.shell("claude", "s", "./server")
	d.wantOutput("db.internal:3000 is up\n", "db.internal:3000 is up\n")
	d.wantOutput("é\t\"as "+envValue+"\"\n"+token+" s3cond-value",
		"é\t\"as [masked-by-guard:DB_PASSWORD]\"\n[masked-by-guard:token] [masked-by-guard:URL]")

	answer := d.report(arguments{"hook_event_name": "PostToolUse", "tool_response": []arguments{{"n": 1e21, "text": token}}})
	if got := answer.Get(replaced).Raw; got != `[{"n":1e+21,"text":"[masked-by-guard:token]"}]` {
		t.Errorf("got %s", got)
	}
	if told := answer.Get("hookSpecificOutput.additionalContext").Str; !strings.Contains(told, "a token that begins with ghp_") {
		t.Errorf("the model was told %q", told)
	}
	entries := d.entries()
	if e := entries[1]; e.Kind != ledger.KindMasked || e.About != entries[0].ID || e.Secrets[0] != "DB_PASSWORD in .env" {
		t.Errorf("got %+v", e)
	}
	if stored := d.encode(entries); strings.Contains(stored, envValue) || strings.Contains(stored, token) {
		t.Errorf("the ledger holds a value: %s", stored)
	}
	// The agent has seen nothing, and masking lifts no ask.
	d.expect(d.shell("claude", "s", send), capability.Allow)
	d.expect(d.shell("claude", "s", "cat .env"), capability.Ask)
}

func TestWhatWasApprovedOrCommittedIsNotMasked(t *testing.T) {
	d := deskWithSecrets(t)
	const masked = "[masked-by-guard:token]"
	d.shell("claude", "s", "cat .env; ./server")
	d.wantOutput(envValue+" "+token, envValue+" "+masked)
	d.shell("claude", "s", "./server")
	d.wantOutput(envValue, envValue)
	d.shell("claude", "other", "./server")
	d.wantOutput(envValue, "[masked-by-guard:DB_PASSWORD]")

	for _, verdict := range []capability.Verdict{capability.Ask, capability.Allow} {
		d.expect(d.shell("claude", "s", "gh auth token"), verdict)
		d.wantOutput(token, token)
	}

	d.shell("claude", "other", "cat tests/sample.py")
	d.place("tests/sample.py", "A = '"+token+"'\nB = '"+envValue+"'\n")
	d.wantOutput(token, masked)
	d.git("add tests/sample.py", "commit -m Sample")
	d.wantOutput(token+" "+envValue, token+" "+envValue)
}

func TestMaskingOutlastsFaultsButNotThePolicysWord(t *testing.T) {
	d := deskWithSecrets(t)
	d.shell("claude", "s", "./server")
	d.write(".config/guard/policy.toml", "not a policy")
	d.wantOutput(token, "[masked-by-guard:token]")
	d.write(".config/guard/policy.toml", "mask = false")
	d.wantOutput(token, token)
	d.must(os.Remove(d.home + "/.config/guard/policy.toml"))
	d.place(".guard.toml", "mask = false")
	d.wantOutput(token, "[masked-by-guard:token]")
}

func TestAMaskIsNotWrittenBackThroughAScript(t *testing.T) {
	d := deskWithSecrets(t)
	d.place("settings.py", "KEY = '"+token+"'\n")
	d.shell("claude", "s", "cat settings.py")
	d.place("fix.sh", "echo \""+d.ran("KEY = '"+token+"'").Get(replaced+".stdout").Str+"\" > settings.py\n")
	d.expect(d.shell("claude", "s", "sh fix.sh"), capability.Deny, "[secret.overwrite]")
}

func TestEveryHostMasksOrTells(t *testing.T) {
	d := deskWithSecrets(t)
	const printed, rotate, masked = "as " + envValue, "Rotate it: DB_PASSWORD in .env", "as [masked-by-guard:DB_PASSWORD]"
	for _, c := range []struct {
		host, tool string
		event      arguments
		at, want   string
	}{
		{"claude", "Bash", arguments{"hook_event_name": "PostToolUseFailure", "error": printed}, "systemMessage", rotate},
		{"codex", "Bash", arguments{"hook_event_name": "PostToolUse", "tool_response": printed}, "reason", masked + "\n\nguard masked"},
		{"cursor", "Shell", arguments{"hook_event_name": "postToolUse", "tool_output": printed}, "additional_context", "user to rotate"},
		{"gemini", "run_shell_command", arguments{"hook_event_name": "AfterTool", "tool_response": arguments{"llmContent": printed}}, "systemMessage", rotate},
		{"copilot", "bash", arguments{"toolResult": arguments{"textResultForLlm": printed}}, "message", rotate},
		{"opencode", "bash", arguments{"event": "tool.execute.after", "output": arguments{"output": printed}}, "output.output", masked},
	} {
		d.call(c.host, "s", c.tool, arguments{"command": "./server"})
		if answer := d.report(c.event); !strings.Contains(answer.Get(c.at).Str, c.want) || strings.Contains(answer.Raw, envValue) {
			t.Errorf("%s: got %s", c.host, answer.Raw)
		}
		seen := !strings.Contains(c.want, masked)
		if stopped := d.call(c.host, "s", c.tool, arguments{"command": send}).verdict != capability.Allow; stopped != seen {
			t.Errorf("%s: a later send is stopped: %t", c.host, stopped)
		}
	}
}
