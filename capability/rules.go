package capability

import (
	"cmp"
	"slices"

	"guard/internal/slice"
)

// Rule describes one of guard's built-in rules.
type Rule struct {
	ID      string  `json:"id"`
	Verdict Verdict `json:"verdict"`
	Summary string  `json:"summary"`
	Example string  `json:"example"`
	Safer   string  `json:"safer,omitempty"`
	// Fixed rules cannot be changed by a policy or lifted by a grant.
	Fixed bool `json:"fixed,omitempty"`
	// OptIn rules hold only where a policy or feedback calls for them, and a policy can only tighten them.
	OptIn bool `json:"opt_in,omitempty"`

	// judge returns what the effect would do if the rule objects to it. It is nil for rules
	// whose findings are made elsewhere.
	judge func(*Effect, *Situation) objection
}

// objection is the zero value when a rule has none.
type objection struct {
	action  string // completes "Step would ..."
	chain   []string
	secrets []Origin
}

// Rules lists the built-in rules.
func Rules() []Rule { return slices.Concat(ruleFamilies[:]...) }

var ruleFamilies = [...][]Rule{fileRules, gitRules, landingRules, dataRules, secretRules, codeRules, userRules, reviewRules, selfRules}

// Finding makes the rule's finding about an effect. The action completes "Step would ...".
func (r *Rule) Finding(e *Effect, action string) Finding {
	verb := " would "
	if e.Possible {
		verb = " may "
	}
	f := Finding{
		Rule: r.ID, Verdict: r.Verdict, Safer: r.Safer, Trail: e.Trail, effect: e,
		Target: e.Target.String(), Destination: e.Destination.String(),
		Message: e.Step + verb + action + ".",
	}
	f.Target = cmp.Or(f.Target, f.Destination, e.Step)
	if e.Digest != nil {
		f.Digest = e.Digest()
	}
	return f
}

// RuleByID returns a built-in rule, or nil.
func RuleByID(id string) *Rule {
	for _, family := range ruleFamilies {
		for i := range family {
			if family[i].ID == id {
				return &family[i]
			}
		}
	}
	return nil
}

func judgeEffect(e *Effect, s *Situation) []Finding {
	var findings []Finding
	for _, family := range ruleFamilies {
		for i := range family {
			r := &family[i]
			if r.judge == nil {
				continue
			}
			o := r.judge(e, s)
			if o.action == "" {
				continue
			}
			f := r.Finding(e, o.action)
			f.Chain, f.Sources = o.chain, slice.Map(o.secrets, func(origin Origin) string { return origin.Source })
			findings = append(findings, f)
		}
	}
	return findings
}

// sortFindings puts a wipe before its equals: that a home would be gone matters more than guard's files in it.
func sortFindings(findings []Finding) {
	rank := func(f Finding) int {
		if f.Rule == ruleWipe {
			return 2*int(f.Verdict) + 1
		}
		return 2 * int(f.Verdict)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return rank(b) - rank(a) })
}

// adHoc reports an effect of the capability that no committed script vouches for.
func adHoc(e *Effect, c Capability) bool { return e.Capability == c && !e.Committed }

// objectTo objects to every effect of one capability, in the effect's own words if it has any.
func objectTo(e *Effect, c Capability, verb string) objection {
	if e.Capability != c {
		return objection{}
	}
	return objection{action: located(cmp.Or(e.Action, verb+" "+e.Target.Name), e.Target)}
}
