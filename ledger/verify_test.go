package ledger

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"guard/internal/limit"
)

// aged returns entries that are an hour apart, the last of them that old.
func aged(n int, age time.Duration) []Entry {
	entries := make([]Entry, n)
	for i := range entries {
		entries[i].Time = time.Now().Add(-age - time.Duration(n-1-i)*time.Hour)
	}
	return entries
}

func wantBrokenAt(t *testing.T, l *Ledger, seq int64) (id string) {
	t.Helper()
	_, err := l.Verify("")
	broken, ok := errors.AsType[*BrokenError](err)
	if !ok || broken.Seq != seq {
		t.Fatalf("got %v, want entry %d named", err, seq)
	}
	return broken.ID
}

func TestEveryColumnIsCovered(t *testing.T) {
	var columns []string
	noError(t, filled(t, nil).query("SELECT name FROM pragma_table_info('entries') WHERE name != 'seq'", nil, func(r row) error {
		columns = append(columns, "")
		return r.Scan(&columns[len(columns)-1])
	}))
	for _, column := range columns {
		t.Run(column, func(t *testing.T) {
			l := filled(t, make([]Entry, 4))
			runSQL(t, l, fmt.Sprintf("UPDATE entries SET %s = NULL WHERE seq = 3", column))
			wantBrokenAt(t, l, 3)
			runSQL(t, l, fmt.Sprintf("UPDATE entries SET %s = 7 WHERE seq = 2", column))
			wantBrokenAt(t, l, 2)
		})
	}
}

func TestRemovedEntriesAreNamed(t *testing.T) {
	entries := make([]Entry, 5)
	l := filled(t, entries)
	runSQL(t, l, "DELETE FROM entries WHERE seq = 4")
	if id := wantBrokenAt(t, l, 4); id != entries[3].ID {
		t.Errorf("named %s, want %s", id, entries[3].ID)
	}
	runSQL(t, l, "DELETE FROM entries WHERE seq = 1")
	wantBrokenAt(t, l, 2)
}

func TestAnEarlierHeadShowsACutTail(t *testing.T) {
	entries := make([]Entry, 3)
	l := filled(t, entries)
	runSQL(t, l, "DELETE FROM entries WHERE seq = 3")
	if v, err := l.Verify(entries[0].Hash[:12]); err != nil || v.EarlierID != entries[0].ID || v.Head != entries[1].Hash {
		t.Errorf("got %+v, %v", v, err)
	}
	if _, err := l.Verify(entries[2].Hash); err == nil {
		t.Error("the lost head was accepted")
	}
}

func TestPruneLeavesAnAnchor(t *testing.T) {
	entries := aged(10, 0)
	entries[8].Time = entries[0].Time // The clock was set back, but only a beginning can go.
	l := filled(t, entries)
	for _, tt := range []struct {
		before        time.Time
		removed, left int64
	}{{entries[0].Time, 0, 10}, {entries[3].Time, 3, 8}, {entries[5].Time, 2, 7}, {time.Now().Add(time.Hour), 7, 1}} {
		removed, err := l.Prune(tt.before)
		noError(t, err)
		if v, err := l.Verify(""); err != nil || removed != tt.removed || v.Entries != tt.left {
			t.Fatalf("removed %d, then %+v, %v; want %+v", removed, v, err, tt)
		}
	}
}

func TestEntriesDatedInTheFutureDoNotBlockPruning(t *testing.T) {
	entries := aged(10, 0)
	for _, i := range []int{0, 3, 4, 7} {
		entries[i].Time = time.Now().AddDate(10, 0, 0)
	}
	l := filled(t, entries)
	// A batch smaller than a run of such entries still gets past it.
	for _, want := range []int64{2, 1, 3, 1, 0} {
		if removed, err := l.removeOldest(1, "time < ?", entries[8].Time.UnixMicro()); err != nil || removed != want {
			t.Fatalf("removed %d, want %d: %v", removed, want, err)
		}
	}
	if v, err := l.Verify(""); err != nil || v.Pruned != 7 {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestALostLogShowsEvenAfterMoreEntries(t *testing.T) {
	l := openAt(t, closedLedger(t, "SELECT 1"))
	appendAll(t, l, make([]Entry, 3))
	withoutLog := newPath(t)
	noError(t, os.CopyFS(filepath.Dir(withoutLog), os.DirFS(filepath.Dir(l.path))))
	noError(t, os.Remove(withoutLog+walSuffix))
	l = openAt(t, withoutLog)
	appendAll(t, l, make([]Entry, 5))
	if v, err := l.Verify(""); err != nil || v.Entries != 205 || v.Lost != 3 {
		t.Errorf("got %+v, %v", v, err)
	}
	noError(t, os.Remove(tallyPath(withoutLog)))
	appendAll(t, l, make([]Entry, 1))
	if v, err := l.Verify(""); err != nil || v.Lost != 0 || sizeOf(tallyPath(withoutLog)) != 206 {
		t.Errorf("after the loss was accepted: %+v, %v", v, err)
	}
}

func TestRemovalNextToAnAnchorShows(t *testing.T) {
	entries := aged(6, 0)
	l := filled(t, entries)
	_, err := l.Prune(entries[2].Time)
	noError(t, err)
	_, err = l.Verify(entries[1].Hash)
	noError(t, err)
	runSQL(t, l, "DELETE FROM entries WHERE seq = 3")
	wantBrokenAt(t, l, 3)
}

func TestPruneGivesSpaceBack(t *testing.T) {
	l := filled(t, aged(3000, time.Hour))
	_, err := l.Prune(time.Now())
	noError(t, err)
	if info, err := os.Stat(l.path); err != nil || info.Size() > 64<<10 {
		t.Errorf("%d bytes remain: %v", info.Size(), err)
	}
}

func TestRetentionTakesItsTurn(t *testing.T) {
	l := filled(t, append(aged(10, limit.EntryAge+time.Hour), make([]Entry, limit.UpkeepEvery-11)...))
	for _, pruned := range []int64{0, 10} {
		noError(t, l.Leave())
		if v, err := l.Verify(""); err != nil || v.Pruned != pruned {
			t.Fatalf("got %+v, %v; want %d pruned", v, err, pruned)
		}
		noError(t, l.Append(&Entry{}))
	}
}
