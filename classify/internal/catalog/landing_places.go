package catalog

import "guard/classify/internal/landing"

// everything fits any command, for a program whose action tells what it changes.
const everything phrases = "*, $"

// anyService is the place of a "tool noun verb" program that has no other.
var anyService = place{tool: &landing.AnyService, verbs: true, reads: "config|configure|context|profile|auth|plugin|plugins"}

var places = []place{
	// Databases.
	{names: "psql ysqlsh pgcli", tool: &landing.Postgres, reads: everything},
	{names: "createdb dropdb dropuser pg_restore", tool: &landing.PostgresUtility},
	{names: "mysql mariadb mycli mysqlsh singlestore", tool: &landing.MySQL, reads: everything},
	{
		names: "mysqladmin mariadb-admin mysqlimport mariadb-import", tool: &landing.MySQLUtility,
		reads: "ping|status|processlist|variables|extended-status",
	},
	{names: "mongosh mongo", tool: &landing.Mongo, reads: everything},
	{names: "mongorestore mongoimport", tool: &landing.MongoUtility},
	{names: "redis-cli valkey-cli keydb-cli dragonfly-cli iredis redli", tool: &landing.Redis, reads: everything},
	{names: "cqlsh ycqlsh", tool: &landing.CQL, reads: everything},
	{
		names: "sqlcmd osql mssql-cli sqlplus sqlcl clickhouse-client clickhouse cypher-shell cockroach usql trino presto " +
			"impala-shell surreal influx etcdctl nodetool",
		tool: &landing.SQLClient, reads: "get|watch|query|ping|status|info|ring, ... list|ls|status|health",
	},
	{names: "snowsql snow", tool: &landing.Warehouse, verbs: true, reads: "connection"},

	// Frameworks and migrations.
	{
		names: "prisma", tool: &landing.Prisma, develops: "migrate dev, db push",
		reads: "generate|format|validate|init|studio|debug, migrate status|diff, db pull|execute",
	},
	{
		names: "drizzle-kit", tool: &landing.Migrator, develops: "push",
		reads: "generate|check|pull|introspect|studio|export|up|drop",
	},
	{
		names: "knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm " +
			"mikro-orm-esm ace adonis db-migrate graphile-migrate kysely payload",
		tool: &landing.NodeMigrator, develops: "schema sync, schema update --run, watch",
		reads: migratorReads + ", serve|build",
	},
	{
		names: "alembic aerich yoyo flask flyway liquibase dotnet-ef goose migrate sql-migrate tern soda atlas " +
			"dbmate sqlx cargo-sqlx diesel sea-orm-cli sqitch hasura",
		tool: &landing.Migrator, reads: migratorReads + ", run|routes|prepare|print-schema, migrations|dbcontext",
	},
	{
		names: "mix", tool: &landing.Migrator,
		reads: "deps*|compile|format|credo|dialyzer|test|release|hex*|phx.*|assets.*|do|cmd|" +
			"ecto.gen.*|ecto.migrations|ecto.dump",
	},
	{
		names: "manage.py django-admin django-admin.py django", tool: &landing.Django,
		reads: "check|show*|sql*|makemigrations|dumpdata|inspectdb|diffsettings|dbshell|start*|*messages|" +
			"*static|test|runserver",
	},
	{
		names: "rails rake", tool: &landing.Rails, develops: "db migrate redo, db test",
		reads: "generate|g|new|routes|about|stats|notes|assets|zeitwerk|credentials|secret|server|s|test|t|spec|" +
			"log|tmp|lint|rubocop|build|doc|yard, db version, db migrate status, db schema|structure dump",
	},
	{
		names: "artisan", tool: &landing.Laravel,
		reads: "list|about|make|route|config|view|event|env|serve|test|optimize, ... status|show|table|list|failed",
	},
	{
		names: "console doctrine doctrine-migrations", tool: &landing.Symfony,
		reads: "list|about|debug|lint|make|cache|assets|dbal, ... status|list|validate|diff|generate|sql",
	},
	{names: "wp wp-cli.phar drush", tool: &landing.Site, verbs: true},

	// Clusters.
	{
		names: "kubectl oc k kubecolor", tool: &landing.Kubernetes,
		reads: "get|describe|logs|top|explain|events|diff|wait|api-*|cluster-info|config|kustomize|port-forward|" +
			"proxy|options|krew|plugin|ctx|ns|view-secret|tree|neat|status|project|projects, auth can-i|whoami, " +
			"rollout status|history",
		switches: []switching{
			{"config use-context|use *, ctx *", "context", "#0", ""},
			{"config set-context --current", "namespace", "--namespace", ""},
			{"ns|project *", "namespace", "#0", ""},
		},
	},
	{names: "kubectx", tool: &landing.Kubernetes, reads: everything, switches: []switching{{"* !-d", "context", "#0", ""}}},
	{names: "kubens", tool: &landing.Kubernetes, reads: everything, switches: []switching{{"*", "namespace", "#0", ""}}},
	{names: "kubie", tool: &landing.Tool{From: landing.Sources{Context: "#0", Namespace: "#1"}}, reads: everything},
	{
		names: "helm", tool: &landing.Kubernetes,
		reads: "list|ls|status|get|history|hist|show|inspect|search|template|lint|repo|dependency|dep|registry|" +
			"package|pull|fetch|create|env|plugin|verify|diff|push",
	},
	{
		names: "helmfile flux istioctl linkerd cilium calicoctl kapp kn tkn argo skaffold devspace tilt velero " +
			"cmctl virtctl kompose vcluster tk kpt timoni werf",
		tool: &landing.Kubernetes, verbs: true, unprotects: "schedule pause",
		reads: "template|render|build|analyze|convert|deps|repos|tree|trace|proxy-*|dashboard",
	},
	{names: "kind", tool: &landing.TrialCluster, reads: everything, switches: []switching{
		{"create cluster, export kubeconfig", "context", "--name -n =kind", "kind-"},
	}},
	{names: "k3d", tool: &landing.TrialCluster, reads: everything, switches: []switching{
		{"cluster create", "context", "#0 =k3s-default", "k3d-"},
	}},
	{
		names: "minikube", tool: &landing.TrialCluster, reads: everything,
		switches: []switching{{"start", "context", "-p =minikube", ""}},
	},
	{names: "microk8s k3s k0s", tool: &landing.OwnCluster, verbs: true},
	{
		names: "argocd", tool: &landing.Tool{From: landing.Sources{Server: "--server $ARGOCD_SERVER"}}, verbs: true,
		reads: "context",
	},
	{
		names: "nomad", verbs: true,
		tool: &landing.Tool{From: landing.Sources{Host: "-address $NOMAD_ADDR", Namespace: "-namespace $NOMAD_NAMESPACE"}},
	},

	// Containers.
	{
		names: "docker podman nerdctl finch docker-compose podman-compose", tool: &landing.Docker,
		reads: "ps|images|logs|inspect|info|stats|top|events|history|diff|port|search|context|config|convert|ls|" +
			"push|save|container, compose|image|volume|network|system|service|stack|node|secret|buildx " +
			"ls|list|ps|inspect|logs|df|info|config|top|images|history|version|port|events|stats",
		switches: []switching{{"context use *", "engine", "#0", ""}},
	},

	// Clouds.
	{
		names: "aws", tool: &landing.AWS, verbs: true, edits: "dynamodb update-item|delete-item",
		unprotects: "rds stop-db-instance-automated-backups-replication, dlm update-lifecycle-policy disabled",
		reads: "configure|sso|sts|history, s3 presign, eks update-kubeconfig, logs start-query|" +
			"start-live-tail, ssm send-command|start-session",
		switches: []switching{{"eks update-kubeconfig", "context", "--alias --name", ""}},
	},
	{
		names: "eksctl cdk aws-cdk sam serverless sls sst amplify ampx chalice eb copilot zappa rain s3cmd s4cmd s5cmd kops",
		tool:  &landing.AWS, verbs: true, reads: "build|package|init|local|config|offline",
	},
	{names: "aws-vault", tool: &landing.Tool{From: landing.Sources{Profile: "#1"}}, reads: everything},
	{
		names: "gcloud gsutil bq cbt", tool: &landing.GCloud, verbs: true,
		unprotects: "versioning set off, retention|soft-delete clear",
		reads:      "config|auth|components|init|topic|emulators|query, ... get-credentials, secrets versions access, compute scp",
		switches: []switching{
			{"config set project|core/project *", "project", "#0", ""},
			{"config configurations activate *", "configuration", "#0", ""},
			{"container clusters get-credentials *", "context", "#0", ""},
		},
	},
	{
		names: "az", tool: &landing.Azure, verbs: true, unprotects: "backup protection disable",
		reads: "account|config|configure|extension|bicep, aks get-credentials, ... what-if",
		switches: []switching{
			{"account set", "subscription", "--subscription -s --name -n", ""},
			{"aks get-credentials", "context", "--context --name -n", ""},
		},
	},
	{
		names: "doctl hcloud linode-cli linode vultr-cli scw", tool: &landing.AnyService, verbs: true,
		reads:      "auth|context|config, ... kubeconfig",
		unprotects: "... disable-backup|disable-backups|disable-protection|backups-cancel",
	},
	{names: "mc mcli", tool: &landing.AnyService, verbs: true, reads: "alias", unprotects: "version suspend"},

	// Infrastructure as code.
	{
		names: "terraform tofu terragrunt tf", tool: &landing.Terraform,
		reads: "... plan|validate|output, init|fmt|show|get|graph|providers|console|test|metadata|hcl*, state " +
			"list|show|pull, workspace list|show|select|new",
		switches: []switching{{"workspace select|new *", "workspace", "#0", ""}},
	},
	{
		names: "pulumi", tool: &landing.Pulumi, verbs: true,
		reads:      "config|about|new|install|plugin, stack $, stack select|output|init|history",
		unprotects: "state unprotect", switches: []switching{{"stack select|init *", "stack", "#0", ""}},
	},
	{
		names: "ansible", tool: &landing.Inventory,
		reads: "!--module-name, --module-name=ping|--module-name=setup|--module-name=shell|" +
			"--module-name=command|--module-name=raw",
	},
	{names: "ansible-playbook", tool: &landing.Inventory, reads: "--check|--syntax-check|--list-*"},
	{
		names: "kamal azd", tool: &landing.Tool{From: landing.Sources{Environment: "-d -e"}}, verbs: true,
		reads: "config|details|build|env",
	},

	// Hosting platforms.
	{
		names: "heroku", tool: &landing.Heroku, verbs: true, unprotects: "pg backups unschedule",
		reads: "apps|ps|config|releases|addons|domains|pg|redis|access|maintenance|certs $, pg backups $, auth|" +
			"git|local|run, redis cli",
	},
	{names: "fly flyctl", tool: &landing.Fly, verbs: true, reads: "auth|config|proxy|dashboard|releases|history"},
	{names: "vercel vc now", tool: &landing.Vercel, verbs: true, reads: "dev|build|pull|link|switch|teams, env pull"},
	{
		names: "netlify ntl", verbs: true, reads: "dev|build|link|serve|switch",
		tool: &landing.Tool{From: landing.Sources{
			App: "--site $NETLIFY_SITE_ID .netlify/state.json:siteId", Environment: "--prod=production --context",
		}},
	},
	{
		names: "railway", verbs: true, reads: "link|environment|service|variables $", loads: "?",
		tool: &landing.Tool{From: landing.Sources{Project: "--project", App: "--service", Environment: "--environment $RAILWAY_ENVIRONMENT"}},
	},
	{names: "wrangler", tool: &landing.Wrangler, verbs: true, reads: "dev|types|init, --local, pages dev"},
	{
		names: "firebase firebase-tools", tool: &landing.Firebase, verbs: true, reads: "use|init|emulators|serve|target",
		switches: []switching{{"use *", "firebase", "#0", ""}},
	},
	{
		names: "supabase", tool: &landing.Supabase, verbs: true,
		reads:    "link|init|gen|start|stop, migration new, db pull, functions new|serve",
		switches: []switching{{"link", "supabase", "--project-ref", ""}},
	},
	{names: "pscale", tool: &landing.Tool{From: landing.Sources{Database: "#-2", Environment: "#-1"}}, verbs: true},
	{names: "turso", tool: &landing.Tool{From: landing.Sources{Database: "#2"}}, verbs: true, reads: "auth|config|dev"},
	{
		names: "convex", tool: &landing.Tool{From: landing.Sources{Environment: "--prod=production"}}, verbs: true,
		reads: "dev|codegen|data",
	},

	// Forges and trackers.
	{
		names: "gh glab tea jira linear", tool: &landing.AnyService, verbs: true, reads: "auth|config|api",
		brings: "issue|issues|pr|pulls|mr|discussion|incident|gist|release view|list|ls|diff|status, search, " +
			"api !--method|--field|--raw-field",
	},

	// These hand variables to the command that they run.
	{names: "dotenv dotenvx env-cmd", loads: "-e -f .env"},
	{names: "foreman honcho overmind nf pipenv", loads: "-e .env"},
	{names: "node nodejs tsx uv deno devbox", loads: "--env-file"},
	{names: "bun", loads: "--env-file .env.local .env"},
	{names: "direnv op teller chamber esc", loads: "?"},
	{
		names: "doppler infisical", loads: "?", verbs: true, reads: "setup|configure|init, secrets $",
		tool: &landing.Tool{From: landing.Sources{Project: "--project $DOPPLER_PROJECT", Environment: "--config --env $DOPPLER_CONFIG"}},
	},
}

const migratorReads = "... status|list|info|show|log|history|heads|current|currentversion|pending|check|" +
	"validate|diff|inspect|lint|generate|make|new|init|revision|dump|plan, create *, migration|migrate create|add"
