package sql

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
)

// reading is what one text does when it is read in one dialect.
type reading struct {
	dialect Dialect
	// keepsDDL is set where a rollback does not undo DROP and TRUNCATE.
	keepsDDL bool
	// made reports what earlier steps of the call created.
	made func(name string) bool

	// edits are those to chosen rows, which are no losses.
	losses, edits []loss
	// database is the one that the text has turned to, if any.
	database string
	// alters is set unless every statement is known to only read.
	alters  bool
	created []string
	// builds is set if the text creates a table, and changes if it alters the database in any way.
	builds, changes bool
	// These hold the other files that the text names.
	attached, read, written []string

	owned map[string]bool
	// begun and editsBegun are the numbers of losses and edits when the open transaction began.
	begun, editsBegun int
	inTransaction     bool
	depth             int
}

type loss struct {
	action, name string
	// column is the end of the name, with its dot, if that is a column's.
	column string
	// database is empty for the one that the client connected to.
	database string
	// rows is set where only rows change, which every database can roll back.
	rows bool
}

func (r *reading) script(t tokens) {
	for len(t) > 0 {
		end := t.find("; GO")
		if definesRoutine(t) {
			end, r.changes, r.alters = routineEnd(t), true, true
		} else if end > 0 {
			r.statement(t[:end])
		}
		t = t.from(end + 1)
	}
}

// definesRoutine reports a statement whose body is stored, not run.
func definesRoutine(t tokens) bool {
	const longestHead = 12
	head := t[:min(len(t), longestHead)].before("; AS TABLE VIEW INDEX")
	return t.is(0, "CREATE ALTER") && head.has("FUNCTION PROCEDURE PROC TRIGGER EVENT RULE TASK")
}

func routineEnd(t tokens) int {
	depth := 0
	for i := range t {
		switch {
		case t.is(i, "BEGIN CASE") && !t.is(i-1, "END") && !t.is(i+1, "TRAN TRANSACTION"):
			depth++
		case t.is(i, "END") && !t.is(i+1, "IF LOOP WHILE REPEAT"):
			depth--
		case t.is(i, "GO"), t.is(i, ";") && depth <= 0:
			return i
		}
	}
	return len(t)
}

func (r *reading) statement(t tokens) {
	switch {
	case t.is(0, "EXPLAIN DESCRIBE DESC") && !analyzes(t[1:]), t.is(0, "SHOW HELP"):
	case t.is(0, "GRANT REVOKE DENY COMMENT"), t.is(0, "ALTER") && t.is(1, "DEFAULT PUBLICATION"):
		r.changes, r.alters = true, true
	case t.is(0, "USE") && len(t) == 2:
		r.database = t[1].text
	case t.is(0, "MATCH OPTIONAL"):
		r.alters = r.alters || t.has("CREATE MERGE SET REMOVE DELETE")
		r.cypher(t)
	case t.is(0, "ATTACH"):
		if file := t.from(1).skip("DATABASE IF NOT EXISTS"); len(file) > 0 && File(file[0].text).File != "" {
			r.attached = append(r.attached, File(file[0].text).File)
		}
	default:
		maintains := t.is(0, "VACUUM REINDEX ANALYZE IMPORT") && !t.has("INTO")
		configures := t.is(0, "PRAGMA") && t.has("=")
		if maintains || configures || !word.Known(t[0].text) {
			r.changes = true
		}
		r.transaction(t)
		r.verbs(t)
		r.files(t)
		r.alters = r.alters || r.changes || !onlyReads(t)
	}
}

// onlyReads is for a statement in which no verb changes anything.
func onlyReads(t tokens) bool {
	const (
		reading = "SELECT WITH VALUES TABLE ( EXPLAIN DESCRIBE DESC SET RESET USE PRAGMA BEGIN START COMMIT END ROLLBACK ABORT " +
			"SAVEPOINT RELEASE DECLARE FETCH CLOSE PRINT RETURN UNWIND EXIT QUIT STATUS"
		changing = "INTO SETVAL NEXTVAL PG_TERMINATE_BACKEND PG_CANCEL_BACKEND PG_RELOAD_CONF PG_DROP_REPLICATION_SLOT GLOBAL PERSIST MASTER"
	)
	exports := t.is(0, "COPY") && t.has("TO")
	return t.is(0, reading) && !t.has(changing) || exports
}

// analyzes reports whether the options of EXPLAIN make it run the statement.
func analyzes(t tokens) bool {
	if t.is(0, "(") && t[0].span > 0 {
		t = t[1:t[0].span]
	}
	return t.has("ANALYZE ANALYSE")
}

func (r *reading) transaction(t tokens) {
	switch {
	case t.is(0, "BEGIN START") && (len(t) == 1 || t.is(1, "TRANSACTION TRAN WORK ISOLATION DEFERRED IMMEDIATE EXCLUSIVE")):
		if !r.inTransaction {
			r.inTransaction, r.begun, r.editsBegun = true, len(r.losses), len(r.edits)
		}
	case t.is(0, "COMMIT"), t.is(0, "END") && r.depth == 0:
		r.inTransaction = false
	case t.is(0, "ROLLBACK ABORT") && !t.has("TO") && r.inTransaction:
		pending := r.losses[r.begun:]
		if !r.keepsDDL || !slices.ContainsFunc(pending, func(l loss) bool { return !l.rows }) {
			r.losses = r.losses[:r.begun]
		}
		r.inTransaction, r.edits = false, r.edits[:r.editsBegun]
	}
}

// verbs looks at every word, since a statement may stand inside a CTE or a block, and T-SQL needs no semicolons.
func (r *reading) verbs(t tokens) {
	for i := 0; i < len(t); i++ {
		if !t.isVerb(i) {
			continue
		}
		rest := t[i+1:]
		switch t[i].key {
		case "CREATE":
			r.create(rest.clause())
		case "DROP", "REMOVE":
			r.drop(rest.clause())
		case "TRUNCATE":
			r.truncate(rest.clause())
		case "DELETE":
			r.delete(rest.clause())
		case "UPDATE":
			r.update(rest.clause())
		case "ALTER":
			i += r.alter(rest)
		case "DO", "EXEC", "EXECUTE":
			r.dynamic(rest.clause())
			continue
		}
		r.changes = true
	}
}

// isVerb tells a word that begins a statement from the same word in ON DELETE, FOR UPDATE or replace(a, b).
func (t tokens) isVerb(i int) bool {
	const nounAfter = "ON FOR KEY OR AFTER BEFORE OF AS SELECT WHERE AND BY FROM INTO TABLE COLUMN , . = @ :"
	switch {
	case t[i].kind != bare, !t.is(i, "CREATE DROP TRUNCATE DELETE UPDATE ALTER INSERT REPLACE MERGE DO EXEC EXECUTE"):
		return i == 0 && t.is(0, "REMOVE")
	case t.is(i+1, "(") && !t.is(i, "EXEC EXECUTE"), t.is(i-2, "ON") && t.is(i-1, "COMMIT"):
		return false
	}
	return !t.is(i-1, nounAfter) || t.is(i-3, "SET") && t.is(i-1, "ON")
}

// clause ends where the next statement begins, or the parenthesis around this one closes.
func (t tokens) clause() tokens {
	for i := 0; i < len(t); i += 1 + t[i].span {
		if t.is(i, ")") || t.isVerb(i) {
			return t[:i]
		}
	}
	return t
}

// dynamic follows a block or a statement that is given as a string.
func (r *reading) dynamic(t tokens) {
	t = t.skip("IMMEDIATE LANGUAGE PLPGSQL FORMAT CONCAT SP_EXECUTESQL SP_MSFOREACHTABLE (")
	if len(t) == 0 || t[0].kind != literal || r.depth == limit.SQLDepth {
		return
	}
	inner, _ := tokenize(t.before(", USING LANGUAGE").concatenation(), r.dialect)
	r.depth++
	r.script(inner)
	r.depth--
}

// concatenation joins the strings of an expression, with a hole for whatever stands between them.
func (t tokens) concatenation() string {
	var b strings.Builder
	for i := 0; i < len(t); i += 1 + t[i].span {
		if t[i].kind == literal {
			b.WriteString(t[i].text)
		} else if t.is(i-1, "|| +") {
			b.WriteString(word.Unknown)
		}
	}
	return b.String()
}

func (r *reading) own(name string) {
	if r.owned == nil {
		r.owned = map[string]bool{}
	}
	r.owned[strings.ToLower(name)], r.created = true, append(r.created, name)
}

// disposable reports what the call itself created, and temporary tables.
func (r *reading) disposable(name string) bool {
	name = strings.ToLower(name)
	schema, _, _ := strings.Cut(name, ".")
	if strings.Contains(name, word.Unknown) {
		return false
	}
	created := r.owned[name] || r.owned[schema] || r.made(name)
	return created || word.MatchAny("#* temp.* pg_temp.* tempdb.*", name)
}

func (r *reading) lose(l loss) {
	if l.name == "" || !r.disposable(l.name) {
		r.losses = append(r.losses, r.placed(l))
	}
}

// edit notes a change to chosen rows.
func (r *reading) edit(action, table string) {
	if !r.disposable(table) {
		r.edits = append(r.edits, r.placed(loss{action: action, name: table}))
	}
}

// placed gives a loss its database. A name may begin with that of one, except where it begins with a schema's.
func (r *reading) placed(l loss) loss {
	parts := strings.Split(strings.TrimSuffix(l.name, l.column), ".")
	hasSchemas := r.dialect == Postgres || r.dialect == Standard
	switch kind := l.action[strings.LastIndexByte(l.action, ' ')+1:]; {
	case word.In(kind, "database keyspace") || kind == "schema" && r.dialect == MySQL:
		l.database = l.name
	case word.In(kind, "user role tablespace"):
		l.database = word.Unknown
	case len(parts) > 2 || len(parts) == 2 && !hasSchemas:
		l.database = parts[0]
	default:
		l.database = r.database
	}
	return l
}
