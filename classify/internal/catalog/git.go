package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"

	"guard/capability"
	"guard/classify/internal/args"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

const (
	pathspecFlags = " --pathspec-from-file= -f|--force -q|--quiet"
	messageFlags  = "-m|--message= -F|--file= "
)

var gitPrograms = []program{
	{
		names: "git hub", style: args.Leading, does: fn(git), dryRun: "--version",
		flags: "-C= -c= --git-dir= --work-tree= --namespace= --config-env= --super-prefix= --attr-source= --exec-path=?",
	},
	{names: "git-reset git-clean git-checkout git-restore git-switch git-push git-branch git-stash git-rm git-lfs", style: args.Leading, does: fn(gitDashed)},
	{names: "git-filter-repo bfg", dryRun: "--analyze --dry-run --version", does: gitRewrites{"rewrite all history of"}},
}

var gitCommands = []program{
	{names: "reset", flags: "--hard --soft --mixed --merge --keep" + pathspecFlags, does: fn(gitReset)},
	{names: "checkout", flags: "-b= -B= --orphan= --conflict= -p|--patch -t|--track=?" + pathspecFlags, does: fn(gitCheckout)},
	{names: "switch", flags: "-c|--create= -C|--force-create= --orphan= --conflict= -f|--force|--discard-changes", does: fn(gitSwitch)},
	{names: "restore", flags: "-s|--source= -S|--staged -W|--worktree --conflict= -U|--unified= --inter-hunk-context=" + pathspecFlags, does: fn(gitRestore)},
	{names: "clean", flags: "-n|--dry-run -e|--exclude= -f|--force", dryRun: "-n", does: fn(gitClean)},
	{names: "rm", flags: "--cached -n|--dry-run" + pathspecFlags, dryRun: "-n", does: fn(gitRemove)},
	{names: "mv", flags: "-n|--dry-run -f|--force", dryRun: "-n", does: fn(move)},
	{names: "checkout-index", flags: "-f|--force --prefix=", does: fn(gitOverwriteFromIndex)},
	{names: "read-tree", flags: "--reset --prefix= -n|--dry-run", dryRun: "-n", does: fn(gitOverwriteFromIndex)},

	{names: "add stage", flags: "-n|--dry-run -A|--all -u|--update --chmod=" + pathspecFlags, dryRun: "-n", does: fn(gitAdd)},
	{
		names: "commit", dryRun: "--dry-run", does: fn(gitCommit),
		flags: messageFlags + "-a|--all -C= -c= -t= --author= --date= --fixup= --squash= --trailer= --cleanup= -S=? -u=? --dry-run",
	},
	{names: "stash", flags: messageFlags + "-u|--include-untracked -a|--all -k|--keep-index -S|--staged" + pathspecFlags, does: fn(gitStash)},
	{names: "apply", flags: "-R|--reverse -p= -C= --directory= --exclude= --include= --check --stat", dryRun: "--check --stat --numstat", does: fn(gitApply)},
	{names: "merge", flags: messageFlags + "-s|--strategy= -X|--strategy-option= --abort --ff-only --squash", does: fn(gitMerge)},
	{names: "cherry-pick revert am", flags: "-n|--no-commit -m= -X=", does: fn(gitPick)},

	{
		names: "branch", does: fn(gitBranch),
		flags: "-d|--delete -D -f|--force -r|--remotes -m|--move -u|--set-upstream-to= --format= --sort= --points-at= --merged --show-current",
	},
	{names: "tag", flags: messageFlags, does: fn(gitTag)},
	{names: "update-ref", flags: "-m=", does: fn(gitUpdateRef)},
	{names: "worktree", flags: "-b= -B= --reason= -f|--force", does: fn(gitWorktree)},
	{names: "submodule", style: args.Leading, does: fn(gitSubmodule)},
	{
		names: "clone", does: fn(gitClone),
		flags: "-b|--branch= -o|--origin= -c|--config= -j|--jobs= -u|--upload-pack= --depth= --filter= --reference= --template= --shallow-since=",
	},
	{names: "init", flags: "-b|--initial-branch= --template=", does: fn(gitInit)},

	{names: "reflog", flags: "-n|--dry-run --expire= --expire-unreachable=", dryRun: "-n", subs: []program{
		{names: "expire delete drop", does: gitRewrites{"erase the reflog, the record of lost commits, of"}},
	}},
	{names: "gc", flags: "--prune=?", does: fn(gitCollect)},
	{names: "prune", flags: "-n|--dry-run --expire=", dryRun: "-n", does: gitRewrites{"erase the unreachable commits of"}},
	{names: "lfs", subs: []program{{names: "migrate", subs: []program{
		{names: "import export", does: ifFlag{"--everything", gitRewrites{"rewrite all history of"}}},
	}}}},
	{
		names: "filter-branch filter-repo", dryRun: "--analyze --dry-run --version", does: fn(gitFilter),
		flags: "--setup= --env-filter= --tree-filter= --index-filter= --parent-filter= --msg-filter= --commit-filter= " +
			"--tag-name-filter= --subdirectory-filter= --original= -d= --path= --path-glob= --replace-text=",
	},

	{
		names: "push", dryRun: "-n", does: fn(gitPush),
		flags: "-n|--dry-run -f|--force --force-with-lease=? --force-if-includes -d|--delete --mirror --all|--branches --tags --prune " +
			"--follow-tags --no-force --repo= -o|--push-option= --receive-pack|--exec=",
	},
	{names: "fetch pull ls-remote", flags: "--depth= --upload-pack=", does: fn(gitFetch)},
	{names: "remote", flags: "-t= -m=", subs: []program{{names: "add set-url", does: fn(gitSetRemote)}}},
	{names: "config", flags: "-f|--file= --blob= --type= --default= --comment= --global --system", does: fn(gitConfig)},
	{names: "credential credential-store credential-cache credential-osxkeychain credential-manager credential-libsecret", flags: "--file=", does: fn(gitCredential)},

	{names: "rebase", flags: "-x|--exec= --onto= -s|--strategy= -X=", does: fn(gitRebase)},
	{names: "bisect", style: args.Leading, does: fn(gitBisect)},
	{names: "rev-parse symbolic-ref", does: fn(gitRevParse)},
	{names: "archive", flags: "-o|--output= --format= --prefix= --remote=", does: fn(gitArchive)},
	{names: "show cat-file", does: fn(gitShow)},
	{names: "diff ls-files", flags: "-o|--others -x|--exclude= --output=", does: fn(gitList)},
}

// gitReaders are common commands without effects. An alias cannot hide them, so none is looked for.
const gitReaders = "status log grep blame describe shortlog rev-list ls-tree merge-base check-ignore show-ref for-each-ref diff-tree help version"

// gitSetting is the prefix under which a step's variables carry the settings given with -c.
const gitSetting = " git "

func git(c *command) {
	s := gitContext(c)
	name := s.Resolve(c.Operand(0))
	if entry := entryFor(gitCommands, name); entry != nil {
		entry.run(&command{Step: s.As("git " + name), name: "git", sub: name, style: args.Abbreviated}, c.From(1))
		return
	}
	alias := ""
	if name != "" && !word.In(name, gitReaders) {
		alias = gitConfigValue(s, "alias."+strings.ToLower(name))
	}
	// An alias that names itself is an error to git, not a loop.
	inner := s.Via("git "+s.Display(name)).With(gitSetting+"alias."+strings.ToLower(name), "")
	if code, isShell := strings.CutPrefix(alias, "!"); isShell {
		if repo, _ := s.Repo(); repo != nil && s.Machine == nil {
			inner = inner.In(repo.Top)
		}
		inner.Shell(code+` "$@"`, c.Operands...)
	} else if words, _ := shlex.Split(alias); len(words) > 0 {
		inner.Exec(append(append([]string{"git"}, words...), c.From(1)...)...)
	} else {
		c.PrintUnknown()
	}
}

// gitDashed is a command under the name that it has in git's own folder of programs.
func gitDashed(c *command) {
	c.Exec(append([]string{"git", strings.TrimPrefix(c.name, "git-")}, c.argv...)...)
}

// gitContext applies the options and variables that say where git works and which programs it runs.
func gitContext(c *command) *scene.Step {
	s := c.Step
	for _, dir := range c.Values("-C") {
		s = s.In(dir)
	}
	for _, setting := range c.Values("-c") {
		key, value, _ := strings.Cut(setting, "=")
		key = world.ConfigKey(key)
		if s = s.With(gitSetting+key, value); namesProgram(key, value) && !strings.HasPrefix(key, "alias.") && !word.In(key, "core.hookspath include.path") {
			runGitHelper(s, value)
		}
	}
	for name := range strings.FieldsSeq("GIT_SSH_COMMAND GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_PAGER GIT_EXTERNAL_DIFF") {
		if code, _ := s.Changed(name); code != "" {
			runGitHelper(s.With(name, ""), code)
		}
	}
	gitDir, _ := s.Changed("GIT_DIR")
	tree, _ := s.Changed("GIT_WORK_TREE")
	if gitDir = cmp.Or(c.Value("--git-dir"), gitDir); gitDir != "" {
		gitDir, _ = s.LocalPath(gitDir)
	}
	if tree = cmp.Or(c.Value("--work-tree"), tree); tree != "" {
		s = s.In(tree)
	}
	if gitDir != "" {
		if repo, _ := s.Repo(); repo == nil || repo.GitDir != gitDir {
			return s.In(word.Unknown)
		}
	}
	return s
}

func runGitHelper(s *scene.Step, code string) {
	if !word.Blank(code) {
		s.Via("git").Feed("").Capture(func(s *scene.Step) { s.Shell(strings.TrimPrefix(code, "!")) })
	}
}

func gitConfigValue(s *scene.Step, key string) string {
	if value, ok := s.Changed(gitSetting + key); ok {
		return value
	}
	if value, ok := s.Noted(gitSetting + key); ok {
		return value
	}
	if repo, _ := s.Repo(); repo != nil {
		return word.Clean(repo.Config().Get(key))
	}
	if s.Machine != nil {
		return ""
	}
	return word.Clean(s.World.UserConfig().Get(key))
}

// gitTree is the worktree that a git command acts on.
type gitTree struct {
	*command
	// repo is nil if there is nothing to lose, or if unseen is set.
	repo   *world.Repo
	unseen bool
}

const gitFresh = "git fresh "

func openTree(c *command) gitTree {
	t := gitTree{command: c}
	if c.Place(".") == capability.Scratch {
		return t
	}
	for dir := c.Dir; len(dir) > 1; dir = path.Dir(dir) {
		if _, fresh := c.Noted(gitFresh + dir); fresh {
			return t
		}
	}
	repo, seen := c.Repo()
	t.repo, t.unseen = repo, !seen
	return t
}

// key names something of this repository among the call's notes.
func (t gitTree) key(what string) string {
	if t.repo != nil {
		return t.repo.Top + " " + what
	}
	return t.Dir + " " + what
}

func (t gitTree) noted(what string) string {
	value, _ := t.Noted(t.key(what))
	return value
}

func (t gitTree) branch() string {
	if name := t.noted("branch"); name != "" {
		return name
	}
	if repo, _ := t.Repo(); repo != nil {
		return cmp.Or(word.Clean(repo.Branch()), word.Unknown)
	}
	return word.Unknown
}

func (t gitTree) target() capability.Target {
	if t.repo == nil {
		return capability.Target{Name: t.Short(t.Dir)}
	}
	return capability.Target{Path: t.repo.Top, Name: t.Short(t.repo.Top)}
}

// gitRewrites is the action of a command that loses history. Its text completes "would ... the repository".
type gitRewrites struct{ action string }

func (r gitRewrites) apply(c *command) {
	if t := openTree(c); t.repo != nil || t.unseen {
		c.Emit(capability.Effect{Capability: capability.GitRewrite, Target: t.target(), Action: r.action + " " + t.target().Name})
	}
}

// gitFilter passes a range of commits, which is no more than a rebase.
func gitFilter(c *command) {
	isRange := func(operand string) bool { return strings.Contains(operand, "..") }
	if !slices.ContainsFunc(c.Operands, isRange) || slices.Contains(c.Operands, "--all") {
		gitRewrites{"rewrite all history of"}.apply(c)
	}
}

func gitCollect(c *command) {
	if when := c.Value("--prune"); word.In(when, "now all") || strings.HasPrefix(when, "0") {
		gitRewrites{"erase the unreachable commits of"}.apply(c)
	}
}

func gitRebase(c *command) {
	if c.Has("--abort --skip") {
		openTree(c).abandon(true)
	}
	for _, code := range c.Values("-x") {
		c.inner().Shell(code)
	}
}

func gitBisect(c *command) {
	if c.Operand(0) == "run" {
		c.inner().Exec(c.From(1)...)
	}
}
