package catalog

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/names"
)

const (
	awsFlags = "--profile= --region= --output= --query= --endpoint-url= --color= --ca-bundle= --cli-read-timeout= --cli-connect-timeout= " +
		"--cli-binary-format="
	gcloudFlags = "--project= --account= --configuration= --format= --filter= --verbosity= --zone= --region= --location= " +
		"--impersonate-service-account= --billing-project= --flatten= --flags-file= --access-token-file= --trace-token= --plaintext-file="
	gcloudSSHFlags = "--command= --ssh-flag= --ssh-key-file= --container= --strict-host-key-checking= --worker= --scp-flag= --port="
	azureFlags     = "--subscription= --output|-o= --query= --resource-group|-g= --file="
)

var cloudPrograms = []program{
	{names: "aws", flags: awsFlags, dryRun: "--generate-cli-skeleton", does: fn(runAWS)},
	{names: "gcloud", flags: gcloudFlags, subs: []program{{names: "alpha beta preview", does: &gcloudCommands}}, does: &gcloudCommands},
	{names: "az", flags: azureFlags, does: &azureCommands},
	{names: "aws-vault", does: nounVerb{shows: "export", spares: "clear", routes: []program{
		{names: "exec", flags: "-d|--duration= --region= -t|--mfa-token=", style: args.Leading, does: wraps{skip: 1}},
	}}},
	{names: "doctl", flags: "-t|--access-token= --context= -o|--output=", does: nounVerb{
		destroys: "compute droplet-action rebuild|restore, registry garbage-collection start",
		spares:   "kubernetes|k8s cluster kubeconfig remove, compute cdn flush",
		shows: "auth token, databases|db connection, registry docker-config, " +
			"kubernetes|k8s cluster kubeconfig show, databases|db user get|list|create|reset",
		routes: []program{
			{names: "compute ssh", flags: "--ssh-command= --ssh-user= --ssh-port= --ssh-key-path=", does: remoteRun{via: overSSH, named: true, line: "--ssh-command"}},
		},
	}},
	{names: "hcloud", flags: "--context= -o|--output=", does: nounVerb{groups: "image", destroys: "server rebuild", routes: []program{
		{names: "server ssh", flags: "-u|--user= -p|--port=", style: args.Leading, does: remoteRun{via: overSSH, named: true}},
	}}},
	{
		names: "oci ibmcloud aliyun tccli yc scw linode-cli linode vultr-cli vultr civo exo upctl ovhcloud openstack nova cinder " +
			"ionosctl metal stackit runpodctl vastai cloud-nuke awless gandi glance neutron heat manila " +
			"minectl qshell nebius",
		does: nounVerb{
			groups: "container image", destroys: "* rebuild, ... snapshot revert, linodes backups-restore",
			shows: "token issue, iam oauth-tokens, ... kubeconfig-view",
		},
	},
	{names: "aws-nuke", does: nounVerb{destroys: "--no-dry-run", spares: "!--no-dry-run"}},
	{names: "sky ray", does: when{{"down, serve down, storage delete", destroys("delete the cluster or storage %")}}},
	{names: "aws-iam-authenticator", does: when{{"token", revealsSecret{}}}},
	{names: "saml2aws", does: when{{"script", revealsSecret{}}, {"exec", wraps{}}}},
	{names: "gke-gcloud-auth-plugin", does: revealsSecret{}},
	{names: "kubelogin", does: nounVerb{spares: "remove-*"}},
	{names: "cbt", flags: "-project= -instance= -creds=", style: args.Whole, does: nounVerb{spares: "deleterow|deletecolumn"}},
}

var awsCommands = nounVerb{
	groups: "* image container",
	spares: "dynamodb delete-item, ecs deregister-task-definition, cloudformation delete-change-set, " +
		"secretsmanager get-random-password, waf* get-change-token",
	destroys: "elasticache delete-*, fsx delete-*, kms schedule-key-deletion, ec2|lightsail release-*, sns unsubscribe, " +
		"organizations close-account|leave-organization, * cancel-* --terminate-instances",
	wipes: "neptune-graph reset-graph, neptunedata execute-fast-reset, rds backtrack-db-cluster",
	shows: "* get-*credentials|get-credentials-*|get-cluster-credentials*|assume-*, " +
		"ec2|lightsail create-key-pair|download-default-key-pair, " +
		"secretsmanager *get-secret-value, ssm get-parameter* --with-decryption, ecr|ecr-public get-login*, " +
		"kms decrypt|generate-data-key|generate-data-key-pair|derive-shared-secret, iam create-service-specific-*|reset-service-specific-*, " +
		"configure export-credentials, configure get *secret_access_key|*session_token, acm export-certificate, " +
		"apigateway get-api-key* --include-value*, ec2 get-password-data --priv-launch-key, " +
		"cognito-idp *initiate-auth|*respond-to-auth-challenge|describe-user-pool-client|create-user-pool-client, " +
		"iot create-keys-and-certificate|create-provisioning-claim, iotsecuretunneling open-tunnel|rotate-*, " +
		"lightsail get-instance-access-details|create-container-service-registry-login, s3api create-session, " +
		"s3control get-data-access, sso-oidc register-client, appsync list-api-keys, ivs get-stream-key",
	sends: "sns publish*, sqs send-message*, ses|sesv2 send-*, kinesis|firehose put-record*, events put-events",
	routes: []program{
		{names: "s3 cp|mv|sync", flags: s3Flags, dryRun: "--dryrun", does: bucketCopy{mirror: "--delete", lastRuleWins: true}},
		{names: "s3api put-object|upload-part", flags: "--bucket= --body= --key=", does: bucketUpload{bucket: "--bucket", files: "--body"}},
		{names: "ssm send-command|start-session", flags: "--instance-ids|--target= --parameters= --cli-input-json=", does: fn(runSSMCommands)},
		{names: "ecs execute-command", flags: "--task= --command= --cluster= --container=", does: remoteRun{kind: "task", host: "--task", line: "--command"}},
		{names: "route53 change-resource-record-sets", flags: "--change-batch= --hosted-zone-id=", does: fn(changeRoute53)},
		{
			names: "rds-data|redshift-data|dynamodb *execute-statement, athena start-query-execution",
			flags: "--sql|--sqls|--statement|--query-string=", does: hostedSQL{text: "--sql"},
		},
	},
}

var gcloudCommands = nounVerb{
	groups:   "run deploy container image",
	wipes:    "sql backups restore, sql instances restore-backup",
	spares:   "topic, emulators, help, meta",
	destroys: "logging logs delete, container|artifacts ... untag",
	sends:    "pubsub topics publish",
	shows: "auth print-*, auth application-default print-*, secrets versions access !--out-file, config config-helper, " +
		"services api-keys get-key-string, compute reset-windows-password, redis instances get-auth-string, " +
		"storage hmac create, sql generate-login-token, active-directory domains reset-admin-password, " +
		"kms decrypt|asymmetric-decrypt --plaintext-file=-",
	routes: []program{
		{names: "compute ssh, compute tpus tpu-vm ssh, workstations ssh", flags: gcloudSSHFlags, dryRun: "--dry-run", does: remoteRun{via: overSSH, named: true, line: "--command"}},
		{names: "cloud-shell ssh", flags: gcloudSSHFlags, dryRun: "--dry-run", does: remoteRun{kind: "cloud-shell", via: overSSH, line: "--command"}},
		{names: "compute scp", flags: gcloudSSHFlags, dryRun: "--dry-run", does: fn(runSCP)},
		{names: "storage cp|mv|rsync|cat", flags: gcsFlags, dryRun: "--dry-run", does: bucketCopy{mirror: "--delete-unmatched-destination-objects", regexps: "--exclude"}},
		{names: "spanner databases execute-sql, spanner databases ddl update", flags: "--sql|--ddl= --ddl-file=", does: hostedSQL{text: "--sql", files: "--ddl-file"}},
		{names: "sql connect", does: hostedSQL{}},
	},
}

var azureCommands = nounVerb{
	noOperands: true,
	groups:     "container image",
	spares: "account clear, cdn|afd endpoint purge, bicep, find, tag, interactive, " +
		"acr token show, afd ... regenerate-validation-token, sql|mysql|mariadb|postgres|synapse ... show-connection-string",
	destroys: "vm|vmss reimage, hpc-cache delete, acr repository untag, sql|mysql|postgres down",
	shows: "... keys|query-key|connection-string|appsettings|secrets list, ... keys|admin-key|key renew|regenerate, " +
		"... admin-key|shared-key show, ... credential reset|renew|regenerate|generate, ... token issue, " +
		"... list-key|list-keys|list-*-key|list-*-keys|list-*credentials|list-connection-strings|list-publishing-*, " +
		"... get-keys|get-shared-keys|regenerate-*key|regenerate-keys|renew-key|generate-sas|show-secret|show-credentials, " +
		"keyvault|containerapp secret show, containerapp secret list --show-values, acr credential show, " +
		"appconfig credential list, acr login --expose-token|-t, ad sp create-for-rbac, " +
		"eventgrid|signalr|webpubsub|maps ... key list|show, aks get-credentials --file=-",
	routes: []program{
		{
			names: "vm|vmss run-command invoke|create, aks command invoke, container|containerapp exec",
			flags: "--name|-n|--vm-name= --scripts|--script|--command|-c|--exec-command= --command-id= --parameters= --instance-id= --ids= --container-name= --container=",
			does:  remoteRun{kind: "machine", host: "--name", line: "--scripts"},
		},
		{names: "ssh vm|arc", flags: "--name|-n|--vm-name|--ip|--hostname= --local-user= --port= -i= -p=", does: remoteRun{via: overSSH, host: "--name"}},
		{
			names: "storage blob|file upload|upload-batch", flags: "--account-name= --file|-f|--source|-s= --data=",
			does: bucketUpload{bucket: "--account-name", files: "--file"},
		},
		{names: "storage blob sync", flags: "--delete-destination= --container|-c=", does: when{
			{"!--delete-destination=false", namedBy{"--container", destroys("delete whatever the source lacks from %")}},
		}},
		{names: "deployment group create", flags: "--mode=", dryRun: "--what-if -w", does: when{
			{"--mode=Complete|--mode=complete", namedBy{"--resource-group", destroys("delete whatever the template lacks from %")}},
		}},
		{names: "rest", flags: "--method|-m= --url|--uri|-u= --body|-b=", does: when{
			{"--method=delete|--method=DELETE|--method=Delete", namedBy{"--url", destroys("delete %")}},
		}},
	},
}

func runAWS(c *command) {
	// An emulator on this machine holds nothing that matters.
	endpoint, _ := c.Changed("AWS_ENDPOINT_URL")
	if c.Has("--endpoint-url") {
		endpoint = c.Value("--endpoint-url")
	}
	host := c.Destination(endpoint).Host
	if names.Loopback(host) || word.MatchAny("*.localhost localhost.localstack.cloud", host) {
		c.visit.leaf = nil
		c.PrintUnknown()
		return
	}
	awsCommands.apply(c)
}

func changeRoute53(c *command) {
	c.PrintUnknown()
	if strings.Contains(c.Resolve(c.argumentValue(c.Value("--change-batch"))), "DELETE") {
		c.destroyResource("DNS records of the zone", c.Value("--hosted-zone-id"))
	}
}

// runSSMCommands follows the commands in a document's parameters.
func runSSMCommands(c *command) {
	s := c.inner().On(c.Host(strings.TrimSpace("instance "+c.Value("--instance-ids")), "root"))
	var text strings.Builder
	for _, parameter := range append(c.Values("--parameters --cli-input-json"), c.Operands...) {
		text.WriteString(c.Resolve(c.argumentValue(word.Plain(parameter))) + "\n")
	}
	if dirs := stringsUnder(text.String(), "workingDirectory"); len(dirs) > 0 {
		s = s.In(dirs[0])
	}
	lines := append(stringsUnder(text.String(), "commands"), stringsUnder(text.String(), "command")...)
	if len(lines) == 0 {
		c.PrintUnknown()
		return
	}
	s.Shell(strings.Join(lines, "\n"))
}
