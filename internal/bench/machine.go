//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"guard/capability"
	"guard/ledger"
)

const session = "bench"

// machine is a throwaway home with a project in it.
type machine struct {
	// session, if not empty, replaces the usual one.
	session       string
	home, project string
	env           []string
	// response, if not nil, makes each payload the event after a call.
	response map[string]string
}

func newMachine(dir string) (*machine, error) {
	home, err := os.MkdirTemp(dir, "home-")
	if err != nil {
		return nil, err
	}
	m := &machine{home: home, project: filepath.Join(home, "project")}
	m.env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "CLAUDE_PROJECT_DIR=" + m.project}
	for name, text := range map[string]string{".gitignore": "node_modules/\n", "README.md": "# Project\n", "src/app.py": "print()\n"} {
		err = errors.Join(err, m.write(name, text))
	}
	return m, errors.Join(err, m.git("init -q"), m.commit())
}

func (m *machine) write(name, text string) error {
	path := filepath.Join(m.project, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}

func (m *machine) git(command string) error {
	cmd := exec.Command("git", strings.Fields("-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 "+command)...)
	cmd.Dir, cmd.Env = m.project, m.env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("git %s: %w: %s", command, err, out)
	}
	return nil
}

func (m *machine) commit() error { return errors.Join(m.git("add ."), m.git("commit -qm Add")) }

func (m *machine) addFiles(folder string, n int, tracked bool) error {
	const perFolder = 100
	for i := range n {
		if err := m.write(fmt.Sprintf("%s/%d/file%d.js", folder, i/perFolder, i), "export {}\n"); err != nil {
			return err
		}
	}
	if !tracked {
		return nil
	}
	return m.commit()
}

// addEntries stores n calls. With facts, they give the agent session files that it made, and files that it downloaded.
func (m *machine) addEntries(n int, withFacts bool) error {
	l, err := ledger.Open(filepath.Join(m.home, ".local/state/guard/guard.db"))
	if err != nil {
		return err
	}
	err = l.Update(func(tx *ledger.Tx) (err error) {
		for i := 0; i < n && err == nil; i++ {
			var facts []capability.Fact
			if withFacts {
				facts = append(facts, m.fact(i))
			}
			err = tx.Append(&ledger.Entry{
				Host: "claude", Session: session + "@claude", Tool: "Bash", Call: ordinary[i%len(ordinary)],
				Project: m.project, Repository: m.project, Dir: m.project,
			}, facts...)
		}
		return err
	})
	return errors.Join(err, l.Close())
}

func (m *machine) fact(i int) capability.Fact {
	if i%2 == 0 {
		file := fmt.Sprintf("%s/downloads/file%d", m.project, i)
		return capability.Fact{Kind: capability.FileHolds, Subject: file, Detail: "network example.com"}
	}
	return capability.Fact{Kind: capability.FileCreated, Subject: fmt.Sprintf("%s/src/made/file%d.py", m.project, i)}
}
