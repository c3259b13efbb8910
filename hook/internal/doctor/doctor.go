// Package doctor checks that guard is connected and working, and names the repair for each fault.
package doctor

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"guard/hook/internal/account"
	"guard/hook/internal/entry"
	"guard/hook/internal/install"
	"guard/hook/internal/policy"
	"guard/hook/internal/settings"
	"guard/internal/fspath"
	"guard/internal/hint"
	"guard/internal/saves"
	"guard/internal/world"
	"guard/ledger"
)

// Checkup is what [Run] found about one host, the policies or the database.
type Checkup struct {
	Subject string
	// State is a few words on how things stand, apart from any faults.
	State  string
	Faults []settings.Fault
	// Notes are worth knowing, and need no repair.
	Notes []string
}

func (c Checkup) with(problem, repair string) Checkup {
	c.Faults = append(c.Faults, settings.Fault{Problem: problem, Repair: repair})
	return c
}

// Run checks each host, the policies and the database, as seen from the working directory. It changes nothing.
func Run() ([]Checkup, error) {
	user, project, err := account.Here()
	if err != nil {
		return nil, err
	}
	return append(append(checkHosts(user, project), checkPolicies(user, project)...), checkDatabase(user), checkSaves(user)), nil
}

func checkHosts(user account.Account, project string) []Checkup {
	if user.IsHome(project) {
		project = ""
	}
	var checkups []Checkup
	for _, site := range settings.Sites(user, project) {
		if c, used := checkHost(site); used && (!site.Host.Settings.Guest || site.Used()) {
			checkups = append(checkups, c)
		}
	}
	if len(checkups) == 0 {
		return []Checkup{Checkup{Subject: "Hosts"}.with("no coding agent is connected", "Run: guard connect")}
	}
	return checkups
}

func checkHost(site settings.Site) (c Checkup, used bool) {
	entries, faults := settings.Examine(site)
	c = Checkup{Subject: site.Host.Name, Faults: faults}
	if len(entries) == 0 {
		site.Project = ""
		return c.with("guard has no entry in "+site.Short(site.File()), site.Reconnect()), site.Used()
	}
	var files []string
	for _, e := range entries {
		file := site.Short(e.Layer.Path)
		files = append(files, file)
		if problem := checkEntry(e.Entry, e.Layer.Site); problem != "" {
			c = c.with("in "+file+", "+problem, e.Layer.Reconnect())
		}
	}
	if missing := settings.Unreported(site); len(missing) > 0 {
		c.Notes = append(c.Notes, "the entry lacks the event after a call ("+strings.Join(missing, ", ")+
			"), so guard cannot learn what you approved or look for secrets in output. "+entries[0].Layer.Reconnect())
	}
	c.State = "connected in " + strings.Join(slices.Compact(files), " and ") + ", and answering"
	if unseen := unseenWork(site, entries); unseen != "" {
		c.Notes = append(c.Notes, unseen)
	}
	return c.withVersion(site, installedVersion(site), entries), true
}

func checkEntry(e entry.Entry, site settings.Site) (problem string) {
	command := e.Command
	if _, err := exec.LookPath(command.Binary); err != nil && command.Portable {
		if found, _ := exec.LookPath(entry.OnPath); install.IsGuard(site.Disk, found) {
			command.Binary = entry.OnPath
		}
	}
	if _, err := exec.LookPath(e.Program); err != nil && e.Program != "" {
		command.Binary = e.Program // A launcher that this machine lacks.
	}
	running, _ := os.Executable()
	binary, err := exec.LookPath(command.Binary)
	switch {
	case err != nil:
		return "the entry starts " + command.Binary + ", which is missing or cannot be run"
	case site.Project != "" && command.Binary != entry.OnPath && !world.SameFile(binary, running):
		// A cloned project must not get its own program started by a check.
		return "the entry starts " + command.Binary + ", which is not this guard"
	case e.NeedsUnix:
		return "the entry is written for a POSIX shell, and PowerShell cannot run it"
	case world.SameFile(binary, install.CopyIn(site.State)) && !install.IsRunningBuild(binary):
		return "the entry starts a copy of another build of guard"
	case command.Binary != entry.OnPath && install.IsLauncher(site.Disk, fspath.From(binary)):
		return "the entry starts a launcher, which slows every call, and not guard's binary"
	case !e.FailsClosed:
		return "the entry lets calls through when guard is missing or crashes"
	case cmp.Or(command.StateDir, site.State) != site.State, cmp.Or(command.ConfigDir, site.Config) != site.Config:
		return fmt.Sprintf("the entry uses %s and %s, but guard in this terminal uses %s and %s",
			command.StateDir, command.ConfigDir, site.State, site.Config)
	}
	if _, err := policy.Read(site.Account, policy.Scope{Project: fspath.From(site.Home)}, ""); err != nil {
		return "" // Every sample would be denied, and the policy's checkup says why.
	}
	if err := install.Try(site.Host, command); err != nil {
		return err.Error()
	}
	return ""
}

func checkDatabase(user account.Account) Checkup {
	path := user.Database()
	c := Checkup{Subject: "Database"}
	verified, err := ledger.Check(path)
	if err == nil {
		c.State = fmt.Sprintf("%s verifies; entries: %d", user.Short(path), verified.Entries)
		if verified.Lost > 0 {
			c.Notes = []string{verified.Loss()}
		}
		return c
	}
	problem, repair := hint.Split(err)
	repair = cmp.Or(repair, "Set the file aside and start a new one with: guard repair")
	return c.with(strings.TrimSuffix(problem, "."), repair)
}

func checkSaves(user account.Account) Checkup {
	policies, _ := policy.Read(user, policy.Scope{}, "") // A fault in them has a checkup of its own.
	store, c := saves.Store{Dir: user.Saves(), Undo: policies.Undo()}, Checkup{Subject: "Saves"}
	all, err := store.List()
	if err != nil {
		return c.with(err.Error(), "Give your user access to that folder, or move it aside.")
	}
	c.State = fmt.Sprintf("%d in %s; %.1f of %d MiB", len(all), user.Short(store.Dir), float64(store.Size())/(1<<20), store.StoreBytes>>20)
	if !store.Enabled {
		c.Notes = []string{"undo is switched off by a policy, so nothing more is saved"}
	}
	return c
}
