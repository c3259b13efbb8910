package landing

import (
	"cmp"
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
)

// AnyService knows the flags that tools commonly have.
var AnyService = Tool{From: Sources{
	Profile: "--profile --context", Project: "--project --project-id", App: "--app", Workspace: "--workspace --stack",
	Environment: "--env --environment --stage", Host: "--host --server --bootstrap-server --endpoint -address",
}}

// The hosting platforms whose habits terms cannot say.
var (
	Heroku = Tool{Complete: herokuRemote, From: Sources{App: "--app $HEROKU_APP"}}
	Fly    = Tool{From: Sources{App: "--app $FLY_APP !--config fly.toml:app"}, Complete: func(c *Call, l *capability.Landing) {
		if word.In(c.operand("0"), "apps app") {
			l.App = cmp.Or(c.operand("2"), l.App)
		}
	}}
	Firebase = Tool{Complete: firebaseAlias, From: Sources{Project: "--project @firebase .firebaserc:projects/default"}}
	Supabase = Tool{Complete: supabaseTarget, From: Sources{
		Project: "--project-ref $SUPABASE_PROJECT_ID @supabase supabase/.temp/project-ref:", Database: "--db-url",
	}}
	Vercel = Tool{From: Sources{
		App: "--project .vercel/project.json:projectName", Environment: "--prod=production --target --environment",
	}}
	Wrangler = Tool{Complete: wranglerDatabase, From: Sources{
		App:         "--name --project-name wrangler.toml:name wrangler.jsonc:name wrangler.json:name",
		Environment: "--env $CLOUDFLARE_ENV",
	}}
	Pulumi = Tool{From: Sources{Workspace: "--stack $PULUMI_STACK @stack"}, Complete: func(c *Call, l *capability.Landing) {
		if c.operand("0") == "stack" && word.In(c.operand("1"), "rm remove") {
			l.Workspace = cmp.Or(c.operand("2"), l.Workspace)
		}
		// A stack's full name begins with its organisation and project.
		l.Workspace = l.Workspace[strings.LastIndexByte(l.Workspace, '/')+1:]
	}}
)

// herokuRemote finds the app in the address of a git remote.
func herokuRemote(c *Call, l *capability.Landing) {
	if word.In(c.operand("0"), "apps:destroy apps:delete destroy") {
		l.App = cmp.Or(l.App, c.operand("1"))
	}
	repo, _ := c.Repo()
	if l.App != "" || repo == nil {
		return
	}
	for _, s := range repo.LocalConfig() {
		if s.Key == "remote."+cmp.Or(c.Find("--remote"), "heroku")+".url" {
			l.App = plainName(strings.TrimSuffix(path.Base(word.Clean(s.Value)), ".git"))
		}
	}
	l.Environment = c.Find("--remote")
}

func firebaseAlias(c *Call, l *capability.Landing) {
	if project := c.settings(c.nearest(".firebaserc")).At("projects", l.Project).Text(); project != "" {
		l.Environment, l.Project = l.Project, project
	}
}

// supabaseTarget knows that most commands for the database go to the one on this machine unless they are told otherwise.
func supabaseTarget(c *Call, l *capability.Landing) {
	_, linked := c.flag("--linked")
	_, local := c.flag("--local")
	staysHere := word.In(c.operand("0"), "db migration seed test stop") && !word.In(c.operand("1"), "push repair")
	local = local || staysHere && !linked
	if local || l.Host != "" {
		l.Project = ""
	}
}

// wranglerDatabase knows that D1's statements and migrations stay on this machine unless they are told otherwise.
func wranglerDatabase(c *Call, l *capability.Landing) {
	_, remote := c.flag("--remote")
	switch {
	case c.operand("0") != "d1":
	case word.In(c.operand("1"), "execute migrations") && !remote:
		*l = capability.Landing{}
	case word.In(c.operand("1"), "migrations time-travel"):
		l.Database = plainName(c.operand("3"))
	default:
		l.Database = plainName(c.operand("2"))
	}
}
