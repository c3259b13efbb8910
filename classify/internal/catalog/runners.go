package catalog

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/args"
	"guard/classify/internal/word"
)

const (
	npxFlags = "-p|--package= -c|--call= -w|--workspace= --prefix= --registry= --cache= --userconfig= --loglevel= --node-options= --shell="
	uvFlags  = "--directory= --project= -p|--python= -w|--with= --with-editable= --with-requirements= --from= --extra= --group= --only-group= " +
		"--no-group= --no-extra= --package= --env-file= --index= --default-index= -i|--index-url= --extra-index-url= -f|--find-links= " +
		"--index-strategy= --resolution= --prerelease= --exclude-newer= --link-mode= --cache-dir= --config-file= --color= " +
		"--python-preference= --python-platform= -P|--upgrade-package= --reinstall-package= --refresh-package= -c|--constraints= " +
		"-C|--config-setting= -m|--module -s|--script --help|-h"
)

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
		"netlify-cli=netlify dotenv-cli=dotenv python-dotenv=dotenv trash-cli=trash httpie=http ansible-core=ansible dbt-core=dbt " +
		"npm-run-all2=npm-run-all poethepoet=poe rust-just=just go-task-bin=task @go-task/cli=task @aws-amplify/backend-cli=ampx"
	for pair := range strings.SplitSeq(pairs, " ") {
		if from, to, _ := strings.Cut(pair, "="); from == name {
			return to
		}
	}
	return ""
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

var runnerPrograms = []program{
	{names: "npx pnpx pnx bunx", style: args.Leading, flags: npxFlags, does: wraps{line: "-c", rewrite: packageCommand}},
	{names: "uvx", style: args.Leading, flags: uvFlags, does: wraps{dir: "--directory", rewrite: packageCommand}},
	{names: "uv", flags: uvFlags, subs: []program{
		{names: "run", style: args.Leading, does: wraps{dir: "--directory", rewrite: pythonCommand}},
		{names: "tool", subs: []program{{names: "run", style: args.Leading, does: wraps{dir: "--directory", rewrite: packageCommand}}}},
		{names: "publish", flags: "--registry|--publish-url=", dryRun: "--dry-run", does: publishesPackage},
	}},
	{names: "pipx", subs: []program{
		{names: "run", style: args.Leading, flags: "--spec= --python= -i|--index-url= --pip-args=", does: wraps{rewrite: pythonPackageCommand}},
	}},
	{names: "bundle bundler", launcher: true, subs: []program{{names: "exec e", style: args.Leading, flags: "--gemfile=", does: wraps{}}}},
}
