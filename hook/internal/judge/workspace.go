package judge

import (
	"cmp"
	"path"
	"strings"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/policy"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// disk answers a policy's questions about the files of one project.
type disk struct {
	*world.World
	project string
}

// workspace looks at nothing until a pattern or a finding needs it.
func workspace(user account.Account, project string) capability.Workspace {
	d := disk{World: user.Disk, project: cmp.Or(project, "/")}
	return capability.Workspace{
		Home: fspath.From(user.Home), Roots: d.roots, Resolve: d.resolve, Read: d.read, Holds: d.holds,
		Committed: d.committed, Stamp: d.Stamp,
	}
}

func (d disk) roots() []string {
	if repo := d.Repo(d.project); repo != nil && repo.Top == d.project {
		return repo.Worktrees()
	}
	return []string{d.project}
}

func (d disk) resolve(file string) string { return d.Spelling(d.Resolve(path.Clean(file))) }

func (d disk) read(file string) string {
	text, _ := d.Head(file, limit.PayloadBytes)
	return strings.ReplaceAll(text, "\r\n", "\n")
}

func (d disk) committed(file string) string {
	if repo := d.Repo(path.Dir(file)); repo != nil {
		return repo.Committed(file)
	}
	return ""
}

// holds takes a folder that it cannot look through to hold a match.
func (d disk) holds(dir string, test func(path string) bool) bool {
	return d.Kind(dir) != world.Missing && (test(dir) || policy.Search(d.World, dir, test))
}
