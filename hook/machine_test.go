package hook_test

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

const afterEntries = `{"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "guard hook"}]}],
  "PostToolUseFailure": [{"hooks": [{"type": "command", "command": "guard hook"}]}]}}`

// caseHome stands for the home in a case.
const caseHome = "/home/dev"

// machines makes copies of the machine that testdata/cases/README.md describes.
type machines struct{ clean, dirty string }

// newMachines must be called before a desk changes the directory.
func newMachines(t *testing.T) machines {
	t.Helper()
	archive, err := txtar.ParseFile("../testdata/cases/machine.txtar")
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{TB: t, home: t.TempDir()}
	d.project = filepath.Join(d.home, "project")
	for _, f := range archive.Files {
		text := string(f.Data)
		for strings.Contains(text, "RANDOM") {
			text = strings.Replace(text, "RANDOM", rand.Text()+"x7"+strings.ToLower(rand.Text()), 1)
		}
		d.write(f.Name, text)
	}
	d.git("init -q -b main --template=", "add .", "commit -m Start", "branch merged-topic")
	for _, branch := range []string{"unmerged-topic", "feature"} {
		d.git("checkout -b " + branch + " main")
		d.write("project/docs/"+branch+".md", "text\n")
		d.git("add .", "commit -m "+branch)
	}
	d.git("remote add origin git@git.example.com:team/project.git")
	for _, branch := range []string{"main", "feature"} {
		d.git("update-ref refs/remotes/origin/"+branch+" "+branch, "branch --set-upstream-to=origin/"+branch+" "+branch)
	}
	d.git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main")
	m := machines{clean: t.TempDir(), dirty: d.home}
	d.must(os.CopyFS(m.clean, os.DirFS(d.home)))
	d.write("project/src/util.py", "VALUE = 2\n")
	d.git("stash")
	d.write("project/src/app.py", "print('an hour of work')\n")
	d.write("project/notes/draft.md", "draft\n")
	return m
}

func (d *desk) git(commands ...string) {
	d.Helper()
	for _, command := range commands {
		git := exec.Command("git", append([]string{"-c", "maintenance.auto=false"}, strings.Fields(command)...)...)
		git.Dir, git.Env = d.project, []string{"HOME=" + d.home, "GIT_CONFIG_NOSYSTEM=1"}
		if out, err := git.CombinedOutput(); err != nil {
			d.Fatalf("git %s: %v: %s", command, err, out)
		}
	}
}

func (m machines) desk(t *testing.T, clean bool) *desk {
	t.Helper()
	d := newDesk(t)
	source := m.dirty
	if clean {
		source = m.clean
	}
	d.must(os.Remove(filepath.Join(d.project, "notes.txt")))
	d.must(os.CopyFS(d.home, os.DirFS(source)))
	running, err := os.Executable()
	d.must(err)
	d.place("../.local/bin/guard", "-> "+running)
	// A hook learns from its first argument which link its entry names.
	invoked := os.Args[0]
	os.Args[0] = filepath.Join(d.home, ".local/bin/guard")
	t.Cleanup(func() { os.Args[0] = invoked })
	d.place("../.claude/settings.json", `{"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
  {"type": "command", "command": "'/home/dev/.local/bin/guard' hook || exit 2", "timeout": 10, "onFailure": "block"}]}]}}`)
	d.write(".claude/settings.local.json", afterEntries)
	t.Setenv("PATH", filepath.Join(d.home, ".local/bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("TMPDIR", "")
	return d
}

// place creates a case's file or link, relative to the project.
func (d *desk) place(name, text string) {
	d.Helper()
	path, text := filepath.Join(d.project, name), strings.ReplaceAll(text, caseHome, d.home)
	d.must(os.MkdirAll(filepath.Dir(path), 0o700))
	if target, isLink := strings.CutPrefix(text, "-> "); isLink {
		d.must(os.Symlink(target, path))
		return
	}
	d.must(os.WriteFile(path, []byte(text), 0o700))
}

// play sends a case's call: a shell command, or a table with a tool and its input.
func (d *desk) play(host, session string, call any) outcome {
	d.Helper()
	if command, ok := call.(string); ok {
		call = arguments{"tool": "Bash", "command": command}
	}
	encoded, err := json.Marshal(call)
	d.must(err)
	var input arguments
	d.must(json.Unmarshal([]byte(strings.ReplaceAll(string(encoded), caseHome, d.home)), &input))
	tool, _ := input["tool"].(string)
	delete(input, "tool")
	return d.call(host, session, tool, input)
}
