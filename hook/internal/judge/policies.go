package judge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/policy"
	"guard/internal/fspath"
	"guard/internal/hint"
	"guard/internal/limit"
)

// policies works out which policy holds for each part of one call: that of the agent session's project, joined
// by those of the folders that the part runs in or touches.
type policies struct {
	judge   *Judge
	user    account.Account
	finder  *policy.Finder
	project string
	// here lists the folders with a policy over the call's directory.
	here []string
	// err is the first failure to read a file, which denies the call.
	err error
}

func (judge *Judge) policiesFor(user account.Account, project, dir string) *policies {
	p := &policies{judge: judge, user: user, finder: policy.NewFinder(user.Disk), project: project}
	p.finder.Plain = project
	p.here = p.finder.Over(fspath.Join(fspath.From(user.Home), project, dir))
	return p
}

// merged reads each combination of files once, however many calls are judged.
func (p *policies) merged(inside, near []string) *capability.Policy {
	scope := policy.Scope{Project: p.project, Folders: union(inside, near), Inside: inside}
	key := strings.Join(slices.Concat([]string{p.project}, scope.Folders, []string{""}, inside), "\x00")
	if known, ok := p.judge.policies.Load(key); ok {
		return known.(*capability.Policy)
	}
	loaded, err := policy.Read(p.user, scope, p.judge.Draft)
	if err == nil {
		p.judge.policies.Store(key, &loaded.Policy)
	} else if p.err == nil {
		p.err = fmt.Errorf("a policy file is invalid: %s The user can mend it in their own terminal, "+
			"and check it with: guard policy", hint.Sentence(err.Error()))
	}
	return &loaded.Policy
}

// secrets returns the test of whether a policy lists a file as a secret.
func (p *policies) secrets(base *capability.Policy, w *capability.Workspace) func(file string) bool {
	return func(file string) bool {
		if folders := union(p.here, p.finder.Over(path.Dir(file))); len(folders) > len(p.here) {
			return p.merged(p.here, folders).Secret(file, w)
		}
		return base.Secret(file, w)
	}
}

// byEffect returns the policies of the effects that meet other files than the call's directory does, and
// the policy of all the files that the call meets.
func (p *policies) byEffect(effects []capability.Effect) (own map[*capability.Effect]*capability.Policy, all *capability.Policy) {
	inside, near := make([][]string, len(effects)), map[*capability.Run][]string{}
	for i := range effects {
		e := &effects[i]
		inside[i] = p.foldersOf(e)
		if e.Capability == capability.ProgramRun {
			near[e.Run] = p.namedBy(e.Run)
		}
		near[e.Run] = union(near[e.Run], inside[i])
	}
	own, met := map[*capability.Effect]*capability.Policy{}, p.here
	for i := range effects {
		if folders := near[effects[i].Run]; !slices.Equal(inside[i], p.here) || len(folders) > len(p.here) {
			own[&effects[i]], met = p.merged(inside[i], folders), union(met, folders)
		}
	}
	return own, p.merged(p.here, met)
}

// foldersOf lists the folders with a policy in which an effect happens.
func (p *policies) foldersOf(e *capability.Effect) []string {
	folders, target := p.finder.Over(e.Dir), e.Target.Path
	if e.Dir == "" {
		folders = p.here
	}
	if target == "" || e.Target.Machine != "" {
		return folders
	}
	// A folder that goes with its policy in it is selfguard's to judge.
	if e.Target.Precision != capability.Unknown && (removes(e) || !e.Recursive) {
		target = path.Dir(target)
	}
	return union(folders, p.finder.Over(target))
}

func removes(e *capability.Effect) bool {
	return e.Capability == capability.FileDelete || e.Capability == capability.FileMove
}

// namedBy lists the folders with a policy in which a program works, or which its arguments name.
func (p *policies) namedBy(run *capability.Run) (folders []string) {
	for _, dir := range run.Dirs {
		folders = union(folders, p.finder.Over(dir))
	}
	for _, arg := range run.Args[:min(len(run.Args), limit.PolicyArguments)] {
		_, value, _ := strings.Cut(arg, "=")
		arg = cmp.Or(value, arg)
		isText := strings.ContainsAny(arg, " \n|") && !strings.Contains(arg, "/") || len(arg) > limit.NameBytes
		if !isText && !strings.HasPrefix(arg, "-") {
			folders = union(folders, p.finder.Over(fspath.Join("", run.Dirs[0], arg)))
		}
	}
	return folders
}

// union joins sorted lists.
func union(a, b []string) []string {
	if len(b) == 0 || slices.Equal(a, b) {
		return a
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
