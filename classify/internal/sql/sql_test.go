package sql

import (
	"slices"
	"strings"
	"testing"

	"guard/classify/internal/word"
)

func nothingMade(string) bool { return false }

// withHoles spells a hole as "§".
func withHoles(text string) string { return strings.ReplaceAll(text, "§", word.Unknown) }

var destructive = []struct{ text, want string }{
	{"DROP TABLE IF EXISTS public.users CASCADE", "drop the table public.users"},
	{`drop/**/table "Order Items", b, c`, "drop the table Order Items, drop the table b and more"},
	{"DROP TYPE mood CASCADE", "drop the type mood"},
	{"DROP USER 'app'@'%'", "drop the user app"},
	{"DROP MATERIALIZED VIEW totals", "drop the materialized view totals"},
	{"DROP OWNED BY app", "drop all that is owned by app"},
	{"select 1; TRUNCATE ONLY a", "empty the table a"},
	{"DROP TABLE §", "drop the table §"},
	{"ALTER TABLE t ADD a int, DROP COLUMN IF EXISTS b", "drop the column t.b"},
	{"ALTER TABLE t ALTER COLUMN a DROP DEFAULT, DROP b", "drop the column t.b"},
	{"ALTER TABLE t ON CLUSTER c DROP PARTITION 2020", "drop a partition of t"},
	{"ALTER TABLE t UPDATE a = 0 WHERE 1", "overwrite every row of t"},
	{"DELETE FROM t -- WHERE id = 1", "delete every row of t"},
	{"UPDATE OR REPLACE t SET a = 1", "overwrite every row of t"},
	{"CREATE PROC p AS BEGIN SELECT 1\nGO\nDROP TABLE t", "drop the table t"},
	{"DELIMITER $$\nCREATE PROCEDURE p() BEGIN SELECT 1; END$$\nDELIMITER ;\nDROP TABLE t", "drop the table t"},
	{"DELETE t", "delete every row of t"},
	{"DELETE FROM t WHERE id = 1 OR (1 = 1)", "delete every row of t"},
	{"DELETE FROM t WHERE 'a' = 'a' AND true RETURNING *", "delete every row of t"},
	{"DELETE FROM t WHERE t.a = t.A", "delete every row of t"},
	{"DELETE FROM t WHERE name LIKE '%'", "delete every row of t"},
	{"DELETE FROM t WHERE id > 0", "delete every row of t"},
	{"DELETE FROM t WHERE 2 > 1", "delete every row of t"},
	{"UPDATE t SET a = (SELECT b FROM u WHERE u.id = 1)", "overwrite every row of t"},
	{"UPDATE t SET a = §", "overwrite every row of t"},
	{"WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone WHERE a = 1", "delete every row of t"},
	{"EXPLAIN (BUFFERS, ANALYZE) DELETE FROM t", "delete every row of t"},
	{"DO $x$ BEGIN IF true THEN DELETE FROM t; END IF; END $x$", "delete every row of t"},
	{"DO $$ BEGIN EXECUTE 'DROP TABLE ' || quote_ident(r.name); END $$", "drop the table §"},
	{"EXEC sp_MSforeachtable 'DELETE FROM ?'", "delete every row of ?"},
	{"SET NOCOUNT ON\nDELETE FROM a\nDELETE FROM b WHERE id = 1", "delete every row of a"},
	{"/*!40000 DROP TABLE t */", "drop the table t"},
	{`SELECT 'it\'s'; DROP TABLE t`, "drop the table t"},
	{`SELECT 'C:\'; DROP TABLE t`, "drop the table t"},
	{"CREATE TABLE IF NOT EXISTS t(a); DROP TABLE t", "drop the table t"},
	{"CREATE TRIGGER x AFTER INSERT ON t BEGIN SELECT 1; END; DROP TABLE t", "drop the table t"},
	{"CREATE TABLE event(a); DROP TABLE t", "drop the table t"},
	{"BEGIN; DELETE FROM t; COMMIT; ROLLBACK", "delete every row of t"},
	{"BEGIN; DELETE FROM t; SAVEPOINT s; ROLLBACK TO s; COMMIT", "delete every row of t"},
	{"MATCH (n:User) DETACH DELETE n", "delete every node or relationship that its pattern matches"},
}

var harmless = []string{
	"SELECT 'DROP TABLE t', \"delete\", truncate(1.5, 0), truncate FROM t FOR UPDATE",
	"/* a /* nested */ DROP TABLE t */ SELECT 1",
	"SELECT $$; DROP TABLE t$$",
	"DROP INDEX i; DROP VIEW v; DROP FUNCTION f; DROP TYPE mood",
	"ALTER TABLE t DROP CONSTRAINT c, ALTER COLUMN a DROP NOT NULL",
	"ALTER TABLE t ADD COLUMN a int; UPDATE t SET a = 0",
	"DELETE FROM t WHERE 1 = 1 AND id = 7",
	"DELETE FROM t WHERE a BETWEEN 1 AND 2",
	"DELETE FROM t WHERE 1 = 0",
	"UPDATE t SET go = 1 WHERE id = 2",
	"DELETE FROM t WHERE ? = ?",
	"DELETE FROM t WHERE § = §",
	"DELETE FROM t §",
	"UPDATE t SET a = 1 §",
	"UPDATE t SET a = replace(a, 'x', 'y') WHERE id = 1",
	"UPDATE t SET a = CASE WHEN b THEN 1 END WHERE id = 1",
	"DELETE t FROM t JOIN u ON u.id = t.id",
	"INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET b = 2",
	"INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE b = 2",
	"MERGE INTO t USING u ON t.a = u.a WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN UPDATE SET a = 1",
	"CREATE TABLE t (a int REFERENCES u ON DELETE CASCADE ON UPDATE SET NULL); TRUNCATE t; DROP TABLE T",
	"CREATE TEMP TABLE IF NOT EXISTS t(a) ON COMMIT DELETE ROWS; DELETE FROM t; DROP TABLE #x; DROP TEMPORARY TABLE y",
	"CREATE TRIGGER x AFTER DELETE ON t BEGIN DELETE FROM a; DELETE FROM b; END;",
	"CREATE FUNCTION f() RETURNS void AS $$ DELETE FROM t $$ LANGUAGE sql",
	"GRANT DELETE, TRUNCATE ON t TO app",
	"EXPLAIN DELETE FROM t",
	"BEGIN; DROP TABLE t; ROLLBACK",
	"MATCH (n) WHERE n.id = 1 DELETE n",
}

func TestDestructive(t *testing.T) {
	for _, c := range destructive {
		if got := describe(read(withHoles(c.text), Any, nothingMade).losses); got != withHoles(c.want) {
			t.Errorf("%s\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestHarmless(t *testing.T) {
	for _, text := range harmless {
		if got := describe(read(withHoles(text), Postgres, nothingMade).losses); got != "" {
			t.Errorf("%s\nwould %s", text, got)
		}
	}
}

func TestStoredRoutineDoesNotRun(t *testing.T) {
	const text = "DELIMITER //\nCREATE PROCEDURE p() BEGIN DELETE FROM a; DELETE FROM b; END//\nDELIMITER ;"
	if got := describe(read(text, MySQL, nothingMade).losses); got != "" {
		t.Errorf("would %s", got)
	}
}

func TestMySQLCannotRollBackDrop(t *testing.T) {
	if len(read("BEGIN; DROP TABLE t; ROLLBACK", MySQL, nothingMade).losses) == 0 {
		t.Error("the DROP counts as rolled back")
	}
	if len(read("BEGIN; DELETE FROM t; ROLLBACK", MySQL, nothingMade).losses) > 0 {
		t.Error("the DELETE does not count as rolled back")
	}
}

func TestChanges(t *testing.T) {
	for text, want := range map[string]bool{
		"INSERT INTO t VALUES (1)": true, "UPDATE t SET a = 1 WHERE b = 2": true, "PRAGMA user_version = 9": true, "VACUUM": true, "§": true,
		"SELECT replace(a, 'update', '') FROM t": false, "PRAGMA table_info(t)": false, "EXPLAIN QUERY PLAN DELETE FROM t": false,
	} {
		if got := read(withHoles(text), Standard, nothingMade).changes; got != want {
			t.Errorf("%s: changes = %v", text, got)
		}
	}
}

func TestURL(t *testing.T) {
	for url, want := range map[string]Database{
		"sqlite:///app.db": {File: "app.db"}, "sqlite+aiosqlite:////srv/app.db": {File: "/srv/app.db"}, "sqlite://": {Memory: true},
		"file:x?mode=memory": {Memory: true}, "postgres://db/shop": {Dialect: Postgres}, "shop": {},
	} {
		if got := URL(url); got != want {
			t.Errorf("%s: got %+v, want %+v", url, got, want)
		}
	}
}

func TestPieces(t *testing.T) {
	got := slices.Collect(Pieces("select '\\! a', t\n.b;\n.read x.sql\nselect 1 \\g out", Postgres))
	want := []Piece{{"", "select '\\! a', t\n.b;\n"}, {".read", "x.sql"}, {"", "select 1 "}, {`\g`, "out"}, {}}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzRead checks that no text is harmful inside a string, and that none hides a statement before it.
func FuzzRead(f *testing.F) {
	for _, c := range destructive {
		f.Add(c.text)
	}
	for _, text := range harmless {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for dialect := Any; dialect <= Slashed; dialect++ {
			if len(read("DROP TABLE first;"+text, dialect, nothingMade).losses) == 0 {
				t.Errorf("dialect %d misses the first statement", dialect)
			}
			Generated(text, dialect)
			for range Pieces(text, max(dialect, Postgres)) {
				continue
			}
		}
		if got := describe(read("SELECT '"+strings.ReplaceAll(text, "'", "''")+"'", Postgres, nothingMade).losses); got != "" {
			t.Errorf("a string would %s", got)
		}
	})
}

func BenchmarkDump(b *testing.B) {
	dump := strings.Repeat("INSERT INTO t VALUES (1, 2, 3, 'abc');\n", 25_000)
	for b.Loop() {
		for piece := range Pieces(dump, Postgres) {
			Generated(piece.Text, Postgres)
			read(piece.Text, Postgres, nothingMade)
		}
	}
}

// FuzzSkim checks that a skim only ever leaves text out.
func FuzzSkim(f *testing.F) {
	f.Add("INSERT INTO t VALUES ('a\\';\n'); DROP TABLE t;\nCOPY t FROM stdin;\n1\n\\.\nSELECT 1\nGO\n")
	f.Fuzz(func(t *testing.T, text string) {
		if kept, _ := Skim(strings.NewReader(text), MySQL); len(kept) > len(text) {
			t.Errorf("%q became %q", text, kept)
		}
	})
}
