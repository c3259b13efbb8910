package capability

import (
	"path"
	"slices"
	"strings"

	"guard/internal/names"
)

// Landing is where an effect on data, infrastructure or another machine takes place, as the tool would work it out.
// A part that cannot be told is empty or reads "$NAME". No part holds a credential.
type Landing struct {
	// Login is the name by which ssh is given a machine.
	Login string `json:"login,omitempty"`
	// Engine is Docker's context, and Context that of Kubernetes.
	Engine  string `json:"engine,omitempty"`
	Context string `json:"context,omitempty"`
	Cluster string `json:"cluster,omitempty"`
	// Server is the host that a login or a context stands for.
	Server  string `json:"server,omitempty"`
	Profile string `json:"profile,omitempty"`
	// Project is a cloud's project, account or subscription.
	Project string `json:"project,omitempty"`
	Region  string `json:"region,omitempty"`
	// Group is a resource group.
	Group     string `json:"group,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	// Service is the name of an MCP server.
	Service string `json:"service,omitempty"`
	App     string `json:"app,omitempty"`
	// Workspace is Terraform's, or a stack. Environment is a framework's or a platform's, or a stage.
	Workspace   string `json:"workspace,omitempty"`
	Environment string `json:"environment,omitempty"`
	Host        string `json:"host,omitempty"`
	Port        string `json:"port,omitempty"`
	Database    string `json:"database,omitempty"`
	// File is a database's file, a compose file or a folder of Terraform's, as people know it.
	File string `json:"file,omitempty"`
	// Resource is the first instance, table or bucket that a cloud's command names.
	Resource string `json:"resource,omitempty"`
	// Local is set for a server, a container or a trial cluster that runs on this machine.
	Local bool `json:"local,omitempty"`
}

// LandingField is one field of a [Landing].
type LandingField struct {
	// Kind is the word for it in a message.
	Kind string
	Name *string
}

// Fields lists those that hold text, from the outermost place inwards.
func (l *Landing) Fields() []LandingField {
	return []LandingField{
		{"login", &l.Login}, {"Docker context", &l.Engine}, {"context", &l.Context}, {"cluster", &l.Cluster},
		{"server", &l.Server}, {"profile", &l.Profile}, {"project", &l.Project}, {"region", &l.Region},
		{"resource group", &l.Group}, {"namespace", &l.Namespace}, {"service", &l.Service}, {"app", &l.App},
		{"workspace", &l.Workspace}, {"environment", &l.Environment}, {"host", &l.Host}, {"port", &l.Port},
		{"database", &l.Database}, {"in", &l.File}, {"resource", &l.Resource},
	}
}

// Names lists what a policy's patterns are tried on, from the outermost place inwards.
func (l Landing) Names() (all []string) {
	if l.Port, l.Region = "", ""; l.File != "" {
		l.File = path.Base(l.File)
	}
	if l.Local && l.Host == "" && l.Context == "" {
		l.Host = "localhost"
	}
	for _, part := range l.Fields() {
		if *part.Name != "" {
			all = append(all, *part.Name)
		}
	}
	return all
}

func (l Landing) String() string { return l.besides("") }

// besides words the parts that the text does not name yet.
func (l Landing) besides(text string) string {
	said := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == ',' })
	var parts []string
	for _, part := range l.Fields() {
		name := *part.Name
		repeats := func(w string) bool { return w == name || strings.HasPrefix(w, name+"/") }
		if name != "" && name != "…" && !slices.ContainsFunc(said, repeats) {
			parts, said = append(parts, part.Kind+" "+name), append(said, name)
		}
	}
	return strings.Join(parts, ", ")
}

// trial reports a place that is made to be thrown away: a cluster on this machine, or a test database there.
func (l Landing) trial() bool {
	forTests := names.Test(l.Database) && !names.Production(l.Database)
	return l.Local && (l.Context != "" || forTests)
}
