package ledger

import (
	"errors"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"guard/capability"
	"guard/internal/limit"
)

// withGrants opens a new ledger in which one act has made the grants, and returns the act's ID.
func withGrants(t *testing.T, grants ...capability.Grant) (*Ledger, string) {
	t.Helper()
	l, err := Open(filepath.Join(t.TempDir(), "guard.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	act := Entry{Kind: KindLegit, About: "stop"}
	if err := l.Grant(&act, grants); err != nil {
		t.Fatal(err)
	}
	return l, act.ID
}

func TestGrantsForSelectsByScope(t *testing.T) {
	l, _ := withGrants(t,
		capability.Grant{Subject: "a", Repository: "/p"},
		capability.Grant{Subject: "b", Repository: "/p", Fingerprint: "f", Dir: "/p/x", Session: "s", Expires: time.Now().Add(time.Hour)},
		capability.Grant{Subject: "project", Repository: "/q"},
		capability.Grant{Subject: "call", Repository: "/p", Fingerprint: "g"},
		capability.Grant{Subject: "directory", Repository: "/p", Dir: "/p"},
		capability.Grant{Subject: "session", Repository: "/p", Session: "t"},
		capability.Grant{Subject: "expired", Repository: "/p", Expires: time.Now().Add(-time.Second)},
	)
	got, err := l.GrantsFor(&Entry{Repository: "/p", Fingerprint: "f", Dir: "/p/x", Session: "s"})
	if err != nil || len(got) != 2 || got[0].Subject != "a" || got[1].Subject != "b" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSpendTellsARepeatFromAnotherCall(t *testing.T) {
	start := time.Now()
	run := func(toolUse, route string) Use {
		return Use{Time: start, Session: "s", ToolUse: toolUse, Route: route, Repeats: route == "repeats"}
	}
	after := func(wait time.Duration, u Use) Use {
		u.Time = start.Add(wait)
		return u
	}
	for name, tt := range map[string]struct {
		admitted []Use
		stopped  Use
	}{
		"another ID":              {[]Use{run("1", "a"), run("1", "a"), run("1", "a")}, run("2", "b")},
		"an ID on some runs":      {[]Use{run("", "a"), run("1", "b")}, run("2", "c")},
		"the same ID much later":  {[]Use{run("1", "a"), after(limit.RepeatWindow, run("1", "a"))}, after(limit.RepeatWindowID, run("1", "a"))},
		"no ID, the same route":   {[]Use{run("", "a"), run("", "b")}, run("", "a")},
		"no ID, a fourth run":     {[]Use{run("", "repeats"), run("", "a"), run("", "repeats")}, run("", "repeats")},
		"no ID, later":            {[]Use{run("", "a")}, after(limit.RepeatWindow, run("", "b"))},
		"another agent's session": {[]Use{run("1", "a")}, Use{Time: start, Session: "t", ToolUse: "1"}},
	} {
		l, id := withGrants(t, capability.Grant{Once: true})
		for i, use := range append(tt.admitted, tt.stopped) {
			if admitted, err := l.Spend(id, use); err != nil || admitted != (i < len(tt.admitted)) {
				t.Errorf("%s, run %d: got %v, %v", name, i+1, admitted, err)
			}
		}
		if _, err := l.Revoke(id); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: a spent grant is still in force: %v", name, err)
		}
	}
}

func TestOneOfManyCallsSpendsAGrant(t *testing.T) {
	first, id := withGrants(t, capability.Grant{Once: true})
	var winners atomic.Int32
	var calls sync.WaitGroup
	for i := range 8 {
		calls.Go(func() {
			l, err := Open(first.path)
			if err != nil {
				t.Error(err)
				return
			}
			defer l.Close()
			if admitted, _ := l.Spend(id, Use{Time: time.Now(), ToolUse: strconv.Itoa(i)}); admitted {
				winners.Add(1)
			}
		})
	}
	calls.Wait()
	if winners.Load() != 1 {
		t.Errorf("%d calls got through", winners.Load())
	}
}
