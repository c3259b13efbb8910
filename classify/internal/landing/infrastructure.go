package landing

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/tree"
	"guard/classify/internal/word"
	"guard/internal/names"
	"guard/internal/slice"
)

// The tools of clusters, containers and clouds.
var (
	Kubernetes = Tool{Complete: kubeconfig, From: Sources{
		Context: "--context --kube-context --kubecontext $HELM_KUBECONTEXT ^", Cluster: "--cluster",
		Server: "--server --kube-apiserver", Namespace: "--namespace -n $HELM_NAMESPACE @namespace",
		Environment: "--environment",
	}}
	// TrialCluster makes clusters on this machine.
	TrialCluster = Tool{From: Sources{Context: "--name --profile -p"}, Complete: func(c *Call, l *capability.Landing) {
		l.Context, l.Local = cmp.Or(l.Context, c.Program), true
	}}
	// OwnCluster serves a distribution that brings its own kubectl, for its own cluster.
	OwnCluster = Tool{Complete: func(c *Call, l *capability.Landing) { l.Context = c.Program }}
	Docker     = Tool{Complete: dockerContext, From: Sources{Engine: "--context ^", Server: "--host", App: "--project-name"}}
	AWS        = Tool{Complete: awsProfile, From: Sources{
		Profile: "--profile --aws-profile ^", Region: "--region $AWS_REGION", Cluster: "--cluster --cluster-name",
		Environment: "--stage --config-env --environment-name", App: "--function-name --application-name --stack-name",
	}}
	GCloud = Tool{Complete: gcloudProject, From: Sources{
		Project: "--project --project_id $CLOUDSDK_CORE_PROJECT @project", Cluster: "--cluster",
		Profile: "--configuration $CLOUDSDK_ACTIVE_CONFIG_NAME @configuration", Database: "--database",
	}}
	Azure = Tool{Complete: azureSubscription, From: Sources{
		Project: "--subscription @subscription", Group: "--resource-group", Cluster: "--cluster-name",
		Host: "--server --server-name",
	}}
	// Inventory is Ansible's, whose hosts may be aliases of ssh.
	Inventory = Tool{From: Sources{Login: "--limit", File: "--inventory"}, Complete: func(c *Call, l *capability.Landing) {
		if c.Program == "ansible" {
			l.Login = cmp.Or(l.Login, c.operand("0"))
		}
		l.Server = word.Clean(c.World.SSHHostName(l.Login))
	}}
	Terraform = Tool{Complete: terraformWorkspace, From: Sources{Workspace: "$TF_WORKSPACE @workspace", Profile: "^"}}
)

func kubeconfig(c *Call, l *capability.Landing) {
	configs := c.kubeconfigs()
	current := ""
	for _, config := range configs {
		current = cmp.Or(current, config.At("current-context").Text())
	}
	// A switch is written to the usual file, and says nothing of another.
	if _, other := c.flag("--kubeconfig"); !other {
		current = cmp.Or(c.switched("context"), current)
	}
	if l.Server = address(l.Server).Host; l.Server != "" {
		current = ""
	}
	l.Context = cmp.Or(l.Context, current)
	context := entryNamed(configs, "context", l.Context)
	overridden := l.Cluster != "" || l.Server != ""
	l.Cluster = cmp.Or(l.Cluster, context.At("cluster").Text())
	l.Namespace = cmp.Or(l.Namespace, context.At("namespace").Text())
	if len(c.Operands) == 2 && word.In(c.Operands[0], "ns namespace namespaces") {
		l.Namespace = c.operand("1")
	}
	cluster := entryNamed(configs, "cluster", l.Cluster)
	l.Server = cmp.Or(l.Server, address(cluster.At("server").Text()).Host)

	byMinikube := slices.ContainsFunc(cluster.At("extensions").Items(), func(e tree.Value) bool {
		return e.At("extension", "provider").Text() == "minikube.sigs.k8s.io"
	})
	isTrial := byMinikube || word.MatchAny("kind kind-* k3d-* minikube", l.Context) && word.Known(l.Context)
	if l.Local = isTrial && !overridden && nearby(l.Server); names.Loopback(l.Server) {
		// Any cluster may be behind a tunnel, so this name says nothing.
		l.Server = ""
	}
}

// nearby reports an address that a cluster on this machine may have.
func nearby(server string) bool {
	addr, _ := netip.ParseAddr(server)
	return server == "" || names.Loopback(server) || addr.IsPrivate()
}

func (c *Call) kubeconfigs() []tree.Value {
	files := filepath.SplitList(cmp.Or(c.Find("--kubeconfig $KUBECONFIG"), "~/.kube/config"))
	return slice.Map(files, func(file string) tree.Value { return c.decoded(c.Tilde(file), withoutCertificates) })
}

// withoutCertificates leaves out what makes a kubeconfig large.
func withoutCertificates(text string) tree.Value {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.Contains(line, "-data: ") })
	return tree.YAML(strings.Join(lines, "\n"))
}

func entryNamed(configs []tree.Value, kind, name string) tree.Value {
	for _, config := range configs {
		for _, entry := range config.At(kind + "s").Items() {
			if entry.At("name").Text() == name {
				return entry.At(kind)
			}
		}
	}
	return tree.Value{}
}

func (c *Call) dockerFolder() string {
	return c.Tilde(cmp.Or(c.Find("--config $DOCKER_CONFIG"), "~/.docker"))
}

func dockerContext(c *Call, l *capability.Landing) {
	if l.Engine == "" {
		l.Server = cmp.Or(l.Server, c.Find("$DOCKER_HOST $CONTAINER_HOST"))
	}
	if l.Server == "" {
		l.Engine = cmp.Or(l.Engine, c.Find("$DOCKER_CONTEXT @engine"))
		l.Engine = cmp.Or(l.Engine, c.settings(c.dockerFolder()+"/config.json").At("currentContext").Text(), "default")
		meta := c.settings(fmt.Sprintf("%s/contexts/meta/%x/meta.json", c.dockerFolder(), sha256.Sum256([]byte(l.Engine))))
		l.Server = meta.At("Endpoints", "docker", "Host").Text()
	}
	scheme, _, _ := strings.Cut(l.Server, "://")
	switch host := address(l.Server).Host; {
	case l.Server == "":
		l.Local = word.In(l.Engine, "default desktop-linux colima orbstack rancher-desktop rootless")
	case word.In(scheme, "unix npipe fd"), names.Loopback(host):
		l.Server, l.Local = "", true
	case scheme == "ssh":
		l.Login, l.Server = host, c.World.SSHHostName(host)
	default:
		l.Server = host
	}
	if l.Engine == "default" {
		l.Engine = ""
	}
}

// SSH returns a step whose effects land on the machine that ssh knows by this name.
func SSH(s *scene.Step, login string) *scene.Step {
	tool := Tool{Complete: func(c *Call, l *capability.Landing) {
		if l.Login = c.expand(login); c.Machine == nil {
			l.Server = word.Clean(c.World.SSHHostName(l.Login))
		}
	}}
	return tool.At(Call{Step: s})
}

func (c *Call) awsSettings() (config, credentials tree.Value) {
	return c.settings(c.Tilde(cmp.Or(c.variable("AWS_CONFIG_FILE"), "~/.aws/config"))),
		c.settings(c.Tilde(cmp.Or(c.variable("AWS_SHARED_CREDENTIALS_FILE"), "~/.aws/credentials")))
}

func awsProfile(c *Call, l *capability.Landing) {
	config, credentials := c.awsSettings()
	// Keys in the environment go before any profile but that of a flag.
	hasKeys := c.variable("AWS_ACCESS_KEY_ID") != ""
	if named := c.Find("$AWS_PROFILE $AWS_DEFAULT_PROFILE $AWS_VAULT"); !hasKeys || c.LooksLive(capability.Landing{Profile: named}) {
		l.Profile = cmp.Or(l.Profile, named)
	}
	hasDefault := config.At("default").Exists() || credentials.At("default").Exists()
	if l.Profile == "" && !hasKeys && hasDefault {
		l.Profile = "default"
	}
	profile := config.At("profile " + l.Profile)
	if l.Profile == "default" && !profile.Exists() {
		profile = config.At("default")
	}
	_, role, _ := strings.Cut(profile.At("role_arn").Text(), "::")
	account, _, _ := strings.Cut(role, ":")
	l.Project = cmp.Or(account, profile.At("sso_account_id").Text())
}

func (c *Call) gcloudFolder() string {
	return c.Tilde(cmp.Or(c.variable("CLOUDSDK_CONFIG"), "~/.config/gcloud"))
}

func gcloudProject(c *Call, l *capability.Landing) {
	if l.Project != "" {
		// The configuration then gives no more than the login.
		l.Profile = ""
		return
	}
	l.Profile = cmp.Or(l.Profile, strings.TrimSpace(c.text(c.gcloudFolder()+"/active_config")), "default")
	l.Project = c.settings(c.gcloudFolder()+"/configurations/config_"+l.Profile).At("core", "project").Text()
	if l.Profile == "default" {
		l.Profile = ""
	}
}

func (c *Call) azureSubscriptions() []tree.Value {
	return c.settings(c.Tilde(cmp.Or(c.variable("AZURE_CONFIG_DIR"), "~/.azure")) + "/azureProfile.json").At("subscriptions").Items()
}

func azureSubscription(c *Call, l *capability.Landing) {
	for _, s := range c.azureSubscriptions() {
		isDefault := l.Project == "" && s.At("isDefault").Text() == "true"
		if isDefault || l.Project != "" && l.Project == s.At("id").Text() {
			l.Project = s.At("name").Text()
			return
		}
	}
}

func terraformWorkspace(c *Call, l *capability.Landing) {
	dir := c.Path(c.Find("-chdir -working-dir"))
	if c.operand("0") == "workspace" && c.operand("1") == "delete" {
		l.Workspace = c.operand("2")
	}
	if l.Workspace == "" {
		data := c.In(dir).Path(cmp.Or(c.variable("TF_DATA_DIR"), ".terraform"))
		l.Workspace = strings.TrimSpace(c.text(data + "/environment"))
	}
	if dir != c.Project {
		l.File = c.Short(dir)
	}
	// Whether the code uses these cannot be told, so they can make a call stricter but never softer.
	values, _, _ := strings.Cut(filepath.Base(c.Find("-var-file")), ".tfvars")
	for _, hint := range [...]capability.Landing{
		{Profile: c.variable("AWS_PROFILE")}, {Project: c.Find("$GOOGLE_PROJECT $GOOGLE_CLOUD_PROJECT")}, {Environment: values},
	} {
		if c.LooksLive(hint) {
			overlay(l, hint)
		}
	}
}
