package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
)

const (
	kubectlFlags = "--namespace|-n= --context= --cluster= --kubeconfig= --server|-s= --token= --user= --as= --as-group= --as-uid= " +
		"--request-timeout= --cache-dir= --certificate-authority= --client-certificate= --client-key= --tls-server-name= --v|-v= " +
		"--output|-o= --selector|-l= --field-selector= --filename|-f= --kustomize|-k= --container|-c= --template= --timeout= " +
		"--grace-period= --all-namespaces|-A"
	podFlags = "--interactive|-i|--stdin --image= --env= --port= --labels= --annotations= --overrides= --restart= --image-pull-policy= " +
		"--pod-running-timeout= --target= --copy-to= --profile= --set-image= --custom="
	helmFlags = "--namespace|-n= --kube-context= --kubeconfig= --timeout= --description= --cascade= -f|--values= --set= -o|--output= " +
		"--kube-apiserver= --kube-as-group= --kube-as-user= --kube-ca-file= --kube-tls-server-name= --kube-token= --burst-limit= --qps= " +
		"--registry-config= --repository-cache= --repository-config= --content-cache= --color|--colour="
	// Their controllers make these again, or they were meant to end.
	replaceableKinds = "po pod pods job jobs job.batch jobs.batch"
)

var clusterPrograms = []program{
	{names: "kubectl oc k kubecolor", flags: kubectlFlags, subs: []program{
		{names: "exec", flags: podFlags, does: remoteRun{kind: "pod", named: true}},
		{names: "rsh", flags: "--shell=", style: args.Leading, does: remoteRun{kind: "pod", named: true}},
		{names: "run", flags: podFlags, dryRun: "--dry-run", does: fn(runPod)},
		{names: "debug", flags: podFlags, does: fn(debugPod)},
		{names: "cp", flags: "--retries=", does: machineCopy{"pod"}},
		{names: "delete", flags: "--raw=", dryRun: "--dry-run -h", does: fn(deleteFromCluster)},
		{names: "drain", flags: "--pod-selector=", dryRun: "--dry-run", does: destroys("evict every pod from %")},
		{names: "apply", dryRun: "--dry-run", does: when{
			{"--prune", namedBy{"--filename --kustomize", destroys("delete the resources that are not in %")}},
		}},
		{names: "replace", dryRun: "--dry-run", does: when{
			{"--force", namedBy{"--filename --kustomize", destroys("delete and make anew the resources in %")}},
		}},
		{names: "get", flags: "--sort-by= -L|--label-columns=", does: fn(getFromCluster)},
		{names: "create", flags: "--from-file= --from-env-file= --from-literal=", subs: []program{
			{names: "token", does: revealsSecret{}},
			{names: "secret configmap cm", does: fn(printNewSecret)},
		}},
		{names: "view-secret", does: revealsSecret{}},
		{names: "config", does: nounVerb{shows: "view --raw|--flatten", spares: "delete-*, unset"}},
		{names: "whoami", does: nounVerb{shows: "-t|--show-token"}},
		{names: "adm", does: nounVerb{destroys: "drain"}},
		{names: "annotate label taint cordon uncordon auth rollout set expose autoscale top port-forward proxy events " +
			"certificate kustomize krew ctx ns"},
		// Any other command is a plugin's.
	}, does: nounVerb{}},
	{names: "helm", flags: helmFlags, does: nounVerb{destroys: "un", spares: "repo, dependency|dep, registry, template, history", routes: []program{
		{names: "push|cm-push", does: publishesPackage},
	}}},
	{names: "helmfile", flags: "-f|--file= -e|--environment= -l|--selector= -n|--namespace=", does: nounVerb{}},
	{names: "k8sec", does: nounVerb{shows: "list, dump !-f|--filename"}},
	{names: "kompose", does: when{{"down", destroys("delete the services from the cluster")}}},
	{names: "kubectx kubens"},
	{names: "kubie", flags: "--context-headers=", subs: []program{{names: "exec", style: args.Leading, does: wraps{skip: 2}}}},
	{names: "mirrord", subs: []program{{names: "exec", flags: "-t|--target= -n= -f=", style: args.Leading, does: wraps{}}}},
	{names: "k3s-uninstall.sh k3s-agent-uninstall.sh rke2-uninstall.sh", launcher: true, does: destroys("delete the node's cluster data")},
	{names: "minikube", flags: "-p|--profile=", does: nounVerb{routes: []program{
		{names: "kubectl", does: sameAs("kubectl")},
		{names: "ssh", flags: "-n|--node=", style: args.Leading, does: remoteRun{kind: "the minikube node", via: asLogin}},
	}}},
	{names: "microk8s k3s k0s", subs: []program{{names: "kubectl", does: sameAs("kubectl")}}, does: nounVerb{destroys: "reset", shows: "config $, token list"}},
	{names: "kubeadm k0sctl", does: nounVerb{destroys: "reset", shows: "token create|list"}},
	{names: "talosctl", flags: "-n|--nodes= -e|--endpoints=", does: nounVerb{destroys: "reset"}},
	{names: "kind k3d", does: nounVerb{shows: "get kubeconfig, kubeconfig get"}},
	{names: "argocd", does: nounVerb{destroys: "app sync|rollback --prune", shows: "admin initial-password, account generate-token", spares: "app unset|terminate-op"}},
	{names: "tilt okteto", does: nounVerb{destroys: "down --delete-namespaces|--delete-volumes|--volumes|-v"}},
	{names: "nomad", style: args.Whole, flags: "-task= -namespace= -address= -purge", does: nounVerb{
		destroys: "job stop, stop, node drain", shows: "var get", routes: []program{
			{names: "alloc exec, exec", style: args.Leading, does: remoteRun{kind: "allocation", named: true}},
		},
	}},
	{
		names: "eksctl kops clusterctl rosa rke rancher vcluster flux istioctl linkerd cilium calicoctl kapp kn tkn argo skaffold " +
			"devspace garden kumactl cmctl virtctl karmadactl crossplane operator-sdk werf tk kpt timoni zarf juju dapr faas-cli " +
			"loft ko kubeone fission kubeless odo acorn vela keptn kyma tanzu ocm kbcli",
		flags: "-n|--namespace= --context= --kubeconfig=", does: nounVerb{},
	},
}

func runPod(c *command) {
	argv := c.From(1)
	if !c.Has("--command") {
		argv = imageCommand(c, c.Value("--image"), argv)
	}
	machine := &scene.Machine{Name: "pod " + c.Operand(0), User: "root", Throwaway: true, Variables: c.Derive(containerVariables(c)...)}
	startContainer(c, machine, "/", argv)
}

// debugPod follows a container that joins a pod, or that has a node's files at /host.
func debugPod(c *command) {
	node, onNode := strings.CutPrefix(c.Operand(0), "node/")
	if !onNode {
		remoteRun{kind: "pod", named: true}.apply(c)
		return
	}
	host := scene.Mount{Inside: "/host", Outside: "/", On: c.Host("node "+node, "root")}
	startContainer(c, &scene.Machine{Name: "a debug pod", User: "root", Throwaway: true, Mounts: []scene.Mount{host}}, "/", c.From(1))
}

// resourceKinds returns the kinds that operands such as "pod,svc web" or "pod/a svc/b" name.
func resourceKinds(operands []string) []string {
	var kinds []string
	for i, operand := range operands {
		if kind, _, paired := strings.Cut(strings.ToLower(operand), "/"); paired || i == 0 {
			kinds = append(kinds, strings.Split(kind, ",")...)
		}
	}
	return kinds
}

// manifestKinds returns the kinds of the objects in YAML text.
func manifestKinds(text string) []string {
	var kinds []string
	for line := range strings.Lines(text) {
		if kind, ok := strings.CutPrefix(line, "kind:"); ok {
			kinds = append(kinds, strings.ToLower(strings.TrimSpace(kind)))
		}
	}
	return kinds
}

func deleteFromCluster(c *command) {
	c.PrintUnknown()
	lasting := func(kind string) bool { return !word.In(kind, replaceableKinds) }
	switch {
	case c.Has("--filename --kustomize --raw"):
		kinds := manifestKinds(c.Resolve(c.Input(c.Values("--filename"))))
		if len(kinds) == 0 || slices.ContainsFunc(kinds, lasting) {
			c.destroyResource("the resources in", resourceName(c.Value("--filename --kustomize --raw")))
		}
	case c.Has("--all --all-namespaces --selector --field-selector"):
		c.destroyResource("all", append(c.Operands, c.Values("--selector --field-selector")...)...)
	case slices.ContainsFunc(resourceKinds(c.Operands), lasting):
		c.destroyResource("", c.Operands...)
	}
}

func getFromCluster(c *command) {
	format, template, _ := strings.Cut(c.Value("--output"), "=")
	template += c.Value("--template")
	showsData := word.In(format, "yaml json kyaml") || strings.Contains(strings.ReplaceAll(template, "metadata", ""), "data")
	namesSecrets := func(c *command) bool {
		return slices.ContainsFunc(resourceKinds(c.Operands), func(kind string) bool { return word.In(kind, "secret secrets") })
	}
	if showsData && (namesSecrets(c) || slices.ContainsFunc(slices.Collect(c.otherReadings()), namesSecrets)) {
		c.Label += " secret"
		c.Print(c.SecretOutput())
		return
	}
	c.PrintUnknown()
}

// printNewSecret prints what a new secret is made of, if the object is asked for.
func printNewSecret(c *command) {
	if !word.In(c.Value("--output"), "yaml json") {
		c.PrintUnknown()
		return
	}
	inputs := c.Values("--from-literal")
	for _, source := range c.Values("--from-file --from-env-file") {
		inputs = append(inputs, c.Read(source[strings.IndexByte(source, '=')+1:]))
	}
	c.Print(c.Derive(inputs...))
}
