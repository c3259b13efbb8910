package ledger

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"guard/capability"
	"guard/internal/limit"
)

func noError(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// newPath has the characters in it that mean something in a URI.
func newPath(tb testing.TB) string {
	return filepath.Join(tb.TempDir(), "sé #1 %41", "guard.db")
}

func openAt(tb testing.TB, path string) *Ledger {
	tb.Helper()
	l, err := Open(path)
	noError(tb, err)
	tb.Cleanup(func() { l.Close() })
	return l
}

// filled returns a new ledger with the entries, and sets their IDs.
func filled(tb testing.TB, entries []Entry) *Ledger {
	tb.Helper()
	l := openAt(tb, newPath(tb))
	appendAll(tb, l, entries)
	return l
}

func appendAll(tb testing.TB, l *Ledger, entries []Entry) {
	tb.Helper()
	noError(tb, l.Update(func(tx *Tx) error {
		for i := range entries {
			noError(tb, tx.Append(&entries[i]))
		}
		return nil
	}))
}

func runSQL(tb testing.TB, l *Ledger, statement string) {
	tb.Helper()
	_, err := l.exec(statement)
	noError(tb, err)
}

func stopBy(v capability.Verdict, rules ...string) Entry {
	e := Entry{Verdict: v, Delivered: v}
	for _, rule := range rules {
		e.Findings = append(e.Findings, capability.Finding{Rule: rule, Verdict: v})
	}
	return e
}

func callsOf(entries []Entry) string {
	var calls []string
	for _, e := range entries {
		calls = append(calls, e.Call)
	}
	return strings.Join(calls, " ")
}

func TestAnEntryComesBackWhole(t *testing.T) {
	entries := []Entry{{
		Time: time.Date(2026, 1, 2, 3, 4, 5, 6000, time.UTC), Verdict: capability.Ask, Delivered: capability.Deny, Error: true,
		Host: "codex", Session: "007", Tool: "Bash", ToolUse: "1e3", Project: "/p", Repository: "/r", Dir: "/p/d",
		Call: "'); DROP TABLE entries; \x00 \xff", Fingerprint: "f", Policy: "p", Latency: time.Millisecond, About: "a", Anchor: "b",
		Findings: []capability.Finding{{Rule: "r", Verdict: capability.Ask, Trail: []string{"a", "b"}}},
	}, {}}
	l := filled(t, entries)
	got, err := l.Entry(strings.ToUpper(entries[0].ID))
	noError(t, err)
	if !reflect.DeepEqual(got, entries[0]) {
		t.Errorf("\n got %+v\nwant %+v", got, entries[0])
	}
	_, err = l.Verify("")
	noError(t, err)
}

func TestEveryIDNamesItsOwnEntry(t *testing.T) {
	entries := make([]Entry, 2500)
	l := filled(t, entries)
	for _, want := range entries {
		if got, err := l.Entry(want.ID); err != nil || got.Seq != want.Seq {
			t.Fatalf("%s is entry %d, not %d: %v", want.ID, got.Seq, want.Seq, err)
		}
	}
	for _, id := range []string{"", "nothing", "oooooo", Last, idAfter(entries[len(entries)-1].ID)} {
		if _, err := l.Entry(id); !errors.Is(err, ErrNotFound) {
			t.Errorf("%q: %v", id, err)
		}
	}
	for limit, want := range map[int]int{0: 2500, 1: 1, 1000: 1000, 2001: 2001, 9999: 2500} {
		if got, err := l.Entries(Filter{Limit: limit}); err != nil || len(got) != want || got[want-1].Seq != 2500 {
			t.Errorf("limit %d gave %d entries: %v", limit, len(got), err)
		}
	}
}

func TestFilters(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2026, 1, n, 0, 0, 0, 0, time.UTC) }
	entries := []Entry{{}, stopBy(capability.Ask, "fs.delete", "git.discard"), stopBy(capability.Deny, "git.push"), {Kind: KindLegit, About: "x"}}
	for i := range entries {
		entries[i].Call, entries[i].Time = fmt.Sprint(i), day(i+1)
	}
	entries[0].Host, entries[0].Session, entries[0].Project = "codex", "abc", "/p"
	entries[1].Project, entries[1].Repository = "/tree", "/p"
	l := filled(t, entries)
	for _, tt := range []struct {
		filter Filter
		want   string
	}{
		{Filter{}, "0 1 2 3"},
		{Stops(), "1 2"},
		{Filter{Verdicts: []capability.Verdict{capability.Allow}}, "0"},
		{Filter{Rule: "git.discard"}, "1"},
		{Filter{Rule: "git.*"}, "1 2"},
		{Filter{Rule: "git.*", Limit: 1}, "2"},
		{Filter{Rule: "git"}, ""},
		{Filter{Host: "codex"}, "0"},
		{Filter{Session: "ab"}, "0"},
		{Filter{Session: "bc"}, ""},
		{Filter{Project: "/p"}, "0 1"},
		{Filter{Project: "/tree/src"}, "1"},
		{Filter{Project: "/trees"}, ""},
		{Filter{Since: day(2), Until: day(4)}, "1 2"},
		{Filter{About: "x"}, "3"},
		{Filter{After: 3}, "3"},
	} {
		if got, err := l.Entries(tt.filter); err != nil || callsOf(got) != tt.want {
			t.Errorf("%+v: got %q, %v; want %q", tt.filter, callsOf(got), err, tt.want)
		}
	}
	if last, err := l.Entry(Last); err != nil || last.Call != "2" {
		t.Errorf("the newest stop is %q: %v", last.Call, err)
	}
}

func TestAFailedUpdateStoresNothing(t *testing.T) {
	l := filled(t, nil)
	refused := errors.New("refused")
	err := l.Update(func(tx *Tx) error {
		noError(t, tx.Append(&Entry{Session: "s", Call: "undone"}, capability.Fact{Kind: capability.SecretSeen, Subject: "/a"}))
		return refused
	})
	noError(t, l.Append(&Entry{Call: "kept"}))
	entries, _ := l.Entries(Filter{})
	if facts := l.Facts("s").At("/a"); !errors.Is(err, refused) || callsOf(entries) != "kept" || len(facts) > 0 {
		t.Errorf("got %v, %q, %v", err, callsOf(entries), facts)
	}
}

func TestStats(t *testing.T) {
	entries := []Entry{{}, {}, stopBy(capability.Ask, "a", "a", "b"), stopBy(capability.Ask, "b"), stopBy(capability.Deny, capability.RuleError)}
	entries[4].Error = true
	for i := range entries {
		entries[i].Host, entries[i].Latency = "claude", time.Duration(i+1)*time.Millisecond
	}
	l := filled(t, entries)
	appendAll(t, l, []Entry{{Kind: KindLegit, About: entries[2].ID}, {Kind: KindLegit, About: entries[2].ID}, {Kind: KindBad, About: entries[3].ID}})
	for _, f := range []Filter{{}, {Host: "claude"}} {
		got, err := l.Stats(f)
		noError(t, err)
		want := Stats{
			Calls: 5, Allow: 2, Ask: 2, Deny: 1, Failures: 1, First: got.First, Last: got.Last, Activity: got.Activity,
			Rules:   []RuleStats{{"b", 2, 1}, {"a", 1, 1}, {capability.RuleError, 1, 0}},
			Latency: Latency{3 * time.Millisecond, 5 * time.Millisecond, 5 * time.Millisecond},
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("\n got %+v\nwant %+v", got, want)
		}
	}
}

func TestFollowOutlastsCreationAndRepair(t *testing.T) {
	path := newPath(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen, ended := make(chan string, 10), make(chan error, 1)
	go func() {
		ended <- Follow(ctx, path, Filter{Limit: 5}, func(e *Entry) error {
			seen <- e.Outcome()
			return nil
		})
	}()
	expect := func(want string) {
		t.Helper()
		select {
		case got := <-seen:
			if got != want {
				t.Fatalf("saw %s, want %s", got, want)
			}
		case err := <-ended:
			t.Fatalf("ended early: %v", err)
		case <-time.After(time.Minute):
			t.Fatalf("never saw %s", want)
		}
	}
	l := openAt(t, path)
	for _, v := range []capability.Verdict{capability.Ask, capability.Deny} {
		noError(t, l.Append(&Entry{Verdict: v}))
		expect(v.String())
	}
	runSQL(t, l, "UPDATE entries SET call = 'changed'")
	noError(t, l.Close())
	_, err := Repair(path)
	noError(t, err)
	expect("repair")
	cancel()
	noError(t, <-ended)
}

func TestFingerprintsAreKeyed(t *testing.T) {
	l := filled(t, nil)
	sum := l.Fingerprint("a", "b")
	if openAt(t, l.path).Fingerprint("a", "b") != sum {
		t.Error("the same call has another fingerprint in the next process")
	}
	if l.Fingerprint("ab", "") == sum || filled(t, nil).Fingerprint("a", "b") == sum {
		t.Error("another call, or another ledger, has the same fingerprint")
	}
	noError(t, l.Close())
	if stored, err := os.ReadFile(l.path); err != nil || bytes.Contains(stored, l.key) {
		t.Errorf("the key is in the database, or %v", err)
	}
}

func TestReadingCreatesNothing(t *testing.T) {
	path := newPath(t)
	l, err := OpenReadOnly(path)
	noError(t, err)
	defer l.Close()
	l.Fingerprint("a")
	if entries, err := l.Entries(Filter{}); err != nil || len(entries) > 0 || l.Append(&Entry{}) == nil {
		t.Errorf("got %v, %v, or it took an entry", entries, err)
	}
	if _, err := os.Stat(filepath.Dir(path)); err == nil {
		t.Error("the folder was created")
	}
}

func TestFilesArePrivate(t *testing.T) {
	l := filled(t, make([]Entry, 1))
	l.Fingerprint()
	for _, file := range []string{filepath.Dir(l.path), l.path, l.path + walSuffix, sibling(l.path, ".key")} {
		if info, err := os.Stat(file); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", file, info, err)
		}
	}
}

func TestLeaveKeepsTheLogSmall(t *testing.T) {
	l := filled(t, nil)
	var sizes []int64
	for range 300 {
		noError(t, l.Append(&Entry{}))
		noError(t, l.Leave())
		sizes = append(sizes, sizeOf(l.path+walSuffix))
	}
	if largest := slices.Max(sizes); largest >= limit.LogBytes || largest == 0 {
		t.Errorf("the log grew to %d bytes", largest)
	}
}

func TestDetailsComeBackWithAndWithoutARoute(t *testing.T) {
	const route = "PreToolUse --note=\"é\\\n<"
	for _, details := range []Details{{}, {Route: route}, {Saved: 2}, {Saved: 2, Route: route}} {
		r, err := newRecord(&Entry{Details: details})
		noError(t, err)
		e, err := r.entry()
		noError(t, err)
		if !reflect.DeepEqual(e.Details, details) {
			t.Errorf("%+v was stored as %s, and came back as %+v", details, r.details, e.Details)
		}
	}
}
