// Package account knows the user for whom guard runs: their folders, their project, and whether a person is typing.
package account

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"guard/capability"
	"guard/classify"
	"guard/internal/fspath"
	"guard/internal/hint"
	"guard/internal/home"
	"guard/internal/host"
	"guard/internal/world"
)

// Account is what all agent sessions of one user have in common. Its paths are spelled as the system spells them.
type Account struct {
	Home string
	home.Folders
	Getenv func(name string) string
	// Disk is for one goroutine.
	Disk *world.World
}

// Find keeps the folders that a hook entry pinned. If only the home is unknown, it still gives them.
func Find(pinned home.Folders) (a Account, err error) {
	if a.Folders, err = home.Find(pinned); err == nil {
		a.Home, err = home.Dir()
	}
	a.Getenv = os.Getenv
	return a.Until(time.Time{}), err
}

// Until returns the account with a new view of the disk, which stops looking at the deadline.
func (a Account) Until(deadline time.Time) Account {
	a.Disk = world.New(a.Home, a.Getenv, deadline)
	return a
}

// Short writes a path under the home with a "~".
func (a Account) Short(path string) string {
	if rest, ok := fspath.Below(fspath.From(path), fspath.From(a.Home)); ok {
		return filepath.Join("~", rest)
	}
	return path
}

// IsHome reports whether the folder is the home, under any name.
func (a Account) IsHome(dir string) bool { return world.SameFile(dir, a.Home) }

// Here finds the account of a person's command, and the project around its working directory.
func Here() (a Account, project string, err error) {
	if a, err = Find(home.Folders{}); err != nil {
		return a, "", err
	}
	dir, err := os.Getwd()
	if err != nil {
		return a, "", hint.New("the working directory is gone", "Change to another, and run this command again.")
	}
	session := classify.Open(classify.Setting{Home: a.Home, Getenv: a.Getenv, Start: dir, Facts: &capability.FactSet{}})
	return a, fspath.Native(cmp.Or(session.Project(), dir)), nil
}

// RequirePerson fails if this process was started by an agent. command is a subcommand, such as "feedback".
// The error does not name the marker, since that would tell a model which one to remove.
func RequirePerson(command string) error {
	for _, h := range host.All {
		for name := range strings.FieldsSeq("AI_AGENT " + h.Markers) {
			if os.Getenv(name) != "" {
				return hint.New("guard "+command+" is for a person, and this shell belongs to a coding agent",
					"Run it in your own terminal, outside the agent.")
			}
		}
	}
	return nil
}
