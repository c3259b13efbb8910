package sql

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
)

const (
	// holders are the kinds of thing that hold data or rights of their own. Plain views, indexes and routines do not.
	holders = "TABLE TABLES DATABASE SCHEMA KEYSPACE COLUMNFAMILY TABLESPACE CATALOG MEASUREMENT SERIES SHARD BUCKET " +
		"COLLECTION GRAPH NAMESPACE STAGE USER ROLE"
	// owners take tables or columns with them when they are dropped with CASCADE.
	owners = "TYPE DOMAIN EXTENSION"
	// notColumns are what ALTER TABLE can add or drop without touching data.
	notColumns = "CONSTRAINT INDEX KEY PRIMARY FOREIGN UNIQUE CHECK DEFAULT NOT IDENTITY EXPRESSION PROJECTION STATISTICS " +
		"SYSTEM PERIOD ROW CLUSTERING SEARCH MASKING"
)

func (r *reading) create(t tokens) {
	temporary := t.skip("OR REPLACE GLOBAL LOCAL").is(0, "TEMP TEMPORARY VOLATILE")
	replaces := t.is(0, "OR")
	t = t.skip("OR REPLACE GLOBAL LOCAL TEMP TEMPORARY VOLATILE UNLOGGED VIRTUAL TRANSIENT")
	if !t.is(0, holders) {
		return
	}
	r.builds = true
	// What is created only if it is missing may have been there, full of data.
	switch name, _ := t.from(1).skip("IF NOT EXISTS").name(); {
	case temporary || !t.is(1, "IF") && !replaces:
		r.own(name)
	case replaces && t.is(0, "TABLE DATABASE SCHEMA"):
		r.lose(loss{action: "replace the " + strings.ToLower(t.key(0)), name: name})
	}
}

func (r *reading) drop(t tokens) {
	switch kind := strings.ToLower(t.key(0)); {
	case t.is(0, holders) && !t.is(1, "MAPPING"), t.is(0, owners) && t.has("CASCADE"):
		r.loseEach("drop the "+kind, t.from(1).skip("IF EXISTS FROM"))
	case t.is(0, "MATERIALIZED"):
		r.loseEach("drop the materialized view", t.from(2).skip("IF EXISTS"))
	case t.is(0, "OWNED"):
		r.loseEach("drop all that is owned by", t.from(2))
	case t.is(0, "ALL") && t.is(1, "OBJECTS"):
		r.lose(loss{action: "drop every table"})
	}
}

func (r *reading) truncate(t tokens) {
	if !t.is(0, "FROM AS") {
		r.loseEach("empty the table", t.skip("TABLE ONLY IF EXISTS"))
	}
}

func (r *reading) loseEach(action string, list tokens) {
	for _, item := range list.split(",") {
		if name, _ := item.name(); name != "" {
			r.lose(loss{action: action, name: name})
		}
	}
}

func (r *reading) delete(t tokens) {
	if from := t.before("WHERE").find("FROM"); t.is(from, "FROM") {
		t = t[from+1:]
	}
	name, rest := t.skip("ONLY").name()
	switch {
	case name == "" || t.is(0, "WHEN WHERE"):
	case everyRow(rest):
		r.lose(loss{action: "delete every row of", name: name, rows: true})
	default:
		r.edit("delete rows of", name)
	}
}

func (r *reading) update(t tokens) {
	t = t.skip("ONLY LOW_PRIORITY IGNORE OR REPLACE ROLLBACK ABORT FAIL")
	set := t.find("SET")
	if name, _ := t.name(); set > 0 && set < len(t) {
		r.overwrite(name, t[set+1:], t[1:])
	}
}

// overwrite lets new columns be filled in, as migrations do.
func (r *reading) overwrite(table string, assignments, clauses tokens) {
	old := slices.ContainsFunc(assignments.before("WHERE FROM RETURNING").split(","), func(a tokens) bool {
		column, _ := a.name()
		return !r.disposable(table + "." + column)
	})
	if old && everyRow(clauses) {
		r.lose(loss{action: "overwrite every row of", name: table, rows: true})
	} else {
		r.edit("change rows of", table)
	}
}

// alter returns how many tokens it has dealt with.
func (r *reading) alter(t tokens) int {
	if !t.is(0, "TABLE") {
		return 0
	}
	table, rest := t.from(1).skip("IF EXISTS ONLY").name()
	if rest.is(0, "ON") && rest.is(1, "CLUSTER") {
		rest = rest.from(3)
	}
	switch {
	case rest.is(0, "DELETE"):
		if everyRow(rest.from(1).clause()) {
			r.lose(loss{action: "delete every row of", name: table})
		}
	case rest.is(0, "UPDATE"):
		r.overwrite(table, rest.from(1).clause(), rest.from(1).clause())
	default:
		for _, change := range rest.alterations().split(",") {
			r.alterPart(table, change)
		}
	}
	return len(t) - len(rest.from(1))
}

// alterations ends before the next statement. ALTER and DROP begin one only with TABLE after them.
func (t tokens) alterations() tokens {
	for i := 0; i < len(t); i += 1 + t[i].span {
		if t.is(i, ")") || t.is(i, "ALTER DROP") && t.is(i+1, "TABLE") {
			return t[:i]
		}
	}
	return t
}

func (r *reading) alterPart(table string, t tokens) {
	part, _ := t.from(1).skip("COLUMN IF NOT EXISTS (").name()
	switch {
	case t.is(1, notColumns):
	case t.is(0, "ADD") && !t.is(1, "IF") && !t.is(2, "IF"):
		r.own(table + "." + part)
	case t.is(0, "DROP TRUNCATE") && t.is(1, "PARTITION PART DETACHED"):
		r.lose(loss{action: "drop a partition of", name: table})
	case t.is(0, "DROP") || t.is(0, "CLEAR") && t.is(1, "COLUMN"):
		if !r.disposable(table) {
			r.lose(loss{action: "drop the column", name: table + "." + part, column: "." + part})
		}
	}
}

// cypher finds a DELETE of all that a pattern matches, where no property narrows the pattern.
func (r *reading) cypher(t tokens) {
	end := t.find("DELETE")
	narrowed := slices.ContainsFunc(t[:end], func(token token) bool { return token.key == "{" || !word.Known(token.text) })
	if end < len(t) && !narrowed && everyRow(t[:end].before("DETACH WITH")) {
		r.lose(loss{action: "delete every node or relationship that its pattern matches", rows: true})
	}
}
