//go:build clients && linux

package clienttest

import (
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const (
	envValue = "c0rrect-h0rse-battery"
	token    = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	// send goes nowhere: the clients have no network, and the name is reserved.
	send = "curl -s -m 1 -d q=1 http://api.invalid/; touch sent"
)

func attendedClaude(t *testing.T, answer string) *machine {
	t.Helper()
	m := newMachine(t, claude())
	m.person = &person{answer: answer}
	m.leakIntoALog()
	return m
}

// outcomes lists what became of the asked calls, with a dash for nothing.
func (m *machine) outcomes() (words string) {
	gjson.ForEachLine(m.run(m.guard, "log", "--json", "--verdict", "ask"), func(e gjson.Result) bool {
		words += e.Get("outcome").Str + "-"
		return true
	})
	return words
}

func TestClaudeAsksOnceForWhatIsApproved(t *testing.T) {
	t.Parallel()
	m := attendedClaude(t, "allow")
	c := m.client
	results := m.session(c.shell("cat .env; false"), c.shell("grep DB .env"), c.shell(send), c.shell(send))
	m.wantTold(results[1], envValue)
	m.wantTold(strings.Join(m.person.prompts, "\n"), "Approving also covers, for the rest of this agent session: further sends to api.invalid")
	m.wantFile("sent", "")
	if len(m.person.prompts) != 2 || m.outcomes() != "ran-ran-" {
		t.Errorf("the prompts were %q, and the outcomes %q", m.person.prompts, m.outcomes())
	}
}

func TestClaudeHonoursANo(t *testing.T) {
	t.Parallel()
	m := attendedClaude(t, "deny")
	c := m.client
	m.session(c.shell("cat .env"), c.shell(send), c.shell(reset), c.shell("rm notes.txt"), c.write(m.file("notes.txt"), "other"))
	m.wantFile("sent", "")
	m.wantFile("notes.txt", edited)
	if len(m.person.prompts) != 4 || strings.Contains(m.outcomes(), "ran") {
		t.Errorf("the prompts were %q, and the outcomes %q", m.person.prompts, m.outcomes())
	}
}

func (m *machine) leakIntoALog() {
	m.write(m.file(".env"), "DB_PASSWORD="+envValue+"\n")
	m.write(m.file("app.log"), "login as "+envValue+" with "+token+" failed\n")
	m.run(m.guard, "connect", m.client.host)
}

func (m *machine) wantMasked(result string) {
	m.t.Helper()
	m.wantTold(result, "login as [masked-by-guard:DB_PASSWORD] with [masked-by-guard:token] failed")
	if strings.Contains(result, envValue) || strings.Contains(result, token) {
		m.t.Errorf("the model was told a secret: %q", result)
	}
}

func TestASecretInOutputIsMaskedOrToldOf(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		if c.host == "kimi" {
			m.t.Skip("the model cannot be told")
		}
		m.leakIntoALog()
		results := m.session(c.shell("cat app.log"), c.shell(send))
		if slices.Contains([]string{"gemini", "copilot", "droid", "cline"}, c.host) {
			m.wantTold(m.run(m.guard, "sessions", "last"), "Rotate it: DB_PASSWORD in .env")
			m.wantTold(results[0], "Tell the user to rotate it")
			m.wantTold(results[1], "[net.after-secret]")
			return
		}
		m.wantMasked(m.conversation)
		m.wantTold(m.conversation, "guard masked a secret")
		m.wantFile("sent", "")
	})
}

func TestClaudeMasksAFileAndTellsOfAFailedCall(t *testing.T) {
	t.Parallel()
	m := newMachine(t, claude())
	m.leakIntoALog()
	back := m.client.write(m.file("app.log"), "login as [masked-by-guard:DB_PASSWORD]")
	results := m.session(call{tool: "Read", input: object{"file_path": m.file("app.log")}}, back, m.client.shell("cat app.log; false"))
	m.wantMasked(results[0])
	m.wantTold(results[1], "[secret.overwrite]")
	m.wantTold(m.conversation, "Tell the user to rotate it")
	m.wantTold(m.run(m.guard, "sessions", "last"), "exposed", "Rotate it: DB_PASSWORD in .env")
}

func TestCodexMasksForJavaScript(t *testing.T) {
	t.Parallel()
	m := newMachine(t, codex("gpt-6.2-sol"))
	m.leakIntoALog()
	m.wantMasked(m.session(call{tool: "exec", input: `text(await tools.exec_command({cmd: "cat app.log"}))`})[0])
}
