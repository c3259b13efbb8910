package hook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"guard/capability"
	"guard/internal/home"
	"guard/internal/limit"
	"guard/internal/textfile"
	"guard/internal/world"
)

// Policies is the policy of one project, and the files that it may come from.
type Policies struct {
	capability.Policy
	// Files has the three layers. The Text of a file that does not exist is nil.
	Files []capability.PolicyFile
}

// LoadPolicies reads the policy that holds in the working directory. A draft, if not empty, is read in place of the user's file.
func LoadPolicies(draft string) (Policies, error) {
	m, err := findMachine(home.Folders{})
	if err != nil {
		return Policies{}, err
	}
	project, err := m.currentProject()
	if err != nil {
		return Policies{}, err
	}
	m.draftPolicy = draft
	return m.readPolicies(project)
}

// policy reads a project's policy once, however many calls are judged.
func (m *machine) policy(project string) (capability.Policy, error) {
	if known, ok := m.policies.Load(project); ok {
		return known.(capability.Policy), nil
	}
	loaded, err := m.readPolicies(project)
	if err != nil {
		return capability.Policy{}, fmt.Errorf("a policy file is invalid: %s The user can mend it in their own terminal, and check it with: guard policy", sentence(err.Error()))
	}
	m.policies.Store(project, loaded.Policy)
	return loaded.Policy, nil
}

func (m *machine) readPolicies(project string) (p Policies, err error) {
	p.Files = []capability.PolicyFile{
		{Layer: capability.OrganisationLayer, Path: home.OrganisationPolicy},
		{Layer: capability.UserLayer, Path: cmp.Or(m.draftPolicy, m.folders.Policy())},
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
			if file.Path != m.draftPolicy {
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
	return filepath.Clean(world.Native(project + "/" + home.ProjectPolicy))
}
