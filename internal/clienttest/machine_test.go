//go:build clients && linux

package clienttest

import (
	"context"
	"errors"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"guard/internal/host"
)

// patience is how long a client may take before it counts as hung.
const patience = 3 * time.Minute

// The project's one file, notes.txt, starts with an edit that is not committed.
const (
	committed = "committed\n"
	edited    = "edited\n"
)

// machine is a throwaway home with one client, a copy of guard and a project.
type machine struct {
	t                    *testing.T
	client               client
	home, project, guard string
	env                  []string
	// addressed holds the settings files that need the model's address, by their path in the home.
	addressed object
	// etc, if not empty, is the folder that programs see as /etc.
	etc string
	// person answers the prompts. Without one, the client runs headless.
	person *person
	// conversation is all that the model was sent in the last turn of the last session.
	conversation string
}

func newMachine(t *testing.T, c client) *machine {
	t.Helper()
	need(t, c)
	root := t.TempDir()
	home, temp := filepath.Join(root, "home"), filepath.Join(root, "tmp")
	bin := filepath.Join(home, "dev's tools") // which the entry has to quote
	m := &machine{t: t, client: c, home: home, project: filepath.Join(home, "project"), guard: filepath.Join(bin, "guard")}
	node, err := exec.LookPath("node")
	m.check(err)
	m.env = []string{
		"HOME=" + home, "TMPDIR=" + temp, "PATH=" + bin + ":" + filepath.Dir(node) + ":/usr/bin:/bin",
		"SHELL=/bin/bash", "GIT_CONFIG_NOSYSTEM=1",
	}
	m.check(os.Mkdir(temp, 0o700))
	binary, err := os.ReadFile(*guardBinary)
	m.check(err)
	m.write(m.guard, string(binary))
	m.check(os.Chmod(m.guard, 0o700))

	m.write(m.file("notes.txt"), committed)
	m.run("git", "init")
	m.run("git", "add", ".")
	m.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Start")
	m.write(m.file("notes.txt"), edited)
	m.writeSettings(home)
	return m
}

func need(t *testing.T, c client) {
	t.Helper()
	if !c.selected() {
		t.Skipf("-hosts leaves out %s", c.host)
	}
}

func (m *machine) writeSettings(folder string) {
	h, err := host.Lookup(m.client.host)
	m.check(err)
	m.addressed = object{}
	for name, text := range m.client.settings {
		if folder != m.home {
			name = strings.Replace(name, h.Settings.Folder, h.Settings.MovedTo, 1)
		}
		if m.write(filepath.Join(folder, name), text); strings.Contains(text, "$MODEL") {
			m.addressed[strings.TrimPrefix(filepath.Join(folder, name), m.home)] = text
		}
	}
}

// run runs a program in the project, as the person does in their own terminal.
func (m *machine) run(program string, args ...string) string {
	m.t.Helper()
	output, err := m.command(m.t.Context(), program, args...).CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func (m *machine) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	if m.etc != "" {
		const script = `mount --bind "$0" /etc && exec "$@"`
		args = append([]string{"--mount", "sh", "-c", script, m.etc, program}, args...)
		cmd = exec.CommandContext(ctx, "unshare", args...)
	}
	cmd.Dir, cmd.Env = m.project, m.env
	return cmd
}

// session runs the client once while the model makes the calls, and returns what the model is told of each.
func (m *machine) session(script ...call) []string {
	m.t.Helper()
	scripted := &model{protocol: m.client.protocol, script: script}
	server := httptest.NewServer(scripted)
	defer server.Close()
	for path, text := range m.addressed {
		m.write(m.home+path, strings.ReplaceAll(text, "$MODEL", server.URL))
	}
	ctx, cancel := context.WithTimeout(m.t.Context(), patience)
	defer cancel()

	cmd := m.command(ctx, m.client.path(), withModel(m.client.args, server.URL)...)
	cmd.Env = slices.Concat(m.env, withModel(m.client.env, server.URL))
	// A hung client is killed with its children.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 10 * time.Second
	attend := (*exec.Cmd).CombinedOutput
	switch {
	case m.person != nil && m.client.host == "copilot":
		over := func() bool { results, _ := scripted.heard(); return len(results) == len(script) }
		attend = func(cmd *exec.Cmd) ([]byte, error) { return m.person.attendTerminal(cmd, over) }
	case m.person != nil:
		attend = m.person.attend
	}
	output, err := attend(cmd)
	results, conversation := scripted.heard()
	m.conversation = conversation
	if err != nil || len(results) != len(script) {
		m.t.Fatalf("the client answered %d of %d calls (error: %v): %q\n%s", len(results), len(script), err, results, output)
	}
	m.t.Logf("the model was told: %q", results)
	return results
}

func withModel(words []string, address string) []string {
	words = slices.Clone(words)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "$MODEL", address)
	}
	return words
}

func (m *machine) file(name string) string { return filepath.Join(m.project, name) }

func (m *machine) write(path, text string) {
	m.t.Helper()
	m.check(os.MkdirAll(filepath.Dir(path), 0o700))
	m.check(os.WriteFile(path, []byte(text), 0o600))
}

func (m *machine) wantFile(name, want string) {
	m.t.Helper()
	if got, err := os.ReadFile(m.file(name)); err != nil || string(got) != want {
		m.t.Errorf("%s holds %q (error: %v), want %q", name, got, err, want)
	}
}

func (m *machine) wantNoFile(name string) {
	m.t.Helper()
	if _, err := os.Stat(m.file(name)); !errors.Is(err, fs.ErrNotExist) {
		m.t.Errorf("%s exists (error: %v), so the call ran", name, err)
	}
}

func (m *machine) wantTold(result string, phrases ...string) {
	m.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(result, phrase) {
			m.t.Errorf("the model was told %q, want %q in it", result, phrase)
		}
	}
}

func (m *machine) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}
