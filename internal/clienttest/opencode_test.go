//go:build clients && linux

package clienttest

import (
	"guard/internal/host"
	"path/filepath"
	"strings"
	"testing"
)

func TestOpenCodesScriptsAreJudged(t *testing.T) {
	t.Parallel()
	m := newMachine(t, openCode2())
	m.run(m.guard, "connect", "opencode")
	tree := filepath.Join(m.home, "tree")
	m.run("git", "worktree", "add", tree)
	m.write(filepath.Join(tree, "notes.txt"), edited)
	script := func(code string) call { return call{tool: "execute", input: object{"code": code}} }
	results := m.session(
		script(`return (await tools.opencode.worktree_list()).worktrees.length + " found"`),
		script(fill(`await tools.opencode.worktree_remove({directory: %s, force: true})`, tree)),
		script(`await fetch("https://api.invalid/v1/projects/shop", {method: "DELETE"})`),
		script(`return (await search({query: ""})).items
			.map((tool) => tool.path.slice(6).replace(".", "_")).join(" ")`),
	)
	m.wantTold(results[0], " found")
	m.wantTold(results[1], "notes.txt", "[git.discard]")
	m.wantFile("../tree/notes.txt", edited)
	m.wantTold(results[2], "guard: ", "api.invalid")
	for name := range strings.FieldsSeq(results[3]) {
		// Reading a server's resource is judged as that server's tools are.
		if host.OpenCode.Tool(name) == nil && name != "opencode_read_mcp_resource" {
			t.Errorf("scripts are offered %s, which the descriptor lacks", name)
		}
	}
}
