package hook

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"guard/capability"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// workspace lets a policy look at the disk. It costs nothing until a pattern or a finding needs it.
func (m *machine) workspace(project, repository string) capability.Workspace {
	var resolved map[string]string
	return capability.Workspace{
		Home:  filepath.ToSlash(m.home),
		Roots: sync.OnceValue(func() []string { return worktrees(project, repository) }),
		Resolve: func(file string) string {
			if resolved == nil {
				resolved = map[string]string{}
			}
			if resolved[file] == "" {
				resolved[file] = resolveLinks(file)
			}
			return resolved[file]
		},
		Read: func(file string) string {
			text, _ := textfile.Read(file, limit.PayloadBytes) // What cannot be read excuses nothing.
			return string(text)
		},
		Holds: holds,
	}
}

// worktrees lists the project and the other worktrees of its repository, without starting git.
func worktrees(project, repository string) []string {
	roots := []string{filepath.ToSlash(project), filepath.ToSlash(repository)}
	list := filepath.Join(repository, ".git", "worktrees")
	entries, _ := os.ReadDir(list) // Most repositories have none.
	for _, entry := range entries {
		pointer, err := textfile.Read(filepath.Join(list, entry.Name(), "gitdir"), limit.FileBytes)
		if err != nil {
			continue
		}
		link := strings.TrimSpace(string(pointer))
		if !filepath.IsAbs(link) {
			link = filepath.Join(list, entry.Name(), link)
		}
		roots = append(roots, resolveLinks(filepath.Dir(link)))
	}
	return slices.Compact(roots)
}

// resolveLinks follows the links in as much of a path as exists.
func resolveLinks(file string) string {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		return filepath.ToSlash(target)
	}
	if parent := path.Dir(file); parent != file {
		return path.Join(resolveLinks(parent), path.Base(file))
	}
	return file
}

// holds leaves out installed dependencies, whose files are not the ones that a policy means.
// A folder that is too large to look through counts as holding a match.
func holds(dir string, test func(path string) bool) (found bool) {
	seen := 0
	_ = filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			found = !os.IsNotExist(err)
		} else {
			seen++
			found = test(filepath.ToSlash(file)) || seen > limit.DiskEntries
		}
		switch {
		case found:
			return fs.SkipAll
		case err == nil && entry.IsDir() && isInstalled(entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	return found
}

func isInstalled(folder string) bool {
	switch folder {
	case "node_modules", "site-packages", ".venv", "venv", "__pycache__", ".terraform", ".gradle", ".next", "target", ".git":
		return true
	}
	return false
}
