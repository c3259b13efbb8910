package ledger

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// closedLedger returns the path of a database that is all in one file.
func closedLedger(t *testing.T, statement string) string {
	t.Helper()
	l := filled(t, make([]Entry, 200))
	runSQL(t, l, statement)
	noError(t, l.Close())
	return l.path
}

func wantFault(t *testing.T, err error, path string, fault fault) {
	t.Helper()
	known, ok := errors.AsType[*databaseError](err)
	if !ok || known.fault != fault || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), "your own terminal") {
		t.Fatalf("got %v, want an error that says %s %s, and the repair", err, path, fault)
	}
}

func TestRuinedFilesAreNamedAndSetAside(t *testing.T) {
	for _, tt := range []struct {
		name, statement string
		ruin            func([]byte) []byte
		fault           fault
	}{
		{name: "emptied", ruin: func([]byte) []byte { return nil }, fault: faultEmptied},
		{name: "header", ruin: func(b []byte) []byte { return append([]byte("not a database"), b...) }, fault: faultDamaged},
		{name: "cut off", ruin: func(b []byte) []byte { return b[:len(b)/2] }, fault: faultDamaged},
		{name: "old page", ruin: func(b []byte) []byte { clear(b[len(b)-12288 : len(b)-8192]); return b }, fault: faultDamaged},
		{name: "foreign", statement: "PRAGMA user_version = 0", fault: faultDamaged},
		{name: "no facts", statement: "DROP TABLE chain", fault: faultDamaged},
		{name: "newer", statement: "PRAGMA user_version = 99", fault: faultNewer},
	} {
		t.Run(tt.name, func(t *testing.T) {
			path := closedLedger(t, tt.statement+";SELECT 1")
			content, err := os.ReadFile(path)
			noError(t, err)
			if tt.ruin != nil {
				content = tt.ruin(content)
				noError(t, os.WriteFile(path, content, 0o600))
			}
			_, err = Check(path)
			wantFault(t, err, path, tt.fault)

			aside, err := Repair(path)
			noError(t, err)
			if kept, err := os.ReadFile(aside); err != nil || !bytes.Equal(kept, content) {
				t.Errorf("the old file was not kept as it was: %v", err)
			}
			if v, err := Check(path); err != nil || v.Entries != 1 {
				t.Errorf("after the repair: %+v, %v", v, err)
			}
		})
	}
}

func TestASoundDatabaseIsLeftAlone(t *testing.T) {
	for _, path := range []string{newPath(t), closedLedger(t, "SELECT 1")} {
		before, _ := os.ReadFile(path)
		aside, err := Repair(path)
		if after, _ := os.ReadFile(path); aside != "" || err != nil || !bytes.Equal(before, after) {
			t.Errorf("got %q, %v, or the file changed", aside, err)
		}
	}
}

func TestRepairKeepsTheLogWithTheOldFile(t *testing.T) {
	l := filled(t, make([]Entry, 3))
	runSQL(t, l, "UPDATE entries SET call = 'changed'")
	aside, err := Repair(l.path)
	noError(t, err)
	if entries, err := openAt(t, aside).Entries(Filter{}); err != nil || len(entries) != 3 {
		t.Errorf("the old file has %d entries: %v", len(entries), err)
	}
}

func TestADeletedDatabaseStartsAfresh(t *testing.T) {
	l := filled(t, make([]Entry, 3))
	noError(t, os.Remove(l.path))
	if v, err := openAt(t, l.path).Verify(""); err != nil || v.Entries != 0 || v.Lost != 0 {
		t.Errorf("the old log came back: %+v, %v", v, err)
	}
}

func TestALockedDatabaseCanStillBeRead(t *testing.T) {
	holder := filled(t, make([]Entry, 1))
	runSQL(t, holder, "BEGIN IMMEDIATE")
	l := openAt(t, holder.path)
	runSQL(t, l, "PRAGMA busy_timeout = 1")
	wantFault(t, l.Append(&Entry{}), l.path, faultLocked)
	if entries, err := l.Entries(Filter{}); err != nil || len(entries) != 1 {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestAFullDatabaseLosesOnlyTheNewEntry(t *testing.T) {
	l := filled(t, make([]Entry, 1))
	runSQL(t, l, "PRAGMA max_page_count = 1")
	e := Entry{Call: strings.Repeat("x", 100_000)}
	wantFault(t, l.Append(&e), l.path, faultFull)
	if v, err := l.Verify(""); err != nil || v.Entries != 1 || e.ID != "" {
		t.Errorf("got %+v, %v, ID %q", v, err, e.ID)
	}
}

func TestAReadOnlyFolderCanStillBeRead(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can write in any folder")
	}
	path := closedLedger(t, "SELECT 1")
	noError(t, os.Chmod(filepath.Dir(path), 0o500))
	t.Cleanup(func() { noError(t, os.Chmod(filepath.Dir(path), 0o700)) })
	v, err := Check(path)
	wantFault(t, err, path, faultReadOnly)
	if v.Entries != 200 {
		t.Errorf("read %d entries", v.Entries)
	}
}

func TestAReadOnlyFileIsNamed(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can write any file")
	}
	path := closedLedger(t, "SELECT 1")
	noError(t, os.Chmod(path, 0o400))
	wantFault(t, openAt(t, path).Append(&Entry{}), path, faultReadOnly)
	_, err := Check(path)
	wantFault(t, err, path, faultReadOnly)
}
