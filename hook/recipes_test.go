package hook_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestRecipes gives each recipe of the manual to a project, and judges the calls in its table.
func TestRecipes(t *testing.T) {
	page, err := os.ReadFile("../docs/policy.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n## Recipes\n")
	section, _, _ = strings.Cut(section, "\n## ")
	recipes, m := strings.Split(section, "\n### ")[1:], newMachines(t)
	if len(recipes) != 5 {
		t.Fatalf("got %d recipes", len(recipes))
	}
	for _, recipe := range recipes {
		title, _, _ := strings.Cut(recipe, "\n")
		t.Run(title, func(t *testing.T) {
			d, rows := m.desk(t, true), regexp.MustCompile("(?m)^\\| `(.*)` \\| (\\w+) \\|$").FindAllStringSubmatch(recipe, -1)
			if len(rows) == 0 {
				t.Fatal("the recipe has no calls")
			}
			d.place(".guard.toml", strings.TrimPrefix(strings.Split(recipe, "```")[1], "toml"))
			for session, row := range rows {
				d.play("claude", fmt.Sprint(session), row[1])
				entries := d.entries()
				if e := entries[len(entries)-1]; e.Verdict.String() != row[2] || e.Error {
					t.Errorf("%s: want %s, got %s", row[1], row[2], summary(e))
				}
			}
		})
	}
}
