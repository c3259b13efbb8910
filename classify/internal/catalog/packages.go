package catalog

import (
	"path"
	"strings"

	"guard/classify/internal/recipe"
	"guard/internal/args"
)

const composerScripts = "composer.json:scripts"

var packagePrograms = []program{
	{names: "uv", flags: uvFlags, subs: []program{
		{names: "run", style: args.Leading, does: wraps{dir: "--directory", rewrite: pythonCommand}},
		{names: "tool", subs: []program{{names: "run", style: args.Leading, does: wraps{dir: "--directory", rewrite: packageCommand}}}},
		{names: "publish", flags: "--registry|--publish-url=", dryRun: "--dry-run", does: publishesPackage},
		{names: "venv", flags: "--prompt= --clear|-c", does: when{{"--clear", fn(emptyForEnvironment)}}},
		{names: "auth", does: when{{"token", revealsSecret{}}}},
	}},
	{names: "poetry", flags: "-C|--directory= -P|--project= --help|-h", subs: []program{
		{names: "run", style: args.Leading, does: wraps{dir: "-C"}},
		{names: "poe", style: args.Leading, does: sameAs("poe")},
		{names: "publish", dryRun: "--dry-run", does: publishesPackage},
	}},
	{names: "pdm", style: args.Leading, flags: "-p|--project= --venv= --help|-h", does: runsTask{tasks: "pyproject.toml:tool.pdm.scripts"}, subs: []program{
		{names: "run", style: args.Leading, does: runsTask{"pyproject.toml:tool.pdm.scripts", wraps{rewrite: pythonCommand}}},
		{names: "publish", does: publishesPackage},
	}},
	{names: "hatch", flags: "-e|--env= -p|--project= --help|-h", subs: []program{
		{names: "run", style: args.Leading, does: fn(runHatch)},
		{names: "publish", does: publishesPackage},
	}},
	{names: "pipenv", subs: []program{{names: "run", style: args.Leading, does: runsTask{"Pipfile:scripts", wraps{}}}}},
	{names: "rye flit", flags: "--help|-h", subs: []program{
		{names: "run", style: args.Leading, does: runsTask{"pyproject.toml:tool.rye.scripts", wraps{}}},
		{names: "publish", does: publishesPackage},
	}},
	{names: "pixi", flags: "-e|--environment= -m|--manifest-path= -s|--spec= --help|-h", subs: []program{
		{names: "run r", style: args.Leading, does: runsTask{"pixi.toml:tasks pyproject.toml:tool.pixi.tasks", wraps{rewrite: lineIfSingle}}},
		{names: "exec x", style: args.Leading, does: wraps{}},
		{names: "upload", does: publishesPackage},
		{names: "auth", does: when{{"token", revealsSecret{}}}},
	}},
	{names: "conda mamba micromamba", flags: "-n|--name= -p|--prefix= -r|--root-prefix= --cwd=", subs: []program{
		{names: "run", style: args.Leading, does: wraps{dir: "--cwd"}},
	}},
	{names: "bundle bundler", launcher: true, subs: []program{
		{names: "exec e", style: args.Leading, flags: "--gemfile=", does: wraps{rewrite: lineIfSingle}},
	}},
	{names: "composer composer.phar", launcher: true, style: args.Leading, flags: "-C|-d|--working-dir= --timeout= --help|-h",
		does: runsTask{tasks: composerScripts}, subs: []program{
			{names: "run run-script", does: runsTask{tasks: composerScripts}},
			{names: "exec", style: args.Leading, does: wraps{dir: "-C"}},
			{names: "install i update u upgrade", dryRun: "--dry-run --no-scripts", does: fn(runComposerEvents)},
			{names: "config", does: when{
				{"github-oauth*|gitlab-token*|gitlab-oauth*|bitbucket-oauth*|http-basic*|bearer* $ !--unset", revealsSecret{}},
			}},
		}},
	{names: "cargo", style: args.Leading, flags: "-C= -Z= --config= --color= --manifest-path= --registry= --help|-h", does: when{{"+*", sameAs("cargo")}}, subs: []program{
		{names: "publish", flags: "--dry-run|-n -p|--package=", dryRun: "--dry-run", does: publishesPackage},
		{names: "owner", does: when{{"--remove|-r", destroys("remove an owner of %")}}},
		{names: "yank", dryRun: "--undo", does: withdrawsPackage},
		{names: "release smart-release", flags: "--execute|-x", dryRun: "--no-publish", does: when{{"--execute", publishesPackage}}},
		{names: "workspaces ws", dryRun: "--dry-run", does: when{{"publish", publishesPackage}}},
		{names: "sqlx", style: args.Leading, does: sameAs("sqlx")},
		{names: "make", style: args.Leading, flags: "-p|--profile= -e|--env=", does: runsTask{tasks: "Makefile.toml:tasks"}},
		{names: "watch", flags: "-s|--shell= -x|--exec= -w|--watch= -i|--ignore=", does: wraps{dashed: true, line: "-s"}},
	}},
	{names: "go", style: args.Whole, flags: "-C=", subs: []program{
		{names: "run tool", style: args.Leading, does: wraps{dir: "-C", rewrite: goCommand},
			flags: "-tags= -mod= -modfile= -ldflags= -gcflags= -exec= -p="},
		{names: "build", flags: "-o=", does: fn(compile)},
	}},
}

func runHatch(c *command) {
	environment, name, named := strings.Cut(c.Operand(0), ":")
	if named {
		c.Operands = append([]string{name}, c.From(1)...)
	} else {
		environment = "default"
	}
	table := "envs." + environment + ".scripts"
	runsTask{recipe.Tasks("pyproject.toml:tool.hatch." + table + " hatch.toml:" + table), wraps{}}.apply(c)
}

func runComposerEvents(c *command) {
	event := "update"
	if strings.HasPrefix(c.sub, "i") {
		event = "install"
	}
	for _, script := range [...]string{"pre-" + event + "-cmd", "post-autoload-dump", "post-" + event + "-cmd"} {
		recipe.Tasks(composerScripts).Run(c.inner().In(c.Value("-C")), script, nil)
	}
	c.PrintUnknown()
}

// goCommand names the program that a published module builds. The project's own packages are not followed.
func goCommand(c *command, argv []string) []string {
	name, _, _ := strings.Cut(argv[0], "@")
	host, _, _ := strings.Cut(name, "/")
	if c.sub == "run" && (strings.Index(host, ".") <= 0 || strings.HasSuffix(name, ".go")) {
		return nil
	}
	if strings.TrimRight(path.Base(name), "0123456789") == "v" {
		name = path.Dir(name)
	}
	return append([]string{path.Base(name)}, argv[1:]...)
}
