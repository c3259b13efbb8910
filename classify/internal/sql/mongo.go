package sql

import (
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// Mongo reports what a script for the MongoDB shell would destroy.
func Mongo(s *scene.Step, script string) {
	t, _ := scan(word.Plain(s.Resolve(script)), javaScript)
	for i := range t {
		if !t.is(i-1, ".") || !t.is(i+1, "(") {
			continue
		}
		if action := mongoCall(t[i].key, t[i+2:]); action != "" {
			name := t.receiver(i)
			Database{}.Destroy(s, name, strings.TrimSpace(action+" "+name))
			return
		}
	}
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
