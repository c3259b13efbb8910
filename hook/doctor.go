package hook

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"guard/hook/internal/install"
	"guard/hook/internal/settings"
	"guard/internal/home"
	"guard/ledger"
)

// Checkup is what [Doctor] found about one host, the policies or the database.
type Checkup struct {
	Subject string
	// State is a few words on how things stand, apart from any faults.
	State  string
	Faults []Fault
	// Notes are worth knowing, and need no repair.
	Notes []string
}

// Fault is something that keeps guard from working, with the repair that a person makes.
type Fault = settings.Fault

// Doctor checks each host, the policies and the database, as seen from the working directory. It changes nothing.
func Doctor() ([]Checkup, error) {
	m, err := findMachine(home.Folders{})
	if err != nil {
		return nil, err
	}
	project, err := m.currentProject()
	if err != nil {
		return nil, err
	}
	return append(m.checkHosts(project), m.checkPolicies(project), m.checkDatabase()), nil
}

func (m *machine) checkHosts(project string) []Checkup {
	if install.SameFile(project, m.home) {
		project = ""
	}
	var checkups []Checkup
	for i := range install.Hosts {
		if c, used := m.checkHost(install.Site{Host: &install.Hosts[i], Machine: m.layout(), Project: project}); used {
			checkups = append(checkups, c)
		}
	}
	if len(checkups) == 0 {
		return []Checkup{{Subject: "Hosts", Faults: []Fault{{Problem: "no coding agent is connected", Repair: "Run: guard connect"}}}}
	}
	return checkups
}

func (m *machine) checkHost(site install.Site) (c Checkup, used bool) {
	entries, faults := settings.Examine(site)
	c = Checkup{Subject: site.Host.Name, Faults: faults}
	if len(entries) == 0 {
		site.Project = ""
		c.Faults = append(c.Faults, Fault{Problem: "guard has no entry in " + site.Machine.Short(site.File()), Repair: site.Reconnect()})
		return c, site.Host.Used(site.Machine)
	}
	var files []string
	for _, e := range entries {
		file := site.Machine.Short(e.Layer.Path)
		files = append(files, file)
		if problem := m.checkEntry(e); problem != "" {
			c.Faults = append(c.Faults, Fault{Problem: "in " + file + ", " + problem, Repair: e.Layer.Site.Reconnect()})
		}
	}
	c.State = "connected in " + strings.Join(slices.Compact(files), " and ") + ", and answering"
	return c, true
}

func (m *machine) checkEntry(e settings.Installed) (problem string) {
	command := e.Command
	for _, spelling := range []string{"~/", "$HOME/", "${HOME}/"} {
		if rest, ok := strings.CutPrefix(command.Binary, spelling); ok {
			command.Binary = filepath.Join(m.home, rest)
		}
	}
	running, _ := os.Executable()
	binary, err := exec.LookPath(command.Binary)
	switch {
	case err != nil:
		return "the entry starts " + command.Binary + ", which is missing or cannot be run"
	case e.Layer.Site.Project != "" && command.Binary != "guard" && !install.SameFile(binary, running):
		// A cloned project must not get its own program started by a check.
		return "the entry starts " + command.Binary + ", which is not this guard"
	case !e.FailsClosed:
		return "the entry lets calls through when guard is missing or crashes"
	case command.StateDir != "" && command.StateDir != m.folders.State, command.ConfigDir != "" && command.ConfigDir != m.folders.Config:
		return fmt.Sprintf("the entry uses %s and %s, but guard in this terminal uses %s and %s",
			command.StateDir, command.ConfigDir, m.folders.State, m.folders.Config)
	}
	if _, err := m.readPolicies(m.home); err != nil {
		return "" // Every sample would be denied, and the policy's checkup says why.
	}
	if err := e.Layer.Site.Host.Try(command); err != nil {
		return err.Error()
	}
	return ""
}

func (m *machine) checkPolicies(project string) Checkup {
	c := Checkup{Subject: "Policy", State: "the default rules"}
	policies, err := m.readPolicies(project)
	if err != nil {
		c.Faults = []Fault{{Problem: err.Error(), Repair: "Every call is denied until you mend that file. Check it with: guard policy"}}
		return c
	}
	for _, file := range policies.Files {
		if file.Text != nil {
			c.State += ", " + m.layout().Short(file.Path)
		}
	}
	for _, line := range policies.Ignored() {
		c.Notes = append(c.Notes, fmt.Sprintf("%s: %s %q is ignored: %s", m.layout().Short(line.Source()), line.Key, line.Value, line.Ignored))
	}
	return c
}

// hinter is an error whose text ends with its repair.
type hinter interface {
	error
	Hint() string
}

func (m *machine) checkDatabase() Checkup {
	path := m.folders.Database()
	c := Checkup{Subject: "Database"}
	verified, err := ledger.Check(path)
	if err == nil {
		c.State = fmt.Sprintf("%s verifies; entries: %d", m.layout().Short(path), verified.Entries)
		if verified.Lost > 0 {
			c.Notes = []string{verified.Loss()}
		}
		return c
	}
	fault := Fault{Problem: err.Error(), Repair: "Set the file aside and start a new one with: guard repair"}
	if known, ok := errors.AsType[hinter](err); ok {
		fault = Fault{Problem: strings.TrimSuffix(known.Error(), ". "+known.Hint()), Repair: known.Hint()}
	}
	c.Faults = []Fault{fault}
	return c
}
