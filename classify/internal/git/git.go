// Package git works out what the subcommands of git do to files, the index, stashes, branches and remotes.
// Their flags stand in the catalog.
package git

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

// readers are common commands without effects. An alias cannot hide them, so none is looked for.
const readers = "status log grep blame describe shortlog rev-list ls-tree merge-base check-ignore show-ref for-each-ref diff-tree help version"

// settingPrefix is the prefix under which a step's variables carry the settings given with -c.
const settingPrefix = " git "

// Command is one use of a subcommand of git.
type Command struct {
	*scene.Step
	args.Parsed
	Name string
	// Argv holds the unparsed arguments after the name.
	Argv []string
}

// Alias follows the alias of that name, and reports whether there is one.
func Alias(s *scene.Step, name string, argv []string) bool {
	if name == "" || word.In(name, readers) {
		return false
	}
	key := "alias." + strings.ToLower(name)
	alias := setting(s, key)
	// An alias that names itself is an error to git, not a loop.
	inner := s.Via("git "+s.Display(name)).With(settingPrefix+key, "")
	if code, isShell := strings.CutPrefix(alias, "!"); isShell {
		if repo, _ := s.Repo(); repo != nil && s.Machine == nil {
			inner = inner.In(repo.Top)
		}
		inner.Shell(code+` "$@"`, append([]string{name}, argv...)...)
		return true
	}
	words, _ := shlex.Split(alias)
	if len(words) > 0 {
		inner.Exec(slices.Concat([]string{"git"}, words, argv)...)
	}
	return len(words) > 0
}

// Context applies the options and variables that say where git works and which programs it runs.
func Context(s *scene.Step, c args.Parsed) *scene.Step {
	for _, dir := range c.Values("-C") {
		s = s.In(dir)
	}
	for _, given := range c.Values("-c") {
		key, value, _ := strings.Cut(given, "=")
		key = world.ConfigKey(key)
		if s = s.With(settingPrefix+key, value); namesProgram(key, value) && !word.MatchAny("alias.* core.hookspath include.path", key) {
			runHelper(s, value)
		}
	}
	for name := range strings.FieldsSeq("GIT_SSH_COMMAND GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_PAGER GIT_EXTERNAL_DIFF") {
		if code, _ := s.Changed(name); code != "" {
			runHelper(s.With(name, ""), code)
		}
	}
	gitDir, _ := s.Changed("GIT_DIR")
	top, _ := s.Changed("GIT_WORK_TREE")
	if gitDir = cmp.Or(c.Value("--git-dir"), gitDir); gitDir != "" {
		gitDir, _ = s.LocalPath(gitDir)
	}
	if top = cmp.Or(c.Value("--work-tree"), top); top != "" {
		s = s.In(top)
	}
	if gitDir != "" {
		if repo, _ := s.Repo(); repo == nil || repo.GitDir != gitDir {
			return s.In(word.Unknown)
		}
	}
	return s
}

func runHelper(s *scene.Step, code string) {
	if !word.Blank(code) {
		s.Via("git").Feed("").Capture(func(s *scene.Step) { s.Shell(strings.TrimPrefix(code, "!")) })
	}
}

func setting(s *scene.Step, key string) string {
	if value, ok := s.Changed(settingPrefix + key); ok {
		return value
	}
	if value, ok := stateOf(s).settings[key]; ok {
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

// RewriteAll is a command that gives every commit a new identity.
func RewriteAll(c *Command) { loseHistory(c, "rewrite all history of") }

// ExpireReflog erases the record of lost commits.
func ExpireReflog(c *Command) { loseHistory(c, "erase the reflog, the record of lost commits, of") }

// Prune erases the commits that nothing holds.
func Prune(c *Command) { loseHistory(c, "erase the unreachable commits of") }

func loseHistory(c *Command, action string) {
	if t := openTree(c); t.matters() {
		c.Emit(capability.Effect{Capability: capability.GitRewrite, Target: t.target(), Action: action + " " + t.target().Name})
	}
}

// Filter passes a range of commits, which is no more than a rebase.
func Filter(c *Command) {
	isRange := func(operand string) bool { return strings.Contains(operand, "..") }
	if !slices.ContainsFunc(c.Operands, isRange) || slices.Contains(c.Operands, "--all") {
		RewriteAll(c)
	}
}

// Collect is git gc.
func Collect(c *Command) {
	if when := c.Value("--prune"); word.In(when, "now all") || strings.HasPrefix(when, "0") {
		Prune(c)
	}
}

// Rebase runs commands, or gives up.
func Rebase(c *Command) {
	if c.Has("--abort --skip") {
		openTree(c).abandon(true)
	}
	if branch := c.Operand(1); branch != "" {
		openTree(c).state().branch = branch
	}
	for _, code := range c.Values("-x") {
		c.Via(c.Label).Shell(code)
	}
}

// Bisect may run a command.
func Bisect(c *Command) {
	if c.Operand(0) == "run" {
		c.Via(c.Label).Exec(c.From(1)...)
	}
}
