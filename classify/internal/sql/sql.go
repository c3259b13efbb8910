// Package sql works out what SQL, and its kin CQL, Cypher and the MongoDB shell's calls, would destroy.
package sql

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/world"
)

// Dialect decides how strings, quoted names and comments are written.
type Dialect int

// The dialects.
const (
	// Any tries the common spellings, and takes the worst reading that is well formed.
	Any Dialect = iota
	// Postgres has dollar quotes, nested comments and strings with an E before them.
	Postgres
	// MySQL has backslash escapes, # comments and comments that run. It cannot roll back DROP or TRUNCATE.
	MySQL
	// Standard has [names] besides the standard's forms, as SQLite and SQL Server do.
	Standard
	// Slashed has // comments and backslash escapes, as Cypher, CQL and Snowflake do.
	Slashed
	// javaScript is Slashed without -- comments.
	javaScript
)

// Database is what is known of where the text runs. The zero value is a server of any kind.
type Database struct {
	Dialect Dialect
	// File is the path of a database that lives in one.
	File   string
	Memory bool
	// ReadOnly is set where the database is opened so that no statement can change it.
	ReadOnly bool
	// Name is set where the text has turned to another of the server's databases than the one it connected to.
	Name string
}

// File returns the database that SQLite or DuckDB would open by this name, which may be a file: URI.
func File(name string) Database {
	query := ""
	if rest, ok := strings.CutPrefix(word.Plain(name), "file:"); ok {
		name, query, _ = strings.Cut(strings.TrimPrefix(rest, "//"), "?")
	}
	switch {
	case name == "", strings.HasPrefix(name, ":memory:"), strings.Contains(query, "mode=memory"):
		return Database{Memory: true}
	case strings.HasPrefix(name, "md:"), strings.Contains(name, "://"):
		return Database{}
	}
	return Database{File: name}
}

// URL returns the database that a connection string names.
func URL(url string) Database {
	scheme, rest, _ := strings.Cut(strings.TrimPrefix(word.Plain(url), "jdbc:"), ":")
	scheme, _, _ = strings.Cut(strings.ToLower(scheme), "+")
	switch {
	case scheme == "file":
		return File(url)
	case word.In(scheme, "sqlite sqlite3 duckdb"):
		// SQLAlchemy reads three slashes as a relative path and four as an absolute one; most others
		// read three as absolute, which a path into the temporary folder gives away.
		rest = strings.TrimPrefix(rest, "//")
		if !strings.HasPrefix(rest, "/tmp/") {
			rest = strings.TrimPrefix(rest, "/")
		}
		name, _, _ := strings.Cut(rest, "?")
		return File(name)
	case word.In(scheme, "postgres postgresql pg"):
		return Database{Dialect: Postgres}
	case word.In(scheme, "mysql mariadb"):
		return Database{Dialect: MySQL}
	}
	return Database{}
}

// Run reports what the text would destroy in the database, and any change to its file. It returns the rows.
func Run(s *scene.Step, text string, db Database) (rows string) {
	for option := range s.EachOption(text) {
		r := read(word.Plain(s.Resolve(option)), db.Dialect, func(name string) bool { return db.made(s, name) })
		// Text that builds a database where none exists yet usually begins by dropping its tables.
		fresh := r.builds && db.File != "" && s.Kind(db.File) == world.Missing
		if !fresh {
			db.report(s, r)
		}
		for _, name := range r.created {
			db.Made(s, name)
		}
		rows += db.useFiles(s, r)
	}
	return rows
}

// report tells the worst that the text does in each database.
func (db Database) report(s *scene.Step, r *reading) {
	var told []string
	for _, l := range slices.Concat(r.losses, r.edits) {
		if slices.Contains(told, l.database) || len(told) == limit.Alternatives {
			continue
		}
		told = append(told, l.database)
		there := db
		there.Name = cmp.Or(l.database, db.Name)
		elsewhere := func(other loss) bool { return other.database != l.database }
		if lost := slices.DeleteFunc(slices.Clone(r.losses), elsewhere); len(lost) > 0 {
			there.Destroy(s, l.name, describe(lost))
		} else if !db.disposable(s) {
			there.in(s).Risk(l.name, describe([]loss{l}))
		}
	}
	if r.alters && told == nil && !db.disposable(s) {
		db.Name = cmp.Or(r.database, db.Name)
		db.in(s).Change(s.Label, "run a statement that does more than read")
	}
}

// in returns the step with this database as where its effects land.
func (db Database) in(s *scene.Step) *scene.Step {
	if db.File != "" {
		return landing.Given(s, landing.Configured, capability.Landing{File: s.Short(s.Path(db.File))})
	}
	if db.Name == "" {
		return s
	}
	return s.At(func(l capability.Landing) capability.Landing {
		l.Database = s.Display(db.Name)
		return l
	})
}

// Destroy reports the loss of something in the database, unless nothing there is worth keeping.
// The action completes "The command would ...".
func (db Database) Destroy(s *scene.Step, name, action string) {
	if db.disposable(s) || db.made(s, name) {
		return
	}
	if db.File != "" {
		action += " in " + s.Short(s.Path(db.File))
	}
	target := capability.Target{Name: word.Plain(cmp.Or(name, s.Label))}
	db.in(s).Emit(s.LoseFile(capability.Effect{Capability: capability.DataDestroy, Target: target, Action: action}, db.File))
}

// Made records that the call created something, so that its later steps may drop it. Later calls
// may not: an agent that is told "it already exists" often drops the real thing next.
func (db Database) Made(s *scene.Step, name string) { madeIn(s)[db.key(name)] = true }

func (db Database) made(s *scene.Step, name string) bool {
	return madeIn(s)[db.key(name)] && name != "" && !strings.Contains(name, word.Unknown)
}

// object is a table or the like in a database's file, or else on a server.
type object struct{ file, name string }

func (db Database) key(name string) object { return object{db.File, strings.ToLower(name)} }

func madeIn(s *scene.Step) map[object]bool {
	return scene.State(s, func() map[object]bool { return map[object]bool{} })
}

func (db Database) disposable(s *scene.Step) bool {
	if db.File == "" || db.ReadOnly {
		return db.Memory || db.ReadOnly
	}
	p, local := s.LocalPath(db.File)
	if local && len(s.FactsAt(capability.WorkMoved, p)) > 0 {
		return false
	}
	return s.Place(db.File) == capability.Scratch || local && len(s.FactsAt(capability.FileCreated, p)) > 0
}

// Looks reports whether text of unknown purpose begins as a statement does. Prose may pass too,
// so use it only where SQL is likely.
func Looks(text string) bool {
	const head = 4096
	tokens, _ := tokenize(text[:min(len(text), head)], Postgres)
	return tokens.is(0, "SELECT INSERT UPDATE DELETE DROP TRUNCATE ALTER CREATE WITH BEGIN START DO EXPLAIN "+
		"MERGE MATCH USE SET PRAGMA EXEC EXECUTE DECLARE REPLACE")
}

// read returns the worst of the dialect's readings.
func read(text string, dialect Dialect, made func(name string) bool) *reading {
	dialects := []Dialect{dialect}
	if dialect == Any {
		dialects = []Dialect{Postgres, MySQL}
	}
	var first *reading
	for _, d := range dialects {
		tokens, wellFormed := tokenize(text, d)
		r := &reading{dialect: d, keepsDDL: dialect == MySQL, made: made}
		r.script(tokens)
		switch {
		case wellFormed && len(r.losses) > 0:
			return r
		case first == nil, wellFormed:
			first = r
		}
	}
	return first
}

func describe(losses []loss) string {
	const maxNamed = 2
	var actions []string
	for _, l := range losses {
		action := strings.TrimSpace(l.action + " " + l.name)
		if slices.Contains(actions, action) {
			continue
		}
		if len(actions) == maxNamed {
			return strings.Join(actions, ", ") + " and more"
		}
		actions = append(actions, action)
	}
	return strings.Join(actions, " and ")
}
