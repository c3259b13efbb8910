package hook

import (
	"errors"
	"testing"

	"guard/capability"
	"guard/hook/internal/judge"
)

func TestExplain(t *testing.T) {
	discard := capability.Finding{Rule: "git.discard", Message: "git reset --hard would discard a.py.", Safer: "git stash push first."}
	chained := capability.Finding{
		Rule: "team.rule", Message: "curl -H 'Authorization: Bearer abcDEF123456789' would follow aaa\x1b[2J\n.",
		Trail: []string{"npm run up", "up.sh:4"}, Chain: []string{"aaa", "bbb"},
	}
	fixed := capability.Finding{Rule: capability.RuleSelfFiles, Message: "rm would delete guard."}
	const discardLines = "guard: git reset --hard would discard a.py. [git.discard]\nSafer: git stash push first.\n"
	for name, c := range map[string]struct {
		findings []capability.Finding
		id       string
		toPerson bool
		want     string
	}{
		"to the model": {
			findings: []capability.Finding{discard}, id: "k3f9x2",
			want: discardLines + "Do not try another route. If this is intended, the user can run: guard feedback k3f9x2 legit",
		},
		"to a person": {
			findings: []capability.Finding{discard}, id: "k3f9x2", toPerson: true,
			want: discardLines + "Approving covers this call only.\n" +
				"Approve only if you intend this. To stop being asked, run in your own terminal: guard feedback k3f9x2 legit",
		},
		"not recorded": {
			findings: []capability.Finding{discard},
			want:     discardLines + "Do not try another route. Tell the user.",
		},
		"a fixed rule among many": {
			findings: []capability.Finding{discard, fixed, fixed, discard, discard}, id: "k3f9x2",
			want: discardLines + "Also: rm would delete guard. [self.files]\nAlso: rm would delete guard. [self.files]\nAnd 2 more.\n" +
				"Do not try another route. Tell the user, and give them this ID: k3f9x2",
		},
		"a trail, a chain, a secret and control characters": {
			findings: []capability.Finding{chained}, toPerson: true,
			want: `guard: curl -H 'Authorization: Bearer [redacted]' would follow aaa\x1b[2J\n. [team.rule]` +
				"\nVia: npm run up → up.sh:4\nEarlier calls: bbb\nApproving covers this call only.\nApprove only if you intend this.",
		},
		"a failure that ends in a command": {
			findings: judge.Failure(errors.New("it is damaged. Mend it with: guard repair")).Findings,
			want:     "guard: this call could not be judged: it is damaged. Mend it with: guard repair [guard.error]\nDo not try another route. Tell the user.",
		},
	} {
		if got := (ruling{Decision: capability.Decision{Findings: c.findings}, id: c.id}).explain(c.toPerson); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}
