package git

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

func (t tree) remote(name string) remote {
	name = t.Resolve(name)
	if strings.ContainsAny(name, ":/") || name == "." {
		return remote{name: name, address: name, fresh: true}
	}
	for _, f := range slices.Backward(t.FactsUnder(capability.RemoteAdded, "")) {
		if f.Subject == t.top()+" "+name {
			return remote{name, f.Detail, true, f.Entry}
		}
	}
	r := remote{name: name, address: cmp.Or(setting(t.Step, "remote."+name+".pushurl"), setting(t.Step, "remote."+name+".url"))}
	if name == "origin" {
		r.address = cmp.Or(t.state().origin, r.address)
	}
	if !word.Known(name) && r.address == "" {
		r.address = name
	} else if repo, _ := t.Repo(); repo != nil && t.repo != nil && repo.Top == t.Project {
		r.fresh = !slices.Contains(t.Remotes, t.Repository(r.address).Repository)
	}
	return r
}

// SetRemote adds a remote, or gives it another address.
func SetRemote(c *Command) { addRemote(c, c.Operand(0), c.Operand(1)) }

func addRemote(c *Command, name, address string) {
	if to := c.Repository(address); to.Repository != "" {
		address = "https://" + to.Repository
	} else {
		address = c.Display(c.Path(address))
	}
	c.Remember(capability.Fact{Kind: capability.RemoteAdded, Subject: openTree(c).top() + " " + name, Detail: address})
}

// Fetch may carry a secret in its address.
func Fetch(c *Command) {
	if address := c.Operand(0); strings.Contains(address, "://") {
		c.Carry(c.Repository(address), address)
	}
	if c.Name == "pull" && !c.Has("--rebase -r") {
		openTree(c).noteMerge(c.From(1))
	}
	c.PrintUnknown()
}

// Push sends commits, and may overwrite or delete branches.
func Push(c *Command) {
	t := openTree(c)
	name := cmp.Or(c.Operand(0), c.Value("--repo"))
	if name == "" {
		branch := "branch." + t.branch()
		name = cmp.Or(setting(c.Step, branch+".pushremote"), setting(c.Step, "remote.pushdefault"), setting(c.Step, branch+".remote"), "origin")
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
	t.notePush(r)
	if c.Has("--mirror") {
		c.Emit(capability.Effect{Capability: capability.GitPush, Target: capability.Target{Name: r.name}, Force: capability.ForceMirror})
	}
	for _, refspec := range t.refspecs() {
		t.pushRef(r.name, c.Resolve(refspec))
	}
}

func (t tree) send(r remote, to capability.Destination) {
	to.Fresh, to.AddedIn = r.fresh, r.addedIn
	staged := ""
	if r.fresh && t.repo != nil {
		staged = t.Read(t.repo.GitDir + "/index")
	}
	t.Send(to, r.address, staged)
}

func (t tree) refspecs() []string {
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
	switch setting(t.Step, "push.default") {
	case "matching":
		return []string{"*"}
	case "upstream", "tracking":
		return []string{cmp.Or(setting(t.Step, "branch."+t.branch()+".merge"), "HEAD")}
	}
	return []string{"HEAD"}
}

func (t tree) pushRef(remoteName, refspec string) {
	source, branch, mapped := strings.Cut(strings.TrimPrefix(word.Plain(refspec), "+"), ":")
	if !mapped {
		branch = source
	}
	var force capability.Force
	switch {
	case t.Has("-d"), mapped && source == "" && branch != "":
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
	if IsDefaultBranch(t.Step, remoteName, branch) {
		target.Role = capability.DefaultBranch
	}
	t.Emit(capability.Effect{Capability: capability.GitPush, Target: target, Force: force, Committed: !word.Known(branch) && t.Trusted()})
}

// IsDefaultBranch always counts main and master.
func IsDefaultBranch(s *scene.Step, remoteName, branch string) bool {
	if word.In(branch, "main master *") {
		return true
	}
	repo, _ := s.Repo()
	return repo != nil && branch == cmp.Or(repo.DefaultBranch(remoteName), repo.DefaultBranch("origin"))
}
