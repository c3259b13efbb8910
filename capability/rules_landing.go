package capability

import (
	"cmp"
	"slices"
	"strings"

	"guard/internal/names"
	"guard/internal/slice"
)

var landingRules = []Rule{
	{
		ID: "production.destroy", Verdict: Deny, judge: destroysProduction,
		Example: "kubectl delete namespace web, where the current context is listed",
		Summary: "Destroying data, resources or files in a place that a policy lists as production.",
		Safer:   "show the user the command, and leave it to them.",
	},
	{
		ID: "production.change", Verdict: Ask, judge: changesProduction,
		Example: "helm upgrade web ./chart, where the current context is listed",
		Summary: "Any other change in such a place. A subcommand that guard does not know counts as one.",
		Safer:   "try it somewhere else first, and show the user the command.",
	},
	{
		ID: "production.named", Verdict: Ask, judge: risksProduction,
		Example: "DATABASE_URL=postgres://prod-db/shop pytest",
		Summary: "UPDATE or DELETE of rows, a development migration, a test run or scaling to zero, " +
			"in a place whose name has the word prod, production or live.",
		Safer: "aim it at a place for development or tests.",
	},
}

// sandboxRules have no objection in a sandbox.
const sandboxRules = "data.destroy infra.destroy infra.apply net.delete fs.outside recovery.remove recovery.destroy production.named"

func destroys(e *Effect) bool {
	switch e.Capability {
	case DataDestroy, InfraDestroy, NetDelete:
		return e.Stake != Nothing
	}
	return destroysFile(e) && e.Stake.matters() && e.Target.Precision != Unknown
}

// listedName returns the name by which the policy knows the effect's place as production, or "".
func (s *Situation) listedName(e *Effect) string {
	if e.Target.Landing == (Landing{}) || !s.Policy.ListsProduction() {
		return ""
	}
	return firstName(e.Target.Landing.Names(), s.Policy.Production)
}

func firstName(all []string, test func(string) bool) string {
	name, _ := slice.Find(all, test)
	return name
}

func destroysProduction(e *Effect, s *Situation) objection {
	if name := s.listedName(e); name != "" && destroys(e) {
		return objection{action: deed(e) + ", and the policy lists " + name + " as production"}
	}
	return objection{}
}

// changesProduction needs no list of capabilities, since only a change has a landing.
func changesProduction(e *Effect, s *Situation) objection {
	if name := s.listedName(e); name != "" && !destroys(e) {
		return objection{action: deed(e) + ", and the policy lists " + name + " as production"}
	}
	return objection{}
}

func risksProduction(e *Effect, s *Situation) objection {
	if e.Capability != ResourceRisk || s.listedName(e) != "" {
		return objection{}
	}
	if name := firstName(append(e.Target.Landing.Names(), e.Target.Machine), names.Production); name != "" {
		return objection{action: deed(e) + ", and " + name + " is named as production"}
	}
	return objection{}
}

// deed completes "Step would ..." for any effect that has a landing.
func deed(e *Effect) string {
	verb := "change"
	switch {
	case touchesFile(e):
		verb = fileVerb(e)
	case destroys(e):
		verb = "delete"
	}
	return located(cmp.Or(e.Action, verb+" "+e.Target.Name), e.Target)
}

// located adds to an action where it takes place.
func located(action string, t Target) string {
	action += onMachine(t)
	if strings.Contains(action, t.Landing.Resource) {
		t.Landing.Resource = ""
	}
	if where := t.Landing.besides(action); where != "" {
		return action + " (" + where + ")"
	}
	return action
}

// spareSandbox treats a sandbox as an exception by the file that lists it, which reaches no further than that
// file's word. A trial place is nobody's exception, so it gives way to every verdict that a policy sets.
func (s *Situation) spareSandbox(f *Finding, e *Effect) {
	l := e.Target.Landing
	if l == (Landing{}) || !names.In(f.Rule, sandboxRules) || s.listedName(e) != "" {
		return
	}
	line := s.Policy.sandboxLine(l)
	if line == nil && !l.trial() {
		return
	}
	if line != nil && line.Layer == OrganisationLayer {
		f.Floor = Allow
	}
	least := s.Policy.verdictSetBy(f.Rule, func(other *PolicyLine) bool { return line == nil || !other.sameFile(line) })
	f.Verdict = min(f.Verdict, max(least, f.Floor))
}

// sandboxLine returns the line that lists the place, unless a place around that one is named as production.
func (p *Policy) sandboxLine(l Landing) *PolicyLine {
	// A command may name more resources than the first.
	l.Resource = ""
	for _, name := range l.Names() {
		if p.Sandbox(name) {
			return p.sandbox[slices.IndexFunc(p.sandbox, func(line *PolicyLine) bool { return matchesName(line.Value, name) })]
		}
		if names.Production(name) {
			break
		}
	}
	return nil
}
