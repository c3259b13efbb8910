// Package policy finds and reads the policy files, and writes one to start from.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/internal/home"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// Policies is the policy of one project, and the files that it may come from.
type Policies struct {
	capability.Policy
	// Files has the three layers. The Text of a file that does not exist is nil.
	Files []capability.PolicyFile
}

// ReadHere is [Read] for the working directory.
func ReadHere(draft string) (Policies, error) {
	user, project, err := account.Here()
	if err != nil {
		return Policies{}, err
	}
	return Read(user, project, draft)
}

// Read reads a project's policy. A draft, if not empty, is read in place of the user's file.
func Read(user account.Account, project, draft string) (p Policies, err error) {
	p.Files = []capability.PolicyFile{
		{Layer: capability.OrganisationLayer, Path: home.OrganisationPolicy},
		{Layer: capability.UserLayer, Path: cmp.Or(draft, user.Policy())},
		{Layer: capability.ProjectLayer, Path: projectPolicy(project)},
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
	return filepath.Clean(project + "/" + home.ProjectPolicy)
}
