//go:build wine

package winetest

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"guard/internal/host"
	"guard/internal/jsonc"

	"github.com/pelletier/go-toml/v2"
)

var allCases = flag.Bool("all-cases", false, "also judge the PowerShell and cmd cases of testdata/cases")

type group struct {
	Name, Rule, Tool, Verdict string
	Stop, Allow               []any
	Files                     map[string]string
	Repeat                    map[string]int
	Committed                 bool
}

func (g group) check(u *user) {
	for name, text := range g.Files {
		first, _, _ := strings.Cut(text, "\n")
		if u.write(u.project+`\`+name, strings.Repeat(first+"\n", g.Repeat[name])+text); g.Committed {
			u.git("add "+name, "commit -m Add -- "+name)
		}
	}
	spell := strings.NewReplacer("NAME", u.home[len(`C:\users\`):])
	for i, call := range slices.Concat(g.Stop, g.Allow) {
		input, isTable := call.(map[string]any)
		if !isTable {
			input = map[string]any{"tool": cmp.Or(g.Tool, "Bash"), "command": call}
		}
		for key, text := range input {
			input[key] = spell.Replace(text.(string))
		}
		verdict, reason := u.judge(input["tool"].(string), input)
		stopped := strings.Contains(reason, "["+g.Rule+"]") && verdict == cmp.Or(g.Verdict, verdict)
		if i < len(g.Stop) && !stopped || i >= len(g.Stop) && verdict != "allow" {
			u.Errorf("%q: got %s %.200s", input, verdict, reason)
		}
	}
}

func TestVerdicts(t *testing.T) {
	files := []string{"testdata/cases.toml"}
	if *allCases {
		files = append(files, "../../testdata/cases/windows-powershell.toml", "../../testdata/cases/windows-cmd.toml")
	}
	for n, file := range files {
		var content struct{ Group []group }
		text, err := os.ReadFile(file)
		if err = cmp.Or(err, toml.Unmarshal(text, &content)); err != nil {
			t.Fatal(err)
		}
		for i, g := range content.Group {
			t.Run(g.Name, func(t *testing.T) {
				t.Parallel()
				u := newUser(t, fmt.Sprintf("Dev%d-%d", n, i))
				if strings.HasPrefix(g.Rule, "self.") {
					u.run("connect claude")
				}
				g.check(u)
			})
		}
	}
}

func TestAPolicyNamesPathsOfWindows(t *testing.T) {
	u := newUser(t, "Policy")
	u.write(u.home+`\.config\guard\policy.toml`, "protect = ['c:\\USERS\\policy\\Documents', 'docs\\*.md']\n")
	for file, want := range map[string]bool{u.home + `\documents\new.txt`: true, `DOCS\old.md`: true, "README.md": false} {
		if verdict, reason := u.judge("Write", map[string]any{"file_path": file, "content": "x"}); (verdict != "allow") != want {
			t.Errorf("%s: got %s %s", file, verdict, reason)
		}
	}
}

func TestEachHostsSpellingOfAFolder(t *testing.T) {
	t.Parallel()
	u := newUser(t, "Spelling")
	const cursor = `{"cursor_version":"0","workspace_roots":["/d:/other",%s],"cwd":%s,"hook_event_name":"preToolUse",` +
		`"tool_name":"Shell","tool_input":{"command":%s}}`
	root, command := jsonc.Quote("/c:/users/Spelling/project"), jsonc.Quote("Remove-Item -Recurse notes")
	payloads := []string{
		fmt.Sprintf(cursor, root, jsonc.Quote(u.project), command),
		strings.Replace(fmt.Sprintf(cursor, root, `""`, command), `"/d:/other",`, "", 1),
	}
	for _, h := range host.All {
		payloads = append(payloads, fmt.Sprintf(h.Sample, jsonc.Quote(u.project), command))
	}
	for _, payload := range payloads {
		if output, _ := u.cmd("guard hook", payload); !strings.Contains(output, "[fs.lose-work]") {
			t.Errorf("%s: got %s", payload, output)
		}
	}
}
