//go:build unix

// Bench times guard hook as a whole process, beside a Go program that only reads its input.
// Run it from the top of the repository, on an idle machine:
//
//	go run ./internal/bench
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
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
	// each, if not nil, runs before every call, and is not timed.
	each func(m *machine, call int) error
}

func scenarios(calls int) []scenario {
	large := func(m *machine) error { return m.addFiles("packages", 50_000, true) }
	huge := func(m *machine) error { return m.addFiles("packages", 100_000, true) }
	return []scenario{
		{"ordinary calls", ordinary, calls, nil, nil},
		{"with 1,000,000 entries", ordinary, calls, func(m *machine) error { return m.addEntries(1_000_000-2*calls, false) }, nil},
		{"with 10,000 facts in the agent session", ordinary, calls, func(m *machine) error { return m.addEntries(10_000, true) }, nil},
		{"in a repository of 50,000 files", ordinary, calls, large, nil},
		{"deleting one of its folders", []string{"rm -rf packages/7"}, calls / 10, large, nil},
		{"deleting a node_modules of 100,000 files", []string{"rm -rf node_modules"}, calls / 10,
			func(m *machine) error { return m.addFiles("node_modules", 100_000, false) }, nil},
		{"ordinary calls, with laws and a reviewer", ordinary, calls, withLaws, nil},
		{"a write", []string{"echo text > notes.md"}, calls, nil, nil},
		{"a write that no law covers, with laws and a reviewer", []string{"echo text > notes.md"}, calls, withLaws, nil},
		{"ls", []string{"ls"}, calls, nil, nil},
		{"deleting a committed file, with nothing to save", []string{"rm src/app.py"}, calls, nil, nil},
		{"saving one new file of 8 KB", []string{"rm notes.md"}, calls, nil, func(m *machine, call int) error {
			return m.write("notes.md", strings.Repeat(fmt.Sprintf("%7d\n", call), 1000))
		}},
		{"a session's first call in 100,000 files, undo off", []string{"ls"}, calls / 20, func(m *machine) error {
			return errors.Join(huge(m), m.write("../.config/guard/policy.toml", "undo.enabled = false\n"))
		}, newSession},
		{"the same, starting a checkpoint", []string{"ls"}, calls / 20, huge, newSession},
		{"after a call that printed nothing", []string{"ls"}, calls, printing(0), nil},
		{"after 2 KB of output", []string{"ls"}, calls, printing(2_000), nil},
		{"after 30 KB of output", []string{"ls"}, calls, printing(30_000), nil},
		{"after 1 MB of output", []string{"ls"}, calls / 20, printing(1_000_000), nil},
		{"after 10 MB of output", []string{"ls"}, calls / 20, printing(10_000_000), nil},
	}
}

// printing turns to the event after a call, in a project with an env file and ten folders.
func printing(size int) func(*machine) error {
	const line = "    return render_page(request.user, items[0].name) # as in docs/pages.md\n"
	return func(m *machine) error {
		m.response = map[string]string{"stdout": strings.Repeat(line, size/len(line))}
		err := m.write(".env", "PORT=3000\nAPI_KEY=made-up-1234\nDB_PASSWORD=made-up-5678\n")
		for i := range 10 {
			err = errors.Join(err, m.write(fmt.Sprintf("folder%d/file.py", i), ""))
		}
		return err
	}
}

// withLaws names a reviewer that fails, so that a call which reached it would end the run.
func withLaws(m *machine) error {
	policy := "[review]\ncommand = ['false']\n"
	for i := range 3 {
		policy += fmt.Sprintf("[[law]]\nid = 'law-%d'\npaths = ['src/**']\nrule = 'No error is swallowed.'\n", i)
	}
	return m.write("../.config/guard/policy.toml", policy)
}

// newSession leaves the last checkpoint time to end, so that the next call starts another.
func newSession(m *machine, call int) error {
	time.Sleep(time.Second)
	m.session = "session-" + strconv.Itoa(call)
	return m.write("notes.md", m.session)
}

func main() {
	calls := flag.Int("calls", 1200, "calls for each ordinary row")
	only := flag.String("only", "", "run just the rows that this regular expression matches")
	flag.Parse()
	log.SetFlags(0)
	if err := run(max(*calls, 20), *only); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(calls int, only string) error {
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
		if chosen, err := regexp.MatchString(only, s.name); err != nil {
			return err
		} else if !chosen {
			continue
		}
		log.Print(s.name, " ...")
		m, err := newMachine(dir)
		if err == nil && s.prepare != nil {
			err = s.prepare(m)
		}
		if err != nil {
			return err
		}
		r, err := m.measure(programs, s)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%.2f ms\t%.2f ms\t%.2f×\t%.2f×\t%.0f MB\n", s.name, r.median, r.p99, r.median/r.floor, r.p99/r.floor, r.megabytes)
	}
	return table.Flush()
}
