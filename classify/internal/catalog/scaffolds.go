package catalog

import (
	"cmp"
	"slices"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// scaffoldPrograms make something new in a folder, and can be told to empty it first.
var scaffoldPrograms = []program{
	{names: "create-vite", flags: "-t|--template=", does: when{{"--overwrite", fn(emptyForProject)}}},
	{names: "create-vue", does: when{{"--force", fn(emptyForProject)}}},
	{names: "venv virtualenv", flags: "-p|--python= --prompt=", does: when{{"--clear", fn(emptyForEnvironment)}}},
}

// runInitializer follows "npm create NAME" to the package create-NAME.
func runInitializer(c *command) {
	c.PrintUnknown()
	if argv := slices.DeleteFunc(slices.Clone(c.argv), func(arg string) bool { return word.In(arg, "-- -y --yes") }); len(argv) > 0 {
		argv[0] = "create-" + binaryOf(argv[0])
		c.inner().Exec(argv...)
	}
}

// emptyForProject deletes all that a folder holds but its repository.
func emptyForProject(c *command) {
	c.PrintUnknown()
	if dir := c.Operand(0); dir != "" && c.Kind(dir) == world.Dir {
		c.Delete(c.Select(scene.Selection{
			Root:  dir,
			Match: func(relative string, _ world.Kind) bool { return relative != "" && relative != ".git" },
			Prune: func(relative string) bool { return relative != "" },
		}), true)
	}
}

// emptyForEnvironment loses nothing where the folder already is a Python environment.
func emptyForEnvironment(c *command) {
	c.PrintUnknown()
	if dir := cmp.Or(c.Operand(0), ".venv"); c.Kind(dir) == world.Dir && c.Kind(dir+"/pyvenv.cfg") == world.Missing {
		c.Delete(dir, true)
	}
}
