package lang

import (
	"cmp"
	"strings"

	"guard/capability"
	"guard/classify/internal/landing"
	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
)

// Clients of databases and clouds come from too many places to be followed, so their methods are known by name.

// opensDatabase is the action of a function that connects to a database. With inFile, its argument is a path.
type opensDatabase struct{ inFile bool }

func (a opensDatabase) apply(c *call) *value {
	name := c.text(cmp.Or(c.option("database filename url connectionString"), c.arg(0, "")))
	db := sql.URL(name)
	if a.inFile {
		db = sql.File(cmp.Or(name, ":memory:"))
	}
	if db.File != "" {
		db.File = c.step().Path(db.File)
	}
	return c.delivered(&value{kind: symbol, name: c.name + "()", text: word.Unknown, link: &link{database: db, place: c.connection()}})
}

const sqlMethods = "execute executemany executescript executeMany executeQuery exec_driver_sql execute_batch exec exec_query query run all prepare " +
	"raw unsafe sql do statement unprepared $executeRaw $executeRawUnsafe $queryRaw $queryRawUnsafe mysqli_query pg_query dbExecute fetch"

// useService reports what a call of a library's method would destroy.
func (c *call) useService() {
	method := c.method()
	if word.In(method, sqlMethods) || strings.HasSuffix(c.name, "()") {
		c.runSQL()
	}
	if c.deletesResource(method) {
		s, first := c.landed(), len(c.Effects)
		s.Affect(capability.InfraDestroy, c.subject(), "delete a resource through "+c.root())
		landing.Destroyed(s, first, c.holder())
	} else if action := cmp.Or(c.emptiesStore(method), c.emptiesTable(method)); action != "" {
		db := c.database()
		if name, isLiteral := c.arg(0, "").literal(); isLiteral && action == "drop the database" {
			db.Name = name
		}
		db.Destroy(c.landed(), c.subject(), action)
	} else {
		c.changeService(method)
	}
}

// link returns what the call's receiver, or else one of its arguments, is connected to.
func (c *call) link() link {
	for _, v := range append([]*value{c.callee, c.option("bind")}, c.args...) {
		if v.is(symbol) && v.link != nil {
			return *v.link
		}
	}
	return link{}
}

func (c *call) database() sql.Database { return c.link().database }

func (c *call) runSQL() {
	for _, arg := range c.args[:min(len(c.args), 2)] {
		if !arg.is(data, choice) {
			continue
		}
		for text := range scene.OneOfEach(c.step(), c.options(c.text(arg))) {
			if sql.Looks(c.Resolve(text)) {
				sql.Run(c.landed(), text, c.database())
			}
		}
		return
	}
}

// root returns the library that the call's name starts with.
func (c *call) root() string {
	root, _, _ := strings.Cut(c.name, ".")
	return strings.TrimRight(root, "()")
}

// subject returns what the method is called on, for people.
func (c *call) subject() string {
	return strings.NewReplacer("()", "", ".[]", "").Replace(strings.TrimSuffix(c.name, "."+c.method()))
}

// unfiltered reports a call that names no rows.
func (c *call) unfiltered() bool {
	filter := c.arg(0, "filter where")
	if where := fieldOf(filter, "where"); where != nil {
		filter = where
	}
	absent := filter == nil && c.named == nil && !c.vague
	empty := filter.is(record) && len(filter.keys) == 0 && filter.text == ""
	return absent || empty
}

func (c *call) emptiesStore(method string) string {
	mongo := word.In(c.root(), "pymongo motor mongodb mongoose Mongo MongoDB db")
	switch strings.ToLower(strings.ReplaceAll(method, "_", "")) {
	case "flushall", "flushdb":
		return "flush the store"
	case "dropdatabase":
		return "drop the database"
	case "dropall", "dropalltables", "dropallschemas":
		return "drop every table"
	case "dropcollection", "deletecollection":
		return "drop a collection"
	case "droptable", "droptableifexists", "dropifexists":
		return "drop a table"
	case "drop":
		if mongo || strings.Contains(c.name, "__table__") || c.root() == "Schema" {
			return "drop a table or a collection"
		}
	case "sync":
		if c.truth(c.option("force")) == yes {
			return "drop and recreate every table"
		}
	}
	return ""
}

func (c *call) emptiesTable(method string) string {
	var all bool
	switch method {
	case "deleteMany", "delete_many":
		all = c.unfiltered()
	case "delete_all", "destroy_all":
		all = c.onModel() && c.unfiltered()
	case "delete", "del":
		whole := c.unfiltered() && c.onWholeTable() || c.givenTable()
		all = whole && !c.filtered
	case "truncate":
		all = len(c.args) == 0 && (c.onModel() || word.In(c.root(), "knex sequelize"))
	case "destroy":
		all = c.truth(c.option("truncate")) == yes || fieldOf(c.arg(0, ""), "where") != nil && c.unfiltered()
	}
	if !all {
		return ""
	}
	return "delete every row of " + c.subject()
}

// rows is the subject without the steps that select all rows.
func (c *call) rows() string {
	return strings.TrimSuffix(strings.TrimSuffix(c.subject(), ".all"), ".unscoped")
}

// onModel reports a call on a model's class, as Rails and Laravel make them.
func (c *call) onModel() bool {
	root := c.root()
	return c.callee.is(symbol) && root != strings.ToLower(root) && word.MatchAny(" .query .table", strings.TrimPrefix(c.rows(), root))
}

// onWholeTable reports a query that no filter has filtered.
func (c *call) onWholeTable() bool {
	rows := c.rows()
	ofModel := c.onModel() && rows != c.root()
	ofKnex := c.root() == "knex" && !strings.Contains(rows, "where")
	return word.MatchAny("*.objects *.query", rows) || ofModel || ofKnex
}

// givenTable reports db.delete(table), as Drizzle spells it.
func (c *call) givenTable() bool {
	oneSymbol := len(c.args) == 1 && c.args[0].is(symbol)
	return c.Language == parse.JavaScript && oneSymbol && word.MatchAny("drizzle-orm* db *.db", c.subject())
}

const cloudLibraries = "boto3 aioboto3 botocore aws-sdk @aws-sdk/* Aws google @google-cloud/* firebase_admin firebase-admin azure @azure/* " +
	"kubernetes @kubernetes/* github @octokit/* octokit Octokit gitlab cloudflare digitalocean hcloud minio elasticsearch @elastic/* " +
	"opensearchpy pinecone @pinecone-database/* algoliasearch meilisearch huggingface_hub hvac"

// deletesResource reports a cloud library's method that destroys more than a message, a row or a pod.
func (c *call) deletesResource(method string) bool {
	const verbs = "delete* terminate* destroy* purge* begin_delete* begindelete* batch_delete* remove_bucket removebucket schedule_key_deletion"
	name := strings.ToLower(method)
	if c.root() == "docker" || c.root() == "dockerode" {
		return word.In(name, "remove prune prunevolumes") && strings.Contains(strings.ToLower(c.name), "volume")
	}
	minor := word.Mentions(name, "message item tag pod job comment label reaction")
	// In JavaScript, destroy alone only closes a client.
	destroys := word.MatchAny(verbs, name) && name != "destroy" && !minor
	return destroys && word.MatchAny(cloudLibraries, c.root()) && c.truth(c.option("DryRun dry_run dryRun")) != yes
}
