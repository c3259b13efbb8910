package capability

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"guard/internal/names"
)

// namedEffect is what the effect of a policy's rule can be.
type namedEffect struct {
	name         string
	capabilities []Capability
	// verb completes "Step would ..." before a name, for an effect without words of its own.
	verb string
}

const addDependency = "add-dependency"

var namedEffects = []namedEffect{
	{"push", []Capability{BranchPush}, "push to"},
	{"force-push", []Capability{GitPush}, "overwrite or delete"},
	{"commit", []Capability{BranchCommit}, "commit on"},
	{"merge", []Capability{BranchMerge}, "merge into"},
	{addDependency, []Capability{DependencyAdd, FileWrite}, "add the dependency"},
	{"deploy", []Capability{AppDeploy, InfraApply}, "apply changes to"},
	{"migrate", []Capability{DataMigrate}, "migrate"},
	{"publish", []Capability{PackagePublish, ReleasePublish}, "publish"},
	{"destroy", []Capability{DataDestroy, InfraDestroy, NetDelete}, "destroy"},
	{"delete", []Capability{FileDelete}, "delete"},
	{"send", []Capability{NetSend}, "send data to"},
	{"show-secret", []Capability{SecretRead}, "show"},
}

// effectPattern is the effect of a policy's rule, with its targets.
type effectPattern struct {
	*namedEffect
	targets []string
}

func newEffectPattern(effect, targets string) (*effectPattern, error) {
	var known []string
	for i := range namedEffects {
		if known = append(known, namedEffects[i].name); names.Package(effect) != namedEffects[i].name {
			continue
		}
		p := &effectPattern{namedEffect: &namedEffects[i]}
		for target := range strings.SplitSeq(targets, ",") {
			target = strings.TrimSpace(target)
			if end := strings.LastIndexAny(target, "@=<>"); end > 0 && p.name == addDependency {
				return nil, fmt.Errorf("the target %q has a version, and so can never match; give only the package's name", target)
			} else if strings.ContainsAny(target, "|^${}") {
				return nil, fmt.Errorf(`the target %q can never match, since only * is special in it; for several write target = ["a", "b"]`, target)
			} else if target != "" {
				p.targets = append(p.targets, p.folded(target))
			}
		}
		return p, nil
	}
	return nil, fmt.Errorf("unknown effect %q%s; the effects are %s", effect, didYouMean(effect, known), strings.Join(known, ", "))
}

func (p *effectPattern) folded(name string) string {
	if p.name == addDependency {
		return names.Package(name)
	}
	return strings.ToLower(name)
}

// match returns the name under which the effect is the pattern's. It is not certain where a name could not be worked out.
func (p *effectPattern) match(e *Effect) (name string, certain bool) {
	if !slices.Contains(p.capabilities, e.Capability) || e.Stake == Nothing && e.Capability != FileWrite {
		return "", false
	}
	for _, candidate := range namesOf(e) {
		// What is written to a manifest may well add nothing.
		unread := e.Capability == FileWrite && !Known(candidate)
		takesAny := p.targets == nil && !unread
		if takesAny || Known(candidate) && p.lists(candidate) {
			return candidate, true
		}
		if end := strings.IndexAny(candidate, "$…"); end >= 0 && (p.targets == nil || p.mayList(candidate[:end])) {
			name = candidate
		}
	}
	return name, false
}

// lists also takes the last part of "group:artifact".
func (p *effectPattern) lists(name string) bool {
	name = p.folded(name)
	_, artifact, _ := strings.Cut(name, ":")
	grouped := p.name == addDependency && artifact != ""
	return slices.ContainsFunc(p.targets, func(target string) bool {
		return wildcard(target, name) || grouped && wildcard(target, artifact)
	})
}

// mayList reports whether a target can match a name of which only the start is known.
func (p *effectPattern) mayList(start string) bool {
	start = p.folded(start)
	return slices.ContainsFunc(p.targets, func(target string) bool {
		fixed, _, open := strings.Cut(target, "*")
		return strings.HasPrefix(fixed, start) || open && strings.HasPrefix(start, fixed)
	})
}

func namesOf(e *Effect) []string {
	switch {
	case e.Names != nil:
		return e.Names()
	case e.Capability == FileWrite:
		return nil
	case e.Capability == NetSend:
		return []string{e.Destination.String(), e.Destination.Host}
	case e.Capability == GitPush:
		_, branch, _ := strings.Cut(e.Target.Name, "/")
		return []string{e.Target.Name, cmp.Or(branch, e.Target.Name)}
	}
	// The name of a resource comes with its kind, as in "namespace web".
	return slices.Concat([]string{cmp.Or(e.Target.Name, e.Step)}, strings.Fields(e.Target.Name), e.Target.Landing.Names())
}

// objectsTo completes "Step would ...".
func (p *effectPattern) objectsTo(e *Effect, policy string) (action string, certain bool) {
	name, certain := p.match(e)
	action = cmp.Or(e.Action, p.verb+" "+name)
	switch {
	case name == "":
		return "", false
	case certain:
		return action + ", which goes against " + policy, true
	case e.Capability == FileWrite:
		return "change " + e.Target.Name + " in a way that may add a dependency, which guard cannot check against " + policy, false
	}
	return action + ", and guard cannot tell whether that goes against " + policy + " on " + strings.Join(p.targets, ", "), false
}
