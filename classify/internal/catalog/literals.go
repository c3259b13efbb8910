package catalog

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/limit"
	"guard/internal/slice"
	"guard/internal/world"
)

// producerPrograms are those whose output can be worked out, so that substitutions of them are known.
var producerPrograms = []program{
	{names: "echo print", style: args.Leading, does: fn(echo)},
	{names: "printf", style: args.Leading, does: fn(printf)},
	{names: "pwd", does: fn(printWorkingDir)},
	{names: "mktemp gmktemp", flags: "-d|--directory -p= --tmpdir=? --suffix=", does: fn(mktemp)},
	{names: "dirname", does: fn(dirname)},
	{names: "basename", flags: "-s|--suffix=", does: fn(basename)},
	{names: "realpath grealpath readlink greadlink", flags: "--relative-to= --relative-base=", does: fn(realpath)},
	{names: "which whence", does: fn(which)},
	{names: "whoami", does: fn(whoami)},
	{names: "seq", does: fn(seq)},
	{names: "ls", flags: "-d|--directory -a|--all -A|--almost-all -l -I|--ignore=", does: fn(listNames)},
}

func echo(c *command) {
	words, letters := c.argv, ""
	for len(words) > 0 && len(words[0]) > 1 && strings.TrimRight(words[0], "neE") == "-" {
		words, letters = words[1:], letters+words[0]
	}
	text := strings.Join(words, " ")
	if strings.Contains(letters, "e") {
		text = word.Unescape(text, true)
	}
	if !strings.Contains(letters, "n") {
		text += "\n"
	}
	c.Print(text)
	c.Succeed()
}

func printf(c *command) {
	argv := afterDashes(c.argv)
	if len(argv) == 0 {
		return
	}
	var b strings.Builder
	for values, first := argv[1:], true; first || len(values) > 0; first = false {
		c.Spend(len(argv[0]))
		left := formatOnce(c, &b, word.Plain(argv[0]), values)
		if len(left) == len(values) {
			break
		}
		values = left
	}
	if !word.Known(argv[0]) {
		b.WriteString(c.Derive(argv[1:]...))
	}
	c.Print(b.String())
	c.Succeed()
}

// formatOnce goes through the format once and returns the values that are left.
func formatOnce(c *command, b *strings.Builder, format string, values []string) []string {
	for {
		before, after, found := strings.Cut(format, "%")
		b.WriteString(word.Unescape(before, false))
		verb := strings.TrimLeft(after, "-+ #0123456789.*")
		if !found || verb == "" {
			return values
		}
		options, value := after[:len(after)-len(verb)], ""
		if format = verb[1:]; verb[0] != '%' && len(values) > 0 {
			value, values = values[0], values[1:]
		}
		_, precision, cut := strings.Cut(options, ".")
		switch {
		case verb[0] == '%':
			b.WriteByte('%')
		case cut && len(precision) <= 1:
			b.WriteString(c.DeriveHidden(value))
		case options != "" || !word.In(verb[:1], "s b d"):
			b.WriteString(c.Derive(value))
		case verb[0] == 'b':
			b.WriteString(word.Unescape(value, true))
		default:
			b.WriteString(value)
		}
	}
}

func printWorkingDir(c *command) {
	if physical, ok := c.LocalPath("."); ok && c.Has("-P") && c.Machine == nil {
		c.printLine(physical)
		return
	}
	c.printLine(c.Dir)
}

func mktemp(c *command) {
	dir := c.Value("-p --tmpdir")
	if template := c.Operand(0); template != "" && !c.Has("-p --tmpdir -t") {
		dir = path.Dir(template)
	}
	c.printLine(c.Temp(dir, c.Has("-d")))
}

func dirname(c *command) {
	for _, operand := range c.Operands {
		p := c.Resolve(operand)
		if len(p) > 1 {
			p = strings.TrimRight(p, "/")
		}
		switch slash := strings.LastIndexByte(p, '/'); {
		case word.Blank(p[slash+1:]) && slash < 0:
			c.printLine(c.Derive(p))
		case slash < 0:
			c.printLine(".")
		default:
			c.printLine(cmp.Or(strings.TrimRight(p[:slash], "/"), "/"))
		}
	}
}

func basename(c *command) {
	if p := c.Resolve(c.Operand(0)); c.Selects(p) || p == "" || c.Has("-a") {
		c.PrintUnknown()
	} else {
		c.printLine(strings.TrimSuffix(path.Base(p), cmp.Or(c.Value("-s"), c.Operand(1))))
	}
}

func realpath(c *command) {
	if c.Has("--relative-to --relative-base") || strings.HasSuffix(c.name, "link") && !c.Has("-f -e -m") {
		c.PrintUnknown()
		return
	}
	for _, operand := range c.Operands {
		if resolved, ok := c.LocalPath(operand); ok && c.Machine == nil {
			c.printLine(resolved)
		} else {
			c.printLine(c.Path(operand))
		}
	}
}

// which assumes that a program which guard's own PATH lacks is on the agent's.
func which(c *command) {
	for _, name := range c.Operands {
		c.Print(c.Lazy(func() (string, bool) { return cmp.Or(c.Which(name), word.Unknown+"/"+name), true }) + "\n")
	}
}

func whoami(c *command) { c.printLine(c.Var("USER")) }

func seq(c *command) {
	bounds := append([]string{"1"}, c.Operands...)
	first, last := word.Number(bounds[max(0, len(bounds)-2)], -1), word.Number(bounds[len(bounds)-1], -1)
	isPlain := len(c.Flags) == 0 && len(c.Operands) <= 2
	const fewTurns = limit.LoopTurns / 8
	if !isPlain || min(first, last) < 0 || last-first > fewTurns {
		c.PrintUnknown()
		return
	}
	for n := range last - first + 1 {
		c.printLine(strconv.Itoa(first + n))
	}
}

// listNames gives what ls prints as a pattern, so that deleting it is a wildcard delete.
func listNames(c *command) {
	switch {
	case c.Out == nil:
	case c.Has("-l -R"):
		c.PrintUnknown()
	case len(c.Operands) == 0, len(c.Operands) == 1 && !c.Has("-d") && c.Kind(c.Operands[0]) == world.Dir:
		if c.Print(word.Star + "\n"); c.Has("-a -A") {
			c.Print("." + word.Star + "\n")
		}
	case c.Has("-d") || slice.All(c.Operands, word.HasWildcard):
		c.Print(strings.Join(c.Operands, "\n") + "\n")
	default:
		c.PrintUnknown()
	}
}
