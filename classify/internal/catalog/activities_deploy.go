package catalog

import "guard/internal/args"

var deployActivities = []program{
	// Hosting platforms.
	{names: "vercel vc now", flags: "--target= -m|--meta= --archive= --regions=", dryRun: "--version -v -h", does: when{
		{"promote|rollback !--status", fn(deploysLive)}, {"deploy|redeploy, .*|/*|dist|out|public, $", fn(deploysPreview)},
	}},
	{names: "netlify ntl", flags: "--prod|-p|--prod-if-unlocked --site|-s= --dir|-d=", does: when{{"deploy", fn(deploysPreview)}}},
	{names: "fly flyctl", does: when{{"deploy, launch !--no-deploy", deploys}}, dryRun: "--build-only"},
	{names: "heroku", does: when{{"container release, pipelines promote, builds create, rollback, releases rollback", deploys}}},
	{names: "railway", does: when{{"up|deploy|redeploy", deploys}}},
	{names: "render", does: when{{"deploys create", deploys}}},
	{names: "wrangler", flags: "--project|--project-name= --stage|--branch=", does: when{
		{"deploy|publish|rollback, pages deploy|publish, pages deployment create, versions|triggers deploy", deploys},
	}},
	{names: "firebase firebase-tools", does: when{{"deploy, hosting channel deploy, hosting clone, apphosting rollouts create", deploys}}},
	{names: "supabase", flags: "--project|--project-ref=", does: when{{"functions deploy", deploys}}},
	{names: "cf", does: when{{"push|p|restage", deploys}}},
	{names: "upsun platform", does: when{{"push|deploy|redeploy, environment push|deploy|redeploy", deploys}}},
	{names: "eas expo", does: when{{"deploy|publish, update $", deploys}}},
	{names: "gh-pages surge", does: when{{"login|logout|whoami|list|token|teardown", nil}, {"", deploys}}},
	{names: "mkdocs", does: when{{"gh-deploy", deploys}}},
	{names: "gh", does: when{{"workflow run deploy*|*deploy|*deploy.yml|*deploy.yaml", deploys}}},
	{
		names: "convex deno deployctl modal koyeb caprover convox clever scalingo dokku edgio azion vapor sanity hugo docusaurus ng " +
			"nuxthub partykit trigger.dev shopify databricks sf swa dep lagoon zeabur gigalixir kamal waypoint",
		flags: "--destination|-d=", does: when{{"deploy|redeploy, app|apps|bundle|project|hydrogen deploy, theme push|publish", deploys}},
	},

	// Clouds, and infrastructure as code.
	{names: "aws", does: when{{
		"cloudformation deploy|create-stack|update-stack|execute-change-set !--no-execute-changeset, deploy create-deployment, " +
			"lambda update-function-code|create-function, ecs deploy|create-service|update-service, apprunner start-deployment, " +
			"elasticbeanstalk update-environment, amplify start-job|start-deployment, apigateway* create-deployment, " +
			"lightsail create-container-service-deployment", deploys,
	}}},
	{names: "gcloud", does: when{{
		"app|run|functions|workflows deploy, alpha|beta app|run|functions deploy, run jobs deploy, " +
			"run services replace|update-traffic, deploy releases create|promote", deploys,
	}}},
	{names: "az", flags: "--app|--name|-n= --project|--resource-group|-g=", does: when{{
		"webapp|functionapp|containerapp up|deploy, webapp|functionapp deployment source config-zip, webapp deployment slot swap, " +
			"containerapp update, deployment group|sub|mg|tenant create, spring app deploy", deploys,
	}}},
	{names: "func", does: when{{"azure functionapp publish", deploys}}},
	{names: "doctl", does: when{{"apps create|update|create-deployment, serverless deploy", deploys}}},
	{names: "terraform tofu terragrunt tf", does: when{{"apply !-refresh-only|-destroy, run|run-all|stack apply", deploys}}},
	{names: "pulumi", flags: "--stack|-s=", does: when{{"up|update", deploys}}},
	{names: "serverless sls sst", flags: "--stage|-s=", does: when{{"deploy list", nil}, {"deploy|rollback", deploys}}},
	{names: "cdk aws-cdk cdktf sam eb chalice copilot arc rain ampx", does: when{{"deploy|sync|pipeline-deploy, svc|job|env deploy", deploys}}},
	{names: "azd", flags: "--environment|-e=", does: when{{"up|deploy|provision", deploys}}},
	{names: "amplify", does: when{{"push|publish", deploys}}},
	{names: "zappa", does: when{{"deploy|update *", fn(deploysStage)}}},
	{names: "cap mina", dryRun: "-n -T", does: when{{"* deploy $, * deploy rollback", fn(deploysStage)}}},
	{names: "ansible-playbook", flags: "--target|-i|--inventory= --check|-C", dryRun: "--check --syntax-check --list-tasks --list-hosts", does: deploys},

	// Clusters.
	{names: "kubectl oc k kubecolor", does: when{
		{"apply view-last-applied", nil}, {"apply|replace, create --filename|--kustomize, create deployment, set image, rollout restart|undo", deploys},
	}},
	{names: "helm", does: when{{"install|upgrade|rollback", deploys}}},
	{names: "helmfile", flags: "--environment|-e=", does: when{{"apply|sync", deploys}}},
	{names: "argocd", does: when{{"app sync|rollback", deploys}}},
	{names: "flux", does: when{{"reconcile kustomization|helmrelease|ks|hr", deploys}}},
	{names: "skaffold devspace kapp kn werf", flags: "--profile|-p=", does: when{{"deploy|run|apply|converge, service create|update|apply", deploys}}},
	{names: "nomad", style: args.Whole, does: when{{"run, job run", deploys}}},
	{names: "docker", does: when{{"stack deploy|up, service update", deploys}}},
}

var migrateActivities = []program{
	{names: "prisma", dryRun: "--create-only", does: when{{"migrate dev|deploy|reset|resolve, db push", migrates}}},
	{names: "drizzle-kit", does: when{{"migrate|push", migrates}}},
	{names: "knex", does: when{{"migrate latest|up|down|rollback", migrates}}},
	{names: "sequelize sequelize-cli", does: when{{"db migrate $, db migrate undo", migrates}}},
	{names: "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm mikro-orm-esm ace adonis", does: when{
		{"migration run|revert|up|down|rollback|refresh|reset|fresh, schema sync, schema update --run", migrates},
	}},
	{names: "kysely payload", does: when{{"migrate $, migrate latest|up|down|rollback|refresh|reset|fresh", migrates}}},
	{names: "db-migrate node-pg-migrate migrate-mongo graphile-migrate dbmate goose migrate sql-migrate tern", does: when{
		{"create|new|status", nil}, {"... up|up-to|up-by-one|down|down-to|redo|goto|migrate|rollback|reset", migrates},
	}},
	{names: "alembic aerich yoyo", does: when{{"upgrade|downgrade|apply|rollback|reapply", migrates}}},
	{names: "flask airflow superset", dryRun: "--sql", does: when{{"db upgrade|downgrade", migrates}}},
	{names: "manage.py django-admin django-admin.py django", dryRun: "--plan --check", does: when{{"migrate|migrate_schemas", migrates}}},
	{names: "rails rake hanami", flags: "--environment|-e=", does: when{
		{"... db migrate status", nil}, {"generate|g", nil}, {"... db migrate|rollback|prepare|setup, ... db schema load", migrates},
	}},
	{names: "artisan", does: when{{"migrate $, migrate rollback|refresh|reset|fresh", migrates}}},
	{names: "console doctrine doctrine-migrations", does: when{
		{"doctrine|d migrations|m migrate|m|execute, migrations migrate|execute, migrate, doctrine schema update --force", migrates},
	}},
	{names: "phinx yii spark bench soda buffalo sea-orm-cli", does: when{
		{"migrate status|generate|init", nil}, {"migrate|migrate/up|migrate/down|rollback, pop|db migrate", migrates},
	}},
	{names: "drush", does: when{{"updatedb|updb", migrates}}},
	{names: "mix", does: when{{"ecto.migrate|ecto.rollback|ecto.setup|ecto.reset|ash.migrate", migrates}}},
	{names: "flyway", does: when{{"... migrate|undo", migrates}}},
	{names: "liquibase", does: when{{"*sql", nil}, {"update*|rollback*|migrate", migrates}}},
	{names: "mvn mvnw mvnd", does: when{{"... flyway migrate|undo, ... liquibase update|rollback", migrates}}},
	{names: "gradle gradlew sbt", does: when{{"... *flywaymigrate|*liquibaseupdate", migrates}}},
	{names: "dotnet-ef", does: when{{"database update", migrates}}},
	{names: "sqlx cargo-sqlx diesel", does: when{{"migrate|mig|migration run|revert|redo, database|db setup|reset", migrates}}},
	{names: "atlas hasura", does: when{{"migrate apply|down, schema apply", migrates}}},
	{names: "sqitch", does: when{{"deploy|revert|rebase", migrates}}},
	{names: "skeema", does: when{{"push", migrates}}},
	{names: "edgedb gel", does: when{{"migrate, migration apply", migrates}}},
	{names: "supabase", does: when{{"db push|reset, migration up|down", migrates}}},
	{names: "wrangler", does: when{{"d1 migrations apply", migrates}}},
	{names: "pscale", does: when{{"deploy-request deploy|apply", migrates}}},
}
