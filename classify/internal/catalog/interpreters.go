package catalog

import (
	"path"
	"strings"

	"guard/classify/internal/lang"
	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

var interpreterPrograms = []program{
	{names: "python py pypy pythonw ipython micropython", style: args.Leading, does: fn(runPython),
		flags: "-c= -m= -W= -X= -Q= --check-hash-based-pycs= -V|--version -h"},
	{names: "node nodejs tsx ts-node ts-node-esm esno vite-node babel-node jiti zx", style: args.Leading, does: fn(runNode),
		flags: nodeFlags, dryRun: "-c -v -h --test"},
	{names: "deno", style: args.Leading, flags: denoFlags, dryRun: "--version -V", does: fn(runDeno), subs: []program{
		{names: "run serve", style: args.Leading, does: fn(runDeno)},
		{names: "eval", flags: "-p|--print", does: fn(runDenoCode)},
		{names: "publish", dryRun: "--dry-run", does: publishesPackage},
		{names: "test bench check lint fmt doc info cache compile install add remove upgrade outdated init"},
		{names: "task", style: args.Leading, flags: "-C|--cwd=", does: runsTask{tasks: "deno.json:tasks deno.jsonc:tasks package.json:scripts"}},
	}},
	{names: "ruby jruby", style: args.Leading, does: lineInterpreter{parse.Ruby},
		flags: "-e= -r= -I= -C= -E= -F=? -i=? -W=? -x=? -c -v --version", dryRun: "-c --version"},
	{names: "perl", style: args.Leading, does: lineInterpreter{parse.Perl},
		flags: "-e|-E= -I= -M=? -m=? -F=? -i=? -C=? -d=? -x=? -V=? -c -v", dryRun: "-c -v -V"},
	{names: "php", style: args.Leading, does: interpreter{language: parse.PHP, inline: "-r", file: "-f"},
		flags: "-r|--run= -f|--file= -d|--define= -c= -S= -t= -l -v|--version -m -i --ini", dryRun: "-l -v -m -i -S --ini"},
	{names: "lua luajit", style: args.Leading, does: interpreter{language: parse.Other, inline: "-e"}, flags: "-e= -l= -v", dryRun: "-v"},
	{names: "rscript r", style: args.Leading, does: interpreter{language: parse.Other, inline: "-e", file: "-f"}, flags: "-e= -f|--file=", dryRun: "--version"},
	{names: "julia", style: args.Leading, does: interpreter{language: parse.Other, inline: "-e"},
		flags: "-e|--eval|-E|--print= -t|--threads= -p|--procs= -v|--version", dryRun: "-v"},
	{names: "elixir raku rakudo groovy scala", style: args.Leading, does: interpreter{language: parse.Other, inline: "-e"},
		flags: "-e|--eval= -r= -S= -I= -M= -cp= -v|--version", dryRun: "-v"},
	{names: "irb", does: interpreter{language: parse.Ruby}, flags: "-r= -I= -v|--version", dryRun: "-v"},
	{names: "osascript", style: args.Leading, flags: "-e= -l= -s=", does: fn(runAppleScript)},
}

// interpreter is the action of a program that takes code in a flag, in a file or on standard input.
type interpreter struct {
	language parse.Language
	// inline and file name the flags that give the code and the script.
	inline, file string
}

func (a interpreter) apply(c *command) { a.run(c, c.inner(), lang.Program{}) }

func (a interpreter) run(c *command, s *scene.Step, p lang.Program) {
	p.Language, p.Args = a.language, c.Operands
	switch script := c.Operand(0); {
	case c.Has(a.inline):
		p.Inline(s, strings.Join(c.Values(a.inline), "\n"))
	case c.Has(a.file):
		runInterpreted(c, s, p, c.Value(a.file))
	case script != "" && script != "-" && script != "/dev/stdin":
		p.Args = c.From(1)
		runInterpreted(c, s, p, script)
	default:
		p.Args = c.From(1)
		runFromStdin(s, p)
	}
}

// runInterpreted follows a file, unless it only launches a tool that the catalog knows.
func runInterpreted(c *command, s *scene.Step, p lang.Program, file string) {
	name := programName(file)
	entry := c.lookUp(name)
	switch {
	case entry != nil && entry.launcher:
		s.Exec(append([]string{name}, p.Args...)...)
	case s.Installed(file):
		// A tool that is started by its path is that tool.
		s.Exec(append([]string{strings.TrimSuffix(name, path.Ext(name))}, p.Args...)...)
	default:
		p.File(s, file)
	}
}

func runFromStdin(s *scene.Step, p lang.Program) {
	if !s.Fed {
		s.Interactive()
	} else if file := s.SourceFile(s.Stdin); file != "" {
		p.File(s.Feed(""), file)
	} else {
		p.Inline(s.Feed(""), s.Stdin)
	}
}

func runPython(c *command) {
	// Python's own flags end with the code or the module.
	for i := range c.argv {
		own := c.parseFirst(i + 1)
		if len(own.Operands) > 0 {
			break
		}
		if own.Value("-c -m") != "" {
			c.Flags, c.Operands = own.Flags, c.argv[i+1:]
			break
		}
	}
	switch {
	case c.Has("-m"):
		runPythonModule(c)
	case !c.Has("-V -h --help"):
		interpreter{language: parse.Python, inline: "-c"}.apply(c)
	}
}

func runPythonModule(c *command) {
	s, module, argv := c.inner(), c.Value("-m"), c.Operands
	stem := strings.ReplaceAll(module, ".", "/")
	for _, file := range [...]string{stem + ".py", stem + "/__main__.py", "src/" + stem + ".py", "src/" + stem + "/__main__.py"} {
		if s.Kind(file) == world.File {
			runInterpreted(c, s, lang.Program{Language: parse.Python, Args: argv}, file)
			return
		}
	}
	if module == "json.tool" {
		module, argv = "jq", append([]string{"."}, args.Parse("--indent=", 0, argv).Operands...)
	}
	s.Exec(append([]string{module}, argv...)...)
}

// lineInterpreter is the action of Perl and Ruby, which with -n or -p run their code for each line of some files.
type lineInterpreter struct{ language parse.Language }

func (a lineInterpreter) apply(c *command) {
	s, p := c.inner(), lang.Program{EachLine: c.Has("-n -p -a"), ShowLines: c.Has("-p")}
	if c.Has("-C") && a.language == parse.Ruby {
		s = s.In(c.Value("-C"))
	}
	files := c.Operands
	if !c.Has("-e") {
		files = c.From(1)
	}
	switch {
	case c.Has("-i"):
		for _, file := range files {
			c.Edit(file, nil, c.DeriveHidden(c.Values("-e")...))
		}
		s = s.Feed(word.Unknown)
		s.Out = scene.Discard
	case p.EachLine:
		s = s.Feed(c.Input(files))
	case c.Has("-v") && len(c.argv) == 1:
		return
	}
	interpreter{language: a.language, inline: "-e"}.run(c, s, p)
}

// runAppleScript follows the commands that a script gives to a shell or types into a terminal.
func runAppleScript(c *command) {
	script := strings.Join(c.Values("-e"), "\n")
	if script == "" {
		script = c.Input(c.Operands[:min(1, len(c.Operands))])
	}
	if c.RunForeign(c.Foreign(script)); word.Blank(script) {
		script = c.Resolve(script)
	}
	for before, rest, more := strings.Cut(script, `"`); more; before, rest, more = strings.Cut(rest, `"`) {
		var text string
		text, rest = cutQuotedText(rest, '"')
		if word.MatchAny("*doshellscript *doscript *doShellScript(", strings.ReplaceAll(before, " ", "")) {
			c.inner().Shell(text)
		}
	}
}
