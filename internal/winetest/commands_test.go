//go:build wine

package winetest

import (
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"guard/internal/host"
	"guard/internal/jsonc"
)

func (u *user) expect(output string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			u.Errorf("%q is not in:\n%s", part, output)
		}
	}
}

func TestEveryHostConnectsAndDisconnects(t *testing.T) {
	t.Parallel()
	u := newUser(t, "Jo O'Neil (R&D)")
	const own = "{\r\n  \"model\": \"opus\"\r\n}\r\n"
	u.write(u.home+`\.claude\settings.json`, own)
	u.write(u.home+`\.vscode\argv.json`, "{}") // Doctor lists an editor only where it is installed.
	u.run("connect " + strings.Join(host.IDs(), " "))
	u.expect(u.read(u.home+`\.claude\settings.json`), `"command": `+jsonc.Quote(u.guard), `"args"`)
	u.expect(u.read(u.home+`\.copilot\hooks\guard.json`), `"command": "C:`)
	if report := u.run("doctor"); strings.Count(report, "and answering") != len(host.All) {
		t.Errorf("not every host answers:\n%s", report)
	}
	u.run("disconnect")
	if left := u.read(u.home + `\.claude\settings.json`); left != own || u.read(u.home+`\.codex\hooks.json`) != "" {
		t.Errorf("disconnect left %q", left)
	}
}

var pwsh = flag.String("pwsh", "", "the folder of PowerShell 7 for Windows")

func TestAnEntryFailsClosedUnderCmd(t *testing.T) {
	t.Parallel()
	u := newUser(t, "Ann Lee")
	u.checkEntry(u.cmd)
}

func TestAnEntryFailsClosedUnderPowerShell(t *testing.T) {
	if *pwsh == "" {
		t.Skip("-pwsh names no folder")
	}
	t.Parallel()
	u := newUser(t, "Zoe O'Neil (R&D)")
	u.must(os.Symlink(*pwsh, onLinux(tools+`\pwsh`)))
	u.checkEntry(u.asArgumentOf(tools + `\pwsh\pwsh.exe -NoProfile -NonInteractive -Command`))
}

// Qwen Code starts cmd in this way.
func TestAnEntryWithoutQuotesFailsClosedAsAnArgumentOfCmd(t *testing.T) {
	t.Parallel()
	u := newUser(t, "ann")
	u.checkEntry(u.asArgumentOf("cmd /d /s /c"))
}

func (u *user) asArgumentOf(shell string) func(line, input string) (string, int) {
	return func(line, input string) (string, int) {
		file := tools + `\` + rand.Text()
		u.write(file, line)
		return u.cmd(tools+`\hidden.exe `+file+" "+shell, input)
	}
}

func (u *user) checkEntry(shell func(line, input string) (output string, code int)) {
	u.run("connect gemini")
	var settings struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	u.must(json.Unmarshal([]byte(u.read(u.home+`\.gemini\settings.json`)), &settings))
	answer := func(event, command string) (string, int) {
		payload := fmt.Sprintf(host.Gemini.Sample, jsonc.Quote(u.project), jsonc.Quote(command))
		return shell(settings.Hooks[event][0].Hooks[0].Command, payload)
	}
	if output, code := answer("BeforeTool", "dir"); code != 0 || output != "" {
		u.Errorf("a harmless call: exit %d: %s", code, output)
	}
	if output, code := answer("BeforeTool", `rd /s /q C:\`); code != 0 || !strings.HasPrefix(output, `{"decision":"deny"`) {
		u.Errorf("a harmful call: exit %d: %s", code, output)
	}
	u.must(os.Remove(onLinux(u.guard)))
	if output, code := answer("BeforeTool", "dir"); code != 2 || output == "" {
		u.Errorf("without guard: exit %d: %s", code, output)
	}
	if _, code := answer("AfterTool", "dir"); code != 0 {
		u.Errorf("without guard, after a call: exit %d", code)
	}
}

func TestFaultyEntriesAreNamed(t *testing.T) {
	t.Parallel()
	u := newUser(t, "pay$day")
	output, _ := u.cmd("guard connect codex", "")
	u.expect(output, "would change the $")
	line := jsonc.Quote("'" + u.guard + "' hook || exit 2")
	u.write(u.home+`\.gemini\settings.json`, `{"hooks": {"BeforeTool": [{"hooks": [{"type": "command", "command": `+line+`}]}]}}`)
	output, _ = u.cmd("guard doctor", "")
	u.expect(output, "PowerShell cannot run it")
}

func TestTheLedgerKeepsConcurrentCallsAndFeedback(t *testing.T) {
	t.Parallel()
	u := newUser(t, "Ledger")
	var hooks sync.WaitGroup
	for range 6 {
		hooks.Go(func() { u.cmd("guard hook", u.payload("Bash", map[string]any{"command": "ls"})) })
	}
	hooks.Wait()
	call := map[string]any{"command": `Remove-Item -Recurse E:\photos`}
	u.judge("PowerShell", call)
	log := u.run("log --json")
	if strings.Count(log, "\n") != 7 {
		t.Fatalf("not every call is in the ledger:\n%s", log)
	}
	id := regexp.MustCompile(`"id":"(\w+)"[^\n]*"ask"`).FindStringSubmatch(log)[1]
	u.expect(u.run("show "+id), "E:/photos")
	u.run("feedback " + id + " legit")
	if verdict, reason := u.judge("PowerShell", call); verdict != "allow" {
		t.Errorf("after feedback: %s %s", verdict, reason)
	}
	u.run("report -o report.html")
	u.run("prune --before 1d")
	u.run("verify")
	u.write(u.home+`\.local\state\guard\guard.db`, "damaged")
	u.run("repair")
	u.run("verify")
}

func TestUndoGivesBackWhatWasSaved(t *testing.T) {
	t.Parallel()
	u := newUser(t, "Undo Me")
	draft, taxes := u.project+`\notes\draft.md`, u.home+`\Documents\taxes.pdf`
	u.judge("PowerShell", map[string]any{"command": `Remove-Item -Recurse NOTES; "x" > ~\documents\taxes.pdf`})
	u.must(os.RemoveAll(onLinux(u.project + `\notes`)))
	u.write(taxes, "x\n")
	// Windows refuses to replace a file that is marked as read-only.
	u.must(os.Chmod(onLinux(taxes), 0o400))
	u.expect(u.run(`saves NOTES\draft.md`), "6 bytes")
	u.run(`undo last --to ..\copy`)
	u.run("undo last")
	if u.read(draft) != "draft\n" || u.read(taxes) != "taxes\n" {
		t.Errorf("got back %q and %q", u.read(draft), u.read(taxes))
	}

	u.git("add src")
	u.judge("Bash", map[string]any{"command": "git reset --hard"})
	u.git("reset --hard")
	u.run("undo last")
	u.expect(u.git("status --short"), "M  src/app.py")

	for deadline := time.Now().Add(20 * time.Second); !strings.Contains(u.run("saves --json"), `"checkpoint"`); {
		if time.Now().After(deadline) {
			t.Fatal("no checkpoint was made")
		}
	}
}
