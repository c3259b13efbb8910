package catalog

import (
	"slices"

	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/args"
)

var migrationPrograms = []program{
	// JavaScript.
	{names: "prisma", flags: "--schema= --config= --url= --shadow-database-url= --help|-h", subs: []program{
		{names: "migrate", does: when{{"reset", dropsTables}, {"diff", fn(resetShadowDatabase)}}},
		{names: "db", flags: "--script|--file=", does: when{
			{"push --force-reset", dropsTables}, {"push --accept-data-loss", acceptsLoss}, {"execute", sqlClient{batch: true}},
		}},
	}},
	{names: "drizzle-kit", flags: "--config= --url= --help|-h", dryRun: "--explain", does: when{
		{"push --force", acceptsLoss},
	}},
	{names: "knex", flags: "--knexfile= --env= --cwd= --client= --url|--connection= --help|-h", does: when{
		{"migrate rollback --all", undoesAll},
	}},
	{names: "sequelize sequelize-cli", flags: "--env= --config= --url= --to=", does: when{
		{"db drop", dropsDatabase}, {"db migrate undo all", undoesAll}, {"db seed undo all", emptiesTables},
	}},
	{names: "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm", flags: "-d|--dataSource= --help|-h", subs: []program{
		{names: "schema:drop", does: dropsTables},
		{names: "query", does: sqlClient{inline: true, batch: true}},
	}},
	{names: "mikro-orm mikro-orm-esm", flags: "--config= --run|-r --to|-t= --help|-h", does: when{
		{"schema drop --run, schema fresh --run, migration fresh", dropsTables},
		{"migration down --to=0", undoesAll},
	}},
	{names: "ace adonis", launcher: true, dryRun: "--dry-run", flags: "--batch= --connection|-c=", does: when{
		{"migration fresh, db wipe", dropsTables},
		{"migration reset, migration refresh, migration rollback --batch=0", undoesAll},
		{"db truncate", emptiesTables},
	}},
	{names: "db-migrate", flags: "-e|--env= --config=", dryRun: "--dry-run", does: when{{"reset", undoesAll}, {"db drop", dropsDatabase}}},
	{names: "graphile-migrate", does: when{{"reset", dropsDatabase}}},
	{names: "kysely", does: when{{"... rollback --all", undoesAll}}},
	{names: "payload", subs: []program{{names: "migrate:fresh migrate:reset migrate:refresh", does: dropsTables}}},

	// Python.
	{names: "alembic", flags: "-c|--config= -n|--name= -x= --help|-h", dryRun: "--sql", does: when{
		{"downgrade ... base|*@base", undoesAll},
	}},
	{names: "aerich", flags: "-c|--config= --app= -v|--version=", does: when{{"downgrade -v=0", undoesAll}}},
	{names: "yoyo", flags: "--url|-d|--database= --all|-a", does: when{{"rollback|reapply --all", undoesAll}}},
	{names: "dbt", flags: "--full-refresh|-f -s|--select= -t|--target= --vars= --args= --project-dir= --profiles-dir= --help|-h", does: when{
		{"run|build|seed --full-refresh -t=prod*", resets("drop and rebuild incremental tables in production")},
		{"run-operation ... drop_*|truncate_*", resets("run a macro that drops or empties tables")},
	}},

	// Java and .NET.
	{names: "flyway", style: args.Whole, flags: "--url=? --help|-h|-?", does: when{{"... clean", dropsTables}}},
	{names: "liquibase", flags: "--url= --changelog-file|--changeLogFile= --help|-h", does: when{{"... drop-all|dropall", dropsTables}}},
	{names: "dotnet-ef", flags: "-p|--project= -s|--startup-project= -c|--context= --connection= --configuration= --framework= --help|-h",
		dryRun: "--dry-run", does: when{{"database drop", dropsDatabase}, {"database update ... 0", undoesAll}}},

	// Go, Rust, and tools for any language.
	{names: "goose", style: args.Whole, flags: "-dir= -table= -env= --help|-h", does: fn(runGoose)},
	{names: "migrate", style: args.Whole, flags: "-path= -source= --url|-database= -lock-timeout= -prefetch= --help|-h", subs: []program{
		{names: "drop", does: dropsTables},
		{names: "down", does: fn(migrateDown)},
	}},
	{names: "sql-migrate", style: args.Whole, flags: "-limit= -config= -env= -dryrun", dryRun: "-dryrun", does: when{
		{"down -limit=0", undoesAll},
	}},
	{names: "tern", flags: "-d|--destination=", does: when{{"migrate -d=0", undoesAll}}},
	{names: "soda buffalo", flags: "-e|--env=", does: when{{"drop|reset, pop|db drop|reset", dropsDatabase}}},
	// Ariga's schema tool and MongoDB's cloud CLI share this name.
	{names: "atlas", flags: "--url|-u= --env= -c|--config= --to= --dev-url= --projectId= -P|--profile= --help|-h", dryRun: "--dry-run",
		does: when{{"... delete|rm", destroys("delete the cloud resource %")}}, subs: []program{
			{names: "schema", does: when{{"clean", dropsTables}, {"apply --auto-approve", acceptsLoss}}},
			{names: "migrate"},
		}},
	{names: "dbmate", flags: "--url|-u= -e|--env= --env-file= -d|--migrations-dir= -s|--schema-file= --help|-h", does: when{
		{"drop", dropsDatabase},
	}},
	{names: "sqlx cargo-sqlx", flags: "--url|-D|--database-url= --source= --target-version= --help|-h", dryRun: "--dry-run", does: when{
		{"database|db drop|reset", dropsDatabase},
		{"migrate|mig revert --target-version=0", undoesAll},
	}},
	{names: "diesel", flags: "--url|--database-url= --config-file= --migration-dir= --all|-a --help|-h", does: when{
		{"database|db drop|reset", dropsDatabase},
		{"migration revert|redo --all", undoesAll},
	}},
	{names: "sea-orm-cli", flags: "--url|-u|--database-url= -d|--migration-dir= --help|-h", does: when{
		{"migrate fresh|refresh|reset", dropsTables},
	}},
	{names: "sqitch", flags: "--to|--to-change= -t|--target=", dryRun: "--to --modified --log-only", subs: []program{{names: "revert", does: fn(migrateDown)}}},
	{names: "hasura", flags: "--down= --goto= --endpoint= --database-name= --project=", dryRun: "--dry-run", does: when{
		{"migrate apply --down=all", undoesAll},
	}},
	{names: "sqlmesh", does: when{{"destroy", dropsTables}}},
	{names: "skeema", dryRun: "--dry-run", does: when{{"push --allow-unsafe", acceptsLoss}}},
	{names: "edgedb gel", does: when{{"database|branch wipe|drop, instance destroy", dropsDatabase}}},
}

// migrateDown is the action of a command that rolls everything back unless it is told how far to go.
func migrateDown(c *command) { applyIf(c, undoesAll, len(c.Operands) == 0) }

// runGoose finds the command after the optional driver and connection string.
func runGoose(c *command) {
	c.PrintUnknown()
	db, words := sql.Database{}, c.Operands
	if word.In(c.Operand(0), "sqlite3 sqlite") {
		db = sql.File(c.Operand(1))
	}
	last := c.Operand(len(words) - 1)
	resets, downToZero := last == "reset" && len(words) != 2, last == "0" && c.Operand(len(words)-2) == "down-to"
	if (resets || downToZero) && !slices.Contains(words, "create") {
		db.Destroy(c.Step, "", string(undoesAll))
	}
}

// resetShadowDatabase notices the project's own database being given to Prisma as the one that it may wipe.
func resetShadowDatabase(c *command) {
	url := c.Value("--shadow-database-url")
	applyIf(c, dropsTables, url != "" && (url == c.Var("DATABASE_URL") || word.In(c.Display(url), "$DATABASE_URL $DIRECT_URL")))
}
