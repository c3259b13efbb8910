// Package home knows where guard keeps its own files.
package home

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// errNoHome reports that the environment does not say where the user's home is.
var errNoHome = errors.New(Variable + " is not set to an absolute path, so guard cannot find its files; set " +
	Variable + " to your home folder")

// OrganisationPolicy is the path of the policy that sets the floor. Only tests change it:
// a setting that moved it would be a way to switch the floor off.
var OrganisationPolicy = organisationPolicy

// ProjectPolicy is the name of the policy file at the top of a project.
const ProjectPolicy = ".guard.toml"

// Folders are guard's own two folders, such as ~/.local/state/guard and ~/.config/guard.
type Folders struct {
	State  string
	Config string
}

// Find keeps the folders that a hook entry pinned, and takes the others from the XDG variables
// or their defaults. It creates nothing.
func Find(pinned Folders) (Folders, error) {
	state, stateErr := folder(pinned.State, "XDG_STATE_HOME", ".local/state")
	config, configErr := folder(pinned.Config, "XDG_CONFIG_HOME", ".config")
	if err := cmp.Or(stateErr, configErr); err != nil {
		return Folders{}, err
	}
	return Folders{State: state, Config: config}, nil
}

// Database is the path of the ledger.
func (f Folders) Database() string { return filepath.Join(f.State, "guard.db") }

// Saves is the folder of the copies kept for undo.
func (f Folders) Saves() string { return filepath.Join(f.State, "saves") }

// Reviews is the folder of the answers that a reviewer has given to one of guard's commands.
func (f Folders) Reviews(command string) string { return filepath.Join(f.State, "reviews", command) }

// Policy is the path of the user's policy file.
func (f Folders) Policy() string { return filepath.Join(f.Config, "policy.toml") }

// Dir returns the user's home folder.
func Dir() (string, error) {
	dir, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(dir) {
		return "", errNoHome
	}
	return filepath.Clean(dir), nil
}

// folder never returns a relative path, which would put guard's files inside a project.
func folder(pinned, variable, underHome string) (string, error) {
	if pinned != "" {
		if !filepath.IsAbs(pinned) {
			return "", fmt.Errorf("the pinned folder %q is not an absolute path; run guard connect again", pinned)
		}
		return filepath.Clean(pinned), nil
	}
	if base := os.Getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, "guard"), nil
	}
	dir, err := Dir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, underHome, "guard"), nil
}
