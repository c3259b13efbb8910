package ledger

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"guard/capability"
	"guard/internal/limit"
)

func sameButForTime(a, b []capability.Fact) bool {
	return slices.EqualFunc(a, b, func(x, y capability.Fact) bool { return x.Same(y) && x.Entry == y.Entry && x.From == y.From })
}

func TestStoredFactsAnswerLikeThoseInMemory(t *testing.T) {
	paths := []string{"/a", "/a/b", "/a/b/c", "/a/b.c", "/a/b0", "/ab", "/é/%", "NAME"}
	kinds := []capability.FactKind{capability.FileHolds, capability.FileCreated, capability.SecretSeen}
	random := rand.New(rand.NewPCG(1, 2))
	l := filled(t, nil)
	var want capability.FactSet
	for i := range 60 {
		fact := capability.Fact{Kind: kinds[random.IntN(len(kinds))], Subject: paths[random.IntN(len(paths))], Detail: fmt.Sprint(i % 2)}
		e := Entry{Session: []string{"mine", "mine", "other", ""}[random.IntN(4)]}
		noError(t, l.Append(&e, fact))
		if fact.Entry = e.ID; e.Session == "mine" {
			want.Add(fact)
		}
	}
	fresh, narrow, whole := l.Facts("mine"), l.Facts("mine"), l.Facts("mine")
	narrow.reads, whole.reads = 1, narrowReads
	for _, got := range []*Facts{fresh, narrow, whole} {
		for _, path := range append(paths, "", "/", "/a/", "/a/b/c/d") {
			if a, b := got.At(path), want.At(path); !sameButForTime(a, b) {
				t.Errorf("At(%q):\n got %v\nwant %v", path, a, b)
			}
			for _, kind := range kinds {
				if a, b := got.Under(kind, path), want.Under(kind, path); !sameButForTime(a, b) {
					t.Errorf("Under(%s, %q):\n got %v\nwant %v", kind, path, a, b)
				}
			}
		}
		noError(t, got.Err())
	}
}

func TestNoFactIsMissedWhateverTheSessionsSize(t *testing.T) {
	l := filled(t, nil)
	for n := 1; n <= 2*fewFacts; n++ {
		noError(t, l.Append(&Entry{Session: "mine"}, capability.Fact{Kind: capability.FileCreated, Subject: fmt.Sprint("/file", n)}))
		if got := l.Facts("mine").Under(capability.FileCreated, ""); len(got) != n {
			t.Errorf("got %d facts, want %d", len(got), n)
		}
	}
}

func TestFactsExpireUnlessRenewed(t *testing.T) {
	l := filled(t, nil)
	add := func(subject string, age time.Duration) string {
		e := Entry{Session: "s", Time: time.Now().Add(-age)}
		noError(t, l.Append(&e, capability.Fact{Kind: capability.SecretSeen, Subject: subject}))
		return e.ID
	}
	add("expired", limit.FactAge+time.Hour)
	add("anew", limit.FactAge+time.Hour)
	first := add("renewed", limit.FactAge+time.Hour)
	add("renewed", limit.FactAge/2)
	want := []capability.Fact{
		{Kind: capability.SecretSeen, Subject: "renewed", Entry: first},
		{Kind: capability.SecretSeen, Subject: "anew", Entry: add("anew", 0)},
	}
	got := l.Facts("s").Under(capability.SecretSeen, "")
	if !sameButForTime(got, want) || time.Since(got[0].Time).Round(time.Hour) != limit.FactAge/2 {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
}

func TestAFailedReadOfFactsIsRemembered(t *testing.T) {
	l := filled(t, nil)
	runSQL(t, l, "ALTER TABLE chain RENAME TO gone")
	facts := l.Facts("s")
	facts.At("/a")
	runSQL(t, l, "ALTER TABLE gone RENAME TO chain")
	facts.At("/b")
	if !hasFault(facts.Err(), faultDamaged) {
		t.Errorf("got %v", facts.Err())
	}
}

func TestStepsFollowCopiesOfCopies(t *testing.T) {
	l := filled(t, nil)
	copied, packed := Entry{Session: "s", Call: "copy"}, Entry{Session: "s", Call: "pack"}
	noError(t, l.Append(&copied, capability.Fact{Kind: capability.FileHolds, Subject: "/a"}))
	noError(t, l.Append(&Entry{Session: "s", Call: "unrelated"}))
	noError(t, l.Append(&packed, capability.Fact{Kind: capability.FileHolds, Subject: "/b", From: copied.ID}))
	steps, err := l.Steps(&Entry{Session: "s", Findings: []capability.Finding{{Chain: []string{packed.ID, "pruned", packed.ID}}}})
	if err != nil || callsOf(steps) != "copy pack" {
		t.Errorf("got %q, %v", callsOf(steps), err)
	}
}
