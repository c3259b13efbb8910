package catalog

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
)

const (
	npxFlags = "-p|--package= -c|--call= -w|--workspace= --prefix= --registry= --cache= --userconfig= --loglevel= --node-options= --shell= -y|--yes --no-install -q|--quiet"
	uvFlags  = "--directory= --project= -p|--python= -w|--with= --with-editable= --with-requirements= --from= --extra= --group= --only-group= " +
		"--no-group= --no-extra= --package= --env-file= --index= --default-index= -i|--index-url= --extra-index-url= -f|--find-links= " +
		"--index-strategy= --resolution= --prerelease= --exclude-newer= --link-mode= --cache-dir= --config-file= --color= " +
		"--python-preference= --python-platform= -P|--upgrade-package= --reinstall-package= --refresh-package= -c|--constraints= " +
		"-C|--config-setting= -m|--module -s|--script --help|-h --frozen --locked --no-sync --no-project --isolated -q|--quiet"
)

var runnerPrograms = []program{
	{names: "npx pnpx pnx bunx", style: args.Leading, flags: npxFlags, does: wraps{line: "-c", rewrite: packageCommand}},
	{names: "corepack", style: args.Leading, does: wraps{rewrite: packageCommand}, subs: []program{{names: "enable disable install prepare use up"}}},
	{names: "uvx", style: args.Leading, flags: uvFlags, does: wraps{dir: "--directory", rewrite: packageCommand}},
	{names: "pipx", subs: []program{
		{names: "run", style: args.Leading, flags: "--spec= --python= -i|--index-url= --pip-args=", does: wraps{rewrite: pythonPackageCommand}},
	}},
	{names: "pkgx", style: args.Leading, does: wraps{rewrite: afterPackages}},
	{names: "mise rtx", style: args.Leading, flags: "-C|--cd= -E|--env= -j|--jobs= -n|--dry-run --help|-h", dryRun: "-n", does: fn(runMiseTasks), subs: []program{
		{names: "exec x", flags: "-c|--command=", does: wraps{dashed: true, line: "-c", dir: "-C"}},
		{names: "run r", style: args.Leading, does: fn(runMiseTasks)},
		{names: "tasks t", subs: []program{{names: "run r", style: args.Leading, does: fn(runMiseTasks)}}},
		{names: "install i use u env e ls list activate trust upgrade up uninstall prune set settings config doctor fmt generate sync"},
	}},
	{names: "asdf pyenv rbenv nodenv goenv jenv opam stack", subs: []program{{names: "exec", style: args.Leading, flags: "--switch=", does: wraps{}}}},
	{names: "fvm", subs: []program{{names: "flutter", does: sameAs("flutter")}, {names: "dart", does: sameAs("dart")}}},
	{names: "fnm", subs: []program{{names: "exec", style: args.Leading, flags: "--using=", does: wraps{}}}},
	{names: "volta", subs: []program{{names: "run", style: args.Leading, flags: "--node= --npm= --yarn= --pnpm= --env=", does: wraps{set: "--env"}}}},
	{names: "nvm direnv", subs: []program{{names: "exec", style: args.Leading, does: wraps{skip: 1}}}},
	{names: "rustup", subs: []program{{names: "run", style: args.Leading, does: wraps{skip: 1}}}},
	{names: "foreman honcho overmind nf", flags: "-e|--env= -f|--procfile=", subs: []program{{names: "run", style: args.Leading, does: wraps{}}}},
	{names: "nix", flags: "--extra-experimental-features= --experimental-features= --option==", subs: []program{
		{names: "shell develop", does: fn(runInNixShell)},
		{names: "run", does: wraps{rewrite: nixCommand}},
	}},
	{names: "nix-shell", flags: "--run|--command= -I= --arg== --argstr==", does: wraps{dashed: true, line: "--run", opensShell: true}},
	{names: "guix flox devenv", subs: []program{{names: "shell activate", does: wraps{dashed: true}}}},
	{names: "devbox", flags: "-c|--config= -e|--env= --env-file=", subs: []program{
		{names: "run", style: args.Leading, does: runsTask{"devbox.json:shell.scripts", wraps{joined: true}}},
	}},
}

// packageCommand turns "name@version" or "name==version", and its arguments, into the package's command.
func packageCommand(_ *command, argv []string) []string {
	return append([]string{binaryOf(argv[0])}, argv[1:]...)
}

func binaryOf(spec string) string {
	if word.MatchAny(".* /*", spec) {
		return spec
	}
	name := word.Plain(strings.TrimPrefix(spec, "npm:"))
	if i := strings.IndexAny(name[min(1, len(name)):], "@=<>~["); i >= 0 {
		name = name[:i+1]
	}
	if binary := renamedBinary(name); binary != "" {
		return binary
	}
	if scope, ok := strings.CutSuffix(name, "/cli"); ok {
		return path.Base(strings.TrimPrefix(scope, "@"))
	}
	return path.Base(name)
}

// renamedBinary knows the packages whose command has another name.
func renamedBinary(name string) string {
	const pairs = "@anthropic-ai/claude-code=claude @google/gemini-cli=gemini opencode-ai=opencode awscli=aws azure-cli=az aws-sam-cli=sam " +
		"@qwen-code/qwen-code=qwen @moonshot-ai/kimi-code=kimi @mariozechner/pi-coding-agent=pi @factory/cli=droid " +
		"netlify-cli=netlify dotenv-cli=dotenv python-dotenv=dotenv trash-cli=trash httpie=http ansible-core=ansible dbt-core=dbt " +
		"npm-run-all2=npm-run-all poethepoet=poe rust-just=just go-task-bin=task @go-task/cli=task @aws-amplify/backend-cli=ampx"
	_, rest, _ := strings.Cut(" "+pairs, " "+name+"=")
	binary, _, _ := strings.Cut(rest, " ")
	return binary
}

// pythonCommand gives a script, a module or standard input to the interpreter.
func pythonCommand(c *command, argv []string) []string {
	switch {
	case c.Has("-m"):
		return slices.Concat([]string{"python", "-m"}, argv)
	case word.MatchAny("http://* https://*", argv[0]):
		c.RunForeign(c.Foreign(c.Download(c.Destination(argv[0]))))
		return nil
	case c.Has("-s") || word.MatchAny("- *.py *.pyw", argv[0]):
		return slices.Concat([]string{"python"}, argv)
	}
	return argv
}

// pythonPackageCommand is packageCommand for runners that also take a script.
func pythonPackageCommand(c *command, argv []string) []string {
	if strings.HasSuffix(argv[0], ".py") {
		return pythonCommand(c, argv)
	}
	return packageCommand(c, argv)
}

// afterPackages drops the "+package" words that come before a command.
func afterPackages(c *command, argv []string) []string {
	for i, arg := range argv {
		if !strings.HasPrefix(arg, "+") && arg != "--" {
			return packageCommand(c, argv[i:])
		}
	}
	return nil
}

// nixCommand takes the attribute in "nixpkgs#name" for the command's name.
func nixCommand(_ *command, argv []string) []string {
	_, attribute, named := strings.Cut(argv[0], "#")
	if !named {
		return nil
	}
	return append([]string{binaryOf(afterLast(attribute, "."))}, argv[1:]...)
}

func runInNixShell(c *command) {
	if i := slices.IndexFunc(c.argv, func(arg string) bool { return word.In(arg, "-c --command") }); i >= 0 {
		c.inner().Exec(c.argv[i+1:]...)
	} else {
		shellFromStdin(c.inner(), nil)
	}
}
