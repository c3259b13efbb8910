package catalog

import (
	"strings"

	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/args"
)

const (
	postgresLogin = "--host|-h= --port|-p= --username|-U= --dbname|-d= --maintenance-db= --help|-? "
	mysqlLogin    = "--host|-h= --port|-P= --user|-u= --password|-p=? --socket|-S= --database|-D= --protocol= " +
		"--defaults-file= --defaults-extra-file= --login-path= --default-character-set= --help|-? "
	clickhouseFlags = "--sql|-q|--query= --script|--queries-file= --host|-h= --port= --user|-u= --password= --database|-d= --format|-f= --config-file|-C="
)

var databasePrograms = []program{
	{names: "psql ysqlsh vsql", does: sqlClient{dialect: sql.Postgres}, dryRun: "--version --list",
		flags: postgresLogin + "--sql|-c|--command= --script|-f|--file= --output|-o= -v|--set|--variable= -P|--pset= " +
			"-F|--field-separator= -R|--record-separator= -L|--log-file= -T|--table-attr= --version|-V --list|-l"},
	{names: "pgcli", flags: postgresLogin + "-u= -D|--dsn= --sql|-c|--command= --version|-v --list|-l",
		dryRun: "--version --list", does: sqlClient{dialect: sql.Postgres}},
	{names: "mysql mariadb mycli mysqlsh singlestore", flags: mysqlLogin + "--sql|-e|--execute|--init-command= --script|--file= --version|-V",
		dryRun: "--version", does: sqlClient{dialect: sql.MySQL}},
	{names: "sqlite3 sqlite sqlcipher litecli", style: args.Whole, dryRun: "--version", does: sqlClient{dialect: sql.Standard, embedded: true},
		flags: "--sql|-cmd|-e= --script|-init= -separator= -newline= -nullvalue= -vfs= -mmap= -maxsize= -lookaside== -pagecache== --read-only|-readonly --version"},
	{names: "duckdb", style: args.Whole, dryRun: "--version", does: sqlClient{dialect: sql.Postgres, embedded: true},
		flags: "--sql|-c|-s|-cmd= --script|-f|-init= -separator= -newline= -nullvalue= --read-only|-readonly --version"},
	{names: "sqlcmd osql mssql-cli", does: sqlClient{dialect: sql.Standard}, dryRun: "--version",
		flags: "--sql|-Q|-q|--query= --script|-i|--input-file= --output|-o= --host|-S|--server= -U= -P= -d= -H= -l= -t= -h= -s= -w= -v= --help|-?"},
	{names: "sqlplus sqlcl", style: args.Whole, dryRun: "-V", flags: "-V|-version --help|-H", does: sqlClient{dialect: sql.Standard}},
	{names: "clickhouse-client", flags: clickhouseFlags, dryRun: "--version", does: sqlClient{dialect: sql.MySQL}},
	{names: "clickhouse", subs: []program{{names: "client", flags: clickhouseFlags, dryRun: "--version", does: sqlClient{dialect: sql.MySQL}}}},
	{names: "cqlsh ycqlsh", flags: "--sql|-e|--execute= --script|-f|--file= -u|--username= -p|--password= -k|--keyspace=",
		dryRun: "--version", does: sqlClient{dialect: sql.Slashed}},
	{names: "cypher-shell", dryRun: "--version", does: sqlClient{dialect: sql.Slashed, inline: true},
		flags: "--script|-f|--file= --host|-a|--address|--uri= -u|--username= -p|--password= -d|--database= --format= -P|--param="},
	{names: "cockroach", flags: "--host= --url= --certs-dir= -u|--user= -d|--database=", subs: []program{
		{names: "sql", flags: "--sql|-e|--execute= --script|-f|--file=", does: sqlClient{dialect: sql.Postgres}},
	}},
	{names: "snowsql", flags: "--sql|-q|--query= --script|-f|--filename= -a= -u= -d= -s= -r= -w= -c= -o= -D= --version|-v",
		dryRun: "--version", does: sqlClient{dialect: sql.Slashed}},
	{names: "snow", flags: "-c|--connection=", subs: []program{
		{names: "sql", flags: "--sql|-q|--query= --script|-f|--filename=", does: sqlClient{dialect: sql.Slashed}},
		{names: "object stage", does: when{{"drop", dropsNamed("drop")}}},
	}},
	{names: "usql", flags: "--sql|-c|--command= --script|-f|--file= --output|-o|--out= -v|--set= --version|-V", dryRun: "--version", does: sqlClient{}},
	{names: "trino presto", flags: "--sql|--execute= --script|-f|--file= --host|--server=", dryRun: "--version", does: sqlClient{dialect: sql.Standard}},
	{names: "hive beeline spark-sql", flags: "--sql|-e= --script|-f= -u= -n= -p=", dryRun: "--version", does: sqlClient{dialect: sql.MySQL}},
	{names: "impala-shell", flags: "--sql|-q|--query= --script|-f|--query_file= --host|-i= -d=", dryRun: "--version", does: sqlClient{dialect: sql.MySQL}},
	{names: "surreal", subs: []program{{names: "sql", flags: "--host|-e|--endpoint= -u= -p= --ns= --db=", does: sqlClient{dialect: sql.Slashed}}}},
	{names: "dolt", subs: []program{
		{names: "sql", flags: "--sql|-q|--query= --script|-f|--file=", does: sqlClient{dialect: sql.MySQL}},
	}, does: when{{"reset --hard, clean !--dry-run", resets("discard uncommitted changes to the tables")}, {"table rm", dropsNamed("drop")}}},
	{names: "bq", style: args.Whole, flags: "--project_id= --dataset_id= --location= --format= --dry_run", dryRun: "--dry_run", subs: []program{
		{names: "query", flags: "--destination_table= --parameter= --max_rows|-n= --label=", does: sqlClient{dialect: sql.MySQL, inline: true, batch: true}},
		{names: "rm truncate", does: dropsNamed("delete")},
		{names: "load", does: when{{"--replace", dropsNamed("replace all rows of")}}},
	}},
	{names: "sqlite-utils", subs: []program{
		{names: "query", flags: "-p|--param==", does: sqlClient{dialect: sql.Standard, embedded: true, batch: true}},
		{names: "drop-table", does: fn(dropTableInFile)},
		{names: "insert upsert", does: when{{"--truncate", emptiesTables}}},
	}, does: sqlClient{dialect: sql.Standard, embedded: true, batch: true}},

	{names: "createdb", flags: postgresLogin + "-O|--owner= -T|--template= -E|--encoding= -D|--tablespace= -l|--locale=", does: fn(createDatabase)},
	{names: "dropdb", flags: postgresLogin + "--version|-V", dryRun: "--version", does: dropsNamedDatabase},
	{names: "dropuser", flags: postgresLogin + "--version|-V", dryRun: "--version", does: dropsNamed("drop the database user")},
	{names: "pg_ctlcluster", does: when{{"... stop", disrupts("stop the database server")}}},
	{names: "pg_archivecleanup", flags: "--dry-run|-n", dryRun: "--dry-run", does: resets("delete archived write-ahead logs")},
	{names: "pg_rewind", flags: "--dry-run|-n", dryRun: "--dry-run", does: resets("discard what the target has and the source lacks")},
	{names: "pg_recvlogical pg_receivewal", does: when{{"--drop-slot", resets("drop a replication slot")}}},
	{names: "sqllocaldb", does: when{{"delete|d", dropsNamed("delete the instance")}}},
	{names: "pg_dropcluster", does: resets("delete a database cluster with all its data")},
	{names: "pg_resetwal pg_resetxlog", flags: "--dry-run|-n --version|-V", dryRun: "--dry-run --version", does: resets("discard the write-ahead log")},
	{names: "pg_dump pg_dumpall", does: fn(dumpDatabase),
		flags: postgresLogin + "--output|-f|--file= --clean|-c -F|--format= -t|--table= -T= -n|--schema= -N= -j|--jobs= -Z= -E="},
	{names: "pg_restore", dryRun: "--list", does: when{
		{"!--dbname", fn(dumpDatabase)}, {"--dbname --clean", namedBy{"--dbname", dropsNamed("drop the tables that it restores in")}},
	}, flags: postgresLogin + "--output|-f|--file= --clean|-c --list|-l -F|--format= -t|--table= -n|--schema= -j|--jobs= -L="},
	{names: "mysqldump mariadb-dump mysqlpump", flags: mysqlLogin + "--output|-r|--result-file= -w|--where=", does: fn(dumpDatabase)},
	{names: "mysqladmin mariadb-admin", flags: mysqlLogin, does: when{
		{"create", fn(createDatabase)},
		{"drop", dropsNamedDatabase},
		{"shutdown", disrupts("stop the database server")},
	}},
	{names: "mysqlimport mariadb-import", flags: mysqlLogin + "--delete|-d", does: when{
		{"--delete", resets("empty the tables before loading them")},
	}},
	{names: "myloader", does: when{{"-o|--overwrite-tables|--drop-table", resets("drop the tables that it loads")}}},
	{names: "pgcopydb", does: when{{"--drop-if-exists", resets("drop the tables that it copies")}}},
	{names: "pt-archiver", dryRun: "--dry-run --no-delete", does: resets("delete the rows that it selects")},
	{names: "db2", does: when{{"drop|truncate", dropsNamed("drop or empty the")}}},
	{names: "sqlpackage", does: when{{"... /p:blockonpossibledataloss=false|/p:createnewdatabase=true", acceptsLoss}}},
}

func createDatabase(c *command) {
	c.PrintUnknown()
	sql.Database{}.Made(c.Step, c.Operand(0))
}

func dropTableInFile(c *command) {
	sql.Run(c.Step, "DROP TABLE "+c.Operand(1), sql.File(c.Operand(0)))
}

// dumpDatabase prints what a client that is fed the dump would do.
func dumpDatabase(c *command) {
	dump := word.Unknown
	dropsByDefault := strings.HasPrefix(c.name, "m") && !c.Has("--skip-add-drop-table --skip-opt --compact --no-create-info -t")
	if c.Has("--clean") || dropsByDefault {
		dump = "DROP TABLE " + word.Unknown + ";\n" + dump
	}
	c.Output(c.Value("--output"), dump)
}
