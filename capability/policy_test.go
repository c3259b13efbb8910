package capability

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// layers holds the text of the organisation's, the user's and the project's policy.
type layers struct{ org, user, project string }

func (l layers) load() (Policy, error) {
	return NewPolicy(
		PolicyFile{Layer: OrganisationLayer, Path: "org.toml", Text: []byte(l.org)},
		PolicyFile{Layer: UserLayer, Path: "user.toml", Text: []byte(l.user)},
		PolicyFile{Layer: ProjectLayer, Path: "project.toml", Text: []byte(l.project)},
	)
}

// situation is a project at /p with a worktree at /wt, whose disk holds the given files.
func (l layers) situation(t *testing.T, disk map[string]string) Situation {
	t.Helper()
	policy, err := l.load()
	if err != nil {
		t.Fatal(err)
	}
	return Situation{Policy: policy, Workspace: Workspace{
		Home:  "/home/u",
		Roots: func() []string { return []string{"/p", "/wt"} },
		Read:  func(path string) string { return disk[path] },
		Holds: func(dir string, test func(string) bool) bool {
			for path := range disk {
				if strings.HasPrefix(path+"/", dir+"/") && test(path) {
					return true
				}
			}
			return false
		},
	}}
}

func verdictLine(rule, verdict string) string {
	return fmt.Sprintf("[verdicts]\n%q = %q\n", rule, verdict)
}

func ruleTable(key, value, verdict string) string {
	return fmt.Sprintf("[[rule]]\nid = 'r'\n%s = %q\nverdict = %q\n", key, value, verdict)
}

// running gives a program's start, and then the effects that it has.
func running(command string, effects ...Effect) []Effect {
	words := strings.Fields(command)
	run := &Run{Program: words[0], Args: words[1:]}
	effects = append([]Effect{{Capability: ProgramRun}}, effects...)
	for i := range effects {
		effects[i].Run, effects[i].Step = run, words[0]
	}
	return effects
}

func discarding() Effect {
	return Effect{Capability: GitDiscard, Stake: Work, Target: Target{Path: "/p", Name: "."}}
}

func deleting(path string, place Place, stake Stake) Effect {
	return Effect{Capability: FileDelete, Recursive: true, Stake: stake, Target: Target{Path: path, Name: path, Place: place}}
}

func wiping() Effect {
	e := deleting("/home/u", Home, Work)
	e.Target.Role = Vital
	return e
}

func writing(path string, content ...string) Effect {
	e := Effect{Capability: FileWrite, Target: Target{Path: path, Name: path, Place: Project}}
	if len(content) > 0 {
		e.Content = func() (string, bool) { return content[0], true }
	}
	return e
}

func TestFormatOneOpensWhole(t *testing.T) {
	text, err := os.ReadFile("../testdata/policy/format-1.toml")
	if err != nil {
		t.Fatal(err)
	}
	policy := layers{user: string(text)}.situation(t, nil).Policy
	var got []string
	for _, l := range policy.Lines() {
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(l.Line, l.Key, l.Value, l.Verdict, l.Command, l.Tool, l.Path, l.Content, l.Reason, l.Ignored)), " "))
	}
	want := []string{
		"4 hosts *.corp.example <nil>", "4 hosts github.com/acme <nil>",
		"6 protect migrations/** <nil>", "7 protect ~/notes <nil>",
		"9 secrets config/prod.yml <nil>", "9 secrets données/clé privée.txt <nil>",
		"12 verdicts git.discard deny", "13 verdicts package.publish allow",
		"15 rule team.builder deny docker builder prune The build cache is shared.",
		"21 rule team.billing ask mcp__billing__*",
		`26 rule team.no-debugger deny src/**/*.py \bbreakpoint\( Use the logger.`,
		"33 rule team.reset allow npm run db:reset",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestSpellingsOfAPolicy(t *testing.T) {
	for _, text := range []string{
		verdictLine("git.discard", "Deny"),
		verdictLine("git.discard", " DENY "),
		"[verdicts]\ngit.discard = 'deny'",
		"[verdicts.git]\ndiscard = 'deny'",
		"[[rule]]\nid = 'production'\ncommand = 'git'\nverdict = 'ask'\n" + verdictLine("production", "deny"),
		`verdicts = {"git.discard" = "deny"}`,
		`rule = [{command = "git reset", verdict = "deny"}]`,
		"[[rule]]\ncommand = 'git\u00a0reset'\nverdict = 'deny'",
		"hosts = 'one.example'\n[[rule]]\ncommand = '/usr/bin/git --hard reset'\nverdict = 'deny'",
	} {
		if d := Decide(running("git reset --hard", discarding()), nil, layers{user: text}.situation(t, nil)); d.Verdict != Deny {
			t.Errorf("%q: got %v", text, d.Verdict)
		}
	}
}

func TestInvalidPolicyNamesLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"\n\nprotcet = ['a']":                                           `:3: unknown key "protcet" (did you mean "protect"?)`,
		"Hosts = []":                                                    `:1: unknown key "Hosts" (did you mean "hosts"?)`,
		"[[rules]]":                                                     `:1: unknown key "rules" (did you mean "rule"?)`,
		"approve = true":                                                `:1: unknown key "approve"; the keys here are`,
		"[[rule]]\ncomand = 'x'":                                        `:2: unknown key "comand" (did you mean "command"?)`,
		verdictLine("git.discrad", "deny"):                              `:2: unknown rule "git.discrad" (did you mean "git.discard"?)`,
		verdictLine("discard", "deny"):                                  `(did you mean "git.discard"?)`,
		verdictLine("git.discard", "dney"):                              `:2: unknown verdict "dney" (did you mean "deny"?)`,
		"[verdicts]\n'git.discard' = true":                              `:2: unknown verdict "true"`,
		"[verdicts]\nhosts = ['a']":                                     `:2: "hosts" has fallen into the table above it`,
		"[[rule]]\nprotect = ['a']":                                     `:2: "protect" has fallen into the table above it`,
		"[verdicts]\n'fs.wipe'='ask'\nfs.wipe='deny'":                   `:3: "fs.wipe" is already set on line 2`,
		"hosts = []\nhosts = []":                                        `:2: "hosts" is already set on line 1`,
		"[rule]\nid = 'a'":                                              ":1: begin each rule with [[rule]]",
		"hosts = [\n'a',\n7]":                                           ":3: hosts takes a list of patterns",
		"hosts = ['https://a.example/x']":                               `give only its host, "a.example"`,
		"hosts = ['a.example:8443']":                                    "has a port",
		"hosts = ['10.0.0.0/8']":                                        "is an address range",
		"hosts = ['a.example, b.example']":                              "is no host pattern",
		"production = ['postgres://db/shop']":                           "takes names, not URLs",
		"sandbox = ['a, b']":                                            "is more than one name",
		"[verdicts]\nproduction = ['a']":                                `:2: "production" has fallen into the table above it`,
		ruleTable("effect", "psuh", "ask"):                              `unknown effect "psuh" (did you mean "push"?)`,
		ruleTable("effect", "add_dependency", "ask") + "target = 'a@1'": "has a version",
		ruleTable("effect", "push", "ask") + "target = 'a|b'":           `write target = ["a", "b"]`,
		ruleTable("tool", "a", "ask") + "target = 'a'":                  "a target goes with an effect",
		ruleTable("tool", "a", "ask") + "existing = true":               "existing goes with a path",
		ruleTable("path", "a", "ask") + "existing = 'yes'":              "true or false",
		"protect = ['src/[a']":                                          "not closed",
		"protect = ['!src']":                                            "is an exception",
		"secrets = ['$HOME/x']":                                         "starts with a variable",
		"secrets = ['../x']":                                            "leaves the project",
		"\nhosts = [a]\n":                                               ":2: not valid TOML",
		"\nhosts = [“a”]\n":                                             "use straight quotes",
		"\nhosts = ['a'\n":                                              ":2: not valid TOML",
		"format = 2\nfuture = 1":                                        ":1: this guard reads policies of format 1",
		"[[rule]]\nverdict = 'ask'":                                     ":1: this rule needs a command, a tool or a path",
		"[[rule]]\ntool = 'a'":                                          ":1: this rule needs a verdict",
		"[[rule]]\ncommand = ['a']":                                     ":2: command takes one piece of text",
		ruleTable("tool", "a", "ask") + "path = 'a'":                    "only one of command, tool and path",
		ruleTable("content", "a", "ask"):                                "has content but no path",
		ruleTable("path", "a", "ask") + "content='f('":                  `for plain text write 'f\('`,
		ruleTable("command", "a && b", "ask"):                           "one program and its arguments",
		ruleTable("command", "a 'b", "ask"):                             "check its quotes",
		ruleTable("tool", "a", "ask") + ruleTable("tool", "b", "ask"):   `:5: line 1 already has a rule with the id "r"`,
		"[[rule]]\nid = 'guard.error'":                                  "belongs to a built-in rule",
	} {
		_, err := layers{user: text}.load()
		if err == nil || !strings.HasPrefix(err.Error(), "user.toml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestRulesThatCanNeverMatch(t *testing.T) {
	for rule, want := range map[[2]string]string{
		{"command", "A=1 B=/x/y make deploy"}: `write command = "make deploy"`,
		{"command", "cd prod"}:                "the shell's own",
		{"command", "git.exe push"}:           `write "git"`,
		{"command", "^git push"}:              "no regular expression",
		{"command", "--force"}:                `write "* --force"`,
		{"command", "make 2>/dev/null"}:       "a redirection",
		{"command", "git push --force*"}:      "one rule for each flag",
		{"tool", "Bash(git push:*)"}:          `write command = "git push"`,
		{"tool", "Edit|Write"}:                "one rule for each",
		{"command", "make A=1 --x=a*"}:        "",
		{"command", "grep f("}:                "",
		{"tool", "mcp__a__*"}:                 "",
	} {
		p := layers{user: ruleTable(rule[0], rule[1], "deny")}.situation(t, nil).Policy
		if got := fmt.Sprint(p.Mistakes()); !strings.Contains(got, want) || (want == "") != (got == "[]") {
			t.Errorf("%s: got %s", rule, got)
		}
	}
}

func TestLayers(t *testing.T) {
	discard := func(verdict string) string { return verdictLine("git.discard", verdict) }
	exception := ruleTable("command", "git reset", "allow")
	tests := []struct {
		name    string
		policy  layers
		want    Verdict
		ignored int
	}{
		{"default", layers{}, Ask, 0},
		{"the user loosens", layers{user: discard("allow")}, Allow, 0},
		{"the organisation loosens", layers{org: discard("allow")}, Allow, 0},
		{"the user tightens the floor", layers{org: discard("allow"), user: discard("deny")}, Deny, 0},
		{"the floor holds", layers{org: discard("deny"), user: discard("ask")}, Deny, 1},
		{"the project tightens", layers{project: discard("deny")}, Deny, 0},
		{"the project tightens what the user loosened", layers{user: discard("allow"), project: discard("ask")}, Ask, 0},
		{"the project cannot loosen the default", layers{project: discard("allow")}, Ask, 1},
		{"the project cannot loosen the user", layers{user: discard("deny"), project: discard("ask")}, Deny, 1},
		{"the user's exception", layers{user: exception}, Allow, 0},
		{"an exception to one's own verdict", layers{user: discard("deny") + exception}, Allow, 0},
		{"no exception to the floor", layers{org: discard("ask"), user: exception}, Ask, 0},
		{"no exception to the project", layers{user: exception, project: discard("deny")}, Deny, 0},
		{"the organisation's own exception", layers{org: discard("deny") + exception}, Allow, 0},
		{"the project makes no exception", layers{project: exception}, Ask, 1},
		{"no exception to a rule", layers{org: ruleTable("command", "git reset", "deny"), user: exception}, Deny, 0},
		{"a rule cannot be loosened by its ID", layers{org: ruleTable("command", "git", "deny"), user: verdictLine("r", "allow")}, Deny, 1},
		{"a rule can be tightened by its ID", layers{user: ruleTable("command", "git", "ask"), project: verdictLine("r", "deny")}, Deny, 0},
		{"the project's hosts", layers{project: "hosts = ['*']"}, Ask, 1},
	}
	for _, tt := range tests {
		s := tt.policy.situation(t, nil)
		if d := Decide(running("git reset --hard", discarding()), nil, s); d.Verdict != tt.want || len(s.Policy.Ignored()) != tt.ignored {
			t.Errorf("%s: got %v and ignored %v", tt.name, d.Verdict, s.Policy.Ignored())
		}
	}
}

func TestNoPolicyChangesAFixedRule(t *testing.T) {
	loosening := verdictLine(RuleSelfFiles, "allow") + ruleTable("tool", "*", "allow")
	s := layers{loosening, loosening, loosening}.situation(t, nil)
	call := []Effect{{Capability: ToolUse, Target: Target{Name: "Bash"}}}
	if d := Decide(call, []Finding{{Rule: RuleSelfFiles, Verdict: Deny}}, s); d.Verdict != Deny || len(s.Policy.Ignored()) != 4 {
		t.Errorf("got %v and ignored %v", d.Verdict, s.Policy.Ignored())
	}
}

func TestEnvironments(t *testing.T) {
	p := layers{
		org: "production = ['shop*.example.com']", user: "sandbox = ['play*', 'shop-test.example.com']",
		project: "production = 'EU-1'\nsandbox = ['us-1']",
	}.situation(t, nil).Policy
	for name, want := range map[string][2]bool{
		"shop1.example.com": {true, false}, "eu-1": {true, false}, "shop-test.example.com": {true, false},
		"Playground": {false, true}, "play-$X": {}, "us-1": {}, "eu-10": {}, "": {},
	} {
		if got := [2]bool{p.Production(name), p.Sandbox(name)}; got != want {
			t.Errorf("%q: got production and sandbox %v", name, got)
		}
	}
	if len(p.Ignored()) != 1 || !p.ListsProduction() {
		t.Errorf("ignored %v", p.Ignored())
	}
}

func TestTrust(t *testing.T) {
	discard, exception := func(v string) string { return verdictLine("git.discard", v) }, ruleTable("command", "git reset", "allow")
	for name, tt := range map[string]struct {
		user, accepted, now string
		want                Verdict
	}{
		"a softer verdict":            {"", discard("allow"), discard("allow"), Allow},
		"an exception":                {"", exception, exception, Allow},
		"a line that tightens is new": {"", exception, "protect = 'a' # b\n" + exception + "reason = 'c'", Allow},
		"a line that loosens is new":  {"", exception, "hosts = '*'\n" + exception, Ask},
		"an exception is wider":       {"", exception, ruleTable("command", "git", "allow"), Ask},
		"the user's verdict stays":    {discard("ask"), discard("allow"), discard("allow"), Ask},
		"and has no exception":        {discard("deny"), exception, exception, Deny},
	} {
		before, _ := layers{project: tt.accepted}.load()
		_, digest := before.Loosening("project.toml")
		s := layers{}.situation(t, nil)
		s.Policy, _ = NewPolicy(PolicyFile{Layer: UserLayer, Text: []byte(tt.user)},
			PolicyFile{Layer: ProjectLayer, Path: "project.toml", Text: []byte(tt.now), Accepted: digest})
		if got := Decide(running("git reset --hard", discarding()), nil, s).Verdict; got != tt.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestHashTellsLayersApart(t *testing.T) {
	none, _ := NewPolicy()
	user, _ := layers{user: "hosts = ['a']"}.load()
	project, _ := layers{project: "hosts = ['a']"}.load()
	if none.Hash() != "" || user.Hash() == "" || user.Hash() == project.Hash() {
		t.Errorf("got %q, %q and %q", none.Hash(), user.Hash(), project.Hash())
	}
}

func FuzzPolicy(f *testing.F) {
	for _, seed := range []string{"", "a = [", "[[a.b]]\n[a.b.c]", lawTable("rule = 'R.'", "paths = ['a']"), "review.command = [1]",
		"rule = [{path = '{a,b}/*', verdict = 'ask'}]", ruleTable("command", "a -b c --d=e", "allow")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		policy, err := layers{project: text}.load()
		if err != nil {
			if !strings.HasPrefix(err.Error(), "project.toml:") {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		s := layers{}.situation(t, nil)
		s.Policy = policy
		if d := Decide(running("git reset --hard", discarding()), nil, s); d.Verdict == Allow {
			t.Error("a project's policy loosened a verdict")
		}
	})
}

func TestOptions(t *testing.T) {
	read := func(organisation, user, project string) (Policy, error) {
		return NewPolicy(
			PolicyFile{Layer: OrganisationLayer, Text: []byte(organisation)},
			PolicyFile{Layer: UserLayer, Text: []byte(user)},
			PolicyFile{Layer: ProjectLayer, Text: []byte(project)},
		)
	}
	p, err := read("undo.enough = false", "[undo]\nenough = true\nsave_files = 1_000", "undo.enabled = false")
	if undo := p.Undo(); err != nil || undo.Enough || !undo.Enabled || undo.SaveFiles != 1000 || len(p.Ignored()) != 2 {
		t.Errorf("got %+v, ignored %v: %v", undo, p.Ignored(), err)
	}
	for text, want := range map[string]string{
		"undo = true": "write [undo]", "undo.enuogh = true": `did you mean "enough"`, "undo.days = 0": "above 0", "undo.enabled = 'no'": "false, true",
	} {
		if _, err := read("", text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
