package judge

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/account"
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
	return capability.Workspace{Home: fspath.From(user.Home), Roots: d.roots, Resolve: d.resolve, Read: d.read, Holds: d.holds}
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

// holds takes a folder that it cannot look through to hold a match.
func (d disk) holds(dir string, test func(path string) bool) bool {
	if d.Kind(dir) == world.Missing {
		return false
	}
	if test(dir) {
		return true
	}
	seen := 0
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		if isInstalled(path.Base(queue[0])) || d.Kind(queue[0]) != world.Dir {
			continue
		}
		entries, all := d.List(queue[0])
		if seen += len(entries); !all || seen > limit.DiskEntries {
			return true
		}
		for _, entry := range entries {
			file := path.Join(queue[0], entry.Name)
			if test(file) {
				return true
			}
			if entry.Kind == world.Dir {
				queue = append(queue, file)
			}
		}
	}
	return false
}

// isInstalled reports folders of dependencies, whose lock files and migrations are not the ones that a policy means.
func isInstalled(folder string) bool {
	return slices.Contains([]string{"node_modules", "site-packages", ".venv", "venv", "__pycache__", ".terraform", ".gradle", ".next", "target"}, folder)
}
