package capability

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func lawTable(fields ...string) string {
	return "[[law]]\nid = 'a'\n" + strings.Join(fields, "\n") + "\n"
}

func TestALaterLayerNeverDropsALaw(t *testing.T) {
	user := lawTable("paths = ['src/**']", "rule = 'First.'", "severity = 'ASK'")
	for _, tt := range []struct {
		project, inSource, inDocs string
		ignored                   int
	}{
		{"", "ask First.", "", 0},
		{lawTable("severity = 'veto'"), "veto First.", "", 0},
		{lawTable("severity = 'warning'"), "ask First.", "", 1},
		{lawTable("paths = 'docs'"), "ask First.", "ask First.", 0},
		{lawTable("rule = 'Anything goes.'"), "ask First.", "", 1},
		{lawTable("rule = 'Anything goes.'", "severity = 'veto'", "paths = ['docs']"), "ask First.", "veto First.", 0},
		{"[[law]]\nid = 'b'\nrule = 'Second.'", "ask First.veto Second.", "veto Second.", 0},
	} {
		s := layers{user: user, project: tt.project}.situation(t, nil)
		at := func(file string) (text string) {
			for _, law := range s.Policy.LawsAt(file, &s.Workspace) {
				text += law.Severity() + " " + law.Rule
			}
			return text
		}
		if at("/wt/src/a.py") != tt.inSource || at("/p/docs/a.md") != tt.inDocs || at("/elsewhere/src/a.py") != "" {
			t.Errorf("%q: got %q and %q", tt.project, at("/wt/src/a.py"), at("/p/docs/a.md"))
		}
		if len(s.Policy.Ignored()) != tt.ignored {
			t.Errorf("%q: ignored %v", tt.project, s.Policy.Ignored())
		}
	}
}

func TestOnlyTheOrganisationOrTheUserNamesTheReviewer(t *testing.T) {
	for _, tt := range []struct {
		layers
		want    string
		ignored int
	}{
		{layers{project: "[review]\nwith = 'nonsense'\ncommand = ['x']"}, "", 2},
		{layers{user: "[review]\ntimeout = 5"}, "", 0},
		{layers{user: "[review]\nwith = 'Claude'", project: "review.timeout = 1"}, "claude  [] 2m0s", 1},
		{layers{user: "[review]\nmodel = 'Big'\nwith = 'codex'\ntimeout = '1m 30s'"}, "codex Big [] 1m30s", 0},
		{layers{user: "[review]\ncommand = ['a b', '']\ntimeout = 0.5"}, "  [a b ] 500ms", 0},
		{layers{user: `review = {command = 'C:\bin\a --b', timeout = "7"}`}, `  [C:\bin\a --b] 7s`, 0},
		{layers{org: "review.with = 'claude'", user: "[review]\ncommand = ['true']\nmodel = 'x'\ntimeout = 9"}, "claude  [] 9s", 2},
	} {
		policy, got := tt.situation(t, nil).Policy, ""
		if r := policy.Reviewer(); r != nil {
			got = fmt.Sprint(r.With, " ", r.Model, " ", r.Command, " ", r.Timeout.Round(time.Millisecond))
		}
		if got != tt.want || len(policy.Ignored()) != tt.ignored {
			t.Errorf("%+v: got %q, ignored %v", tt.layers, got, policy.Ignored())
		}
	}
}

func TestMistakesInLawsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"[law]\nid = 'a'":      ":1: begin each law with [[law]]",
		"[[law]]\nrule = 'R.'": ":1: this law needs an id",
		lawTable():             ":1: this law needs a rule",
		lawTable("rule = 'R.'", "severity = 'vetoe'"):   `:4: unknown severity "vetoe" (did you mean "veto"?)`,
		lawTable("rule = 'R.'", "path = 'src'"):         `:4: unknown key "path" (did you mean "paths"?)`,
		lawTable("rule = 'R.'", "paths = []"):           ":4: paths takes a list",
		lawTable("rule = 'R.'", "paths = ['!a']"):       "is an exception",
		lawTable("rule = 'R.'") + lawTable():            ":4: line 1 already has a law",
		"[[law]]\nid = 'git.discard'\nrule = 'R.'":      "belongs to a built-in rule",
		"[review]\nwith = 'claud'":                      `(did you mean "claude"?)`,
		"[review]\nwith = 'claude'\ncommand = ['a']":    ":3: [review] takes either",
		"[review]\nwith = 'claude'\ntimeout = 0":        ":3: timeout takes",
		"[review]\nwith = 'claude'\nmodel = '--danger'": ":3: model takes",
		"[review]\ncommand = []":                        ":2: command takes",
	} {
		if _, err := (layers{user: text}).load(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestNoOtherLineSoftensABreach(t *testing.T) {
	project := "[[rule]]\nid = 'a'\npath = '**'\nverdict = 'allow'\n"
	s := layers{org: lawTable("rule = 'R.'"), user: project + verdictLine("a", "allow")}.situation(t, nil)
	write := Effect{Capability: FileWrite, Step: "Write", Target: Target{Path: "/p/a.py", Name: "a.py"}}
	s.Reviewed = []Finding{s.Policy.LawsAt("/p/a.py", &s.Workspace)[0].Breach(&write)}
	d := Decide([]Effect{write}, nil, s)
	if d.Verdict != Deny || slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.Liftable() }) {
		t.Errorf("got %+v", d)
	}
}
