package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/names"
	"guard/internal/slice"
)

const mongoLogin = "--host|-h= --port= -u|--username= -p|--password= --authenticationDatabase= --uri= -d|--db= -c|--collection= "

var datastorePrograms = []program{
	{names: "redis-cli valkey-cli keydb-cli dragonfly-cli iredis redli", style: args.Leading, dryRun: "--version", does: fn(runRedis),
		flags: "--host|-h|-u= -p= -s= -a|--pass= --user= -n= -r= -i= -d= -D= -t= -X= --pattern= --count= --eval= --rdb= --cluster= " +
			"--cacert= --cacertdir= --cert= --key= --sni= --version|-v --tls --raw --no-raw --csv --json -c -x -2 -3 --no-auth-warning"},
	{names: "mongosh mongo", flags: mongoLogin + "--eval= --file|-f= --apiVersion=", dryRun: "--version", does: fn(runMongo)},
	{names: "mongorestore mongoimport", flags: mongoLogin + "--mode=", dryRun: "--dryRun", does: when{
		{"--drop", resets("drop the collections that it loads")}, {"--mode=delete", resets("delete the documents that it reads")},
	}},
	{names: "mongoexport", flags: mongoLogin + "--output|-o|--out= -q|--query= -f|--fields=", does: fn(dumpDatabase)},
	{names: "etcdctl", flags: "--endpoints= --cacert= --cert= --key= --user= --password= -w|--write-out=", subs: []program{
		{names: "del rm", flags: "--recursive|-r", does: when{{"--prefix|--from-key|--recursive, * *", dropsNamed("delete every key from")}}},
		{names: "member user role", does: when{{"remove|delete", dropsNamed("remove from the cluster")}}},
	}},
	{names: "influx", style: args.Whole, dryRun: "--version", does: sqlClient{dialect: sql.Standard, batch: true},
		flags: "--sql|-execute= --host= -port= -database= -username= -password= -org|-o= -token|-t= --version", subs: []program{
			{names: "delete", does: resets("delete a range of points")},
			{names: "bucket org", does: when{{"delete", resets("delete a bucket or an organization with its data")}}},
		}},
	{names: "influxdb3", does: when{{"delete", dropsNamed("delete a")}}},
	{names: "nodetool", flags: "-h|--host= -p|--port= -u= -pw=", does: when{
		{"decommission|removenode|assassinate", resets("take a node and its data out of the cluster")},
		{"clearsnapshot", resets("delete snapshots")},
	}},
	{names: "neo4j-admin", does: when{{"--overwrite-destination|--force", resets("replace a database")}}},
	{names: "rethinkdb", does: when{{"restore -f|--force", resets("replace a database")}}},
	{names: "elasticsearch-reset-password elasticsearch-create-enrollment-token", does: revealsSecret{}},
	{names: "elasticsearch-users elasticsearch-keystore elasticsearch-node elasticsearch-shard", does: nounVerb{
		destroys: "userdel, repurpose, unsafe-bootstrap, detach-cluster", shows: "show",
	}},
	{names: "arangorestore", does: resets("replace the collections that it loads")},
	{names: "couchbase-cli", flags: "-c|--cluster= -u= -p=", does: nounVerb{wipes: "bucket-flush"}},
	{names: "mongocli mongofiles dbdeployer tiup yb-admin yugabyted", does: nounVerb{wipes: "clean"}},
	{names: "memcflush memflush", does: resets("flush the store")},
}

// redisKeys marks the names that KEYS or SCAN list. Deleting those empties a whole range of the store.
const redisKeys capability.OriginKind = "redis-keys"

func runRedis(c *command) {
	switch {
	case c.Has("--scan"):
		redisCommand(c, []string{"scan"})
	case c.Has("--eval"):
		redisCommand(c, []string{"eval", c.Read(c.Value("--eval"))})
	case c.Has("--rdb"):
		c.Write(c.Value("--rdb"), word.Unknown)
	case c.Value("--cluster") == "call":
		redisCommand(c, c.From(1))
	case len(c.Operands) > 0:
		carryToServer(c, strings.Join(c.Operands, " ")+c.Stdin)
		redisCommand(c, c.Operands)
		for other := range c.otherReadings() {
			redisCommand(c, other.Operands)
		}
	case c.Fed:
		carryToServer(c, c.Stdin)
		for line := range strings.Lines(c.Resolve(c.Stdin)) {
			redisCommand(c, strings.Fields(line))
		}
	case !slices.ContainsFunc(c.Flags, func(f args.Flag) bool { return word.MatchAny("--*keys --stat --latency* --cluster", f.Name) }):
		c.Interactive()
	}
}

func redisCommand(c *command, words []string) {
	if len(words) == 0 {
		return
	}
	name, rest := strings.ToLower(strings.Trim(c.Resolve(words[0]), `"';`)), strings.Join(words[1:], " ")
	text := strings.ToLower(c.Resolve(rest))
	switch {
	case word.In(name, "flushall flushdb"), name == "cluster" && strings.HasPrefix(text, "reset"),
		name == "eval" && luaCalls(text, "flushall flushdb"):
		c.Affect(capability.DataDestroy, c.Label, "delete every key of the store")
	case word.In(name, "del unlink") && len(c.Origins(rest, redisKeys)) > 0,
		name == "eval" && luaCalls(text, "del unlink") && luaCalls(text, "keys scan"):
		c.Affect(capability.DataDestroy, c.Label, "delete every key that a pattern matches")
	case word.In(name, "keys scan"):
		c.Print(c.Data(capability.Origin{Kind: redisKeys, Source: c.Label}))
	case name == "shutdown" && !names.Loopback(cmp.Or(c.Destination(c.Value("--host")).Host, "localhost")):
		c.Affect(capability.SystemDisrupt, c.Label, "stop the store's server")
	case name == "config" && word.In(strings.TrimPrefix(text, "get "), "requirepass masterauth"):
		c.Print(c.SecretOutput())
	case word.In(name, "del unlink getdel hdel srem zrem lrem xdel json.del"):
		c.Risk(c.Label, "delete keys or parts of them")
		c.Print(word.Unknown)
	default:
		subcommand, _, _ := strings.Cut(text, " ")
		looks := word.In(name, "config client cluster slowlog acl module function") && word.In(subcommand, redisReadingSubcommands)
		if !looks && !word.MatchAny(redisReads, name) {
			c.Change(c.Label, "make a change")
		}
		c.Print(word.Unknown)
	}
}

const (
	redisReads = "get mget getrange getbit strlen exists type ttl pttl dbsize info ping echo time select auth hello quit exit monitor " +
		"dump role lastsave randomkey bitcount pfcount hget* hmget hkeys hvals hexists *len *scan *card *score lindex lpos lrange " +
		"smembers sismember srandmember sinter sunion sdiff zcount *rank zrange zrangeby* zrevrange* xrange xrevrange xread xinfo " +
		"xpending geopos geodist geosearch *subscribe pubsub object memory latency command json.get ft.search ft.info *_ro"
	redisReadingSubcommands = "get list info nodes slots shards len stats whoami"
)

// luaCalls reports whether a script gives one of the commands to redis.call or redis.pcall.
func luaCalls(script, commands string) bool {
	return slices.ContainsFunc(strings.Split(script, "call(")[1:], func(call string) bool {
		call = strings.TrimLeft(call, ` '"\`)
		return word.In(call[:max(0, strings.IndexAny(call, `'"\`))], commands)
	})
}

func runMongo(c *command) {
	isScript := func(operand string) bool { return strings.HasSuffix(operand, ".js") }
	scripts, files := c.Values("--eval"), append(c.Values("--file"), slice.Filter(c.Operands, isScript)...)
	if len(files) > 0 || len(scripts) == 0 {
		scripts = append(scripts, c.Input(files))
	}
	if len(files) == 0 && !c.Has("--eval") && !c.Fed {
		c.Interactive()
	}
	for _, script := range scripts {
		carryToServer(c, script)
		sql.Mongo(c.Step, script)
	}
	c.Print(word.Unknown)
}
