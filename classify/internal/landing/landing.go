// Package landing works out where a tool's call lands, as the tool would: from its flags, its variables,
// the project's env files and its own settings. It starts no tool.
package landing

import (
	"cmp"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/names"
)

// Sources holds, for each part of a landing, where a tool looks for it. The first term with a value counts:
//
//	--app             the value of a flag
//	--prod=live       this name, if the flag is given
//	!--login-path     nothing that can be told, if the flag is given
//	#0  #-1  #@       the first operand, the last one, the first that is a connection string
//	$PGHOST           a variable of the call, of the hook's environment, or of the tool's env files
//	^                 what the command around this one has for the same part
//	@context          what an earlier step of the call switched to
//	fly.toml:app      a key in a file, here or above; slashes lead into tables, and without a key all its text counts
//
// In the names of files and keys, {} stands for the environment. A connection string in Database or Host fills both.
type Sources = capability.Landing

// Tool says how a program finds its place.
type Tool struct {
	From Sources
	// EnvFiles are those that the tool loads, the strongest first, unless Loads says that the project has it skip one.
	EnvFiles string
	Loads    func(c *Call, file string) bool
	Reach    Reach
	// Complete, if not nil, adds what terms cannot say.
	Complete func(c *Call, l *capability.Landing)
}

// Reach says where a tool goes when it is given no host.
type Reach int

// The reaches.
const (
	// Service tools talk to a cloud or a cluster, which is none of the machine's that they run on.
	Service Reach = iota
	// Client tools talk to a server on their own machine.
	Client
	// Configured tools go where the project's code tells them.
	Configured
)

// Call is one use of a tool.
type Call struct {
	*scene.Step
	Program string
	// Flag gives the last value of a flag. It may be nil.
	Flag     func(name string) (value string, given bool)
	Operands []string

	tool        *Tool
	environment string
}

// At returns the call's step, with the tool's place as where its effects land.
func (t *Tool) At(c Call) *scene.Step {
	return c.At(func(outer capability.Landing) capability.Landing { return t.locate(c, outer) })
}

// Given returns a step whose effects land in a place that needs no settings. Its parts may hold connection strings.
func Given(s *scene.Step, reach Reach, place capability.Landing) *scene.Step {
	tool := Tool{Reach: reach, Complete: func(c *Call, l *capability.Landing) {
		*l = place
		for _, part := range l.Fields() {
			*part.Name = c.expand(*part.Name)
		}
		c.connect(l)
	}}
	return tool.At(Call{Step: s})
}

func (t *Tool) locate(c Call, outer capability.Landing) (l capability.Landing) {
	c.tool = t
	c.environment = c.Find(t.From.Environment)
	from := t.From
	sources, around := from.Fields(), outer.Fields()
	for i, part := range l.Fields() {
		*part.Name = c.find(*sources[i].Name, *around[i].Name)
	}
	if c.connect(&l); t.Complete != nil {
		t.Complete(&c, &l)
	}
	for _, part := range l.Fields() {
		*part.Name = c.Display(*part.Name)
	}
	return c.join(outer, l)
}

// connect takes the connection strings apart, and sets Local for a server on the tool's own machine.
func (c *Call) connect(l *capability.Landing) {
	host, database := l.Host, l.Database
	l.Host, l.Database = "", ""
	overlay(l, address(host))
	switch whole, ok := connection(database); {
	case ok && whole.File != "":
		*l = whole
		return
	case ok:
		overlay(l, whole)
	case word.Blank(database) && host == "":
		// It may be a whole URL.
		l.Host = database
	default:
		l.Database = plainName(database)
	}
	// Inside a container, a name without a dot is that of the container next to it.
	neighbour := c.Machine != nil && word.Known(l.Host) && !strings.ContainsAny(l.Host, ".:")
	switch {
	case c.tool.Reach == Service:
	case l.Host == "":
		l.Local = c.tool.Reach == Client && !c.handedSecrets()
	default:
		l.Local = names.Loopback(l.Host) || neighbour
	}
	l.Local = l.Local && c.develops()
}

// develops reports an environment in which the project's code is likely to heed the variables for a local database.
func (c *Call) develops() bool {
	last := c.environment[strings.LastIndexByte(c.environment, '.')+1:]
	return last == "" || names.Test(last) || word.In(last, "development dev local settings")
}

// join places a tool's own landing inside that of the command around it.
func (c *Call) join(outer, l capability.Landing) capability.Landing {
	nowhere := capability.Landing{}
	// A wrapper such as "railway run" hands a client its host.
	isClient, unplaced := c.tool.Reach != Service, l.Host == "" && l.File == ""
	handedHost := isClient && unplaced && outer != nowhere
	staysHere := l.Local || isClient && l.File != ""
	leaves := !isClient || l.Host != "" && capability.Known(l.Host)
	switch {
	case c.Machine == nil && !handedHost && staysHere:
		return l
	case l.Local || !leaves:
		staysInside := l.Local || l.Host == "" || outer.Context != ""
		l.Local = outer.Local && staysInside
	case !c.LooksLive(outer):
		// That the call starts from a sandbox says nothing of where it ends.
		outer = nowhere
	}
	overlay(&outer, l)
	outer.Local = l.Local
	return outer
}

// overlay sets the parts that the other landing has.
func overlay(l *capability.Landing, other capability.Landing) {
	given := other.Fields()
	for i, part := range l.Fields() {
		*part.Name = cmp.Or(*given[i].Name, *part.Name)
	}
}
