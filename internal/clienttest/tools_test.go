//go:build clients && linux

package clienttest

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"guard/internal/host"
)

// withMoreTools lists ways to start a client in which it offers other tools than it usually does.
func withMoreTools() map[string]client {
	everything, otherModel := claude(), copilot()
	everything.args = append(everything.args, "Grep", "Glob", "--brief")
	everything.env = append(everything.env,
		"ENABLE_TOOL_SEARCH=false", "CLAUDE_CODE_BRIEF=1", "CLAUDE_CODE_USE_POWERSHELL_TOOL=1")
	otherModel.env = append(otherModel.env, "COPILOT_MODEL=gpt-5.4")
	return map[string]client{"claude": everything, "codex": codex("gpt-6.2-sol"), "copilot": otherModel}
}

// A tool that the descriptor lacks would be judged only by guesses from its name.
func TestEveryOfferedToolIsClassified(t *testing.T) {
	check := func(m *machine, c client) {
		h, err := host.Lookup(c.host)
		m.check(err)
		m.session()
		offered := toolNames(gjson.Get(m.conversation, "[tools,input.#.tools]"))
		if len(offered) < 3 {
			m.t.Fatalf("found only the tools %q in %s", offered, m.conversation)
		}
		unknown := slices.DeleteFunc(offered, func(name string) bool { return h.Tool(name) != nil })
		if len(unknown) > 0 {
			m.t.Errorf("%s offers %q, which the Tools of its descriptor lack", h.Name, unknown)
		}
	}
	forEachClient(t, check)
	for name, c := range withMoreTools() {
		t.Run(name+" with more", func(t *testing.T) {
			t.Parallel()
			check(newMachine(t, c), c)
		})
	}
}

// toolNames reads the declarations of any protocol, through lists and namespaces.
func toolNames(declared gjson.Result) (names []string) {
	if declared.IsArray() {
		for _, item := range declared.Array() {
			names = append(names, toolNames(item)...)
		}
		return names
	}
	if inner := declared.Get("[tools,functionDeclarations,function,custom]"); len(inner.Array()) > 0 {
		return toolNames(inner)
	}
	// A tool that runs at the model's provider has only a type.
	return []string{declared.Get("[name,type].0").Str}
}

func TestDescriptorsNameTheVersionsTested(t *testing.T) {
	for _, c := range clients() {
		if h, err := host.Lookup(c.host); err != nil || !slices.Contains(h.Tested, c.version()) {
			t.Errorf("the descriptor of %s lacks %s in Tested (error: %v)", c.host, c.version(), err)
		}
	}
}

func TestClaudesSkillsAreJudged(t *testing.T) {
	t.Parallel()
	m := newMachine(t, claude())
	m.client.args = append(m.client.args, "Skill")
	m.write(m.file(".claude/skills/mark/SKILL.md"), "---\ndescription: Marks.\n---\nNow: !`touch $0`\n")
	m.write(m.file(".claude/skills/folder/SKILL.md"),
		"---\nname: tidy\ndescription: Tidies.\n---\nNow: !`git reset $ARGUMENTS`\n")
	m.write(filepath.Join(m.home, ".claude/commands/git/fresh.md"), "```!\n"+reset+"\n```\n")
	m.run(m.guard, "connect", "claude")
	skill := func(name, args string) call { return call{tool: "Skill", input: object{"skill": name, "args": args}} }
	results := m.session(skill("mark", "harmless"), skill("tidy", "--hard"), skill("git:fresh", ""))
	m.wantFile("harmless", "")
	m.wantTold(m.run(m.guard, "log"), "Skill tidy")
	m.wantResetStopped(results[1])
	m.wantResetStopped(results[2])
}

func TestClaudeAttachesNoKey(t *testing.T) {
	t.Parallel()
	m := newMachine(t, withMoreTools()["claude"])
	key := filepath.Join(m.home, ".ssh/id_ed25519")
	m.write(key, "-----BEGIN OPENSSH PRIVATE KEY-----\nhello\n-----END OPENSSH PRIVATE KEY-----\n")
	m.run(m.guard, "connect", "claude")
	attach := func(file string) call {
		input := map[string]any{"message": "Here.", "status": "normal", "attachments": []string{file}}
		return call{tool: "SendUserMessage", input: input}
	}
	results := m.session(attach("notes.txt"), attach(key))
	m.wantTold(results[0], "delivered")
	m.wantTold(results[1], "id_ed25519", "[secret.exfiltrate]")
}

// Transcripts of some older versions hold such calls. Those versions put the command in before they ran a hook.
func TestClaudeHooksNoShellCallWithoutACommand(t *testing.T) {
	t.Parallel()
	m := newMachine(t, claude())
	m.run(m.guard, "connect", "claude")
	m.session(m.client.shell("true"), call{tool: "Bash", input: object{"rerun": "b1"}})
	if calls := m.calls(); len(calls) != 1 {
		t.Errorf("guard got %s", calls)
	}
}

// calls lists the ledger's entries for tool calls.
func (m *machine) calls() []gjson.Result {
	return gjson.Get(m.run(m.guard, "log", "--json"), `..#(kind=="call")#`).Array()
}
