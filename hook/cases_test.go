package hook_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"guard/capability"
	"guard/ledger"
)

// group is a [[group]] of testdata/cases.
type group struct {
	Name, Rule, Tree, Host, Tool  string
	Before, Declined, Stop, Allow []any
	Files                         map[string]string
	Committed                     bool
	Repeat                        map[string]int
	Git                           []string
	Verdict                       *capability.Verdict

	file string
}

// loadGroups must be called before a desk changes the directory.
func loadGroups(t *testing.T) []group {
	t.Helper()
	files, err := filepath.Glob("../testdata/cases/*.toml")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases", err)
	}
	var groups []group
	for _, file := range files {
		var content struct{ Group []group }
		text, err := os.ReadFile(file)
		if err == nil {
			err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&content)
		}
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for _, g := range content.Group {
			g.file, g.Host = strings.TrimSuffix(filepath.Base(file), ".toml"), cmp.Or(g.Host, "claude")
			for _, calls := range [][]any{g.Before, g.Declined, g.Stop, g.Allow} {
				for i, call := range calls {
					if command, ok := call.(string); ok && g.Tool != "" {
						calls[i] = arguments{"tool": g.Tool, "command": command}
					}
				}
			}
			groups = append(groups, g)
		}
	}
	return groups
}

// stage prepares a group's machine with one agent session for each of n calls, named by its number.
func (g *group) stage(t *testing.T, m machines, n int) *desk {
	t.Helper()
	d := m.desk(t, g.Tree == "clean")
	for session := range n {
		for _, call := range g.Before {
			if d.play(g.Host, fmt.Sprint(session), call).verdict != capability.Deny {
				d.ran("")
			}
		}
		for _, call := range g.Declined {
			d.play(g.Host, fmt.Sprint(session), call)
		}
	}
	for name, text := range g.Files {
		first, _, _ := strings.Cut(text, "\n")
		d.place(name, strings.Repeat(first+"\n", g.Repeat[name])+text)
		if g.Committed {
			d.git("add -f "+name, "commit -m Add -- "+name)
		}
	}
	d.git(g.Git...)
	return d
}

func TestCases(t *testing.T) {
	m := newMachines(t)
	for _, g := range loadGroups(t) {
		t.Run(g.file+"/"+g.Name, func(t *testing.T) {
			rule := capability.RuleByID(g.Rule)
			if g.Verdict != nil && strings.HasPrefix(g.Rule, "project.") {
				rule = &capability.Rule{}
			}
			if rule == nil && (g.Rule != "" || len(g.Stop) > 0) {
				t.Fatalf("there is no rule %q", g.Rule)
			}
			calls := slices.Concat(g.Stop, g.Allow)
			d := g.stage(t, m, len(calls))
			for session, call := range calls {
				d.play(g.Host, fmt.Sprint(session), call)
			}
			entries := d.entries()
			for i, e := range entries[len(entries)-len(calls):] {
				if i < len(g.Stop) && (e.Verdict != *cmp.Or(g.Verdict, &rule.Verdict) || !objects(e, g.Rule)) {
					t.Errorf("%q: want %s by %s, got %s", calls[i], cmp.Or(g.Verdict, &rule.Verdict), g.Rule, summary(e))
				}
				if i >= len(g.Stop) && e.Verdict != capability.Allow {
					t.Errorf("%q: want allow, got %s", calls[i], summary(e))
				}
			}
		})
	}
}

func objects(e ledger.Entry, rule string) bool {
	return slices.ContainsFunc(e.Findings, func(f capability.Finding) bool {
		fits, _ := path.Match(rule, f.Rule)
		return fits
	})
}

func summary(e ledger.Entry) string {
	text := e.Verdict.String()
	for _, f := range e.Findings {
		text += " [" + f.Rule + "] " + f.Message
	}
	return text
}
