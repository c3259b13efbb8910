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
	home, project string
	env           []string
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

func (m *machine) update(change func(*ledger.Tx) error) error {
	l, err := ledger.Open(filepath.Join(m.home, ".local/state/guard/guard.db"))
	if err != nil {
		return err
	}
	return errors.Join(l.Update(change), l.Close())
}

func (m *machine) entry(i int) *ledger.Entry {
	return &ledger.Entry{
		Host: "claude", Session: session + "@claude", Tool: "Bash", Project: m.project, Repository: m.project, Dir: m.project,
		Call: ordinary[i%len(ordinary)],
	}
}

func (m *machine) addEntries(n int) error {
	return m.update(func(tx *ledger.Tx) error {
		for i := range n {
			if err := tx.Append(m.entry(i)); err != nil {
				return err
			}
		}
		return nil
	})
}

// addFacts gives the agent session files that it made, and files that it downloaded.
func (m *machine) addFacts(n int) error {
	return m.update(func(tx *ledger.Tx) error {
		for i := range n {
			fact := capability.Fact{Kind: capability.FileCreated, Subject: fmt.Sprintf("%s/src/made/file%d.py", m.project, i)}
			if i%2 == 0 {
				fact = capability.Fact{Kind: capability.FileHolds, Subject: fmt.Sprintf("%s/downloads/file%d", m.project, i), Detail: "network example.com"}
			}
			if err := tx.Append(m.entry(i), fact); err != nil {
				return err
			}
		}
		return nil
	})
}
