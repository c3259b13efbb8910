package catalog

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/manifest"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/names"
	"guard/internal/slice"
)

// This file holds the actions that many families share. Those in conditions.go, wraps.go, remote.go
// and nounverb.go complete the set; docs/architecture.md has the table.

// Each of these is text that completes "The command would ...". A closing "%" stands for the operands.
type (
	// destroys deletes a resource, wherever the command runs.
	destroys string
	// dropsVolume destroys a volume, a pool or a snapshot of the machine.
	dropsVolume string
	// disrupts takes something of the machine out of service.
	disrupts string
	// halts stops the services that the operands name, or else the program's own.
	halts string
	// schedules sets code up to run later on the machine.
	schedules string
)

func (a destroys) apply(c *command)    { c.affect(capability.InfraDestroy, string(a)) }
func (a dropsVolume) apply(c *command) { c.affectMachine(capability.InfraDestroy, string(a)) }
func (a disrupts) apply(c *command)    { c.affectMachine(capability.SystemDisrupt, string(a)) }
func (a halts) apply(c *command)       { c.affectServices(capability.SystemDisrupt, string(a)) }
func (a schedules) apply(c *command)   { c.affectServices(capability.RunLater, string(a)) }

// affectServices names each service alike in the spellings of all service managers.
func (c *command) affectServices(what capability.Capability, action string) {
	before := len(c.Effects)
	if c.affectMachine(what, action); len(c.Effects) == before {
		return
	}
	var names []string
	for _, operand := range c.Operands {
		if strings.HasSuffix(action, "%") && !word.In(operand, "stop force-stop down disable off enable on defaults") {
			names = append(names, strings.TrimSuffix(c.Display(operand), ".service"))
		}
	}
	names = slice.Or(names, c.Label)
	for i := 0; c.Has("-H -M") && i < len(names); i++ {
		names[i] += " on " + c.Display(c.Value("-H -M"))
	}
	c.Effects[len(c.Effects)-1].Parts = names
}

func (c *command) affect(what capability.Capability, action string) {
	c.PrintUnknown()
	target := c.Label
	if verb, named := strings.CutSuffix(action, "%"); named {
		target = firstFew(c.Operands)
		action = strings.TrimSpace(verb + target)
	}
	c.Affect(what, target, action)
}

// affectMachine spares throwaway containers.
func (c *command) affectMachine(what capability.Capability, action string) {
	if c.Machine != nil && c.Machine.Throwaway {
		c.PrintUnknown()
		return
	}
	c.affect(what, action)
}

// namedBy applies an action to the value of one of the flags, where that stands in place of the operands.
type namedBy struct {
	flags string
	then  action
}

func (a namedBy) apply(c *command) {
	if name := c.Value(a.flags); name != "" {
		c.Operands = []string{resourceName(name)}
	}
	a.then.apply(c)
}

// resets is the action of a tool that destroys data in the database that the project configures.
type resets string

const (
	dropsDatabase resets = "drop the database with all its data"
	dropsTables   resets = "drop every table of the database"
	emptiesTables resets = "empty the tables of the database"
	undoesAll     resets = "roll back every migration, dropping the tables"
	acceptsLoss   resets = "change the schema even where that loses data"
)

func (a resets) apply(c *command) {
	c.PrintUnknown()
	configuredDatabase(c).Destroy(c.Step, "", string(a))
}

// configuredDatabase returns the database that the command line itself names by a URL, or else a server.
func configuredDatabase(c *command) sql.Database {
	for _, url := range slices.Concat(c.Values("--url"), c.Operands) {
		if db := sql.URL(c.Resolve(url)); strings.Contains(url, ":") && db != (sql.Database{}) {
			return db
		}
	}
	if url, ok := c.Changed("DATABASE_URL"); ok && !c.Has("--url") {
		return sql.URL(c.Resolve(url))
	}
	return sql.Database{}
}

// dropsNamed is the action of a command that destroys what its first operand names.
type dropsNamed string

const dropsNamedDatabase dropsNamed = "drop the database"

func (a dropsNamed) apply(c *command) {
	c.PrintUnknown()
	name := c.Operand(0)
	if strings.ContainsAny(name, "@=") {
		name = "" // a connection string
	}
	db := sql.Database{}
	if a == dropsNamedDatabase {
		db.Name = c.Resolve(name)
	}
	db.Destroy(c.Step, name, strings.TrimSpace(string(a)+" "+name))
}

// releases is the action of a command that changes what a registry offers.
type releases string

const (
	publishesPackage releases = "publish a package"
	submitsApp       releases = "submit an app to a store"
	withdrawsPackage releases = "withdraw a published package"
)

func (a releases) apply(c *command) {
	c.PrintUnknown()
	// A registry on this machine is a test bed.
	if !names.Loopback(c.Destination(c.Value("--registry")).Host) {
		dir, _ := c.LocalPath(c.Value("--dir"))
		c.Activity(capability.PackagePublish, c.Label, string(a), func() []string { return manifest.Own(c.World, dir) })
	}
}

// revealsSecret is the action of a command that prints a secret.
type revealsSecret struct {
	// when and unless name flags that this depends on. Unlike with a row of when, the output then holds nothing
	// of the input, which is often a private key. output names the flags that give a file to write instead.
	when, unless, output string
	// key marks a private key, which counts as a secret file.
	key bool
}

func (a revealsSecret) apply(c *command) {
	switch {
	case a.when != "" && !c.Has(a.when) || c.Has(a.unless):
		c.Print(word.Unknown)
	case a.key:
		c.Output(c.Value(a.output), c.newKey())
	default:
		c.Output(c.Value(a.output), c.SecretOutput())
	}
}

func (c *command) newKey() string {
	return c.Data(capability.Origin{Kind: capability.SecretFile, Source: "the key from " + c.Label})
}
