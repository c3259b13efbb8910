package ledger

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

const format1Head = "a3fb17da44dc9893a6cb0e55bde4e41d6f709e7e860e17cc2480fbe3d76a1cd2"

// testSteps fail if one is taken twice, and take long enough for a kill to land between them.
var testSteps = []string{
	"CREATE TABLE notes AS SELECT id FROM entries",
	`CREATE TABLE filler AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000) SELECT i FROM n;
	ALTER TABLE notes ADD COLUMN text TEXT`,
}

var released = migrations

func withSteps(t *testing.T, steps ...string) {
	migrations = slices.Concat(released, steps)
	t.Cleanup(func() { migrations = released })
}

// wantMigrated checks that the released database's entries and grants came through the test's steps.
func wantMigrated(t *testing.T, l *Ledger) {
	t.Helper()
	var notes int
	noError(t, l.queryRow("SELECT count(*) FROM notes WHERE text IS NULL", nil, &notes))
	found, err := l.readFormat()
	noError(t, err)
	_, err = l.Verify(format1Head)
	noError(t, err)
	if grants, err := l.Grants(); err != nil || len(grants) != 1 || notes != 8 || found != format() {
		t.Errorf("format %d, %d notes, grants %v: %v", found, notes, grants, err)
	}
}

func TestAReaderSeesTheNewFormatAndChangesNothing(t *testing.T) {
	path := copyFormat1(t)
	withSteps(t, testSteps...)
	before, err := os.ReadFile(path)
	noError(t, err)
	l, err := OpenReadOnly(path)
	noError(t, err)
	wantMigrated(t, l)
	noError(t, l.Close())
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) || sizeOf(path+walSuffix) > 0 {
		t.Error("the file changed")
	}
}

func TestEachFormatTakesOnlyItsRemainingSteps(t *testing.T) {
	path := copyFormat1(t)
	withSteps(t, testSteps[0])
	openAt(t, path)
	withSteps(t, testSteps...)
	wantMigrated(t, openAt(t, path))
	runSQL(t, openAt(t, newPath(t)), "SELECT text FROM notes")
}

func TestAFailedMigrationLeavesTheOldFormat(t *testing.T) {
	path := copyFormat1(t)
	withSteps(t, testSteps[0], "DROP TABLE nothing")
	if _, err := Open(path); err == nil {
		t.Fatal("the failure was not reported")
	}
	withSteps(t, testSteps...)
	wantMigrated(t, openAt(t, path))
}

func TestWritersAndKillsDuringAMigration(t *testing.T) {
	withSteps(t, testSteps...)
	for round := range 8 {
		path := copyFormat1(t)
		killed, _ := startWriter(t, path, "migrating")
		time.Sleep(time.Duration(round) * 4 * time.Millisecond)
		writers := map[*exec.Cmd]*bufio.Scanner{}
		_ = killed.Process.Kill() // It may have finished.
		for range 6 {
			cmd, out := startWriter(t, path, "migrating")
			writers[cmd] = out
		}
		_ = killed.Wait()
		var ids []string
		for cmd, out := range writers {
			out.Scan()
			id, _, _ := strings.Cut(out.Text(), " ")
			ids = append(ids, id)
			noError(t, cmd.Wait())
		}
		l := openAt(t, path)
		wantMigrated(t, l)
		for _, id := range ids {
			_, err := l.Entry(id)
			noError(t, err)
		}
	}
}
