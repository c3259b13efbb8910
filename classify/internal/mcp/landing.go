package mcp

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

const (
	clusterWords = "kubernetes k8s kubectl helm openshift"
	// platformWords are those of servers that run or host things, whose arguments name places.
	platformWords = clusterWords + " aws gcp gcloud azure cloud cloudflare heroku vercel netlify fly railway render firebase " +
		"terraform pulumi docker digitalocean argocd"
)

// located returns the step with where the tool lands: the server's name, and what its arguments or its settings name.
func (c *call) located() *scene.Step {
	place := capability.Landing{}
	if c.external() {
		place.Service = c.service
	}
	switch {
	case c.about(dataWords):
		place.Host = c.text("host hostname server")
		place.Database = c.text("connectionstring connectionuri connectionurl databaseurl dsn")
		named := c.text("database databasename db dbname")
		if place.Database == "" && !strings.Contains(named, "/") {
			place.Database = named
		}
		place.Project = c.text("projectid projectref project")
		place.Environment = c.text("branch branchname connection connectionname env environment")
		return landing.Server(c.Step, place)
	case c.about(clusterWords):
		return landing.ClusterServer(c.Step, place.Service, c.text("context kubecontext"), c.text("namespace"))
	case c.about(platformWords):
		place.Context, place.Cluster, place.Namespace = c.text("context"), c.text("cluster clustername"), c.text("namespace")
		place.Profile, place.Project = c.text("profile profilename awsprofile"), c.text("project projectid projectname subscription")
		place.App, place.Group = c.text("app appname"), c.text("resourcegroup")
		place.Workspace, place.Environment = c.text("workspace workspacename stack"), c.text("env environment stage")
	}
	return landing.Given(c.Step, landing.Service, place)
}

// change reports what a tool of a database or a platform alters without destroying it.
func (c *call) change() {
	verb := c.tool.verb()
	subject := strings.TrimSpace(c.service + " " + c.text("name table tablename collection bucket id"))
	isZero := func(a argument) bool { return word.In(a.key, "replicas desiredcount quantity") && a.text == "0" }
	editsData := c.about(dataWords) && word.In(verb, "update delete del remove")
	switch {
	case !c.about(dataWords+" "+platformWords) || word.In(verb, readingVerbs):
	case verb == "" && c.tool.has("query aggregate select log status info top stats schema events doc docs version"):
	case c.unprotects(subject):
	case slices.ContainsFunc(c.arguments, isZero) && verb != "create":
		c.Risk(subject, "scale to zero")
	case editsData && (c.filtered() || c.holds("key")):
		c.Risk(subject, "change or delete rows")
	default:
		c.Change(subject, "make a change")
	}
}

func (c *call) unprotects(subject string) bool {
	if !word.In(c.tool.verb(), "modify update patch put set edit") {
		return false
	}
	for _, a := range c.arguments {
		if means := cmp.Or(landing.Safeguard(a.key, a.text), landing.Safeguard(a.within, a.key+" "+a.text)); means != "" {
			landing.Unprotect(c.Step, means, subject, c.holder())
			return true
		}
	}
	return false
}

func (c *call) holder() landing.Holder {
	return landing.Holder{Tool: c.service, Name: c.text("dbinstanceidentifier dbclusteridentifier instance bucket tablename name id")}
}
