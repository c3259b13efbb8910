package lang

const rubyRequests = "Net.HTTP connection HTTParty RestClient Faraday HTTP Excon"

var rubyRoutines = []entry{
	{"File", "delete unlink", deletes{all: true}},
	{"FileUtils -", "rm rm_f remove remove_file safe_unlink", deletes{}},
	{"FileUtils -", "rm_r rm_rf rmtree remove_dir remove_entry remove_entry_secure", deletes{recursive: true}},
	{"File", "rename", transfers{moves: true, onto: true}},
	{"FileUtils -", "mv move", transfers{moves: true}},
	{"FileUtils -", "cp cp_r copy copy_file install", transfers{}},
	{"FileUtils File", "ln_s ln_sf symlink link", transfers{links: true}},
	{"FileUtils File", "chmod", changesMode{path: 1}},
	{"FileUtils", "chmod_R", changesMode{path: 1, recursive: true}},
	{"FileUtils", "chown_R", changesMode{path: 2, mode: 2, recursive: true}},
	{"FileUtils Dir", "mkdir mkdir_p", fn(makesFolder)},
	{"File IO URI YAML", "read binread load_file", fn(reads)},
	{"File IO", "readlines foreach", fn(readsLines)},
	{"File IO", "write binwrite", writes{}},
	{"File", "truncate", reordered{"0", writes{}}},
	{"File URI -", "open", opens("r")},
	{"File", "new", opens("r")},
	{"Dir", "mktmpdir", makesTemp{}},
	{"Dir", "tmpdir", fn(tempFolder)},
	{"Dir FileUtils", "chdir cd", fn(changesDir)},
	{"Dir", "entries children each_child", lists{}},
	{"Dir", "glob", globs{}},
	{"Dir", "home", fn(homeFolder)},
	{"Dir Rails", "pwd getwd root", fn(workingFolder)},
	{"File", "join", joins{}},
	{"- Pathname", "Pathname", joins{}},
	{"Pathname", "new", joins{}},
	{"File", "expand_path absolute_path realpath", fn(expandsPath)},
	{"File", "dirname", fn(parent)},
	{"File", "basename", fn(baseName)},
	{builtIn, "__dir__", fn(ownFolder)},
	{anyData, "rmtree", deletes{recursive: true}},
	{anyData, "delete unlink", onPath{does: deletes{}}},
	{anyData, "expand_path", fn(expandsPath)},
	{anyData, "parent dirname", fn(parent)},
	{anyData, "children", lists{paths: true}},
	{anyData, "sub", replaces{firstOnly: true}},
	{anyData, "to_i", fn(identity)},
	{anyData, "shellescape shelljoin", fn(quotes)},

	{"- Process PTY", "system exec spawn sh", starts{form: lineOrWords}},
	{"IO Open3", "popen capture2 capture2e capture3 popen2 popen3", starts{form: lineOrWords, captures: true}},
	{"Process", "kill", signals{pid: 1}},
	{builtIn, "exit exit! abort", fn(exits)},
	{"Dotenv", "load overload", readsSettings{loads: true}},
	{builtIn, "puts p pp", prints{between: "\n", after: "\n"}},
	{builtIn, "print printf", prints{}},
	{builtIn, "warn", prints{errors: true}},
	{builtIn, "gets", fn(standardInput)},
	{builtIn, "eval instance_eval", fn(evaluates)},
	{builtIn, "require load", includes{}},
	{builtIn, "require_relative", includes{beside: true}},

	{"- URI", "URI parse", fn(identity)},
	{"Net.HTTP Faraday", "new start", makesClient("connection")},
	{rubyRequests, httpMethods + " get_response post_form request", requests{}},
	{"Net.HTTP.Get Net.HTTP.Post Net.HTTP.Put Net.HTTP.Patch Net.HTTP.Delete", "new", fn(rubyRequest)},
	{anyData, "set_form_data", fn(sendsOn)},
	{"TCPSocket Socket", "new open tcp", fn(connects)},
	{"SQLite3.Database", "new open", opensDatabase{inFile: true}},
	{"Base64", "decode64 strict_decode64 urlsafe_decode64", decodes("base64")},
	{"Base64 JSON YAML", "encode64 strict_encode64 parse generate pretty_generate dump load", fn(derives)},
	{builtIn, "format sprintf", fn(formatsPercent)},
	{"Shellwords", "escape join", fn(quotes)},
}

var rubyAttributes = []entry{
	{builtIn, "ENV", fn(environmentOf)},
	{builtIn, "ARGV", fn(commandLine)},
	{builtIn, "STDIN $stdin ARGF", fn(standardInput)},
	{builtIn, "STDOUT $stdout", fn(standardOutput)},
	{builtIn, "STDERR $stderr", fn(standardError)},
	{builtIn, "__FILE__", fn(ownFile)},
	{builtIn, "$0 $PROGRAM_NAME", fn(mainFile)},
}

// rubyRequest is the action of the classes that are named after a request's method.
func rubyRequest(c *call) *value {
	other := *c
	other.name = c.subject()
	return requests{}.apply(&other)
}
