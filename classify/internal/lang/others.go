package lang

// otherRoutines serves Lua, R and Julia, whose names do not clash.
var otherRoutines = []entry{
	{"os", "execute", starts{}},
	{"io", "popen", starts{captures: true}},
	{builtIn, "system shell", starts{}},
	{builtIn, "system2", fn(joinedCommand)},
	{"os file", "remove", deletes{}},
	{builtIn, "rm", deletes{}},
	{builtIn, "unlink", deletes{patterns: true}},
	{"os file", "rename", transfers{moves: true, onto: true}},
	{"io -", "open", opens("r")},
	{builtIn, "readLines readlines read", fn(reads)},
	{builtIn, "writeLines", reordered{"10", writes{}}},
	{"download Downloads", "file download", requests{saves: true}},
	{builtIn, "setwd cd", fn(changesDir)},
	{builtIn, "homedir", fn(homeFolder)},
	{"- path", "expanduser expand", fn(expandsUser)},
	{"file", "path", joins{}},
	{builtIn, "joinpath", joins{restart: true}},
	{builtIn, "c", fn(listsArguments)},
	{"os Sys", "getenv", fn(getsVariable)},
	{"- io", "print println cat write", prints{between: " ", after: "\n"}},
}

// joinedCommand is the action of a function that gives a program and its arguments to a shell.
func joinedCommand(c *call) *value {
	c.args = []*value{joinsTexts(&call{machine: c.machine, args: []*value{textsOf(c.texts(append(c.from(0), c.option("args"))...)), textOf(" ")}})}
	return starts{}.apply(c)
}
