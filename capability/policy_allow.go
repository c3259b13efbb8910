package capability

import (
	"path"
	"slices"
)

// adjust gives a built-in rule's finding the verdict and floor that the policy has for it.
// The effect is nil for a finding made outside this package, which no allow rule reaches.
func (p *Policy) adjust(f *Finding, e *Effect, call []Effect, w *Workspace) {
	f.Verdict = p.verdict(f.Rule, f.Verdict)
	if f.Floor = p.floor(f.Rule); p.keepsSecret(f.Sources, w) {
		f.Floor = max(f.Floor, Ask)
	}
	if e != nil {
		for _, r := range p.rules {
			if r.verdict != Allow || p.verdict(r.id, Allow) != Allow || !r.excuses(e, f, call, w) {
				continue
			}
			// An exception reaches no further than its own file's word.
			least := p.verdictSetBy(f.Rule, func(l *PolicyLine) bool { return !l.sameFile(r.line) })
			if r.line.Layer == OrganisationLayer {
				f.Floor = Allow
			}
			f.Verdict = min(f.Verdict, max(least, f.Floor))
		}
	}
	f.Verdict = max(f.Verdict, f.Floor)
}

// keepsSecret reports whether the organisation lists one of the sources as a secret.
func (p *Policy) keepsSecret(sources []string, w *Workspace) bool {
	return slices.ContainsFunc(p.secrets, func(s secretPattern) bool {
		return s.layer == OrganisationLayer && slices.ContainsFunc(sources, func(source string) bool {
			return s.matches(w.absolute(source), w)
		})
	})
}

// excuses reports whether an allow rule covers a finding. What guard denies by default is excused
// only by a command that is spelled out in full, so that a broad rule cannot let a wipe through.
func (r *policyRule) excuses(e *Effect, f *Finding, call []Effect, w *Workspace) bool {
	severe := RuleByID(f.Rule).Verdict == Deny
	switch {
	case r.command != nil:
		for run := e.Run; run != nil; run = run.Parent {
			matched, exact := r.command.match(run, w.Home, false)
			if exact && (!severe || run == e.Run) {
				return true
			}
			if matched && !severe && !r.namesFileOf(run, call) {
				return true
			}
		}
		return false
	case r.effect != nil:
		_, certain := r.effect.match(e)
		return !severe && certain && e.Capability != FileWrite
	case r.path != nil:
		return !severe && e.Target.Machine == "" && r.path.matches(e.Target.Path, w)
	}
	return !severe && slices.ContainsFunc(call, func(use Effect) bool { return r.namesTool(&use) })
}

// namesFileOf reports whether the rule's operands are files that the run changes. Then further
// operands are further files, and "rm -rf build" must not excuse "rm -rf build ~/Documents".
func (r *policyRule) namesFileOf(run *Run, call []Effect) bool {
	named := r.command.arguments(plainReading(run), "~")
	return slices.ContainsFunc(call, func(e Effect) bool {
		return e.Run == run && e.Target.Path != "" && slices.ContainsFunc(named, func(a argument) bool {
			return a.flag == "" && wildcard(path.Base(a.text), path.Base(e.Target.Path))
		})
	})
}
