// Package install connects guard to the hosts by changing their files, tries the entries out, and disconnects it.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"guard/hook/internal/account"
	"guard/hook/internal/entry"
	"guard/hook/internal/policy"
	"guard/hook/internal/settings"
	"guard/internal/hint"
	"guard/internal/home"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Options selects the settings files that [Connect] and [Disconnect] change.
type Options struct {
	// Hosts holds the hosts' names. With none, every host found is meant.
	Hosts []string
	// Project selects the settings of the project around the working directory, instead of the user's.
	Project bool
	// Managed selects the machine's settings, which hold for all its users.
	Managed bool
	// DryRun changes nothing.
	DryRun bool
}

// Connection tells what became of one host.
type Connection struct {
	// Host is the name that people know it by.
	Host string
	// File is where the entry belongs, and Changed lists the files that were, or would be, changed.
	File    string
	Changed []string
	// Text is what File holds, or would hold, afterwards.
	Text string
	// Command is the entry's shell line. It is empty where the entry is a plugin.
	Command string
	// Trust is the file that records the host's trust in the entry, if it needs one.
	Trust string
	// Err says why the files were left alone.
	Err error
	// SelfTest says why the installed entry did not pass a harmless sample and stop a harmful one.
	SelfTest error
	Warnings []string
}

// ErrNoHost reports that no host was named and none was found.
var ErrNoHost = errors.New("no coding agent was found on this machine")

// Connect makes the hosts run this binary before every tool call, and tries each entry out.
func Connect(o Options) ([]Connection, error) {
	sites, err := o.sites()
	if err != nil {
		return nil, err
	}
	if len(o.Hosts) == 0 {
		sites = slices.DeleteFunc(sites, func(s settings.Site) bool {
			_, err := exec.LookPath(s.Host.ID)
			absent := err != nil && !s.Used()
			return absent || o.Project && s.Host.Settings.UserOnly
		})
	}
	if len(sites) == 0 {
		return nil, ErrNoHost
	}
	binary, err := Binary()
	if err != nil {
		return nil, err
	}
	if o.Managed && fleeting(binary) {
		return nil, hint.New(binary+" may vanish, and would then block every user's calls",
			"Install guard for the whole machine, as in /usr/local/bin, and run that one.")
	}
	if !o.Project && fleeting(binary) {
		original := binary
		if binary = CopyIn(sites[0].State); !o.DryRun {
			if err := keepCopy(original, binary); err != nil {
				return nil, fmt.Errorf("%s may vanish, and no copy of it could be kept: %w", original, err)
			}
		}
	}
	return slice.Map(sites, func(site settings.Site) Connection { return o.connect(site, binary) }), nil
}

func (o Options) connect(site settings.Site, binary string) Connection {
	command := commandFor(site, binary)
	plan, err := planConnect(site, command)
	c := o.carryOut(site, plan, err)
	if c.Err != nil {
		return c
	}
	c.Command = entry.FormatOf(site.Host).Line(command)
	if found, _ := exec.LookPath(command.Binary); o.Project && !IsGuard(site.Disk, found) {
		c.Warnings = append(c.Warnings, "a project's entry starts guard from PATH, where this binary is not. "+
			"With no guard there it blocks every call, and through a launcher it is slow.")
	}
	if binary == CopyIn(site.State) {
		c.Warnings = append(c.Warnings, "guard lies where it may vanish, so the entry starts a copy. "+
			"After an upgrade, connect again.")
	}
	if o.Managed && site.Short(binary) != binary {
		c.Warnings = append(c.Warnings,
			"guard lies in your home folder. Other users' calls are blocked unless they can run it.")
	}
	if o.DryRun {
		return c
	}
	c.SelfTest = selfTest(site, binary)
	_, faults := settings.Examine(site)
	for _, fault := range faults {
		c.Warnings = append(c.Warnings, fault.Problem+". "+fault.Repair)
	}
	return c
}

func commandFor(site settings.Site, binary string) entry.Command {
	if site.Managed {
		return entry.Command{Binary: binary, Timeout: timeoutFor(site)} // Each user has folders of their own.
	}
	if site.Project == "" {
		pinned := entry.Command{Binary: binary, StateDir: site.State, ConfigDir: site.Config, Timeout: timeoutFor(site)}
		return pinned.ForAnyHome(site.Home)
	}
	// A teammate on Windows needs the line that they committed.
	anyShell := slices.ContainsFunc(site.Entries(), func(e entry.Entry) bool { return e.AnyShell })
	return entry.Command{Binary: entry.OnPath, Timeout: timeoutFor(site), AnyShell: anyShell}
}

// timeoutFor makes room for review. A project's entry gets it only once somebody needs it,
// since a teammate's older guard would deny every call for the flag.
func timeoutFor(site settings.Site) (timeout time.Duration) {
	if site.Project == "" {
		timeout = limit.LongEntry
	}
	for _, e := range site.Entries() {
		timeout = max(timeout, e.Command.Timeout)
	}
	policies, _ := policy.Read(site.Account, policy.Scope{}, "") // The self-test reports a fault in them.
	if reviewer := policies.Reviewer(); reviewer != nil {
		timeout = max(timeout, limit.LongEntry, reviewer.Timeout.Truncate(time.Minute)+2*time.Minute)
	}
	return min(timeout, cmp.Or(site.Host.LongestWait, timeout))
}

// selfTest tries the entry as it reads back from the file. A project's entry names no path, so it gets this binary's.
func selfTest(site settings.Site, binary string) error {
	entries := site.Entries()
	if len(entries) == 0 {
		return errors.New("the entry cannot be read back from " + site.File())
	}
	command := entries[0].Command
	if site.Project != "" {
		command.Binary = binary
	}
	return Try(site.Host, command)
}

// Disconnect takes guard's entries out of the hosts' settings. The ledger and the policies stay.
func Disconnect(o Options) ([]Connection, error) {
	sites, err := o.sites()
	if err != nil {
		return nil, err
	}
	var connections []Connection
	for _, site := range sites {
		plan, err := planDisconnect(site)
		if c := o.carryOut(site, plan, err); len(o.Hosts) > 0 || len(c.Changed) > 0 || c.Err != nil {
			connections = append(connections, c)
		}
	}
	return connections, nil
}

func (o Options) carryOut(site settings.Site, change plan, err error) Connection {
	c := Connection{Host: site.Host.Name, File: site.File(), Err: err}
	if err != nil {
		return c
	}
	_, c.Trust = site.Trust()
	c.Text = change.after[0].text
	if c.Changed = change.changed(); !o.DryRun {
		c.Err = change.apply()
	}
	return c
}

func (o Options) sites() ([]settings.Site, error) {
	sites, err := o.ownSites()
	if !o.Managed || err != nil {
		return sites, err
	}
	var managed []settings.Site
	for _, site := range sites {
		if site.Host.Settings.Managed.File() != "" {
			managed = append(managed, site.Machine())
		} else if len(o.Hosts) > 0 {
			return nil, hint.New("guard knows no managed settings for "+site.Host.Name,
				"Each user runs: guard connect "+site.Host.ID)
		}
	}
	return managed, nil
}

func (o Options) ownSites() ([]settings.Site, error) {
	user, err := account.Find(home.Folders{})
	var project string
	if o.Project {
		user, project, err = account.Here()
	}
	switch {
	case err != nil:
		return nil, err
	case user.IsHome(project):
		return nil, errors.New("your home folder is not a project; change to one, or leave out --project")
	case len(o.Hosts) == 0:
		return settings.Sites(user, project), nil
	}
	var sites []settings.Site
	for _, name := range o.Hosts {
		h, err := host.Lookup(name)
		if err != nil {
			return nil, err
		}
		if o.Project && h.Settings.UserOnly {
			return nil, hint.New(h.Name+" runs no hooks of a project's", "Each person can run: guard connect "+h.ID)
		}
		if !slices.ContainsFunc(sites, func(s settings.Site) bool { return s.Host == h }) {
			sites = append(sites, settings.Site{Host: h, Account: user, Project: project})
		}
	}
	return sites, nil
}
