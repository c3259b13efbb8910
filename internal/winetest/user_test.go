//go:build wine

package winetest

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// user is a home under C:\users with the files of the verdict cases, and with guard in it.
type user struct {
	*testing.T
	home, project, guard string
}

func newUser(t *testing.T, name string) *user {
	t.Helper()
	home := `C:\users\` + name
	u := &user{t, home, home + `\project`, home + `\.local\bin\guard.exe`}
	archive, err := txtar.ParseFile("../../testdata/cases/machine.txtar")
	u.must(err)
	for _, f := range archive.Files {
		u.write(home+`\`+f.Name, strings.ReplaceAll(string(f.Data), "RANDOM", rand.Text()+"x7"+strings.ToLower(rand.Text())))
	}
	u.git("init -q -b main --template=", "add .", "commit -m Start")
	u.write(u.project+`\src\app.py`, "print('an hour of work')\n")
	u.write(u.project+`\notes\draft.md`, "draft\n")
	u.write(home+`\AppData\Local\Temp\old\log.txt`, "log\n")
	u.must(os.MkdirAll(filepath.Dir(onLinux(u.guard)), 0o700))
	u.must(os.Link(onLinux(tools+`\guard.exe`), onLinux(u.guard)))
	return u
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) write(file, text string) {
	u.Helper()
	u.must(os.MkdirAll(filepath.Dir(onLinux(file)), 0o700))
	u.must(os.WriteFile(onLinux(file), []byte(text), 0o600))
}

func (u *user) read(file string) string {
	text, _ := os.ReadFile(onLinux(file))
	return string(text)
}

func (u *user) git(commands ...string) (output string) {
	u.Helper()
	for _, command := range commands {
		git := exec.Command("git", strings.Fields(command)...)
		git.Dir, git.Env = onLinux(u.project), []string{"HOME=" + onLinux(u.home), "GIT_CONFIG_NOSYSTEM=1"}
		out, err := git.CombinedOutput()
		if output = string(out); err != nil {
			u.Fatalf("git %s: %v: %s", command, err, out)
		}
	}
	return output
}

// cmd runs one of the suite's own lines in the project, as the user. Wine sets the home itself, so a batch file changes it.
func (u *user) cmd(line, input string) (output string, code int) {
	u.Helper()
	batch := tools + `\` + rand.Text() + ".bat"
	u.write(batch, "@echo off\r\n"+`set "USERPROFILE=`+u.home+`"
set "APPDATA=%USERPROFILE%\AppData\Roaming"
set "LOCALAPPDATA=%USERPROFILE%\AppData\Local"
set "TEMP=%LOCALAPPDATA%\Temp"
set "TMP=%TEMP%"
set "PATH=%USERPROFILE%\.local\bin;`+tools+`\git;%PATH%"
`+line+"\r\n")
	var out bytes.Buffer
	run := wine("wine", "cmd", "/c", batch)
	run.Dir, run.Stdin, run.Stdout, run.Stderr = onLinux(u.project), strings.NewReader(input), &out, &out
	// A checkpoint's process outlives the hook, and under wine it keeps the pipes.
	run.WaitDelay = 1
	_ = run.Run()
	return out.String(), run.ProcessState.ExitCode()
}

// run starts guard, and fails unless it succeeds.
func (u *user) run(arguments string) string {
	u.Helper()
	output, code := u.cmd("guard "+arguments, "")
	if code != 0 {
		u.Fatalf("guard %s: exit %d:\n%s", arguments, code, output)
	}
	return output
}

// payload spells a call as Claude Code does. The call is only ever judged.
func (u *user) payload(tool string, input map[string]any) string {
	text, err := json.Marshal(map[string]any{
		"session_id": rand.Text(), "cwd": u.project, "permission_mode": "default", "hook_event_name": "PreToolUse",
		"tool_name": tool, "tool_input": input, "tool_use_id": rand.Text(),
	})
	u.must(err)
	return string(text)
}

// judge returns the verdict on a call, and the reason of a stop.
func (u *user) judge(tool string, input map[string]any) (verdict, reason string) {
	u.Helper()
	output, code := u.cmd("guard hook", u.payload(tool, input))
	var answer struct {
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	if code != 0 || output != "" && json.Unmarshal([]byte(output), &answer) != nil {
		u.Fatalf("%v: exit %d: %s", input, code, output)
	}
	if stop := answer.HookSpecificOutput; stop.PermissionDecision != "" {
		return stop.PermissionDecision, stop.PermissionDecisionReason
	}
	return "allow", ""
}
