package ledger

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"guard/capability"
)

// copyFormat1 copies a database such as people already have. Never regenerate it: write a migration.
func copyFormat1(t *testing.T) string { return copySample(t, "format-1.db") }

func copySample(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile("../testdata/ledger/" + name)
	noError(t, err)
	path := filepath.Join(t.TempDir(), "guard.db")
	noError(t, os.WriteFile(path, content, 0o600))
	return path
}

func TestFormat1OpensWhole(t *testing.T) {
	l := openAt(t, copyFormat1(t))
	noError(t, l.Append(&Entry{Session: "s"}, capability.Fact{Kind: capability.SecretSeen, Subject: "/a"}))
	v, err := l.Verify(format1Head)
	if err != nil || v.Entries != 9 || v.Pruned != 1 {
		t.Errorf("got %+v, %v", v, err)
	}
	upload, err := l.Entry("hq2vk3")
	noError(t, err)
	if steps, err := l.Steps(&upload); err != nil || callsOf(steps) != "cp .env /tmp/notes gzip /tmp/notes" {
		t.Errorf("the steps are %q: %v", callsOf(steps), err)
	}
	grants, err := l.GrantsFor(&Entry{Repository: "/home/dev/api"})
	if err != nil || len(grants) != 1 || grants[0].About != "rh9eyy" || grants[0].Findings[0].Rule != "git.discard" {
		t.Errorf("the grants are %+v: %v", grants, err)
	}
}

func TestFormat2OpensWhole(t *testing.T) {
	l := openAt(t, copySample(t, "format-2.db"))
	if v, err := l.Verify(format1Head); err != nil || v.Entries != 9 {
		t.Errorf("got %+v, %v", v, err)
	}
	entries, err := l.Entries(Filter{Limit: 1})
	if err != nil || !slices.Equal(entries[0].Skimmed, []string{"dump.sql"}) {
		t.Errorf("the last entry is %+v: %v", entries, err)
	}
	_, err = l.exec("UPDATE entries SET details = '' WHERE details != ''")
	noError(t, err)
	if _, err := l.Verify(""); err == nil {
		t.Error("the hash does not cover the details")
	}
}

func TestNewDatabasesAreOfFormat2(t *testing.T) {
	var kept, made string
	const tables = "SELECT group_concat(sql ORDER BY name) FROM sqlite_schema"
	noError(t, openAt(t, copySample(t, "format-2.db")).queryRow(tables, nil, &kept))
	noError(t, filled(t, nil).queryRow(tables, nil, &made))
	if kept != made {
		t.Errorf("the tables changed without a new format:\n%s\n%s", kept, made)
	}
}
