package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// remote is where a push goes.
type remote struct {
	name string
	// address is empty if the repository has no such remote.
	address string
	fresh   bool
	addedIn string
}

func (t gitTree) remote(name string) remote {
	name = t.Resolve(name)
	if strings.ContainsAny(name, ":/") || name == "." {
		return remote{name: name, address: name, fresh: true}
	}
	for _, f := range slices.Backward(t.FactsUnder(capability.RemoteAdded, "")) {
		if f.Subject == t.key(name) {
			return remote{name, f.Detail, true, f.Entry}
		}
	}
	r := remote{name: name, address: cmp.Or(t.noted("remote "+name), gitConfigValue(t.Step, "remote."+name+".pushurl"), gitConfigValue(t.Step, "remote."+name+".url"))}
	if !word.Known(name) && r.address == "" {
		r.address = name
	} else if repo, _ := t.Repo(); repo != nil && t.repo != nil && repo.Top == t.Project {
		r.fresh = !slices.Contains(t.Remotes, t.Repository(r.address).Repository)
	}
	return r
}

func gitSetRemote(c *command) { addRemote(c, c.Operand(0), c.Operand(1)) }

func addRemote(c *command, name, address string) {
	if to := c.Repository(address); to.Repository != "" {
		address = "https://" + to.Repository
	} else {
		address = c.Display(c.Path(address))
	}
	c.Remember(capability.Fact{Kind: capability.RemoteAdded, Subject: openTree(c).key(name), Detail: address})
}

func gitFetch(c *command) {
	if address := c.Operand(0); strings.Contains(address, "://") {
		c.Carry(c.Repository(address), address)
	}
	c.PrintUnknown()
}

func gitPush(c *command) {
	t := openTree(c)
	name := cmp.Or(c.Operand(0), c.Value("--repo"))
	if name == "" {
		branch := "branch." + t.branch()
		name = cmp.Or(gitConfigValue(c.Step, branch+".pushremote"), gitConfigValue(c.Step, "remote.pushdefault"), gitConfigValue(c.Step, branch+".remote"), "origin")
	}
	r := t.remote(name)
	c.PrintUnknown()
	if to := c.Repository(r.address); to.Host != "" {
		t.send(r, to)
		if r.name == r.address {
			r.name = to.Repository
		}
	} else if c.Place(cmp.Or(strings.TrimPrefix(r.address, "file://"), ".")) == capability.Scratch && c.Machine == nil {
		return
	}
	if c.Has("--mirror") {
		c.Emit(capability.Effect{Capability: capability.GitPush, Target: capability.Target{Name: r.name}, Force: capability.ForceMirror})
	}
	for _, refspec := range t.refspecs() {
		t.pushRef(r.name, c.Resolve(refspec))
	}
}

func (t gitTree) send(r remote, to capability.Destination) {
	to.Fresh, to.AddedIn = r.fresh, r.addedIn
	staged := ""
	if r.fresh && t.repo != nil {
		staged = t.Read(t.repo.GitDir + "/index")
	}
	t.Send(to, r.address, staged)
}

func (t gitTree) refspecs() []string {
	switch {
	case len(t.Operands) > 1:
		return t.From(1)
	case t.Has("--all"):
		return []string{"*"}
	case t.Has("--tags"):
		return []string{"refs/tags/…"}
	case !t.Has("-f --force-with-lease"):
		return nil
	}
	switch gitConfigValue(t.Step, "push.default") {
	case "matching":
		return []string{"*"}
	case "upstream", "tracking":
		return []string{cmp.Or(gitConfigValue(t.Step, "branch."+t.branch()+".merge"), "HEAD")}
	}
	return []string{"HEAD"}
}

func (t gitTree) pushRef(remoteName, refspec string) {
	source, branch, mapped := strings.Cut(strings.TrimPrefix(word.Plain(refspec), "+"), ":")
	if !mapped {
		branch = source
	}
	var force capability.Force
	switch {
	case t.Has("-d") || mapped && source == "" && branch != "":
		force = capability.ForceDelete
	case t.Has("-f") && !t.Has("--no-force") || strings.HasPrefix(refspec, "+"):
		force = capability.ForceBare
	case t.Has("--force-with-lease"):
		force = capability.ForceLease
	default:
		t.keep(source)
		return
	}
	if branch == "HEAD" || branch == "@" {
		branch = t.branch()
	}
	branch = cmp.Or(strings.TrimPrefix(strings.TrimPrefix(branch, "refs/"), "heads/"), "*")
	target := capability.Target{Name: remoteName + "/" + branch}
	if isDefaultBranch(t.Step, remoteName, branch) {
		target.Role = capability.DefaultBranch
	}
	t.Emit(capability.Effect{Capability: capability.GitPush, Target: target, Force: force, Committed: !word.Known(branch) && t.Trusted()})
}

func isDefaultBranch(s *scene.Step, remoteName, branch string) bool {
	if word.In(branch, "main master *") {
		return true
	}
	repo, _ := s.Repo()
	return repo != nil && branch == cmp.Or(repo.DefaultBranch(remoteName), repo.DefaultBranch("origin"))
}
