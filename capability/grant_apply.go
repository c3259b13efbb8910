package capability

import (
	"cmp"
	"slices"
)

// lift drops the findings that the policy allows, and marks those that a grant lifts.
func (s *Situation) lift(findings []Finding) []Finding {
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Verdict == Allow })
	for i := range findings {
		f := &findings[i]
		f.Key, f.KeyFormat = digest(f.Rule+"\n"+s.Workspace.relative(f.Target)), newestKeys
		if f.effect != nil {
			f.Parts, f.Stake = f.effect.Parts, s.Workspace.stamp(namedWork(f.effect.Losses)...)
		}
		s.pose(f)
		if g := cmp.Or(s.approval(f), s.permit(f)); g != nil {
			f.Verdict, f.Grant = Allow, g.ID
		}
	}
	return findings
}

// permit returns a grant that lifts the finding, sparing one for a single use if another will do.
func (s *Situation) permit(f *Finding) *Grant {
	var found *Grant
	for i := range s.Grants {
		if g := &s.Grants[i]; (found == nil || found.Once) && g.lifts(f, s) {
			found = g
		}
	}
	return found
}

// trust notes which grant an effect's judgement relied on.
type trust struct{ grant string }

// trusts reports whether a grant of the kind has a subject that passes the test.
func (s *Situation) trusts(kind GrantKind, test func(subject string) bool) bool {
	if s.trust == nil {
		return false
	}
	i := slices.IndexFunc(s.Grants, func(g Grant) bool { return g.Kind == kind && test(g.Subject) })
	if i >= 0 {
		s.trust.grant = s.Grants[i].ID
	}
	return i >= 0
}

// judgeWithTrust judges an effect without the grants that attest and clear, and then with them.
// The difference shows what they lifted, which must be recorded and must not go below the floor.
func (s *Situation) judgeWithTrust(e *Effect) []Finding {
	strict := s.judge(e)
	if len(s.Grants) == 0 || !slices.ContainsFunc(strict, func(f Finding) bool { return f.Verdict != Allow }) {
		return strict
	}
	trusting := *s
	trusting.trust = new(trust)
	findings := trusting.judge(e)
	for _, f := range strict {
		if slices.ContainsFunc(findings, func(kept Finding) bool { return kept.Rule == f.Rule }) {
			continue
		}
		if f.Floor == Allow && f.Grant == "" {
			f.Verdict, f.Grant = Allow, trusting.trust.grant
		}
		findings = append(findings, f)
	}
	return findings
}
