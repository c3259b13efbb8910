package lang

import (
	"cmp"
	"strings"
)

var perlRoutines = []entry{
	{builtIn, "unlink", fn(perlUnlink)},
	{"- File.Path", "rmtree remove_tree", deletes{recursive: true, all: true}},
	{builtIn, "rename", transfers{moves: true, onto: true}},
	{"- File.Copy", "move mv", transfers{moves: true}},
	{"- File.Copy", "copy cp", transfers{}},
	{builtIn, "symlink link", transfers{links: true}},
	{builtIn, "chmod", changesMode{path: 1}},
	{"- File.Path", "mkdir make_path mkpath", fn(makesFolder)},
	{builtIn, "truncate", reordered{"0", writes{}}},
	{builtIn, "open", fn(perlOpen)},
	{builtIn, "close", fn(closes)},
	{builtIn, "readline", fn(perlReadLine)},
	{"- File.Slurp", "read_file", fn(reads)},
	{"- File.Slurp", "write_file", writes{}},
	{"- File.Temp", "tempdir", makesTemp{}},
	{builtIn, "chdir", fn(changesDir)},
	{builtIn, "glob", globs{}},
	{"- Cwd", "cwd getcwd", fn(workingFolder)},
	{"- File.Basename", "dirname", fn(parent)},
	{"File.Spec", "catfile catdir", joins{}},

	{builtIn, "system exec", starts{form: lineOrWords}},
	{builtIn, "readpipe", starts{captures: true}},
	{builtIn, "kill", signals{pid: 1}},
	{builtIn, "exit", fn(exits)},
	{builtIn, "print printf", prints{}},
	{builtIn, "say", prints{after: "\n"}},
	{builtIn, "warn", prints{errors: true}},
	{builtIn, "eval", fn(evaluates)},
	{builtIn, "require do", includes{}},
	{builtIn, "shift", fn(perlShift)},

	{"LWP.UserAgent HTTP.Tiny", "new", makesClient("agent")},
	{"agent LWP.Simple", httpMethods + " post_form", requests{}},
	{builtIn, "get", requests{}},
	{"- agent LWP.Simple", "getstore mirror", requests{saves: true}},
	{"IO.Socket.INET", "new", fn(connects)},
	{builtIn, "connect", reordered{"1", fn(connects)}},
	{builtIn, "sockaddr_in pack_sockaddr_in", reordered{"1", fn(identity)}},
	{builtIn, "inet_aton", fn(identity)},
	{"DBI", "connect", opensDatabase{}},
	{"- MIME.Base64", "decode_base64", decodes("base64")},
	{"- MIME.Base64 Data.Dumper", "encode_base64 encode_json decode_json Dumper", fn(derives)},
	{builtIn, "sprintf", fn(formatsPercent)},
	{builtIn, "join", fn(perlJoin)},
	{builtIn, "split", reordered{"102", fn(splits)}},
	{builtIn, "push", pushes{}},
	{builtIn, "keys", fn(keysOf)},
	{builtIn, "values", fn(valuesOf)},
	{builtIn, "each", fn(entriesOf)},
	{builtIn, "sort reverse", fn(shuffles)},
	{builtIn, "map", reordered{"10", maps{}}},
	{builtIn, "grep", reordered{"10", maps{filters: true}}},
	{builtIn, "length defined exists scalar", fn(measures)},
}

var perlAttributes = []entry{
	{builtIn, "$ENV", fn(environmentOf)},
	{builtIn, "$ARGV", fn(commandLine)},
	{builtIn, "STDIN", fn(standardInput)},
	{builtIn, "STDOUT", fn(standardOutput)},
	{builtIn, "STDERR", fn(standardError)},
	{builtIn, "$0 __FILE__", fn(ownFile)},
}

// perlOpen opens a file or a pipe, and gives it to the variable that is the first argument.
func perlOpen(c *call) *value {
	mode, target := strings.TrimSpace(c.text(c.arg(1, ""))), c.from(2)
	if len(target) == 0 {
		// The mode and the name are one text.
		name := strings.TrimRight(strings.TrimLeft(mode, "+<>| "), "| ")
		before, after, _ := strings.Cut(mode, name)
		mode, target = strings.TrimSpace(before+after), []*value{textOf(name)}
	}
	other := *c
	var handle *value
	switch other.args = target; {
	case strings.Contains(mode, "&"), strings.HasPrefix(target[0].text, "&"):
		return unknown()
	case strings.Contains(mode, "|"):
		handle = starts{form: lineOrWords, captures: true}.apply(&other)
	default:
		other.args = []*value{target[0], textOf(cmp.Or(mode, "<"))}
		handle = opens("<").apply(&other)
	}
	c.bind(c.node.Kid(1), handle, c.assign)
	return unknown()
}

func perlReadLine(c *call) *value {
	content := c.arg(0, "")
	switch {
	case content != nil:
	case len(c.Args) > 0:
		content = c.content(c.argv)
	default:
		content = standardInput(c)
	}
	line := c.derive(content)
	c.assign("$_", line)
	return line
}

// perlUnlink deletes the current item if it is given nothing.
func perlUnlink(c *call) *value {
	if len(c.args) == 0 {
		c.args = []*value{c.oneOf(c.variable("$_"))}
	}
	return deletes{all: true}.apply(c)
}

func perlShift(c *call) *value {
	c.args = []*value{cmp.Or(c.arg(0, ""), c.variable("@_"), c.argv)}
	return takes(c)
}

func perlJoin(c *call) *value {
	c.args = []*value{textsOf(c.texts(c.from(1)...)), c.oneOf(c.arg(0, ""))}
	return joinsTexts(c)
}
