package hook

import (
	"cmp"
	"os"
	"sync"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/install"
	"guard/internal/home"
)

// machine is what all agent sessions of one user have in common.
type machine struct {
	home    string
	folders home.Folders
	// draftPolicy, if not empty, is read in place of the user's policy file.
	draftPolicy string
	policies    *sync.Map // by project
}

func findMachine(pinned home.Folders) (machine, error) {
	folders, err := home.Find(pinned)
	if err != nil {
		return machine{}, err
	}
	dir, err := home.Dir()
	return machine{home: dir, folders: folders, policies: new(sync.Map)}, err
}

func (m *machine) layout() install.Machine {
	return install.Machine{Home: m.home, Getenv: os.Getenv, StateDir: m.folders.State, ConfigDir: m.folders.Config}
}

func (m *machine) currentProject() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", &objection{cause: "the working directory is gone", next: "Change to another, and run this command again."}
	}
	session := classify.Open(classify.Setting{Home: m.home, Getenv: os.Getenv, Start: dir, Facts: &capability.FactSet{}})
	return cmp.Or(session.Project(), dir), nil
}
