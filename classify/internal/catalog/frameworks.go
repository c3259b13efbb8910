package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

var frameworkPrograms = []program{
	{names: "manage.py django-admin django-admin.py django", launcher: true, flags: "--settings= --pythonpath= --database= -v|--verbosity= --help|-h", subs: []program{
		{names: "flush", does: emptiesTables},
		{names: "reset_db reset_schema", does: dropsDatabase},
		{names: "migrate", dryRun: "--plan --fake --check", does: when{{"... zero", undoesAll}}},
		{names: "shell shell_plus", flags: "--code|-c|--command= -i|--interface=", does: appConsole{"python", "-c"}},
		{names: "diffsettings", does: revealsSecret{}},
		{names: "dbshell", does: fn(passToSQLClient)},
	}},
	{names: "flask", flags: "-A|--app= -e|--env-file= -d|--directory=", subs: []program{
		{names: "db", dryRun: "--sql", does: when{{"downgrade ... base", undoesAll}, {"drop|reset", dropsTables}}},
		{names: "drop-db reset-db", does: dropsTables},
		{names: "shell", does: appConsole{"python", "-c"}},
	}},
	{names: "spring", launcher: true, style: args.Leading, does: wraps{}},
	{names: "rails rake hanami", launcher: true, does: fn(runRakeTasks), dryRun: "--dry-run --tasks",
		flags: "-e|--environment= -f|--rakefile= -C|--directory= -r|--require= --dry-run|-n --tasks|-T|-D|--describe|-P|--prereqs|-W|--where --help|-h",
		subs: []program{
			{names: "runner r", does: fn(runRailsCode)},
			{names: "console c", flags: "--sandbox|-s", dryRun: "--sandbox", does: appConsole{"ruby", "-e"}},
			{names: "dbconsole", does: sqlClient{}},
			{names: "db", does: sqlClient{}, subs: []program{{names: "drop", does: dropsDatabase}, {names: "create migrate prepare seed version structure"}}},
			{names: "credentials:show credentials:fetch secrets:show encrypted:show", does: revealsSecret{}},
			{names: "generate g destroy d new test t routes"},
		}},
	{names: "artisan", launcher: true, flags: "--env= --database= --path= --step= --help|-h", dryRun: "--pretend", subs: []program{
		{names: "migrate:fresh db:wipe tenants:migrate-fresh", does: dropsTables},
		{names: "migrate:reset", does: undoesAll},
		{names: "migrate:refresh", dryRun: "--step", does: undoesAll},
		{names: "scout:flush scout:delete-index scout:delete-all-indexes", does: resets("empty the search index")},
		{names: "queue:clear horizon:clear", does: resets("discard all waiting jobs")},
		{names: "config:show", does: when{{"... database|services|*.password|*.secret|*.key", revealsSecret{}}}},
		{names: "tinker", flags: "--code|--execute=", does: appConsole{"php", "-r"}},
		{names: "db", does: sqlClient{}},
	}},
	{names: "console doctrine doctrine-migrations", launcher: true, dryRun: "--dry-run", does: when{
		{"doctrine|d database|d drop|d --force", dropsDatabase},
		{"doctrine|orm|d schema|schema-tool|s drop|d --force", dropsTables},
		{"doctrine|orm|d schema|schema-tool|s update|u --force", acceptsLoss},
		{"doctrine|hautelook|d fixtures|f load|l !--append", emptiesTables},
		{"... migrate ... first|0, d m m ... first|0", undoesAll},
		{"doctrine query sql, dbal run-sql", sqlClient{inline: true, batch: true}},
		{"secrets reveal, secrets list --reveal", revealsSecret{}},
	}, flags: "-e|--env= --em= --connection= --force|-f --reveal|-r --help|-h"},
	{names: "sail", launcher: true, style: args.Leading, does: wraps{}, subs: []program{
		{names: "artisan art a", does: sameAs("artisan")},
		{names: "down", flags: "-v|--volumes", does: when{{"-v", dropsVolume("remove the project's volumes")}}},
	}},
	{names: "symfony", subs: []program{{names: "console", does: sameAs("console")}}, does: when{{"cloud ... delete", destroys("delete a cloud resource")}}},
	{names: "phinx", launcher: true, flags: "-e|--environment= -t|--target= -c|--configuration=", dryRun: "--dry-run", does: when{
		{"rollback -t=0", undoesAll},
	}},
	{names: "yii", launcher: true, does: when{
		{"migrate/fresh", dropsTables},
		{"migrate/down|migrate/redo ... all", undoesAll},
	}},
	{names: "spark", launcher: true, does: when{{"migrate refresh", undoesAll}}},
	{names: "magento", launcher: true, does: when{{"setup uninstall, setup install --cleanup-database", dropsTables}}},
	{names: "bench", flags: "--site=", does: when{{"drop-site|reinstall|restore", dropsDatabase}}},
	{names: "meteor", does: when{{"reset --db", dropsDatabase}}},
	{names: "airflow", does: when{
		{"db reset", dropsTables}, {"db clean !--dry-run", resets("delete old records")},
		{"dags|connections|variables|pools|users delete", destroys("delete %")}, {"connections get|export", revealsSecret{}},
	}},
	{names: "cradle", does: when{{"sql|elastic flush", emptiesTables}}},
	{names: "redwood rw blitz", subs: []program{{names: "prisma", does: sameAs("prisma")}}},
	{names: "wp wp-cli.phar", launcher: true, dryRun: "--dry-run", subs: []program{
		{names: "db", subs: []program{
			{names: "drop reset clean", does: dropsTables},
			{names: "query cli", does: sqlClient{inline: true}},
			{names: "import", does: resets("replace the tables that the dump holds")},
		}},
		{names: "site", does: when{{"empty|delete", resets("delete the content of a site")}}},
		{names: "config", does: when{{"get ... *password|*_key|*_salt", revealsSecret{}}}},
		{names: "eval", does: appConsole{"php", "-r"}},
	}},
	{names: "drush", launcher: true, flags: "-r|--root= -l|--uri= --help|-h", dryRun: "--simulate", does: when{{"@*", sameAs("drush")}}, subs: []program{
		{names: "sql:drop sql-drop sql:create sql-create site:install site-install si sin", does: dropsTables},
		{names: "sql:sync sql-sync", does: resets("replace the target's database")},
		{names: "sql:query sql-query sqlq sql:cli sql-cli sqlc", flags: "--script|--file=", does: sqlClient{inline: true}},
		{names: "php:eval php-eval eval ev", does: appConsole{"php", "-r"}},
	}},
}

// appConsole is the action of a framework's REPL, which runs code from --code, an operand or standard input.
type appConsole struct{ interpreter, flag string }

func (a appConsole) apply(c *command) {
	switch {
	case c.Has("--code"):
		c.inner().Exec(a.interpreter, a.flag, c.Value("--code"))
	case c.Fed:
		c.inner().Exec(a.interpreter)
	case strings.Contains(c.Operand(0), "("):
		c.inner().Exec(a.interpreter, a.flag, c.Operand(0))
	default:
		c.Interactive()
	}
}

func runRailsCode(c *command) {
	code := c.Operand(0)
	if code == "-" || strings.HasSuffix(code, ".rb") || c.Kind(code) == world.File {
		c.inner().Exec(append([]string{"ruby"}, c.Operands...)...)
	} else {
		c.inner().Exec("ruby", "-e", code)
	}
}

func runRakeTasks(c *command) {
	const reloads = "db:drop db:drop:* db:reset db:reset:* db:purge db:purge:* db:migrate:reset db:schema:load db:schema:load:* " +
		"db:structure:load db:mongoid:drop db:mongoid:purge"
	tasks := slices.DeleteFunc(slices.Clone(c.Operands), func(operand string) bool { return strings.Contains(operand, "=") })
	runs := func(patterns string) bool {
		return slices.ContainsFunc(tasks, func(task string) bool { return word.MatchAny(patterns, strings.TrimPrefix(task, "app:")) })
	}
	version, _ := c.Changed("VERSION")
	switch {
	case runs(reloads):
		dropsTables.apply(c)
	case runs("db:truncate_all db:seed:replant"):
		emptiesTables.apply(c)
	case runs("db:migrate") && (version == "0" || slices.Contains(c.Operands, "VERSION=0")):
		undoesAll.apply(c)
	default:
		applyIf(c, publishesPackage, runs("release release[* release:rubygem_push"))
	}
}

// passToSQLClient serves Django's dbshell, which hands what follows "--" to whichever client the project uses.
func passToSQLClient(c *command) {
	for _, operand := range c.Operands {
		if strings.Contains(operand, " ") {
			c.Stdin, c.Fed = c.Stdin+";"+operand, true
		}
	}
	sqlClient{}.apply(c)
}
