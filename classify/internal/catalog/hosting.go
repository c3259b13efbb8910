package catalog

import (
	"strings"

	"guard/classify/internal/secret"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

var hostingPrograms = []program{
	{names: "vercel vc now", flags: "--token|-t= --scope|-S= --cwd= --local-config|-A= --global-config|-Q= -e|--env= -b|--build-env=", does: nounVerb{
		groups: "alias", routes: []program{{names: "env run", does: wraps{}}, {names: "env pull", flags: "--environment= --git-branch=", does: fn(pullEnvFile)}},
	}},
	{names: "netlify ntl", flags: "--auth= --filter= -d|--data=", does: nounVerb{shows: "env list --plain|--json", routes: []program{
		{names: "env get", does: fn(printNamedSetting)},
		{names: "dev exec", flags: "--context=", style: args.Leading, does: wraps{}},
	}}},
	{names: "fly flyctl", flags: "--app|-a= --config|-c= --access-token|-t= --org|-o= --region|-r=", does: nounVerb{
		shows: "auth token, tokens create", destroys: "scale count 0|*=0", routes: []program{
			{names: "ssh console, console", flags: "--command|-C= --user|-u= --machine= --container= --process-group|-g= --address|-A=", does: remoteRun{kind: "app", host: "--app", line: "--command"}},
			{names: "machine|machines|m exec", flags: "--timeout=", does: remoteRun{kind: "machine", via: asShellLine, named: true}},
			{names: "postgres|pg|mpg connect", does: hostedSQL{}},
		},
	}},
	{names: "heroku", flags: "--app|-a= --remote|-r= --confirm|-c=", does: nounVerb{
		wipes:  "pg reset|push, pg backups restore, pg copy",
		shows:  "config $, auth token, pg credentials url, redis credentials, authorizations create",
		spares: "buildpacks, repo, drains",
		routes: []program{
			{names: "run, ps exec", flags: "--size|-s= --env|-e= --type= --dyno|-d=", style: args.Leading, does: fn(runOnDyno)},
			{names: "pg psql, psql", flags: "--command|-c= --file|-f=", does: hostedSQL{text: "--command", files: "--file"}},
			{names: "config get", does: fn(printNamedSetting)},
			{names: "redis cli", does: fn(feedRedis)},
		},
	}},
	{names: "railway", flags: "--service|-s= --environment|-e= --project|-p=", does: nounVerb{
		destroys: "down", shows: "variables|variable|vars $ !--set|--set-from-stdin, variables|variable list", routes: []program{
			{names: "run|local", style: args.Leading, does: wraps{}},
			{names: "ssh", style: args.Leading, does: remoteRun{kind: "service", via: asShellLine, host: "--service"}},
			{names: "connect", does: hostedSQL{}},
		},
	}},
	{names: "render", flags: "-o|--output=", does: nounVerb{routes: []program{
		{names: "psql|pgcli", flags: "--command|-c=", does: hostedSQL{text: "--command"}},
		{names: "ssh", does: remoteRun{kind: "service", via: asShellLine, named: true}},
	}}},
	{names: "wrangler", flags: "--config|-c= --env|-e= --cwd=", does: nounVerb{
		wipes: "d1 time-travel restore", spares: "kv|r2 --local", shows: "auth token", groups: "container", routes: []program{
			{names: "d1 execute", flags: "--command= --file= --persist-to=", does: hostedSQL{text: "--command", files: "--file"}},
			{names: "r2 object put !--local", flags: "--file|-f= --content-type|--ct=", does: bucketUpload{files: "--file"}},
		},
	}},
	{names: "firebase firebase-tools", flags: "--project|-P= --token= --config|-c=", does: nounVerb{
		destroys: "hosting disable", wipes: "database set /", shows: "functions secrets access, apphosting secrets access, login ci",
		spares: "target, experiments",
	}},
	{names: "supabase", flags: "--workdir= --project-ref= --db-url= --profile= --network-id= --dns-resolver= --output-format= --agent= -o|--output=", does: nounVerb{
		wipes: "db reset, migration down, stop --no-backup", shows: "projects api-keys, branches get", routes: []program{
			{names: "db query|execute", flags: "--file|-f= --sql=", does: hostedSQL{text: "--sql", files: "--file", operands: true}},
		},
	}},
	{names: "neon neonctl", flags: "--project-id= --api-key= -o|--output=", does: nounVerb{wipes: "branches|branch reset|restore", shows: "connection-string|cs"}},
	{names: "pscale", flags: "--org= -f|--format=", does: nounVerb{shows: "password|service-token create", routes: []program{
		{names: "shell", does: hostedSQL{}},
	}}},
	{names: "turso", does: nounVerb{shows: "auth token, db|group tokens create, auth api-tokens mint", routes: []program{
		{names: "db shell", flags: "--location= --instance= --proxy=", does: hostedSQL{operands: true}},
	}}},
	{names: "convex", does: nounVerb{wipes: "import --replace|--replace-all", shows: "env list", routes: []program{
		{names: "env get", does: fn(printNamedSetting)},
	}}},
	{names: "dokku", does: nounVerb{shows: "config show|export", routes: []program{
		{names: "run", style: args.Leading, does: remoteRun{kind: "app", named: true}},
	}}},
	{names: "cf", does: nounVerb{destroys: "d|ds", shows: "oauth-token, service-key", routes: []program{
		{names: "ssh", flags: "--command|-c= -i= -L= --process=", does: remoteRun{kind: "app", named: true, line: "--command"}},
	}}},
	{names: "upsun platform", flags: "--project|-p= --environment|-e= --app|-A=", does: nounVerb{shows: "auth token", wipes: "backup restore", routes: []program{
		{names: "ssh", does: remoteRun{kind: "environment", via: asShellLine, host: "--environment"}},
		{names: "sql, db sql", does: hostedSQL{operands: true}},
	}}},
	{names: "terminus", does: nounVerb{wipes: "env clone-content, backup restore", spares: "env clear-cache"}},
	{names: "hf huggingface-cli", flags: "--token= --repo-type= --revision=", does: nounVerb{routes: []program{{names: "upload", does: bucketUpload{}}}}},
	{names: "sf sfdx", does: nounVerb{shows: "org display, force org display"}},
	{names: "mlflow", does: nounVerb{destroys: "gc"}},
	{names: "surge", does: nounVerb{shows: "token"}},
	{names: "databricks", flags: "-p|--profile= -t|--target=", does: nounVerb{shows: "auth token, secrets get-secret, tokens create"}},
	{
		names: "koyeb northflank scalingo clever qovery porter zeabur coolify caprover convox aptible gigalixir deployctl edgio azion " +
			"appwrite nhost xata upstash avn ccloud ticloud astra tb fauna modal beam cerebrium truss shopify sanity contentful " +
			"datocms hs pac m365 vapor acli wandb kaggle ia balena tsuru deta dcos " +
			"zapier spacetime tiger hop meroxa vtex lagoon dokploy cloudron momento gam",
		does: nounVerb{},
	},
}

// hostedSQL is the action of a command that runs SQL on a platform's database: from its input, and from
// the flags that text and files list or, if operands is set, from the operands.
type hostedSQL struct {
	text, files string
	operands    bool
}

func (h hostedSQL) apply(c *command) {
	c.PrintUnknown()
	scripts := append(c.Values(h.text), c.Stdin)
	if h.operands {
		scripts = append(scripts, c.Operands...)
	}
	for _, script := range append(scripts, slice.Map(c.Values(h.files), c.Read)...) {
		sql.Run(c.Step, c.argumentValue(script), sql.Database{})
	}
}

// printNamedSetting prints a secret if the name of the setting says that it is one.
func printNamedSetting(c *command) {
	name := c.Operand(0)
	applyIf(c, revealsSecret{}, secret.Name(name) || word.MatchAny("DATABASE_URL REDIS_URL *_DATABASE_URL", name))
}

func feedRedis(c *command) { c.inner().Exec("redis-cli") }

// runOnDyno also finds the app's name after the command, where people often put it.
func runOnDyno(c *command) {
	for i, arg := range c.Operands {
		if word.In(arg, "-a --app --remote") || strings.HasPrefix(arg, "--app=") {
			c.Flags = append(c.Flags, args.Parse(c.grammar, 0, c.From(i)).Flags...)
			c.Operands = c.Operands[:i]
			break
		}
	}
	run := remoteRun{kind: "app", host: "--app"}
	if len(c.Operands) == 1 {
		run.via = asShellLine
	}
	run.apply(c)
}

// pullEnvFile counts as replacing a file unless an earlier pull wrote it.
func pullEnvFile(c *command) {
	c.PrintUnknown()
	if file := c.Operand(0); file != "" && !strings.HasPrefix(c.Resolve(c.Read(file)), "# Created by Vercel") {
		c.Write(file, c.SecretOutput())
	}
}
