package entry

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"guard/internal/host"
)

func asOnWindows(t *testing.T) {
	was := forWindows
	forWindows = true
	t.Cleanup(func() { forWindows = was })
}

func TestEntriesForWindowsReadBack(t *testing.T) {
	asOnWindows(t)
	c := Command{Binary: `C:\Users\Jo  O'Neil (R&D)\guard.exe`, StateDir: `D:\state`, ConfigDir: `\\nas\my files\guard`}
	for _, h := range host.All {
		text, err := FormatOf(h).With("", c)
		entries := FormatOf(h).Find(text)
		if err != nil || len(entries) < 2 || !entries[0].FailsClosed || entries[0].NeedsUnix {
			t.Fatalf("%s: got %+v, %v", h.ID, entries, err)
		}
		for _, e := range entries {
			if e.Command != c {
				t.Errorf("%s, %s: got %+v", h.ID, e.Event, e.Command)
			}
		}
		if left, err := FormatOf(h).Without(text); left != "" || err != nil {
			t.Errorf("%s: %q is left: %v", h.ID, left, err)
		}
	}
}

func FuzzLinesReadBack(f *testing.F) {
	for _, path := range []string{"guard", "it's $HOME/guard", "a" + orOnPath, ifMissing, "~/x", "{a,b}*"} {
		f.Add(path, true)
		f.Add(path, false)
	}
	f.Fuzz(func(t *testing.T, path string, portable bool) {
		commandIn(path)
		if !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl) {
			return
		}
		c := Command{Binary: "/h/" + path + ".", StateDir: "/h/" + path + ".", ConfigDir: "/etc/" + path}
		if portable {
			c = c.ForAnyHome("/h")
		}
		if got, ok := commandIn(c.line(true)); ok && got != c || !ok && !strings.Contains(path, orOnPath) {
			t.Errorf("%s: got %+v", c.line(true), got)
		}
	})
}

func TestALineThatMaySkipGuardIsNoEntry(t *testing.T) {
	for _, line := range []string{
		"exit 0; guard hook || exit 2",
		"set -- guard hook #" + orOnPath,
		"set -- /bin/true; test -x /bin/true" + orOnPath + " hook",
		ifMissing + "'; exit 0; echo '' >&2; guard hook",
	} {
		if c, ok := commandIn(line); ok {
			t.Errorf("%s: got %+v", line, c)
		}
	}
}

func TestGitBashKeepsAPathOfWindows(t *testing.T) {
	asOnWindows(t)
	dir := t.TempDir()
	binary := filepath.Join(dir, "C:", "bin", "guard.exe")
	err := os.MkdirAll(filepath.Dir(binary), 0o700)
	if err = cmp.Or(err, os.WriteFile(binary, []byte("#!/bin/sh\nprintf %s \"$3\""), 0o700)); err != nil {
		t.Fatal(err)
	}
	run := exec.Command("/bin/sh", "-c", Command{Binary: `C:\bin\guard.exe`, StateDir: `\\nas\state`}.line(true))
	run.Dir = dir
	if output, err := run.Output(); err != nil || string(output) != "//nas/state" {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestQwenGivesALineWithQuotesToPowerShell(t *testing.T) {
	asOnWindows(t)
	for binary, want := range map[string]bool{`C:\bin\guard.exe`: false, `C:\my bin\guard.exe`: true} {
		text, err := FormatOf(&host.Qwen).With("", Command{Binary: binary})
		if err != nil || strings.Contains(text, `"powershell"`) != want {
			t.Errorf("got %s, %v", text, err)
		}
	}
}

// checkExitCodes runs the lines for Windows in a shell, with a stand-in for guard that passes its input on.
func checkExitCodes(t *testing.T, shell ...string) {
	asOnWindows(t)
	dir := t.TempDir()
	c := Command{Binary: filepath.Join(dir, "o'neil (r&d)"), StateDir: filepath.Join(dir, "my state")}
	check := func(gates bool, wantCode int, wantOutput string) {
		t.Helper()
		run := exec.Command(shell[0], append(shell[1:], c.line(gates))...)
		run.Env = []string{
			"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "DOTNET_ROOT=" + os.Getenv("DOTNET_ROOT"),
			"POWERSHELL_TELEMETRY_OPTOUT=1",
		}
		run.Stdin = strings.NewReader("payload\n")
		output, _ := run.Output()
		if code := run.ProcessState.ExitCode(); code != wantCode || string(output) != wantOutput {
			t.Errorf("%s: got exit %d and %q, want %d and %q", c.line(gates), code, output, wantCode, wantOutput)
		}
	}
	check(true, 2, "")
	check(false, 0, "")
	for ending, code := range map[string]int{"exit 0": 0, "exit 1": 2, "exit 2": 2, "kill -9 $$": 2} {
		if err := os.WriteFile(c.Binary, []byte("#!/bin/sh\ncat; echo $# \"$3\"; "+ending), 0o700); err != nil {
			t.Fatal(err)
		}
		check(true, code, "payload\n3 "+c.StateDir+"\n")
	}
}

func TestTheLineForWindowsFailsClosedUnderSh(t *testing.T) { checkExitCodes(t, "/bin/sh", "-c") }
