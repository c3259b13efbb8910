package hook

import (
	"errors"
	"os/exec"
	"slices"

	"guard/hook/internal/install"
	"guard/hook/internal/settings"
	"guard/internal/home"
)

// ConnectOptions selects the settings files that [Connect] and [Disconnect] change.
type ConnectOptions struct {
	// Hosts holds names from [Hosts]. With none, every host found is meant.
	Hosts []string
	// Project selects the settings of the project around the working directory, instead of the user's.
	Project bool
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

// ErrUnknownHost is wrapped by the error for a name that is not in [Hosts].
var ErrUnknownHost = install.ErrUnknownHost

// ErrNoHost reports that no host was named and none was found.
var ErrNoHost = errors.New("no coding agent was found on this machine")

// Hosts lists the names of the coding agents that guard can be connected to.
func Hosts() []string { return install.IDs() }

// HostNamed returns the name from [Hosts] for any spelling that [Connect] takes, such as "Claude-Code".
func HostNamed(name string) (string, error) {
	h, err := install.Lookup(name)
	if err != nil {
		return "", err
	}
	return h.ID, nil
}

// Connect makes the hosts run this binary before every tool call, and tries each entry out.
func Connect(o ConnectOptions) ([]Connection, error) {
	sites, err := o.sites()
	if err != nil {
		return nil, err
	}
	if len(o.Hosts) == 0 {
		sites = slices.DeleteFunc(sites, func(s install.Site) bool { return !s.Host.Found(s.Machine) })
	}
	if len(sites) == 0 {
		return nil, ErrNoHost
	}
	binary, err := install.Binary()
	if err != nil {
		return nil, err
	}
	var connections []Connection
	for _, site := range sites {
		connections = append(connections, o.connect(site, binary))
	}
	return connections, nil
}

func (o ConnectOptions) connect(site install.Site, binary string) Connection {
	command := site.Command(binary)
	plan, err := site.Connect(command)
	c := o.carryOut(site, plan, err)
	if c.Err != nil {
		return c
	}
	if site.Host.ID != install.OpenCode {
		c.Command = command.Line()
	}
	if found, _ := exec.LookPath(command.Binary); o.Project && !install.IsGuard(found) {
		c.Warnings = append(c.Warnings, "a project's entry starts guard from PATH, and blocks every call until this guard is found there.")
	}
	if !o.Project && install.Fleeting(binary) {
		c.Warnings = append(c.Warnings, binary+" will not outlive an upgrade. Link to it from a folder on PATH, and connect again.")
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

// selfTest tries the entry as it reads back from the file. A project's entry names no path, so it gets this binary's.
func selfTest(site install.Site, binary string) error {
	entries := settings.Layer{Site: site, Path: site.File()}.Entries()
	if len(entries) == 0 {
		return errors.New("the entry cannot be read back from " + site.File())
	}
	command := entries[0].Command
	if site.Project != "" {
		command.Binary = binary
	}
	return site.Host.Try(command)
}

// Disconnect takes guard's entries out of the hosts' settings. The ledger and the policies stay.
func Disconnect(o ConnectOptions) ([]Connection, error) {
	sites, err := o.sites()
	if err != nil {
		return nil, err
	}
	var connections []Connection
	for _, site := range sites {
		plan, err := site.Disconnect()
		if c := o.carryOut(site, plan, err); len(o.Hosts) > 0 || len(c.Changed) > 0 || c.Err != nil {
			connections = append(connections, c)
		}
	}
	return connections, nil
}

func (o ConnectOptions) carryOut(site install.Site, plan *install.Plan, err error) Connection {
	c := Connection{Host: site.Host.Name, File: site.File(), Err: err}
	if err != nil {
		return c
	}
	if site.Host.ID == install.Codex {
		c.Trust = site.TrustFile()
	}
	if c.Changed = plan.Changed(); !o.DryRun {
		c.Err = plan.Apply()
	}
	return c
}

func (o ConnectOptions) sites() ([]install.Site, error) {
	m, err := findMachine(home.Folders{})
	if err != nil {
		return nil, err
	}
	site := install.Site{Machine: m.layout()}
	if o.Project {
		if site.Project, err = m.currentProject(); err != nil {
			return nil, err
		}
		if install.SameFile(site.Project, m.home) {
			return nil, errors.New("your home folder is not a project; change to one, or leave out --project")
		}
	}
	names := o.Hosts
	if len(names) == 0 {
		names = Hosts()
	}
	var sites []install.Site
	for _, name := range names {
		if site.Host, err = install.Lookup(name); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(sites, func(s install.Site) bool { return s.Host == site.Host }) {
			sites = append(sites, site)
		}
	}
	return sites, nil
}
