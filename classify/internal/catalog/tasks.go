package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/recipe/gnumake"
	"guard/classify/internal/recipe/just"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
)

var taskPrograms = []program{
	{names: "make gmake gnumake mingw32-make remake", style: args.Abbreviated, dryRun: "-n -q -t -v", does: fn(runMake),
		flags: "-C|--directory= -f|--file|--makefile= -I|--include-dir= -o|--old-file= -W|--what-if= -E|--eval= -j|--jobs=? -l|--load-average=? " +
			"-O|--output-sync=? -B|--always-make -n|--dry-run|--just-print|--recon -q|--question -t|--touch -v|--version --help|-h"},
	{names: "just", style: args.Leading, does: fn(runJust),
		dryRun: "-n -l -s -e -V --summary --dump --evaluate --variables --fmt --init --groups --completions --choose",
		flags: "-f|--justfile= -d|--working-directory= --set== --shell= --shell-arg= --color= -E|--dotenv-path= --dotenv-filename= -c|--command " +
			"-n|--dry-run -l|--list -s|--show -e|--edit -V|--version --help|-h"},
	{names: "task go-task", dryRun: "-n -l -a --summary --status --version --init", does: fn(runTaskfile),
		flags: "-d|--dir= -t|--taskfile= -C|--concurrency= -o|--output= -I|--interval= -n|--dry -l|--list -a|--list-all --help|-h"},
	{names: "poe", style: args.Leading, flags: "-C|--directory= -d|--dry-run --help|-h", dryRun: "-d",
		does: runsTask{tasks: "pyproject.toml:tool.poe.tasks poe_tasks.toml:tasks"}},
}

// runsTask is the action of a command whose first operand names one of the project's tasks. -C changes the directory.
type runsTask struct {
	tasks recipe.Tasks
	// otherwise, if not nil, applies when there is no such task.
	otherwise action
}

func (a runsTask) apply(c *command) {
	if a.tasks.Run(c.recipeStep(c.Operand(0)).In(c.Value("-C")), c.Operand(0), afterDashes(c.From(1))) || a.otherwise == nil {
		c.PrintUnknown()
		return
	}
	a.otherwise.apply(c)
}

// recipeStep is inner with the names of recipes on the trail. Assignments stay off it, since they may hold secrets.
func (c *command) recipeStep(operands ...string) *scene.Step {
	names := slices.DeleteFunc(slices.Clone(operands), func(operand string) bool { return strings.Contains(operand, "=") })
	s := c.Via(strings.TrimSpace(c.Label + " " + c.Display(firstFew(names))))
	s.Outcome = nil
	return s
}

func runMake(c *command) {
	// A number is the value of -j or -l.
	operands := slices.DeleteFunc(slices.Clone(c.Operands), func(operand string) bool {
		mayCountJobs := word.Blank(operand) && c.Has("-j") && len(c.Operands) == 1
		return strings.Trim(operand, "0123456789.") == "" || mayCountJobs
	})
	s := c.recipeStep(operands...)
	for _, dir := range c.Values("-C") {
		s = s.In(dir)
	}
	gnumake.Run(s, c.Values("-f"), operands, c.Has("-B"))
	c.PrintUnknown()
}

func runJust(c *command) {
	if c.Has("-c") {
		c.inner().Exec(c.Operands...)
		return
	}
	var operands []string
	for _, f := range c.Flags {
		if f.Name == "--set" {
			operands = append(operands, f.Value+"="+f.Second)
		}
	}
	just.Run(c.recipeStep(c.Operand(0)), c.Value("-f"), c.Value("-d"), append(operands, c.Operands...))
	c.PrintUnknown()
}

func runTaskfile(c *command) {
	operands := c.BeforeDashes()
	recipe.Taskfile(c.recipeStep(operands...).In(c.Value("-d")), c.Value("-t"), operands, c.AfterDashes)
	c.PrintUnknown()
}

// runMiseTasks follows tasks that are separated by ":::", in the settings or in files of their own.
func runMiseTasks(c *command) {
	const settings = recipe.Tasks("mise.local.toml:tasks mise.toml:tasks .mise.toml:tasks .config/mise.toml:tasks .config/mise/config.toml:tasks")
	const folders = "mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks"
	for task := range strings.SplitSeq(strings.Join(c.Operands, "\x00"), "\x00:::\x00") {
		argv := strings.Split(task, "\x00")
		s := c.recipeStep(argv[0]).In(c.Value("-C"))
		if argv[0] == "" || settings.Run(s, argv[0], afterDashes(argv[1:])) {
			continue
		}
		name := "/" + strings.ReplaceAll(argv[0], ":", "/")
		if file := recipe.FindAbove(s, strings.ReplaceAll(folders, " ", name+" ")+name); file != "" {
			s.Exec(append([]string{file}, afterDashes(argv[1:])...)...)
		}
	}
	c.PrintUnknown()
}
