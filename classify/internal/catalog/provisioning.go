package catalog

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

const terraformFlags = "-chdir= -var= -var-file= -target= -replace= -exclude= -state= -state-out= -backup= -out= -lock-timeout= -parallelism= " +
	"-auto-approve -destroy -refresh-only -force -raw -json -dry-run -help|-h -non-interactive|-terragrunt-non-interactive " +
	"-working-dir|-terragrunt-working-dir= -config|-terragrunt-config= -log-level|-terragrunt-log-level= " +
	"-queue-exclude-dir|-terragrunt-exclude-dir= -queue-include-dir|-terragrunt-include-dir= -tf-path= -iam-assume-role= -filter="

const pulumiFlags = "-s|--stack= -C|--cwd= -t|--target= -x|--exclude= -m|--message= -c|--config= --config-file= -p|--parallel= " +
	"-v|--verbose= --color= --tracing= --profiling= --yes|-y --skip-preview|-f"

var provisioningPrograms = []program{
	{names: "terraform tofu terragrunt tf terraspace", flags: terraformFlags, style: args.Whole, dryRun: "-help -dry-run", does: fn(runTerraform)},
	{names: "terramate", subs: []program{{names: "run", flags: "--tags= --parallel=", style: args.Leading, does: wraps{}}}},
	{names: "pulumi", flags: pulumiFlags, dryRun: "--preview-only", does: nounVerb{
		destroys: "down|dn", applies: "up|update --yes|--skip-preview", spares: "policy rm|remove",
		shows: "config|stack|env --show-secrets, env open",
	}},
	{names: "cdk aws-cdk cdktf cdk8s", flags: "-a|--app= -c|--context= --profile= -o|--output=", does: nounVerb{
		applies: "deploy|apply --auto-approve", destroys: "gc",
	}},
	{names: "sam", does: nounVerb{spares: "local"}},
	{names: "serverless sls sst", flags: "-s|--stage= -r|--region= -c|--config=", does: nounVerb{shows: "secret|secrets list|get", routes: []program{
		{names: "shell", does: wraps{}},
	}}},
	{names: "azd", flags: "-e|--environment=", does: nounVerb{destroys: "down", shows: "env get-values, auth token"}},
	{names: "kamal", flags: "-d|--destination= -c|--config-file= -h|--hosts= -r|--roles=", does: nounVerb{
		spares: "prune, build, lock, registry", shows: "secrets print|fetch|extract", routes: []program{
			{names: "app exec", does: remoteRun{kind: "the app's container", via: asShellLine}},
			{names: "accessory exec", does: remoteRun{kind: "accessory", via: asShellLine, named: true}},
			{names: "server exec", does: remoteRun{kind: "servers", via: overSSH}},
		},
	}},
	{names: "encore", does: nounVerb{wipes: "db reset"}},
	{names: "copilot", flags: "-p|--prompt= -i=", does: nounVerb{spares: "mcp, skill"}},
	{names: "zappa", does: nounVerb{destroys: "undeploy"}},
	{names: "amplify ampx chalice eb arc sceptre rain stacker atmos alchemy nitric waypoint knife bosh spacectl colmena nixops tye", does: nounVerb{}},
}

func runTerraform(c *command) {
	c.PrintUnknown()
	// Terragrunt puts words of its own before Terraform's.
	words := slices.DeleteFunc(slices.Clone(c.Operands), func(w string) bool { return word.In(w, "run run-all stack") })
	if c.AfterDashes != nil {
		inner := args.Parse(c.grammar, c.style, c.AfterDashes)
		words, c.Flags = inner.Operands, append(c.Flags, inner.Flags...)
	}
	if len(words) == 0 {
		return
	}
	verb, rest := strings.TrimSuffix(words[0], "-all"), words[1:]
	c.Label += " " + c.Display(verb)
	scope := "the infrastructure in " + c.Short(c.Path(c.Value("-chdir -working-dir")))
	switch sub := slice.At(rest, 0); {
	case word.In(verb, "destroy down") || verb == "apply" && c.Has("-destroy"):
		if c.Has("-target") {
			scope = c.Value("-target")
		}
		c.Affect(capability.InfraDestroy, scope, "destroy "+scope)
	case verb == "apply" && !c.Has("-refresh-only") && approvedUnseen(c, rest):
		c.Affect(capability.InfraApply, scope, "")
	case verb == "state" && word.In(sub, "rm push"):
		c.Affect(capability.InfraDestroy, scope, "make the state forget parts of "+scope)
	case word.In(verb, "workspace backend") && sub == "delete":
		c.destroyResource("the "+verb, rest[1:]...)
	case verb == "output" && secret.Name(sub), c.Out == nil && printsAllValues(c, verb, sub):
		c.Print(c.SecretOutput())
	}
}

// approvedUnseen reports whether something other than a person answers the question before an apply.
func approvedUnseen(c *command, savedPlans []string) bool {
	general, _ := c.Changed("TF_CLI_ARGS")
	specific, _ := c.Changed("TF_CLI_ARGS_apply")
	told := c.Has("-auto-approve -non-interactive") || strings.Contains(general+specific, "-auto-approve")
	answered := c.Fed && (!word.Known(c.Stdin) || strings.HasPrefix(c.Stdin, "y"))
	return told || answered || len(savedPlans) > 0
}

// printsAllValues reports output in which sensitive values are not masked. A pipe mostly picks one of the others.
func printsAllValues(c *command, verb, sub string) bool {
	if verb == "state" {
		return sub == "pull"
	}
	return sub == "" && word.In(verb, "output show") && c.Has("-json")
}
