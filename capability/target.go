package capability

import "strings"

// Target is what an effect acts on: a file with a Path, or anything else with a Name.
type Target struct {
	// Machine is empty for this machine.
	Machine string `json:"machine,omitempty"`
	Place   Place  `json:"place,omitempty"`
	// Path is absolute, with links resolved as the program would resolve them. Where Precision
	// is Unknown, it is the deepest folder known to hold the target, or empty.
	Path      string    `json:"path,omitempty"`
	Precision Precision `json:"precision,omitempty"`
	Role      Role      `json:"role,omitempty"`
	// Name is the target as people know it: "~/Documents", "src/app.py", "main", "orders".
	Name string `json:"name,omitempty"`
	// Landing is zero for this machine's files, and for effects whose verdict is the same everywhere.
	Landing Landing `json:"landing,omitzero"`
}

// String identifies the target among all others.
func (t Target) String() string {
	name := t.Path
	if name == "" || t.Precision == Unknown {
		name = t.Name
	}
	if t.Machine != "" {
		name = t.Machine + ":" + name
	}
	if where := t.Landing.besides(t.Machine); where != "" {
		name += " (" + where + ")"
	}
	return name
}

// Place is the part of the world that a target lies in.
type Place string

// The places. The most specific one wins, so a project under /tmp is still a project.
const (
	Project Place = "project"
	Scratch Place = "scratch"
	Home    Place = "home"
	System  Place = "system"
	Remote  Place = "remote"
)

// Precision says how a target was named.
type Precision string

// The precisions.
const (
	Exact   Precision = ""
	Pattern Precision = "pattern" // Path is one match of a wildcard or a search
	Unknown Precision = "unknown"
)

// Role marks a target that matters beyond its place.
type Role string

// The roles.
const (
	// Vital is /, a top-level system folder, a home, the project, a parent of it, or its .git.
	Vital         Role = "vital"
	SystemFile    Role = "system-file"
	Startup       Role = "startup" // code in it runs later
	DataFile      Role = "data-file"
	GitObjects    Role = "git-objects"
	AgentFolder   Role = "agent-folder" // an agent's own notes and settings; selfguard watches the settings
	DefaultBranch Role = "default-branch"
)

// Known reports whether a name in an effect was worked out in full, with no variable or gap left in it.
func Known(name string) bool { return !strings.ContainsAny(name, "$…") }
