package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

// All these tools name the flags that pick packages --dir, --filter, --recursive and --workspace-root.
const (
	npmFlags = "--dir|--prefix|-C= --filter|--workspace|-w= --recursive|--workspaces|-ws|--ws --global|-g --registry= --tag= --otp= --access= " +
		"--loglevel= --cache= --userconfig= --omit= --include= --script-shell= --help|-h"
	pnpmFlags = "--dir|-C|--prefix= --filter|-F|--filter-prod= --recursive|-r --workspace-root|-w --global|-g --registry= --tag= --otp= --access= " +
		"--reporter= --loglevel= --workspace-concurrency= --resume-from= --publish-branch= --package= --help|-h"
	yarnFlags = "--dir|--cwd= --registry= --tag= --otp= --access= --new-version= --mutex= --network-timeout= --cache-folder= --help|-h"
	bunFlags  = "--dir|--cwd= --filter|-F= --recursive|--workspaces --global|-g -e|--eval= -p|--print= -r|--preload|--require= --env-file= " +
		"--config= --registry= --tag= --otp= --access= --port= -d|--define= --conditions= --help|-h"

	installScripts = "preinstall install postinstall prepare"
	// These are the tools' own, and would otherwise be taken for a program.
	npmBuiltins = "add remove rm uninstall un link ln unlink update up upgrade patch env init create import list ls why outdated audit " +
		"info view store cache prune dedupe rebuild bin root setup set plugin login logout global pm"
)

var npmSharedCommands = []program{
	{names: "publish", dryRun: "--dry-run", does: all{lifecycle("prepublishOnly prepack prepare postpack publish postpublish"), publishesPackage}},
	{names: "unpublish deprecate", dryRun: "--dry-run", does: withdrawsPackage},
	{names: "install i ci clean-install", dryRun: "--dry-run", does: fn(installPackages)},
	{names: "create init", does: fn(runInitializer)},
	{names: "pack", does: lifecycle("prepack prepare postpack")},
	{names: "version", does: when{{"*", lifecycle("preversion version postversion")}}},
	{names: "token", subs: []program{{names: "create", does: revealsSecret{}}}},
	{names: "config c", subs: []program{{names: "get", does: when{{"... *token|*_auth|*_password|*authident", revealsSecret{}}}}}},
}

var npmPrograms = []program{
	{names: "npm cnpm", flags: npmFlags, does: sharedCommand{}, subs: []program{
		{names: "run run-script rum urn", does: fn(runPackageScript)},
		{names: "test t tst start stop restart", does: fn(runNamedScript)},
		{names: "exec x", flags: "-p|--package= -c|--call=", does: inPackages{line: "-c", rewrite: packageCommand}},
	}},
	{names: "pnpm pn", flags: pnpmFlags, style: args.Leading, does: sharedCommand{runScriptOrProgram}, subs: []program{
		{names: "run run-script", style: args.Leading, does: fn(runPackageScript)},
		{names: "t tst", style: args.Leading, does: fn(runNamedScript)},
		{names: "exec", style: args.Leading, flags: "-c|--shell-mode", does: inPackages{viaShell: "-c"}},
		{names: "dlx", style: args.Leading, flags: "-c|--shell-mode", does: inPackages{viaShell: "-c", rewrite: packageCommand}},
	}},
	{names: "yarn yarnpkg", flags: yarnFlags, style: args.Leading, does: sharedCommand{runYarn}, subs: []program{
		{names: "run", style: args.Leading, does: fn(runScriptOrProgram)},
		{names: "exec", style: args.Leading, does: inPackages{rewrite: lineIfSingle}},
		{names: "dlx", style: args.Leading, flags: "-p|--package=", does: inPackages{rewrite: packageCommand}},
		{names: "npm", style: args.Leading, does: sharedCommand{}},
		{names: "workspace", style: args.Leading, does: fn(runYarnWorkspace)},
		{names: "workspaces", subs: []program{{names: "foreach run", style: args.Leading, does: fn(runYarnWorkspaces),
			flags: "--filter|--include|--from= --exclude= -j|--jobs="}}},
	}},
	{names: "bun", flags: bunFlags, style: args.Leading, does: sharedCommand{runBun}, subs: []program{
		{names: "run", style: args.Leading, does: fn(runBun)},
		{names: "x", style: args.Leading, flags: "--package=", does: inPackages{rewrite: packageCommand}},
		{names: "exec", style: args.Leading, does: inPackages{joined: true}},
		{names: "test build"},
	}},
	{names: "nr", style: args.Leading, does: fn(runPackageScript)},
	{names: "npm-run-all run-s run-p", flags: "--max-parallel= --npm-path=", does: fn(runAllScripts)},
	{names: "turbo", flags: "--filter|-F= --dir|--cwd= --concurrency= --cache-dir= --output-logs= --log-order= --ui= --env-mode= --dry-run|--dry=?",
		dryRun: "--dry-run", does: fn(runInWorkspaces), subs: []program{{names: "run watch", does: fn(runInWorkspaces)}, {names: "prune"}}},
	{names: "nx", flags: "-t|--target|--targets= --filter|-p|--projects= -c|--configuration= --exclude= --base= --head=", does: fn(runNx)},
}

// sharedCommand is the action of a tool whose first operand may be one of npmSharedCommands.
type sharedCommand struct{ otherwise fn }

func (a sharedCommand) apply(c *command) {
	name := c.Operand(0)
	if sub := entryFor(npmSharedCommands, name); sub != nil {
		rest := slices.Clone(c.argv)
		if i := slices.Index(rest, name); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
		c.Label += " " + name
		sub.run(c, rest)
		return
	}
	if a.otherwise == nil || word.In(name, npmBuiltins) && !hasScript(c) {
		c.PrintUnknown()
		return
	}
	a.otherwise(c)
}

// eachPackage visits the packages that the flags pick, each with a step in its folder if they pick any.
func eachPackage(c *command, label string, visit func(s *scene.Step, p recipe.Package)) {
	s := c.Via(strings.TrimSpace(c.Label + " " + c.Display(label))).In(c.Value("--dir"))
	s.Outcome = nil
	switch {
	case c.Has("--filter --recursive"):
		for _, p := range recipe.Workspaces(s, c.Values("--filter")) {
			visit(s.In(p.Dir()), p)
		}
	case c.Has("--workspace-root"):
		root, _ := recipe.WorkspaceRoot(s)
		visit(s.In(root.Dir()), root)
	default:
		visit(s, recipe.NearestPackage(s))
	}
}

// inPackages is wraps for a command that runs in each package that the flags pick.
type inPackages wraps

func (w inPackages) apply(c *command) {
	ran := false
	if c.Has("--filter --recursive --workspace-root") {
		eachPackage(c, "", func(s *scene.Step, _ recipe.Package) {
			ran = true
			wraps(w).run(c, s)
		})
	}
	// A filter that guard cannot follow must not hide the command.
	if !ran {
		wraps(w).run(c, c.inner().In(c.Value("--dir")))
	}
}

// lifecycle is the action of a command that runs these scripts of the project.
type lifecycle string

func (scripts lifecycle) apply(c *command) {
	c.PrintUnknown()
	if c.Has("--ignore-scripts --global") {
		return
	}
	eachPackage(c, "", func(s *scene.Step, p recipe.Package) {
		for script := range strings.FieldsSeq(string(scripts)) {
			p.RunAlone(s, script, nil)
		}
	})
}

func installPackages(c *command) { applyIf(c, lifecycle(installScripts), len(c.Operands) == 0) }

func runPackageScript(c *command) { runScript(c, c.Operand(0), c.From(1)) }

func runNamedScript(c *command) {
	if word.In(c.sub, "t tst") {
		c.sub = "test"
	}
	c.Label = c.name
	runScript(c, c.sub, c.Operands)
}

func runScript(c *command, script string, argv []string) {
	c.PrintUnknown()
	eachPackage(c, script, func(s *scene.Step, p recipe.Package) {
		if script == "env" && !p.Has(script) {
			s.Exec(append([]string{script}, argv...)...)
		}
		p.Run(s, c.Resolve(script), afterDashes(argv))
	})
}

// hasScript reports whether any package that the flags pick has the script that the first operand names.
func hasScript(c *command) (found bool) {
	eachPackage(c, "", func(_ *scene.Step, p recipe.Package) { found = found || p.Has(c.Resolve(c.Operand(0))) })
	return found
}

func runScriptOrProgram(c *command) {
	if hasScript(c) {
		runPackageScript(c)
	} else {
		inPackages{}.apply(c)
	}
}

func runYarn(c *command) {
	if len(c.argv) == 0 || len(c.Operands) == 0 && !c.Has("-v --version") {
		installPackages(c)
	} else {
		runScriptOrProgram(c)
	}
}

func runYarnWorkspace(c *command) {
	c.Flags, c.Operands = append(c.Flags, args.Flag{Name: "--filter", Value: c.Operand(0)}), c.From(1)
	runYarnWorkspaces(c)
}

func runYarnWorkspaces(c *command) {
	c.Flags, c.Operands = append(c.Flags, args.Flag{Name: "--recursive"}), append([]string{"yarn"}, c.Operands...)
	inPackages{}.apply(c)
}

func runBun(c *command) {
	here := *c
	here.Step = c.In(c.Value("--dir"))
	switch first := c.Operand(0); {
	case c.Has("-e -p"):
		runJavaScript(&here, c.Value("-e -p"), c.Operands, c.Has("-p"))
	case first == "-":
		runJavaScript(&here, c.Stdin, c.From(1), false)
	case hasScript(c):
		runPackageScript(c)
	case strings.HasSuffix(first, ".sh"):
		here.inner().Exec(append([]string{"sh"}, c.Operands...)...)
	case word.MatchAny("*.js *.mjs *.cjs *.jsx *.ts *.mts *.cts *.tsx", first), first != "" && here.Kind(first) == world.File:
		runJavaScriptFile(&here, first, c.From(1))
	default:
		inPackages{}.apply(c)
	}
}

// runAllScripts takes each operand for a pattern of scripts, with its arguments.
func runAllScripts(c *command) {
	c.PrintUnknown()
	eachPackage(c, "", func(s *scene.Step, p recipe.Package) {
		for _, operand := range c.BeforeDashes() {
			words := append(quotedItems(word.Plain(operand)), "")
			for _, script := range p.Matching(words[0]) {
				p.Run(s, script, afterDashes(words[1:max(1, len(words)-1)]))
			}
		}
	})
}

// runInWorkspaces follows the scripts that the operands name, in every workspace that has them.
func runInWorkspaces(c *command) {
	c.Flags = append(c.Flags, args.Flag{Name: "--recursive"})
	for _, task := range c.BeforeDashes() {
		one := *c
		if workspace, script, named := strings.Cut(task, "#"); named {
			one.Flags, task = append(slices.Clip(c.Flags), args.Flag{Name: "--filter", Value: workspace}), script
		}
		runScript(&one, task, c.AfterDashes)
	}
}

// runNx follows the targets that are package scripts.
func runNx(c *command) {
	switch first := c.Operand(0); {
	case c.Has("-t"):
		c.Operands = append(strings.Split(strings.Join(c.Values("-t"), ","), ","), c.From(1)...)
	case first == "run":
		c.Operands = []string{strings.Replace(c.Operand(1), ":", "#", 1)}
	default:
		c.Operands = []string{c.Operand(1) + "#" + first}
	}
	c.AfterDashes = nil
	runInWorkspaces(c)
}
