package catalog

import (
	"strings"

	"guard/classify/internal/word"
)

var servicePrograms = []program{
	// Queues and streams.
	{names: "kafka-delete-records kafka-delete-records.sh", does: nounVerb{wipes: "--offset-json-file"}},
	{names: "kafka-*", does: nounVerb{destroys: "--delete|--delete-offsets|--remove", wipes: "--reset-offsets --execute, format"}},
	{names: "rpk", does: nounVerb{wipes: "topic trim|trim-prefix", sends: "topic produce"}},
	{names: "rabbitmqctl rabbitmqadmin rabbitmq-queues rabbitmq-streams", flags: "-n|--node= -p|-V|--vhost=", does: nounVerb{wipes: "reset|force_reset", destroys: "forget_cluster_node"}},
	{names: "nats", flags: "-s|--server= --context= --creds=", does: nounVerb{destroys: "stream|str|s rmm", sends: "pub|publish|req|request"}},
	{names: "celery", flags: "-A|--app= -b|--broker= --workdir=", does: when{{"purge", resets("discard all waiting tasks")}}},
	{names: "temporal tctl", does: nounVerb{groups: "search"}},
	{names: "confluent kcl kaf kafkactl pulsar-admin pulsarctl rq prefect dagster emqx", does: nounVerb{}},

	// DNS, CDNs and gateways.
	{names: "nsupdate knsupdate", flags: "-k= -y= -p= -t= -u= -r=", does: fn(updateDNS)},
	{names: "cli53", does: nounVerb{destroys: "rrdelete|rrpurge|rd, import --replace"}},
	{names: "cli4", does: when{{"--delete|-X", destroys("delete %")}}},
	{names: "dnscontrol", does: nounVerb{applies: "push !-i"}},
	{names: "octodns-sync", does: nounVerb{applies: "--doit"}},
	{names: "fastly akamai", does: nounVerb{spares: "purge"}},
	{names: "cloudflared", does: nounVerb{shows: "tunnel token, access token"}},
	{names: "deck", does: nounVerb{destroys: "reset, gateway reset", applies: "sync, gateway sync"}},
	{names: "acme.sh lego step", does: when{{"--revoke, revoke, ca|ssh revoke", destroys("revoke the certificate %")}}},
	{names: "kong", does: nounVerb{wipes: "migrations reset"}},
	{names: "certbot flarectl cfcli pdnsutil dnsimple ns1 lexicon apigeecli kongctl tyk ngrok headscale boundary " +
		"consul prosodyctl ejabberdctl pivpn ipa samba-tool keybase nsc mosquitto_ctrl sacctmgr pcs", does: nounVerb{}},

	// Search.
	{names: "algolia", does: nounVerb{shows: "apikeys list|create"}},
	{names: "curator_cli opensearch-cli ecctl meilisearch typesense solr vespa weaviate-cli pinecone", does: nounVerb{}},

	// Monitoring.
	{names: "splunk", does: nounVerb{wipes: "clean"}},
	{names: "sentry-cli sentry", flags: "-o|--org= -p|--project= --auth-token=", does: nounVerb{spares: "uninstall"}},
	{names: "datadog-ci pup newrelic pd grafana-cli grafanactl grr mimirtool cortextool logcli checkly honeycomb axiom opsgenie dtctl", does: nounVerb{}},

	// Feature flags, identity, payments and mail.
	{names: "ldcli unleash", does: nounVerb{destroys: "* archive"}},
	{names: "stripe", does: nounVerb{shows: "config --list", spares: "tokens"}},
	{names: "auth0", does: nounVerb{shows: "apps show --reveal-secrets|-r, test token"}},
	{names: "flipt flagsmith configcat statsig growthbook okta kcadm kcadm.sh ory workos braintree square paddle twilio sendgrid mailgun postmark resend", does: nounVerb{}},

	// Continuous integration.
	{names: "circleci", does: nounVerb{groups: "context", spares: "local"}},
	{names: "gitlab-backup", does: when{{"restore", resets("replace all of GitLab's data")}}},
	{names: "travis", does: nounVerb{shows: "token"}},
	{names: "gitlab-ctl", does: when{{"cleanse|uninstall", resets("delete all of GitLab's data")}, {"stop", stopsService}}},
	{names: "gitlab-runner", does: nounVerb{destroys: "verify --delete", spares: "uninstall"}},
	{names: "jf jfrog", does: nounVerb{spares: "c rm|remove", shows: "config|c export, access-token-create|atc"}},
	{names: "jenkins-cli jcli bk drone woodpecker-cli sem codefresh harness octopus spin cloudsmith jira linear gitea forgejo src", flags: "-s=", does: nounVerb{}},
}

func updateDNS(c *command) {
	c.PrintUnknown()
	for line := range strings.Lines(c.Resolve(c.Input(c.Operands))) {
		if fields := strings.Fields(strings.TrimPrefix(strings.TrimSpace(line), "update")); len(fields) > 1 && word.In(fields[0], "del delete") {
			c.destroyResource("the DNS records of", fields[1])
		}
	}
}
