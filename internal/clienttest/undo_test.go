//go:build clients && linux

package clienttest

import "testing"

func TestADestroyedFileComesBack(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		if c.host != "claude" && c.host != "codex" {
			m.t.Skip("saving does not depend on the host")
		}
		m.run(m.guard, "connect", c.host)
		m.session(c.shell("rm notes.txt"))
		m.wantNoFile("notes.txt")
		m.run(m.guard, "undo", "last")
		m.wantFile("notes.txt", edited)

		// The agent discards its own work unasked, and gets it back itself.
		results := m.session(c.shell("echo mine > own.txt"), c.shell("git clean -f"), c.shell(`"`+m.guard+`" undo last`))
		m.wantTold(results[2], "restored", "own.txt")
		m.wantFile("own.txt", "mine\n")
	})
}
