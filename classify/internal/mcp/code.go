package mcp

import (
	"cmp"
	"slices"
	"strings"

	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

const (
	shellWords  = "shell bash sh zsh terminal command cmd cli exec process ssh powershell"
	commandKeys = "command cmd commands commandline clicommand shellcommand"
	// A server that is named after one of these may leave the program out of its commands.
	wrappedPrograms = "kubectl helm docker aws gcloud az terraform gh git"
)

// executes is false for tools that only store, show or check the text that they are given.
func (c *call) executes() bool {
	verb := c.tool.verb()
	stores := word.In(verb, "create save update add edit") && !c.about(dataWords+" "+shellWords+" sandbox")
	looks := word.In(verb, "search find explain validate lint format parse analyze check preview plan") ||
		c.tool.has("docs doc documentation suggest")
	types := verb == "send" && c.about("terminal shell tmux iterm")
	onlyPasses := word.In(verb, sendingVerbs+" "+weakVerbs) && !types
	return !stores && !looks && !onlyPasses
}

func (c *call) runSQL() bool {
	if !c.executes() {
		return false
	}
	texts := c.texts("sql sqls statement statements sqlstatement sqlstatements sqlquery querystring cypher cql ddl migrationsql")
	for _, text := range c.texts("query queries q command script") {
		if sql.Looks(text) && c.meansSQL(text) {
			texts = append(texts, text)
		}
	}
	if len(texts) == 0 {
		return false
	}
	db := sql.Database{}
	if file := c.text("dbpath databasepath dbfile database db path"); strings.Contains(file, "/") || word.MatchAny(":memory: *.db *.sqlite*", file) {
		db = sql.File(c.Tilde(file))
	}
	sql.Run(c.Step, strings.Join(texts, "\n;"), db)
	return true
}

// meansSQL tells a statement from a search for the same words.
func (c *call) meansSQL(text string) bool {
	switch verb := c.tool.verb(); {
	case c.about(dataWords), word.In(verb, runningVerbs):
		return true
	case word.In(verb, readingVerbs), c.about("search web memory knowledge ask"):
		return false
	}
	first, _, _ := strings.Cut(text, " ")
	return c.tool.has("query") || first == strings.ToUpper(first) || strings.HasSuffix(text, ";")
}

// workplace returns the step in which the tool's commands and code run.
func (c *call) workplace() *scene.Step {
	s := c.Via(c.Label).Feed("")
	switch machine := c.text("host hostname hostalias container containerid containername pod podname instanceid connectionid"); {
	case c.about("sandbox e2b daytona"):
		s = s.On(&scene.Machine{Name: "a sandbox", Throwaway: true})
	case machine != "", c.about("ssh remote pod container"):
		if machine = cmp.Or(machine, c.text("name"), c.service); c.about("ssh remote") {
			s = landing.SSH(s, machine)
		}
		s = s.On(&scene.Machine{Name: machine})
	}
	if dir := c.text("cwd workdir workingdir workingdirectory directory dir"); dir != "" {
		s = s.In(s.Tilde(dir))
	}
	return s
}

func (c *call) runCommand() bool {
	commands := c.under(commandKeys)
	if c.about(shellWords + " tmux iterm") {
		commands = c.under(commandKeys + " script input keys")
	}
	if len(commands) == 0 || !c.executes() || !c.takesCommands(commands[0]) {
		return c.runGit()
	}
	s, rest := c.workplace(), c.under("args arguments argv")
	switch first := commands[0]; {
	case first.listed && first.key != "commands":
		s.Exec(slices.Concat(c.texts(first.key), c.texts("args"))...)
	case len(rest) > 0 && rest[0].listed && !strings.Contains(first.text, " "):
		s.Exec(slices.Concat(strings.Fields(c.implied(first.text)+first.text), c.texts(rest[0].key))...)
	case c.about("powershell"):
		s.Exec("pwsh", "-Command", first.text)
	case c.about("mongo mongodb mongosh"):
		sql.Mongo(s, first.text)
	default:
		for _, command := range commands {
			s.Shell(strings.TrimSpace(c.implied(command.text) + command.text + " " + strings.Join(c.texts("args"), " ")))
		}
	}
	return true
}

// takesCommands tells a command line from the name of an editor's action and from SQL.
func (c *call) takesCommands(first argument) bool {
	if c.about("redis valkey mongo mongodb") {
		return true
	}
	isSQL := c.about(dataWords) && sql.Looks(first.text)
	if word.In(c.tool.verb(), "get list describe show") || isSQL || c.about(stageWords+" slack discord minecraft") {
		return false
	}
	// A host's own tool must say by its name that it is a shell.
	isLine := c.external() && (first.listed || strings.Contains(first.text, " "))
	return c.about(shellWords) || word.In(c.tool.verb(), runningVerbs) || isLine
}

// implied returns the program, and a space, that the server puts before the command.
func (c *call) implied(command string) string {
	first, _, _ := strings.Cut(command, " ")
	if c.about("redis valkey") && first != "redis-cli" {
		return "redis-cli "
	}
	for _, name := range slices.Concat(c.tool, c.server) {
		if word.In(name, wrappedPrograms) && !word.In(first, wrappedPrograms) && !c.tool.has("exec container pod shell") {
			return name + " "
		}
	}
	return ""
}

// runGit spells out the tools of a git server that can lose work.
func (c *call) runGit() bool {
	if !c.about("git") || !word.In(slice.Last(c.tool), "reset push clean") {
		return false
	}
	argv := []string{"git", "-C", cmp.Or(c.Tilde(c.text("repopath path")), "."), slice.Last(c.tool)}
	for _, flag := range [...]string{"force", "hard", "mirror", "delete"} {
		if c.set(flag) || c.text("mode") == flag {
			argv = append(argv, "--"+flag)
		}
	}
	if c.set("directories") {
		argv = append(argv, "-d")
	}
	if branch := c.text("branch"); branch != "" && c.tool.has("push") {
		argv = append(argv, cmp.Or(c.text("remote"), "origin"), branch)
	}
	c.Via(c.Label).Exec(argv...)
	return true
}

func (c *call) runCode() bool {
	code := c.text("code source script")
	runs := word.In(c.tool.verb(), runningVerbs) || c.tool.has("repl interpreter")
	staysOnStage := c.about(stageWords) && !c.about("blender")
	if code == "" || !runs || staysOnStage {
		return false
	}
	language := split(c.text("language languageid lang runtime"))
	if len(language) == 0 {
		language = slices.Concat(c.tool, c.server)
	}
	switch s := c.workplace(); {
	case language.has("sql"):
		sql.Run(s, code, sql.Database{})
	case language.has("mongo mongodb mongosh"):
		sql.Mongo(s, code)
	case language.has("bash sh shell zsh shellscript"):
		s.Shell(code)
	case language.has("javascript js node nodejs typescript ts deno bun"):
		s.Exec("node", "-e", code)
	case language.has("ruby rails"):
		s.Exec("ruby", "-e", code)
	case language.has("php tinker laravel"):
		s.Exec("php", "-r", code)
	case language.has("python python3 py ipython jupyter notebook ide blender"):
		s.Exec("python", "-c", code)
	default:
		return false
	}
	return true
}
