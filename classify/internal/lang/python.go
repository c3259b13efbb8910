package lang

import (
	"cmp"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

const (
	pathClasses    = "Path PurePath PosixPath PurePosixPath WindowsPath"
	pythonHTTP     = "requests httpx session urllib3"
	pythonLoggers  = "logging logging.getLogger() loguru.logger"
	pythonEncoders = "base64 binascii json yaml tomllib toml urllib.parse zlib gzip pickle csv ast textwrap"
)

var pythonRoutines = []entry{
	{"os", "remove unlink", deletes{}},
	{"shutil distutils.dir_util", "rmtree remove_tree", deletes{recursive: true}},
	{"os", "rename renames replace", transfers{moves: true, onto: true}},
	{"shutil", "move", transfers{moves: true}},
	{"shutil", "copy copy2", transfers{}},
	{"shutil", "copyfile copytree", transfers{onto: true}},
	{"shutil", "copyfileobj", fn(pipes)},
	{"os", "symlink link", transfers{links: true}},
	{"os", "chmod lchmod", changesMode{mode: 1}},
	{"os shutil", "chown lchown", changesMode{}},
	{"os", "mkdir makedirs", fn(makesFolder)},
	{"os", "truncate", reordered{"0", writes{}}},
	{"- io codecs gzip bz2 lzma aiofiles", "open", opens("r")},
	{"os", "fdopen fspath", fn(identity)},
	{"tempfile", "mkdtemp TemporaryDirectory", makesTemp{}},
	{"tempfile", "mkstemp mktemp NamedTemporaryFile TemporaryFile", makesTemp{file: true}},
	{"tempfile", "gettempdir", fn(tempFolder)},
	{"os contextlib", "chdir", fn(changesDir)},
	{"os", "listdir", lists{}},
	{"os", "scandir", lists{paths: true}},
	{"os", "walk", fn(walksTree)},
	{"glob", "glob iglob", globs{}},

	{"- pathlib", pathClasses, joins{restart: true}},
	{"os.path posixpath", "join normpath", joins{restart: true}},
	{"os.path", "abspath realpath", joins{absolute: true}},
	{"os.path", "dirname", fn(parent)},
	{"os.path", "basename", fn(baseName)},
	{"os.path", "splitext", fn(splitsExtension)},
	{"fnmatch", "fnmatch fnmatchcase", fn(matchesName)},
	{"os.path", "expanduser", fn(expandsUser)},
	{"os.path", "expandvars", fn(expandsVariables)},
	{"os.path", "exists isdir isfile getsize", fn(measures)},
	{"Path pathlib.Path", "home", fn(homeFolder)},
	{"os Path pathlib.Path", "getcwd cwd", fn(workingFolder)},
	{anyData, "unlink", deletes{}},
	{anyData, "read_text read_bytes", fn(reads)},
	{anyData, "write_text write_bytes", writes{}},
	{anyData, "open", opens("r")},
	{anyData, "rename", onPath{does: transfers{moves: true, onto: true}}},
	{anyData, "replace", fn(replacesOrRenames)},
	{anyData, "symlink_to hardlink_to", reordered{"10", transfers{links: true}}},
	{anyData, "chmod", changesMode{mode: 1}},
	{anyData, "mkdir", fn(makesFolder)},
	{anyData, "joinpath", joins{restart: true}},
	{anyData, "resolve absolute", reordered{"0", joins{absolute: true}}},
	{anyData, "expanduser", fn(expandsUser)},
	{anyData, "with_name with_suffix", fn(sibling)},
	{anyData, "iterdir", lists{paths: true}},
	{anyData, "walk", fn(walksTree)},
	{anyData, "glob", globs{below: true}},
	{anyData, "rglob", globs{below: true, deep: true}},

	{"os", "system", starts{}},
	{"os subprocess commands", "popen getoutput getstatusoutput", starts{captures: true}},
	{"asyncio", "create_subprocess_shell", starts{}},
	{"subprocess pty", "run call check_call Popen spawn", starts{form: vector}},
	{"asyncio", "create_subprocess_exec", starts{form: vector}},
	{"subprocess", "check_output", starts{form: vector, captures: true}},
	{"pexpect", "run spawn", starts{captures: true}},
	{"os", "execl execlp execle execv execvp execve execvpe posix_spawn posix_spawnp", starts{form: renamed}},
	{"os", "kill killpg", signals{}},
	{"- sys os", "exit quit _exit", fn(exits)},
	{"os", "getenv", fn(getsVariable)},
	{"os", "putenv", fn(setsVariable)},
	{"dotenv", "load_dotenv", readsSettings{loads: true}},
	{"dotenv", "dotenv_values", readsSettings{}},
	{"configparser", "ConfigParser RawConfigParser", fn(makesConfig)},
	{anyData, "read", fn(readsConfig)},
	{"git.Repo().git", "reset clean checkout restore push branch stash", fn(namedSubcommand)},
	{"paramiko.SSHClient()", "connect", makesClient("ssh")},
	{"paramiko.SSHClient()", "exec_command", fn(runsOverSSH)},
	{"functools", "partial", fn(fixesOptions)},
	{"argparse", "ArgumentParser", fn(makesParser)},
	{anyData, "add_argument add_argument_group add_mutually_exclusive_group add_subparsers add_parser " +
		"set_defaults parse_args parse_known_args", fn(usesParser)},
	{"- pprint rich click typer", "print pprint pp echo secho", prints{between: " ", after: "\n"}},
	{pythonLoggers, "info warning error critical exception", prints{between: " ", after: "\n", errors: true}},
	{builtIn, "input", fn(standardInput)},
	{builtIn, "eval exec", fn(evaluates)},
	{"- importlib", "__import__ import_module", fn(requires)},
	{"runpy", "run_path", includes{}},

	{pythonHTTP, httpMethods, requests{}},
	{pythonHTTP, "request stream", requests{methodFirst: true}},
	{"urllib.request urllib2 urllib", "urlopen Request", requests{}},
	{"urllib.request urllib", "urlretrieve", requests{saves: true}},
	{"requests httpx aiohttp urllib3 http.client", "Session session Client AsyncClient ClientSession PoolManager " +
		"HTTPConnection HTTPSConnection", makesClient("session")},
	{"session", "getresponse", fn(lastResponse)},
	{"socket", "socket", fn(newSocket)},
	{"socket", "create_connection", fn(connects)},
	{"socket", "gethostbyname gethostbyname_ex getaddrinfo getfqdn", fn(looksUp)},
	{"smtplib.SMTP() smtplib.SMTP_SSL()", "sendmail send_message", fn(mails)},
	{"sqlite3 aiosqlite duckdb", "connect", opensDatabase{inFile: true}},
	{"sqlalchemy sqlmodel sqlalchemy.ext.asyncio", "create_engine create_async_engine", opensDatabase{}},
	{"sqlalchemy sqlalchemy.sql psycopg2.sql psycopg.sql textwrap -", "text SQL dedent compile", fn(identity)},

	{"base64", "b64decode urlsafe_b64decode standard_b64decode decodebytes", decodes("base64")},
	{"bytes bytearray binascii", "fromhex unhexlify", decodes("hex")},
	{"zlib gzip marshal", "decompress", decodes("zlib")},
	{"codecs", "decode", decodes("")},
	{"json yaml pickle toml", "dump safe_dump", fn(dumps)},
	{pythonEncoders, "b64encode urlsafe_b64encode b32encode hexlify dumps load loads safe_load " +
		"quote quote_plus urlencode compress reader DictReader literal_eval", fn(derives)},
	{"shlex", "split", fn(splitsWords)},
	{"shlex pipes", "quote join", fn(quotes)},
	{"re", "sub", reordered{"201", asRegexp{replaces{}}}},
	{"re", "search match", reordered{"10", asRegexp{fn(matches)}}},
	{"re", "findall finditer split", fn(derives)},
	{anyData, "format", fn(formatsBraces)},
	{builtIn, "str bytes", reordered{"0", fn(spells)}},
	{builtIn, "repr ascii vars format", fn(derives)},
	{builtIn, "len", fn(length)},
	{builtIn, "bool int float type isinstance hasattr any all sum hash id", fn(measures)},
	{builtIn, "list tuple iter", fn(makesList)},
	{builtIn, "sorted reversed set frozenset", reordered{"0", fn(shuffles)}},
	{builtIn, "next min max", fn(picks)},
	{builtIn, "dict", fn(makesRecord)},
	{"copy", "copy deepcopy", fn(copies)},
	{builtIn, "enumerate", fn(enumerates)},
	{builtIn, "zip", fn(zips)},
	{builtIn, "map", reordered{"10", maps{}}},
	{builtIn, "filter", reordered{"10", maps{filters: true}}},
	{builtIn, "getattr", fn(member)},
}

var pythonAttributes = []entry{
	{"os", "environ", fn(environmentOf)},
	{"os os.path", "sep", constant("/")},
	{"os", "curdir", constant(".")},
	{"os", "pardir", constant("..")},
	{"os", "devnull", constant("/dev/null")},
	{"sys", "executable", constant("python")},
	{"sys", "argv", fn(commandLine)},
	{"sys", "stdin", fn(standardInput)},
	{"sys", "stdout", fn(standardOutput)},
	{"sys", "stderr", fn(standardError)},
	{builtIn, "__file__", fn(ownFile)},
	{builtIn, "__name__", fn(moduleName)},
}

// replacesOrRenames tells the method of texts from that of paths, which takes one argument.
func replacesOrRenames(c *call) *value {
	if len(c.args) == 2 {
		return onPath{does: transfers{moves: true, onto: true}}.apply(c)
	}
	return replaces{}.apply(c)
}

func lastResponse(c *call) *value { return textOf(c.step().Download(c.Destination(c.lastHost))) }

// configuration names the data that a ConfigParser has read.
const configuration = "configuration"

func makesConfig(*call) *value { return &value{name: configuration, text: word.Unknown} }

// readsConfig tells a ConfigParser's read from a file's.
func readsConfig(c *call) *value {
	config := c.args[0]
	if config.name != configuration {
		return readsAll(c)
	}
	config.text = c.derive(config, c.content(c.arg(1, "filenames"))).text
	return unknown()
}

// namedSubcommand is the action of GitPython's methods, whose named arguments are flags.
func namedSubcommand(c *call) *value {
	argv := []string{"git", c.method()}
	for _, flag := range cmp.Or(c.named, unknown()).keys {
		argv = append(argv, "--"[:min(2, len(flag))]+strings.ReplaceAll(flag, "_", "-"))
	}
	return textOf(c.step().Capture(func(s *scene.Step) { s.Exec(append(argv, c.texts(c.args...)...)...) }))
}

func runsOverSSH(c *call) *value {
	output := c.childStep().Capture(func(s *scene.Step) { s.Exec("ssh", cmp.Or(c.lastHost, word.Unknown), c.text(c.arg(0, "command"))) })
	return listOf(unknown(), textOf(output), unknown())
}

// fixesOptions is the action of partial. Only a function whose arguments keep their positions is followed.
func fixesOptions(c *call) *value {
	if len(c.args) != 1 {
		return nil
	}
	return c.args[0]
}
