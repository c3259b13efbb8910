package catalog

import (
	"strings"

	"guard/classify/internal/git"
	"guard/internal/args"
)

const (
	pathspecFlags = " --pathspec-from-file= -f|--force -q|--quiet"
	messageFlags  = "-m|--message= -F|--file= "
)

var gitPrograms = []program{
	{
		names: "git hub", style: args.Leading, does: fn(runGit), dryRun: "--version",
		flags: "-C= -c= --git-dir= --work-tree= --namespace= --config-env= --super-prefix= --attr-source= --exec-path=?",
	},
	{names: "git-reset git-clean git-checkout git-restore git-switch git-push git-branch git-stash git-rm git-lfs", style: args.Leading, does: fn(gitDashed)},
	{names: "git-filter-repo bfg", dryRun: "--analyze --dry-run --version", does: inGit(git.RewriteAll)},
}

var gitCommands = []program{
	{names: "reset", flags: "--hard --soft --mixed --merge --keep" + pathspecFlags, does: inGit(git.Reset)},
	{names: "checkout", flags: "-b= -B= --orphan= --conflict= -p|--patch -t|--track=?" + pathspecFlags, does: inGit(git.Checkout)},
	{names: "switch", flags: "-c|--create= -C|--force-create= --orphan= --conflict= -f|--force|--discard-changes", does: inGit(git.Switch)},
	{names: "restore", flags: "-s|--source= -S|--staged -W|--worktree --conflict= -U|--unified= --inter-hunk-context=" + pathspecFlags, does: inGit(git.Restore)},
	{names: "clean", flags: "-n|--dry-run -e|--exclude= -f|--force", dryRun: "-n", does: inGit(git.Clean)},
	{names: "rm", flags: "--cached -n|--dry-run" + pathspecFlags, dryRun: "-n", does: inGit(git.Remove)},
	{names: "mv", flags: "-n|--dry-run -f|--force", dryRun: "-n", does: fn(move)},
	{names: "checkout-index", flags: "-f|--force --prefix=", does: inGit(git.OverwriteFromIndex)},
	{names: "read-tree", flags: "--reset --prefix= -n|--dry-run", dryRun: "-n", does: inGit(git.OverwriteFromIndex)},

	{names: "add stage", flags: "-n|--dry-run -A|--all -u|--update --chmod=" + pathspecFlags, dryRun: "-n", does: inGit(git.Add)},
	{
		names: "commit", dryRun: "--dry-run", does: inGit(git.Commit),
		flags: messageFlags + "-a|--all -n|--no-verify -C= -c= -t= --author= --date= --fixup= --squash= --trailer= --cleanup= -S=? -u=? --dry-run",
	},
	{names: "stash", flags: messageFlags + "-u|--include-untracked -a|--all -k|--keep-index -S|--staged" + pathspecFlags, does: inGit(git.Stash)},
	{names: "apply", flags: "-R|--reverse -p= -C= --directory= --exclude= --include= --check --stat", dryRun: "--check --stat --numstat", does: inGit(git.Apply)},
	{names: "merge", flags: messageFlags + "-s|--strategy= -X|--strategy-option= --abort --ff-only --squash", does: inGit(git.Merge)},
	{names: "cherry-pick revert am", flags: "-n|--no-commit -m= -X=", does: inGit(git.Pick)},

	{
		names: "branch", does: inGit(git.Branch),
		flags: "-d|--delete -D -f|--force -r|--remotes -m|--move -u|--set-upstream-to= --format= --sort= --points-at= --merged --show-current",
	},
	{names: "tag", flags: messageFlags + "-d|--delete -f|--force -a|--annotate", does: inGit(git.Tag)},
	{names: "update-ref", flags: "-m=", does: inGit(git.UpdateRef)},
	{names: "worktree", flags: "-b= -B= --reason= -f|--force", does: inGit(git.Worktree)},
	{names: "submodule", style: args.Leading, does: inGit(git.Submodule)},
	{
		names: "clone", does: inGit(git.Clone),
		flags: "-b|--branch= -o|--origin= -c|--config= -j|--jobs= -u|--upload-pack= --depth= --filter= --reference= --template= --shallow-since=",
	},
	{names: "init", flags: "-b|--initial-branch= --template=", does: inGit(git.Init)},

	{names: "reflog", flags: "-n|--dry-run --expire= --expire-unreachable=", dryRun: "-n", subs: []program{
		{names: "expire delete drop", does: inGit(git.ExpireReflog)},
	}},
	{names: "gc", flags: "--prune=?", does: inGit(git.Collect)},
	{names: "prune", flags: "-n|--dry-run --expire=", dryRun: "-n", does: inGit(git.Prune)},
	{names: "lfs", subs: []program{{names: "migrate", subs: []program{
		{names: "import export", does: when{{"--everything", inGit(git.RewriteAll)}}},
	}}}},
	{
		names: "filter-branch filter-repo", dryRun: "--analyze --dry-run --version", does: inGit(git.Filter),
		flags: "--setup= --env-filter= --tree-filter= --index-filter= --parent-filter= --msg-filter= --commit-filter= " +
			"--tag-name-filter= --subdirectory-filter= --original= -d= --path= --path-glob= --replace-text=",
	},

	{
		names: "push", dryRun: "-n", does: inGit(git.Push),
		flags: "-n|--dry-run -f|--force --force-with-lease=? --force-if-includes -d|--delete --mirror --all|--branches --tags --prune " +
			"-u|--set-upstream --follow-tags --no-force --repo= -o|--push-option= --receive-pack|--exec=",
	},
	{names: "subtree", flags: "-P|--prefix= -m|--message= -b|--branch=", does: inGit(git.Subtree)},
	{names: "fetch pull ls-remote", flags: "--depth= --upload-pack=", does: inGit(git.Fetch)},
	{names: "remote", flags: "-t= -m=", subs: []program{{names: "add set-url", does: inGit(git.SetRemote)}}},
	{names: "config", flags: "-f|--file= --blob= --type= --default= --comment= --global --system", does: inGit(git.Config)},
	{names: "credential credential-store credential-cache credential-osxkeychain credential-manager credential-libsecret", flags: "--file=", does: when{{"fill, get", revealsSecret{}}}},

	{names: "rebase", flags: "-i|--interactive -x|--exec= --onto= -s|--strategy= -X=", does: inGit(git.Rebase)},
	{names: "bisect", style: args.Leading, does: inGit(git.Bisect)},
	{names: "rev-parse symbolic-ref", does: inGit(git.RevParse)},
	{names: "archive", flags: "-o|--output= --format= --prefix= --remote=", does: inGit(git.Archive)},
	{names: "show cat-file", does: inGit(git.Show)},
	{names: "log format-patch", does: when{{"-p|--patch|--stdout", inGit(git.History)}}},
	{names: "bundle", does: when{{"create", inGit(git.Bundle)}}},
	{names: "diff ls-files", flags: "-o|--others -x|--exclude= --output=", does: inGit(git.List)},
}

// inGit is the action of a command whose meaning package git knows.
type inGit func(*git.Command)

func (does inGit) apply(c *command) {
	does(&git.Command{Step: c.Step, Parsed: c.Parsed, Name: c.sub, Argv: c.argv})
}

func runGit(c *command) {
	s := git.Context(c.Step, c.Parsed)
	name := s.Resolve(c.Operand(0))
	if entry := entryFor(gitCommands, name); entry != nil {
		entry.run(&command{Step: s.As("git " + name), name: "git", sub: name, style: args.Abbreviated}, c.From(1))
	} else if !git.Alias(s, name, c.From(1)) {
		c.PrintUnknown()
	}
}

// gitDashed is a command under the name that it has in git's own folder of programs.
func gitDashed(c *command) {
	c.Exec(append([]string{"git", strings.TrimPrefix(c.name, "git-")}, c.argv...)...)
}
