package ledger_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"guard/capability"
	"guard/ledger"
)

func Example() {
	dir, err := os.MkdirTemp("", "ledger")
	check(err)
	defer os.RemoveAll(dir)
	l, err := ledger.Open(filepath.Join(dir, "guard.db"))
	check(err)
	defer l.Close()

	call := ledger.Entry{Session: "s1", Tool: "Bash", Call: "mkdir /srv/app/out"}
	check(l.Append(&call, capability.Fact{Kind: capability.FileCreated, Subject: "/srv/app/out"}))

	// A later call of the same agent session learns who made the folder.
	for _, fact := range l.Facts("s1").At("/srv/app/out/index.html") {
		earlier, err := l.Entry(fact.Entry)
		check(err)
		fmt.Println(fact.Kind, "by", earlier.Call)
	}
	// Output: file.created by mkdir /srv/app/out
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
