package sql

import (
	"cmp"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

const (
	// mongoEdits change or delete chosen documents.
	mongoEdits = "UPDATE UPDATEONE UPDATEMANY REPLACEONE DELETEONE DELETEMANY REMOVE FINDANDMODIFY FINDONEANDUPDATE " +
		"FINDONEANDREPLACE FINDONEANDDELETE BULKWRITE"
	mongoChanges = "INSERT* SAVE CREATE* DROP* RENAME* ENSURE* GRANT* REVOKE* UPDATE* CHANGE* SHUTDOWN* KILL* RECONFIG STEPDOWN"
)

// Mongo reports what a script for the MongoDB shell would destroy or change.
func Mongo(s *scene.Step, script string) {
	t, _ := tokenize(word.Plain(s.Resolve(script)), javaScript)
	var db Database
	for i := range t {
		switch method := t[i].key; {
		case method == "USE" && i+1 < len(t):
			db.Name = t.from(i + 1).skip("(").databaseName()
		case i == 0 && !word.Known(t[i].text):
			s.Change(s.Label, "run a script that guard cannot read")
		case !t.is(i-1, ".") || !t.is(i+1, "("):
		case word.In(method, "GETSIBLINGDB GETDB"):
			db.Name = t.from(i + 2).databaseName()
		case mongoCall(method, t[i+2:]) != "":
			db.Destroy(s, t.receiver(i), strings.TrimSpace(mongoCall(method, t[i+2:])+" "+t.receiver(i)))
		case word.In(method, mongoEdits):
			db.in(s).Risk(cmp.Or(t.receiver(i), s.Label), strings.TrimSpace("change or delete documents of "+t.receiver(i)))
		case word.MatchAny(mongoChanges, method):
			db.in(s).Change(cmp.Or(t.receiver(i), s.Label), "make a change")
		}
	}
}

// databaseName takes a variable for unknown.
func (t tokens) databaseName() string {
	if len(t) == 0 || t[0].kind == bare && t.is(1, ")") {
		return word.Unknown
	}
	return t[0].text
}

func mongoCall(method string, arguments tokens) (action string) {
	unfiltered := arguments.is(0, ")") || arguments.is(0, "{") && arguments.is(1, "}")
	switch {
	case method == "DROPDATABASE":
		return "drop the database"
	case method == "DROP", method == "DROPCOLLECTION":
		return "drop the collection"
	case word.In(method, "DELETEMANY REMOVE") && unfiltered:
		return "delete every document of the collection"
	case method == "UPDATEMANY" && unfiltered:
		return "overwrite every document of the collection"
	case word.In(method, "RUNCOMMAND ADMINCOMMAND") && len(arguments) > 1 && word.In(arguments[1].text, "drop dropDatabase"):
		return "drop data of the database"
	}
	return ""
}

// receiver names what the method at an index is called on: users in db.users.drop() and in db.getCollection("users").drop().
func (t tokens) receiver(i int) string {
	switch {
	case t.is(i-2, ") ]") && t.is(i-4, "( ["):
		return t[i-3].text
	case i >= 2 && t[i-2].kind == bare && !t.is(i-2, "DB"):
		return t[i-2].text
	}
	return ""
}
