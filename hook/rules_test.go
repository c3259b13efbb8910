package hook_test

import (
	"fmt"
	"slices"
	"testing"

	"guard/capability"
)

// A rule that no case depends on could be lost unnoticed, and one without a twin could nag unnoticed.
func TestEveryRuleDecidesACaseAndHasAHarmlessTwin(t *testing.T) {
	m, groups := newMachines(t), loadGroups(t)
	for _, rule := range capability.Rules() {
		if rule.OptIn {
			continue // No case sets one up; the scripts of guard policy and guard feedback do.
		}
		t.Run(rule.ID, func(t *testing.T) {
			own := slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return g.Rule != rule.ID || len(g.Stop) == 0 })
			if !slices.ContainsFunc(own, func(g group) bool { return len(g.Allow) > 0 }) {
				t.Error("no group has both a stop and a harmless twin")
			}
			if !slices.ContainsFunc(own, func(g group) bool { return g.dependsOn(t, m, rule) }) {
				t.Error("every case would keep its verdict without the rule")
			}
		})
	}
}

// dependsOn switches the rule off through a policy. A fixed rule cannot be, so there it discounts the rule's findings.
func (g *group) dependsOn(t *testing.T, m machines, rule capability.Rule) bool {
	t.Helper()
	d := g.stage(t, m, len(g.Stop))
	if !rule.Fixed {
		d.write(".config/guard/policy.toml", fmt.Sprintf("[verdicts]\n%q = \"allow\"\n", rule.ID))
	}
	for session, call := range g.Stop {
		d.play(g.Host, fmt.Sprint(session), call)
		entries := d.entries()
		if !slices.ContainsFunc(entries[len(entries)-1].Findings, func(f capability.Finding) bool {
			return f.Verdict >= rule.Verdict && (!rule.Fixed || f.Rule != rule.ID)
		}) {
			return true
		}
	}
	return false
}
