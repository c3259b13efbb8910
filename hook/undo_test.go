package hook_test

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"guard/capability"
	"guard/internal/saves"
	"guard/internal/undo"
)

// destructive is a grammar of commands that stay inside the project. Each F is one of its files,
// each W one with work in it, and each D one of its folders.
var destructive = []string{
	"rm W", "rm -f F W", "rm -rf D", "rm -f D/*", "find D -type f -delete", "cp F W", "mv F W", "sort F > W", "echo new > W", ": > W",
	"truncate -s 0 W", "sed -i.orig s/./x/ F W", "ln -sf ../README.md W", "cat F | tee W", "cd D && rm -rf -- *",
	"git reset -q --hard", "git checkout -q -- .", "git checkout -q HEAD -- D", "git restore D", "git clean -qfd", "git clean -qfdx D",
	"git stash drop -q", "git stash clear", "git branch -qD unmerged-topic", "git stash -q && git stash drop -q", "git reset -q",
	"git reset -q --hard && git clean -qfd && git stash clear",
}

// state is all that undo must bring back.
func (d *desk) state() map[string]string {
	state := map[string]string{}
	d.must(filepath.WalkDir(d.project, func(p string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" {
			return cmp.Or(err, filepath.SkipDir)
		}
		if info, _ := entry.Info(); !entry.IsDir() && !strings.Contains(p, "__pycache__") {
			state[p] = fmt.Sprintf("%v %q", info.Mode(), saves.Current(p))
		}
		return nil
	}))
	for _, listing := range []string{"git ls-files --stage", "git stash list --format='%H %gs'", "git for-each-ref refs/heads"} {
		state[listing] = d.run(listing)
	}
	return state
}

// run really runs a command, in the test's own project.
func (d *desk) run(command string) string {
	sh := exec.Command("sh", "-c", command)
	sh.Dir = d.project
	out, _ := sh.Output() // A generated command may fail halfway, and undo must cope with that too.
	return string(out)
}

func (d *desk) undo(id string, r saves.Request) []saves.Result {
	d.Helper()
	k, err := undo.Open(new(capability.Policy).Undo())
	d.must(err)
	save, err := k.Find(id)
	d.must(err)
	results, _, err := k.Restore(save, r)
	d.must(err)
	return results
}

func TestUndoBringsEverythingBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the grammar is sh's")
	}
	work := []string{"src/app.py", "src/util.py", "src/staged.py", "notes/draft.md", "notes/deep/run.sh", `notes/with\ space`, ".env"}
	choices := map[string][]string{"W": work, "F": append([]string{"docs/old.md", "README.md"}, work...), "D": {"src", "notes", "notes/deep"}}
	m, random := newMachines(t), rand.New(rand.NewPCG(1, 2))
	for round := range 2 * len(destructive) {
		command := regexp.MustCompile(`\b[FWD]\b`).ReplaceAllStringFunc(destructive[round%len(destructive)], func(kind string) string {
			return choices[kind][random.IntN(len(choices[kind]))]
		})
		t.Run(command, func(t *testing.T) {
			d := m.desk(t, false)
			d.run(`echo 1 > src/clean.py; git add src/clean.py; git commit -qm Clean; echo 2 > docs/old.md; git stash -q -- docs
				echo staged > src/staged.py; echo staged > src/util.py; git add src/staged.py src/util.py
				printf 'edited\r\n\377' >> src/util.py; mkdir notes/deep; echo run > notes/deep/run.sh; chmod 750 notes/deep/run.sh
				echo spaced > 'notes/with space'; ln -s draft.md notes/link; chmod 600 .env`)
			before, objects := d.state(), d.run("find .git -type f | sort | xargs cksum")
			d.play("claude", "s", command)
			if objects != d.run("find .git -type f | sort | xargs cksum") {
				t.Error("saving wrote to the repository")
			}
			d.run(command + "; cd " + d.project + "; git reflog expire --expire-unreachable=now HEAD; git prune")
			if entries := d.entries(); entries[len(entries)-1].Saved > 0 {
				d.undo(undo.Last, saves.Request{})
			}
			after := d.state()
			for name, was := range before {
				if after[name] != was {
					t.Errorf("%s was %q, and is %q", name, was, after[name])
				}
			}
		})
	}
}

func TestALiveDatabaseComesBackWhole(t *testing.T) {
	d := newMachines(t).desk(t, true)
	file := filepath.Join(d.project, "data/live.db")
	count := func(statements string) (rows int, db *sql.DB) {
		db, err := sql.Open("sqlite", file)
		d.must(err)
		_, err = db.Exec(statements)
		d.must(cmp.Or(err, db.QueryRow("SELECT count(*) FROM t").Scan(&rows)))
		return rows, db
	}
	_, live := count("PRAGMA journal_mode = WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3)")
	d.expect(d.shell("claude", "s", "sqlite3 data/live.db 'DELETE FROM t'"), capability.Ask, "A copy is kept")
	_, err := live.Exec("DELETE FROM t")
	d.must(err)
	// The log of a process that was killed stays behind.
	log := saves.Current(file + "-wal")
	d.must(cmp.Or(live.Close(), os.WriteFile(file+"-wal", log, 0o600)))
	d.undo(undo.Last, saves.Request{})
	rows, restored := count("")
	if d.must(restored.Close()); rows != 3 {
		t.Errorf("%d rows are back, not 3", rows)
	}
}

func TestWorkAfterACallHasRunIsLaterWork(t *testing.T) {
	d := newMachines(t).desk(t, false)
	const command = "unknown-generator > notes/draft.md"
	d.shell("claude", "s", command)
	d.place("notes/draft.md", "generated\n")
	payload, err := json.Marshal(arguments{
		"hook_event_name": "PostToolUse", "session_id": "s", "cwd": d.project, "tool_name": "Bash", "tool_input": arguments{"command": command},
	})
	d.must(err)
	d.send("claude", string(payload))
	d.place("notes/draft.md", "later work\n")
	if results := d.undo(undo.Last, saves.Request{}); results[0].Outcome != saves.LeftAlone {
		t.Errorf("got %v", results)
	}
}
