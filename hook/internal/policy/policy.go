// Package policy finds and reads the policy files, keeps what a person has trusted, and writes a file to start from.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/internal/fspath"
	"guard/internal/home"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// Policies is the policy of one project, and the files that it may come from.
type Policies struct {
	capability.Policy
	// Files has the three layers, then the files of further folders. The Text of one that does not exist is nil.
	Files []capability.PolicyFile
}

// Scope says which projects' files hold. It spells folders as effects do.
type Scope struct {
	// Project is the top of the agent session's project, whose file holds everywhere.
	Project string
	// Folders have a file that holds too. Only the files of those that are also Inside may loosen.
	Folders, Inside []string
}

// ReadHere is [ReadAt] for the working directory.
func ReadHere(draft string) (Policies, error) {
	user, project, err := account.Here()
	if err != nil {
		return Policies{}, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return Policies{}, err
	}
	return ReadAt(user, fspath.From(project), fspath.From(dir), draft)
}

// ReadAt reads the policy that holds in one folder.
func ReadAt(user account.Account, project, dir, draft string) (Policies, error) {
	folders := NewFinder(user.Disk).Over(dir)
	return Read(user, Scope{project, folders, folders}, draft)
}

// Read reads and merges the files. A draft, if not empty, is read in place of the user's file.
func Read(user account.Account, scope Scope, draft string) (p Policies, err error) {
	p.Files = []capability.PolicyFile{
		{Layer: capability.OrganisationLayer, Path: home.OrganisationPolicy},
		{Layer: capability.UserLayer, Path: cmp.Or(draft, user.Policy())},
		{Layer: capability.ProjectLayer, Path: projectPolicy(scope.Project)},
	}
	for _, folder := range scope.Folders {
		if folder != scope.Project {
			p.Files = append(p.Files, capability.PolicyFile{Layer: capability.ProjectLayer, Path: projectPolicy(folder), Folder: folder})
		}
	}
	var present []capability.PolicyFile
	for i := range p.Files {
		file := &p.Files[i]
		text, _, err := textfile.Read(file.Path, limit.PolicyBytes)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			if err := brokenLink(file.Path); err != nil {
				return p, err
			}
			if file.Path != draft {
				continue
			}
		}
		if err != nil {
			return p, fmt.Errorf("%s: %w", file.Path, errors.Unwrap(err))
		}
		file.Text = append([]byte{}, text...)
		if folder := cmp.Or(file.Folder, scope.Project); file.Layer == capability.ProjectLayer && slices.Contains(scope.Inside, folder) {
			file.Accepted = accepted(user, folder)
		}
		present = append(present, *file)
	}
	p.Policy, err = capability.NewPolicy(present...)
	return p, err
}

// brokenLink tells a policy that has gone missing behind a link, or behind its folder's, from one that never was.
func brokenLink(policy string) error {
	for _, path := range [...]string{policy, filepath.Dir(policy)} {
		if target, err := os.Readlink(path); err == nil {
			if _, err := os.Stat(path); err != nil {
				return fmt.Errorf("%s: it is a link to %s, which does not exist", path, target)
			}
		}
	}
	return nil
}

// projectPolicy never gives a relative path, though a session that began at the root has no project.
func projectPolicy(project string) string {
	return filepath.Clean(fspath.Native(project) + "/" + home.ProjectPolicy)
}
