package lang

import (
	"cmp"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
)

const javaScriptHTTP = "axios got ky superagent needle client"

// A name here also stands for its form with "Sync".
var javaScriptRoutines = []entry{
	{"fs", "unlink rm rmdir", deletes{}},
	{"Deno", "remove", deletes{}},
	{"fs", "remove", deletes{recursive: true}},
	{"- rimraf del", "rimraf del sync deleteAsync delete", deletes{recursive: true, patterns: true}},
	{"fs", "emptyDir emptydir", fn(empties)},
	{"fs Deno", "rename move", transfers{moves: true, onto: true}},
	{"fs Deno", "copyFile cp copy", transfers{onto: true}},
	{"fs Deno", "symlink link", transfers{links: true}},
	{"fs Deno", "chmod", changesMode{mode: 1}},
	{"fs Deno", "chown", changesMode{}},
	{"fs Deno", "mkdir ensureDir mkdirp", fn(makesFolder)},
	{"fs Deno", "readFile readTextFile readJson readJSON createReadStream", fn(reads)},
	{"Bun", "file", fn(bunFile)},
	{"fs Deno Bun", "writeFile writeTextFile outputFile writeJson writeJSON write", writes{}},
	{"fs", "appendFile", writes{appends: true}},
	{"fs Deno", "truncate", reordered{"0", writes{}}},
	{"fs", "open", opens("r")},
	{"fs", "createWriteStream", opens("w")},
	{"fs", "exists stat lstat access", fn(measures)},
	{"fs", "mkdtemp", makesTemp{prefixed: true}},
	{"Deno", "makeTempDir", makesTemp{}},
	{"fs Deno", "readdir readDir", lists{}},
	{"- fs glob fast-glob globby", "glob fast-glob globby sync", globs{}},
	{"process Deno", "chdir", fn(changesDir)},

	{"path", "join normalize", joins{}},
	{"path fs", "resolve realpath", joins{restart: true, absolute: true}},
	{"path", "dirname", reordered{"0", fn(parent)}},
	{"path", "basename", fn(baseName)},
	{"path", "extname", fn(extensionOf)},
	{"url", "fileURLToPath pathToFileURL", fn(identity)},
	{"- url", "URL", fn(resolvesURL)},
	{"os", "homedir", fn(homeFolder)},
	{"os", "tmpdir", fn(tempFolder)},
	{"process Deno", "cwd", fn(workingFolder)},

	{"child_process shelljs execa", "exec execaCommand", starts{captures: true}},
	{"child_process Bun", "execFile spawn", starts{form: vector, captures: true}},
	{"- execa", "execa cross-spawn", starts{form: vector, captures: true}},
	{"- Bun zx execa", "$", fn(shellTemplate)},
	{"Deno", "Command run", fn(denoCommand)},
	{"shelljs", "rm cp mv chmod", fn(shellCommand)},
	{"process", "kill", signals{}},
	{"process Deno", "exit", fn(exits)},
	{"dotenv process", "config loadEnvFile", readsSettings{loads: true}},
	{"dotenv", "parse", fn(parsesSettings)},
	{"console", "log info dir table debug", prints{between: " ", after: "\n"}},
	{"console", "error warn", prints{between: " ", after: "\n", errors: true}},
	{"- vm", "eval runInThisContext runInNewContext", fn(evaluates)},
	{builtIn, "Function", fn(makesFunction)},
	{builtIn, "require import", fn(requires)},
	{"module", "createRequire", alias("require")},
	{"util Promise Object", "promisify resolve all allSettled freeze", fn(identity)},

	{"- undici", "fetch axios got ky", requests{}},
	{javaScriptHTTP + " http https undici", httpMethods + " request del", requests{}},
	{javaScriptHTTP, "create extend", makesClient("client")},
	{"net", "Socket", fn(newSocket)},
	{"- net tls", "connect createConnection WebSocket ws", fn(connects)},
	{"dns", "lookup resolve resolve4 resolveTxt", fn(looksUp)},
	{"nodemailer.createTransport()", "sendMail", fn(mails)},
	{"- sqlite3 sqlite3.verbose() sqlite bun:sqlite", "better-sqlite3 bun:sqlite Database open", opensDatabase{inFile: true}},
	{"sequelize", "Sequelize", opensDatabase{}},

	{builtIn, "atob", decodes("base64")},
	{"Buffer", "from", decodes("")},
	{"- JSON util Buffer querystring Object", "btoa encodeURIComponent encodeURI URLSearchParams FormData Blob " +
		"parse stringify inspect format concat fromEntries", fn(derives)},
	{builtIn, "String", fn(spells)},
	{"- Array", "Boolean Number parseInt isArray", fn(measures)},
	{anyData, "replace", replaces{firstOnly: true}},
	{anyData, "exec", fn(matches)},
	{anyData, "delete unlink", onPath{does: deletes{}}},
	{anyData, "text json", onPath{does: fn(reads), otherwise: fn(spells)}},
	{"- Array", "Set from", fn(makesList)},
	{builtIn, "Map", fn(makesRecord)},
	{"Object", "keys", fn(keysOf)},
	{"Object", "values", fn(valuesOf)},
	{"Object", "entries", fn(entriesOf)},
	{"Object", "assign", fn(updates)},
}

var javaScriptAttributes = []entry{
	{"process Deno Bun import.meta", "env", fn(environmentOf)},
	{"process Bun", "argv", fn(commandLine)},
	{"Deno", "args", fn(scriptArguments)},
	{"process Bun", "stdin", fn(standardInput)},
	{"process Bun", "stdout", fn(standardOutput)},
	{"process", "stderr", fn(standardError)},
	{"process", "execPath", constant("node")},
	{"path", "sep", constant("/")},
	{builtIn, "__filename", fn(ownFile)},
	{"import.meta", "url filename path", fn(ownFile)},
	{builtIn, "__dirname", fn(ownFolder)},
	{"import.meta", "dirname dir", fn(ownFolder)},
	{"import.meta", "main", fn(isMain)},
	{builtIn, "module", fn(ownModule)},
	{builtIn, "exports", fn(ownExports)},
	{"require", "main", fn(mainModule)},
}

func ownModule(c *call) *value { return c.frame.unit.script }

func ownExports(c *call) *value { return c.frame.unit.module }

func mainModule(c *call) *value { return c.main.script }

func bunFile(c *call) *value { return pathOf(c.text(c.arg(0, ""))) }

// resolvesURL is the action of new URL. The URL of a file is held as its path.
func resolvesURL(c *call) *value {
	url, base := c.text(c.arg(0, "")), c.text(c.arg(1, ""))
	switch {
	case base == "", strings.Contains(url, "://"):
		return textOf(url)
	case strings.HasPrefix(base, "/"):
		return textOf(c.step().In(parentOf(base + "x")).Path(url))
	}
	return textOf(joinPaths([]string{base, url}, false))
}

// shellTemplate is the action of $`command`, and not of other libraries' $(value).
func shellTemplate(c *call) *value {
	if arg := c.node.Kid(1); !arg.Is(parse.Template) || arg.Text != parse.Tagged {
		return nil
	}
	return starts{}.apply(c)
}

func denoCommand(c *call) *value {
	other := *c
	if other.named = c.arg(len(c.args)-1, ""); c.arg(0, "").is(data) {
		other.args = []*value{c.args[0], cmp.Or(c.option("args"), listOf())}
	}
	return starts{form: vector, captures: true}.apply(&other)
}

// shellCommand is the action of a function that stands for the program of its name, and expands patterns.
func shellCommand(c *call) *value {
	argv := []string{c.method()}
	for _, text := range c.texts(c.args...) {
		argv = append(argv, word.Glob(c.step().Tilde(text)))
	}
	c.step().Exec(argv...)
	return unknown()
}

// makesFunction is the action of new Function, whose last argument is code.
func makesFunction(c *call) *value { return evaluates(c.withArgs(c.from(max(0, len(c.args)-1))...)) }
