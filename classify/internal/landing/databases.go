package landing

import (
	"cmp"
	"strings"

	"guard/capability"
	"guard/classify/internal/tree"
	"guard/classify/internal/word"
)

// The clients of databases.
var (
	Postgres = Tool{Reach: Client, Complete: postgresService, From: Sources{
		Host: "--host $PGHOST $PGHOSTADDR", Port: "--port $PGPORT", Database: "!--dsn --dbname #0 $PGDATABASE",
		Service: "$PGSERVICE",
	}}
	// PostgresUtility takes a file or a name as its operand.
	PostgresUtility = Tool{Reach: Client, Complete: postgresService, From: Sources{
		Host: "--host $PGHOST $PGHOSTADDR", Port: "--port $PGPORT", Database: "--dbname --maintenance-db $PGDATABASE",
		Service: "$PGSERVICE",
	}}
	MySQL = Tool{Reach: Client, From: Sources{
		Host: mysqlHost, Port: "--port $MYSQL_TCP_PORT", Database: "--database #-1 ~/.my.cnf:client/database",
	}}
	MySQLUtility = Tool{Reach: Client, From: Sources{Host: mysqlHost, Port: "--port"}}
	Mongo        = Tool{Reach: Client, Complete: withoutScript, From: Sources{
		Host: "--host", Port: "--port", Database: "--uri --db -d #0",
	}}
	MongoUtility = Tool{Reach: Client, From: Sources{Host: "--host --uri #@", Port: "--port", Database: "-d"}}
	Redis        = Tool{Reach: Client, From: Sources{Host: "--host --url", Port: "-p", Database: "-n"}}
	// SQLClient serves those that have no habits of their own.
	SQLClient = Tool{Reach: Client, From: Sources{
		Host: "--host -host --endpoints $SQLCMDSERVER $COCKROACH_HOST", Port: "--port",
		Database: "--url $COCKROACH_URL #@ --database -database --db -d -k",
	}}
	// CQL takes its host as an operand.
	CQL       = Tool{Reach: Client, From: Sources{Host: "#0 $CQLSH_HOST", Database: "-k"}}
	Warehouse = Tool{From: Sources{Profile: "-c", Project: "-a --account", Database: "-d --database"}}
)

const mysqlHost = "--host --uri !--login-path !--defaults-file !--defaults-extra-file ~/.my.cnf:client/host $MYSQL_HOST"

func postgresService(c *Call, l *capability.Landing) {
	if l.Service == "" {
		return
	}
	service := c.settings(c.Tilde("~/.pg_service.conf")).At(l.Service)
	listed := capability.Landing{Host: service.At("host").Text(), Database: service.At("dbname").Text()}
	if overlay(&listed, *l); listed.Host == "" {
		listed.Host = word.Unknown
	}
	*l = listed
	c.connect(l)
}

func withoutScript(_ *Call, l *capability.Landing) {
	if strings.HasSuffix(l.Database, ".js") {
		l.Database = ""
	}
}

const (
	// databaseURLs are the variables from which projects commonly take their database.
	databaseURLs = "$DATABASE_URL $DATABASE_URI $DB_URL $DB_URI $SQLALCHEMY_DATABASE_URI " +
		"$SQLALCHEMY_DATABASE_URL $POSTGRES_URL $MYSQL_URL $MONGODB_URI $MONGODB_URL $MONGO_URI $MONGO_URL " +
		"$SPRING_DATASOURCE_URL $ConnectionStrings__DefaultConnection "
	databaseNames = "$DB_DATABASE $DB_NAME $DATABASE_NAME $POSTGRES_DB $PGDATABASE $MYSQL_DATABASE "
	databaseHosts = "$DB_HOST $DATABASE_HOST $POSTGRES_HOST $PGHOST $MYSQL_HOST "
	layeredFiles  = ".env.{}.local .env.local .env.{} .env"
	railsSettings = " config/database.yml:{}/"
)

// The frameworks and the tools for migrations.
var (
	// Migrator serves those that have no habits of their own.
	Migrator = Tool{Reach: Configured, EnvFiles: ".env", From: Sources{
		Environment: "--env --environment --target $MIX_ENV $ASPNETCORE_ENVIRONMENT $FLASK_ENV",
		Host:        "--host --endpoint " + databaseHosts,
		Database: "--url -url --connection #@ $FLYWAY_URL $LIQUIBASE_COMMAND_URL $GOOSE_DBSTRING " + databaseURLs + databaseNames +
			"alembic.ini:alembic/sqlalchemy.url flyway.conf:flyway.url liquibase.properties:url",
	}}
	// NodeMigrator picks a part of its settings by NODE_ENV.
	NodeMigrator = Tool{Reach: Configured, EnvFiles: ".env.{} .env", Loads: namedInSettings, From: Sources{
		Environment: "--env -e $NODE_ENV", Host: databaseHosts + "config/config.json:{}/host",
		Database: "--url " + databaseURLs + databaseNames + "config/config.json:{}/database",
	}}
	Prisma = Tool{Reach: Configured, EnvFiles: ".env prisma/.env", Complete: prismaSource}
	Django = Tool{Reach: Configured, EnvFiles: ".env", From: Sources{
		Environment: "--settings $DJANGO_SETTINGS_MODULE", Host: databaseHosts,
		Database: "!--database " + databaseURLs + databaseNames,
	}}
	Rails = Tool{Reach: Configured, EnvFiles: layeredFiles, Complete: onOwnMachine, From: Sources{
		Environment: "-e $RAILS_ENV $RACK_ENV", Host: railsSettings + "host",
		Database: "$DATABASE_URL" + railsSettings + "url" + railsSettings + "database",
	}}
	Laravel = Tool{Reach: Configured, EnvFiles: ".env.{} .env", Complete: laravelDriver, From: Sources{
		Environment: "--env $APP_ENV", Host: "$DB_HOST", Database: "!--database $DB_URL $DATABASE_URL $DB_DATABASE",
	}}
	Symfony = Tool{Reach: Configured, EnvFiles: layeredFiles, From: Sources{
		Environment: "-e $APP_ENV", Database: "!--em !--connection $DATABASE_URL",
	}}
	// Site is a tool of WordPress or Drupal.
	Site = Tool{Reach: Configured, From: Sources{Host: "--ssh --url -l"}, Complete: func(c *Call, l *capability.Landing) {
		if alias, isAlias := strings.CutPrefix(c.operand("0"), "@"); isAlias {
			l.Environment = alias
		}
	}}
)

// namedInSettings reports an env file that is the usual one, or that a migrator's settings pick.
func namedInSettings(c *Call, file string) bool {
	const settings = ".sequelizerc config/config.js knexfile.js knexfile.ts drizzle.config.ts ormconfig.js"
	return file == ".env" || c.mentions(settings, file+" .env.${ dotenv-flow")
}

// prismaSource follows the schema's datasource, whose direct URL is the one for migrations.
func prismaSource(c *Call, l *capability.Landing) {
	schema := c.Find("--schema")
	if schema == "" {
		schema = c.nearest("prisma/schema.prisma")
	}
	_, source, _ := strings.Cut(c.text(schema), "datasource ")
	source, _, _ = strings.Cut(source, "}")
	value := tree.Settings(source).First("directUrl url").Text()
	if _, name, isVariable := strings.Cut(value, `env("`); isVariable {
		name, _, _ = strings.Cut(name, `"`)
		value = c.variable(name)
	} else if value == "" {
		value = c.variable("DATABASE_URL")
	}
	l.Database = cmp.Or(c.Find("--url"), value)
	c.connect(l)
}

// onOwnMachine is for a framework that, given only a database's name, goes to this machine's server.
func onOwnMachine(c *Call, l *capability.Landing) {
	onlyNamed := l.Host == "" && l.Database != ""
	if onlyNamed && c.develops() && !c.handedSecrets() {
		l.Local = true
	}
}

func laravelDriver(c *Call, l *capability.Landing) {
	if c.variable("DB_CONNECTION") == "sqlite" {
		*l = capability.Landing{Environment: l.Environment}
	}
	onOwnMachine(c, l)
}

// The runners of tests. Most load no env file unless the project has them do so.
var (
	Tests    = Tool{Reach: Configured, EnvFiles: testFiles, Loads: setUpToLoad, From: testSources}
	BunTests = Tool{Reach: Configured, EnvFiles: testFiles, From: testSources}
	PHPTests = Tool{Reach: Configured, EnvFiles: ".env.testing " + testFiles, Loads: leavesDatabaseAlone, From: testSources}
	// TestServices are what tests reach besides their database. A profile counts only if the call picks it for them.
	TestServices = Tool{
		Reach: Configured, From: Sources{Host: "$TEST_REDIS_URL $REDIS_URL $REDIS_HOST"},
		Complete: func(c *Call, l *capability.Landing) { l.Profile, _ = c.Changed("AWS_PROFILE") },
	}

	testSources = Sources{
		Environment: "--settings $RAILS_ENV $DJANGO_SETTINGS_MODULE", Host: "$TEST_DB_HOST " + databaseHosts,
		Database: "$TEST_DATABASE_URL $DATABASE_URL_TEST $DATABASE_TEST_URL " + databaseURLs + databaseNames,
	}
)

const testFiles = ".env.test.local .env.test .env"

func setUpToLoad(c *Call, _ string) bool {
	const files = "conftest.py tests/conftest.py pytest.ini pyproject.toml Gemfile .mocharc.json jest.config.js " +
		"jest.config.ts jest.setup.js jest.setup.ts vitest.config.ts vitest.config.js vitest.config.mts " +
		"vitest.setup.ts playwright.config.ts"
	return c.mentions(files, "load_dotenv pytest-dotenv env_files dotenv-rails dotenv/config dotenv.config 'dotenv' \"dotenv\" next/jest")
}

// leavesDatabaseAlone reports that PHPUnit's settings, apart from their comments, name no database for the tests.
func leavesDatabaseAlone(c *Call, _ string) bool {
	for line := range strings.Lines(c.text(c.nearest("phpunit.xml")) + c.text(c.nearest("phpunit.xml.dist"))) {
		if !strings.Contains(line, "<!--") && word.Mentions(line, `name="DB_ name="DATABASE_`) {
			return false
		}
	}
	return true
}
