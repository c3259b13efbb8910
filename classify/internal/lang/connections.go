package lang

import (
	"cmp"
	"strings"

	"guard/capability"
	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/names"
)

const (
	postgresLibraries = "psycopg2 psycopg asyncpg pg8000 pg postgres pg-promise @neondatabase/serverless @vercel/postgres PG"
	databaseLibraries = postgresLibraries + " pymysql MySQLdb mysql aiomysql mariadb pymssql pyodbc mysql2 " +
		"mysql2/promise mssql Mysql2 sqlalchemy sqlmodel databases knex sequelize Sequel drizzle-orm/* typeorm " +
		"DBI PDO mysqli redis aioredis ioredis Redis pymongo motor mongodb mongoose Mongo"
	connectors = "connect Connection Client Pool createPool create_pool createConnection createClient " +
		"create_engine create_async_engine Database DataSource Sequelize Redis StrictRedis from_url MongoClient " +
		"AsyncIOMotorClient neon drizzle new"
)

// connection returns where a call that makes a client of a database or a cloud has it land, or nil for any other call.
func (c *call) connection() func(*scene.Step) *scene.Step {
	root, method := c.root(), c.method()
	switch {
	case method == "PrismaClient":
		return withFlags(&landing.Prisma, map[string]string{"--url": c.setting("datasourceUrl")})
	case word.In(root, "boto3 aioboto3") && word.In(method, "Session client resource") && c.link().place == nil:
		return withFlags(&landing.AWS, map[string]string{"--profile": c.setting("profile_name")})
	case !word.MatchAny(databaseLibraries, root):
		return nil
	case word.In(method, "db get_database useDb") && c.link().place != nil && c.arg(0, "").is(data):
		server, name := c.link().place, c.Display(c.args[0].text)
		return func(s *scene.Step) *scene.Step {
			return server(s).At(func(l capability.Landing) capability.Landing {
				l.Database = name
				return l
			})
		}
	case !word.In(method, connectors) && c.name != root || c.link().place != nil:
		return nil
	}
	return c.databasePlace(root)
}

// withFlags has a library find its place as its command-line twin would.
func withFlags(tool *landing.Tool, flags map[string]string) func(*scene.Step) *scene.Step {
	flag := func(name string) (string, bool) { return flags[name], flags[name] != "" }
	return func(s *scene.Step) *scene.Step { return tool.At(landing.Call{Step: s, Flag: flag}) }
}

func (c *call) databasePlace(root string) func(*scene.Step) *scene.Step {
	place := capability.Landing{Host: c.setting("host hostname server"), Port: c.setting("port")}
	if first := c.arg(0, ""); first.is(data, choice, symbol) {
		place.Database = c.text(first)
	}
	url := c.setting("dsn conninfo url uri connectionString connection")
	place.Database = cmp.Or(url, place.Database, c.setting("dbname database db"))
	if place.Host == "" && c.vague {
		place.Host = word.Unknown
	}
	// Its operand is the host, and the code picks the database later.
	if word.In(root, "pymongo motor redis ioredis") && place.Host == "" {
		place.Host, place.Database = place.Database, ""
	}
	if word.In(root, postgresLibraries) {
		return withFlags(&landing.Postgres, map[string]string{"--host": place.Host, "--port": place.Port, "--dbname": place.Database})
	}
	return func(s *scene.Step) *scene.Step { return landing.Given(s, landing.Client, place) }
}

// setting returns the text of an option, which may stand in a record of the connection's own.
func (c *call) setting(names string) string {
	if v := cmp.Or(fieldOf(c.option("connection socket"), names), c.option(names)); v != nil && !v.is(record) {
		return c.text(v)
	}
	return ""
}

// landed is step for the effects of a client.
func (c *call) landed() *scene.Step {
	switch place := c.link().place; {
	case place != nil:
		return place(c.step())
	case word.MatchAny(cloudLibraries, c.root()):
		return landing.Given(c.step(), landing.Service, capability.Landing{})
	}
	return c.step()
}

// holder names the resource that a call of AWS's library acts on, as its command line would.
func (c *call) holder() landing.Holder {
	for _, kind := range [...]struct{ service, options string }{
		{"rds", "DBInstanceIdentifier DBClusterIdentifier"}, {"s3", "Bucket"}, {"dynamodb", "TableName"}, {"cloudformation", "StackName"},
	} {
		if name := c.setting(kind.options); name != "" {
			return landing.Holder{Tool: "aws", Service: kind.service, Name: name}
		}
	}
	return landing.Holder{Tool: c.root(), Name: c.subject()}
}

// changeService reports what a client whose place is known would change without destroying it.
func (c *call) changeService(method string) {
	const (
		edits   = "update delete destroy remove replace unlink del hdel upsert"
		changes = "insert create save set hset put add modify patch push lpush rpush sadd zadd incr expire upload bulk"
	)
	// A framework's console gives its code a place, where models are known by their capitals.
	isModel := c.callee.is(symbol) && (c.root() != strings.ToLower(c.root()) || strings.Contains(c.name, ".objects"))
	if c.link().place == nil && (!isModel || !c.step().Located()) {
		return
	}
	words := append(names.Words(strings.TrimPrefix(method, "find")), "")
	verb := words[0]
	if word.In(verb, "one by") {
		verb = words[len(words)-2]
	}
	switch isCloud := word.MatchAny(cloudLibraries, c.root()); {
	case isCloud && word.In(verb, "modify update put") && c.unprotects():
	case word.In(verb, edits) && (!isCloud || strings.HasSuffix(method, "item")):
		c.landed().Risk(c.subject(), "change or delete rows")
	case word.In(verb, changes+" "+edits):
		c.landed().Change(c.subject(), "make a change")
	}
}

func (c *call) unprotects() bool {
	if c.named == nil {
		return false
	}
	for _, key := range c.named.keys {
		if means := landing.Safeguard(key, c.spelledSetting(c.named.fields[key])); means != "" {
			landing.Unprotect(c.landed(), means, c.holder().Name, c.holder())
			return true
		}
	}
	return false
}

// spelledSetting spells a value, or the keys and values of a record, one level deep.
func (c *call) spelledSetting(v *value) string {
	plain := func(v *value) string {
		if !v.is(data) && c.truth(v) == no {
			return "false"
		}
		return v.text
	}
	if !v.is(record) {
		return plain(v)
	}
	var text strings.Builder
	for _, key := range v.keys {
		text.WriteString(key + " " + plain(v.fields[key]) + " ")
	}
	return text.String()
}
