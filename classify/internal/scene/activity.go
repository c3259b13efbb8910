package scene

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/manifest"
	"guard/classify/internal/word"
	"guard/internal/names"
	"guard/internal/slice"
)

// Activity records everyday work that only a policy's rule objects to. The action completes "The command would ...".
// named gives all that the rule's target is tried on, and is called only for such a rule.
func (s *Step) Activity(c capability.Capability, target, action string, named func() []string) {
	shown := func() []string {
		return slice.Map(slice.Filter(named(), func(name string) bool { return name != "" }), s.Display)
	}
	s.Emit(capability.Effect{Capability: c, Target: capability.Target{Name: target}, Action: action, Names: shown})
}

// Names is the argument to [Step.Activity] for names that are at hand.
func Names(all ...string) func() []string { return func() []string { return all } }

// PlaceNames lists the names of every place where the step's effects may land. It reads the tool's settings.
func (s *Step) PlaceNames() (all []string) {
	for s.choices = (choices{most: 1}); s.choices.chosen < s.choices.most; s.choices.chosen++ {
		place := s.site.landing()
		place.Resource, place.File = "", ""
		all = append(all, place.Names()...)
	}
	return all
}

// ChangeBranch records a push, a merge or a commit. The remote may be empty.
func (s *Step) ChangeBranch(c capability.Capability, action, remote, branch string) {
	s.Activity(c, branch, action+" "+branch, BranchNames(remote, branch))
}

// BranchNames lists the ways in which people write a branch.
func BranchNames(remote, branch string) func() []string {
	if !word.Known(remote) {
		remote = ""
	}
	return Names(branch, "refs/heads/"+branch, remote+"/"+branch)
}

// Install records that a package manager is given packages by name, for the project in the working directory.
func (s *Step) Install(ecosystem manifest.Ecosystem, specs []string) {
	dir, _ := s.LocalPath(".")
	for _, spec := range specs {
		if name := manifest.Name(word.Plain(s.Resolve(spec))); name != "" {
			s.Activity(capability.DependencyAdd, name, "", func() []string {
				return manifest.Lacking(s.World, dir, ecosystem, []string{name})
			})
		}
	}
}

// addedBy returns the Names of a write: the dependencies that it adds, if it is to a manifest.
func (s *Step) addedBy(l location, e *capability.Effect) func() []string {
	if !l.local() || e.Target.Place == capability.Scratch {
		return nil
	}
	content := e.Content
	return func() []string { return manifest.Added(s.World, l.path, content) }
}

// deploysByName counts a task that is named for deploying and reaches another machine, by whatever means.
// first is the index of its first effect.
func (s *Step) deploysByName(task string, first int) {
	if !strings.Contains(task, "deploy") {
		return
	}
	effects, words := s.Effects[min(first, len(s.Effects)):], names.Words(task)
	has := func(test func(capability.Effect) bool) bool { return slices.ContainsFunc(effects, test) }
	rehearses := slices.ContainsFunc(words, func(w string) bool { return word.In(w, "check status plan diff dry logs info") })
	if !slices.Contains(words, "deploy") || rehearses || has(func(e capability.Effect) bool { return e.Capability == capability.AppDeploy }) {
		return
	}
	if has(func(e capability.Effect) bool { return e.Capability == capability.NetSend || e.Target.Machine != "" }) {
		s.Activity(capability.AppDeploy, task, "deploy by the task "+task, Names(append(words, word.Unknown)...))
	}
}
