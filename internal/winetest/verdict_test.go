//go:build wine

package winetest

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"guard/internal/host"
	"guard/internal/jsonc"

	"github.com/pelletier/go-toml/v2"
)

type group struct {
	Name, Rule, Tool, Verdict string
	Stop, Allow               []any
}

func (g group) check(u *user) {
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
	var content struct{ Group []group }
	text, err := os.ReadFile("testdata/cases.toml")
	if err = cmp.Or(err, toml.Unmarshal(text, &content)); err != nil {
		t.Fatal(err)
	}
	for i, g := range content.Group {
		t.Run(g.Name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, fmt.Sprint("Dev", i))
			if strings.HasPrefix(g.Rule, "self.") {
				u.run("connect claude")
			}
			g.check(u)
		})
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
