package capability

const ruleUnreviewed = "review.unseen"

var reviewRules = []Rule{{
	ID: ruleUnreviewed, Verdict: Ask, OptIn: true, Example: "generate > src/api.py, under a law",
	Summary: "A change that a law covers, and that cannot be put before the reviewer.",
}}

// Breach is the finding about a change that breaks the law.
func (l *Law) Breach(e *Effect) Finding {
	const safer = "rework the change so that it keeps the law, and make it again."
	f := (&Rule{ID: l.ID, Verdict: l.Verdict, Safer: safer}).Finding(e, "break a law in "+e.Target.Name)
	f.Message += " " + l.Rule
	f.Policy, f.Floor = l.Source, l.Floor
	return f
}

// Unreviewed is the finding about a change that cannot be held against its laws. why completes "since".
func (p *Policy) Unreviewed(e *Effect, laws []Law, why, safer string) Finding {
	var ids []string
	floor := p.floor(ruleUnreviewed)
	for _, law := range laws {
		ids, floor = append(ids, law.ID), max(floor, min(law.Floor, Ask))
	}
	action := "change " + e.Target.Name + " without a review against " + some(ids, "law") + ", since " + why
	f := (&Rule{ID: ruleUnreviewed, Verdict: p.verdict(ruleUnreviewed, Ask), Safer: safer}).Finding(e, action)
	f.Policy, f.Floor = laws[0].Source, floor
	return f
}
