package capability

import (
	"strconv"
	"testing"
)

func inScriptWith(digest string, e Effect) Effect {
	e.Digest = func() string { return digest }
	return e
}

func sendingTo(host string, origins ...Origin) Effect {
	return Effect{Capability: NetSend, Step: "curl", Destination: Destination{Host: host}, Origins: origins}
}

func showing(source string) Effect {
	return Effect{Capability: SecretRead, Step: "cat", Origins: []Origin{{Kind: SecretFile, Source: source}}}
}

func TestPermits(t *testing.T) {
	src, docs := deleting("/p/src", Project, Work), deleting("/p/docs", Project, Work)
	forCall, once, always := Grant{Fingerprint: "f"}, Grant{Fingerprint: "f", Once: true}, Grant{}
	floor := func(verdict string) layers { return layers{org: verdictLine("fs.lose-work", verdict)} }
	tests := []struct {
		name    string
		grant   Grant
		stopped Effect
		policy  layers // in force from the second call on
		second  []Effect
		want    Verdict
	}{
		{"the same finding", forCall, src, layers{}, []Effect{src}, Allow},
		{"a further finding", forCall, src, layers{}, []Effect{src, docs}, Ask},
		{"another worktree", always, src, layers{}, []Effect{deleting("/wt/src", Project, Work)}, Allow},
		{"the same script", always, inScriptWith("a", src), layers{}, []Effect{inScriptWith("a", src)}, Allow},
		{"a changed script", always, inScriptWith("a", src), layers{}, []Effect{inScriptWith("b", src)}, Ask},
		{"a changed script after the same", forCall, inScriptWith("a", src), layers{}, []Effect{inScriptWith("a", src), inScriptWith("b", src)}, Ask},
		{"always, now in a script", always, src, layers{}, []Effect{inScriptWith("a", src)}, Allow},
		{"another secret", always, showing(".env"), layers{}, []Effect{showing(".env"), showing("~/.ssh/id_rsa")}, Ask},
		{"a deny, once", once, wiping(), layers{}, []Effect{wiping()}, Allow},
		{"a deny, for longer", forCall, wiping(), layers{}, []Effect{wiping()}, Deny},
		{"tightened since", once, src, layers{user: verdictLine("fs.lose-work", "deny")}, []Effect{src}, Deny},
		{"a floor of ask, once", once, src, floor("ask"), []Effect{src}, Allow},
		{"a floor of ask, for longer", always, src, floor("ask"), []Effect{src}, Ask},
	}
	for _, tt := range tests {
		g := tt.grant
		g.ID, g.Kind, g.Findings = "g1", Permit, Decide([]Effect{tt.stopped}, nil, layers{}.situation(t, nil)).Findings
		s := tt.policy.situation(t, nil)
		s.Grants = []Grant{g}
		d := Decide(tt.second, nil, s)
		if d.Verdict != tt.want || tt.want == Allow && d.Findings[0].Grant != g.ID {
			t.Errorf("%s: got %+v", tt.name, d)
		}
	}
}

func TestNoPermitLiftsAFixedRuleOrAFloorOfDeny(t *testing.T) {
	s := layers{org: verdictLine("git.discard", "deny")}.situation(t, nil)
	call, own := []Effect{discarding()}, []Finding{{Rule: RuleSelfFiles, Verdict: Deny}}
	s.Grants = []Grant{{ID: "g1", Kind: Permit, Once: true, Findings: Decide(call, own, s).Findings}}
	if d := Decide(call, own, s); len(d.Findings) != 2 || d.Findings[1].Verdict != Deny {
		t.Errorf("got %+v", d)
	}
}

func TestASingleUseIsSpared(t *testing.T) {
	s := layers{}.situation(t, nil)
	call := []Effect{discarding()}
	named := Decide(call, nil, s).Findings
	s.Grants = []Grant{{ID: "once", Kind: Permit, Once: true, Findings: named}, {ID: "lasting", Kind: Permit, Findings: named}}
	if d := Decide(call, nil, s); d.Findings[0].Grant != "lasting" {
		t.Errorf("got %+v", d)
	}
}

func TestAttestAndClear(t *testing.T) {
	attest, cleared := Grant{Kind: Attest, Subject: "a.example"}, Grant{Kind: Clear, Subject: ".env"}
	envFile := Origin{Kind: SecretFile, Source: ".env"}
	tests := []struct {
		name   string
		grant  Grant
		org    string
		effect Effect
		want   Verdict
	}{
		{"the attested host", attest, "", sendingTo("a.example"), Allow},
		{"another host", attest, "", sendingTo("b.example"), Ask},
		{"a secret file to the attested host", attest, "", sendingTo("a.example", envFile), Ask},
		{"attesting stops at the floor", attest, verdictLine("secret.exfiltrate", "deny"), sendingTo("a.example", envFile), Deny},
		{"the cleared source", cleared, "", showing(".env"), Allow},
		{"another source", cleared, "", showing(".env.prod"), Ask},
		{"having seen the cleared source", cleared, "", sendingTo("b.example"), Allow},
		{"clearing stops at the floor", cleared, verdictLine("secret.show", "ask"), showing(".env"), Ask},
		{"the organisation's secret", cleared, "secrets = ['.env']", showing(".env"), Ask},
	}
	for _, tt := range tests {
		facts := &FactSet{}
		facts.Add(Fact{Kind: SecretSeen, Subject: ".env"})
		s := layers{org: tt.org}.situation(t, nil)
		tt.grant.ID = "g1"
		s.Facts, s.Grants = facts, []Grant{tt.grant}
		d := Decide([]Effect{tt.effect}, nil, s)
		if d.Verdict != tt.want || tt.want == Allow && d.Findings[0].Grant != "g1" {
			t.Errorf("%s: got %+v", tt.name, d)
		}
	}
}

// A key of format 1 tells neither the parts of a repository nor where a call lands.
func TestAStoredGrantLiftsItsOwnCall(t *testing.T) {
	flush := Effect{Capability: DataDestroy, Target: Target{Name: "the store"}}
	landed, whole := flush, Effect{Capability: GitDiscard, Target: Target{Path: "/p"}, Stake: Work}
	landed.Target.Name += " on localhost"
	part, elsewhere := whole, whole
	part.Parts, elsewhere.Target.Path = []string{"edits/a"}, "/q"
	for _, tt := range []struct {
		name     string
		was, is  Effect
		format   int
		sameCall bool
		want     Verdict
	}{
		{"an unchanged key", flush, flush, 0, false, Allow},
		{"a key that names the place", flush, landed, 0, true, Allow},
		{"that, in another call", flush, landed, 0, false, Ask},
		{"a new grant, and another place", flush, landed, newestKeys, true, Ask},
		{"parts", whole, part, 0, true, Allow},
		{"parts, in another call", whole, part, 0, false, Ask},
		{"another repository", whole, elsewhere, 0, true, Ask},
	} {
		s := layers{}.situation(t, nil)
		stored := Decide([]Effect{tt.was}, nil, s).Findings
		stored[0].KeyFormat = tt.format
		s.Grants = []Grant{{ID: "g1", Kind: Permit, Call: "true", Findings: stored}}
		s.Call = func() string { return strconv.FormatBool(tt.sameCall) }
		if d := Decide([]Effect{tt.is}, nil, s); d.Verdict != tt.want {
			t.Errorf("%s: got %+v", tt.name, d)
		}
	}
}

func TestTheOrganisationsFloorOutlastsApprovalsAndTheUsersOnAsk(t *testing.T) {
	call, floor, record := []Effect{showing(".env")}, verdictLine("secret.show", "ask"), "on_ask = 'record'\n"
	approval, _ := Approval(Decide(call, nil, layers{}.situation(t, nil)).Findings)
	s := layers{org: floor, user: record}.situation(t, nil)
	s.Grants = []Grant{approval}
	d := Decide(call, nil, s)
	if got := s.Policy.Deliver(&d); got != Ask {
		t.Errorf("under the user's record: %s", got)
	}
	s = layers{org: record + floor}.situation(t, nil)
	if got := s.Policy.Deliver(&d); got != Allow {
		t.Errorf("under the organisation's record: %s", got)
	}
}
