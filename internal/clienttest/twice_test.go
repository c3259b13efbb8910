//go:build clients && linux

package clienttest

import (
	"strings"
	"testing"
)

func TestACallThroughTwoEntriesCountsOnce(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		m.connectProject()
		m.run(m.guard, "connect", c.host)
		m.write(m.file("other.txt"), "work")
		same := c.shell("echo x >> log")
		results := m.session(same, same, c.shell("rm other.txt"), c.shell(reset))
		m.wantFile("log", "x\nx\n")
		m.wantResetStopped(results[3])
		if calls := m.calls(); len(calls) != 4 {
			m.t.Errorf("the ledger has %d calls, want 4: %s", len(calls), calls)
		}
		m.run(m.guard, "undo", m.calls()[2].Get("id").Str)
		m.wantFile("other.txt", "work")
	})
}

// Copilot CLI would prompt once for each entry.
func TestCopilotAsksAPersonOnce(t *testing.T) {
	for answer, want := range map[string]struct {
		notes, outcomes string
		prompts         int
	}{"allow": {committed, "ran-", 1}, "deny": {edited, "--", 2}} {
		t.Run(answer, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, copilot())
			m.person = &person{answer: answer}
			m.client.trust(m)
			m.run(m.guard, "connect", "copilot")
			m.run(m.guard, "connect", "--project", "claude")
			m.session(m.client.shell(reset), m.client.shell(reset))
			m.wantFile("notes.txt", want.notes)
			m.wantTold(strings.Join(m.person.prompts, ""), "[git.discard]")
			if len(m.person.prompts) != want.prompts || m.outcomes() != want.outcomes || len(m.calls()) != 2 {
				t.Errorf("there were %d prompts, and the calls %s", len(m.person.prompts), m.calls())
			}
		})
	}
}
