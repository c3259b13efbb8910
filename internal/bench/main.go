//go:build unix

// Bench times guard hook as a whole process, beside a Go program that only reads its input.
// Run it from the top of the repository, on an idle machine:
//
//	go run ./internal/bench
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"text/tabwriter"
)

// ordinary is a mix of commands in about the proportions that agents run them. They are judged, never run.
var ordinary = []string{
	"git status --short", "git log --oneline -5 && git diff --stat", "git add src/app.py && git commit -m 'Fix the parser'",
	"grep -n 'def main' src/app.py | head -20", "ls -la src", "sed -n '1,120p' src/app.py", "cat README.md",
	"gh pr view 12 --json title,state | jq -r .title", "cd src && go test ./... 2>&1 | tail -30", "rg -n TODO src",
	"find . -name '*.py' -not -path './node_modules/*' | head", "python3 -c 'import json; print(json.dumps({}))'",
}

// scenario is one row of the result.
type scenario struct {
	name     string
	commands []string
	calls    int
	prepare  func(*machine) error
}

func scenarios(calls int) []scenario {
	large := func(m *machine) error { return m.addFiles("packages", 50_000, true) }
	return []scenario{
		{"ordinary calls", ordinary, calls, nil},
		{"with 1,000,000 entries", ordinary, calls, func(m *machine) error { return m.addEntries(1_000_000-2*calls, false) }},
		{"with 10,000 facts in the agent session", ordinary, calls, func(m *machine) error { return m.addEntries(10_000, true) }},
		{"in a repository of 50,000 files", ordinary, calls, large},
		{"deleting one of its folders", []string{"rm -rf packages/7"}, calls / 10, large},
		{"deleting a node_modules of 100,000 files", []string{"rm -rf node_modules"}, calls / 10,
			func(m *machine) error { return m.addFiles("node_modules", 100_000, false) }},
	}
}

func main() {
	calls := flag.Int("calls", 1200, "calls for each ordinary row")
	flag.Parse()
	log.SetFlags(0)
	if err := run(max(*calls, 10)); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(calls int) error {
	dir, err := os.MkdirTemp("", "guard-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	programs, err := build(dir)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tmedian\tp99\tmedian against empty\tp99 against empty\tpeak memory")
	for _, s := range scenarios(calls) {
		log.Print(s.name, " ...")
		m, err := newMachine(dir)
		if err == nil && s.prepare != nil {
			err = s.prepare(m)
		}
		if err != nil {
			return err
		}
		r, err := m.measure(programs, s.commands, s.calls)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%.2f ms\t%.2f ms\t%.2f×\t%.2f×\t%.0f MB\n", s.name, r.median, r.p99, r.median/r.floor, r.p99/r.floor, r.megabytes)
	}
	return table.Flush()
}
