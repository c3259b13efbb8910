package catalog

import (
	"path"
	"strings"

	"guard/classify/internal/lang"
	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

const nodeFlags = "-e|--eval= -p|--print -r|--require|--import= --loader|--experimental-loader= --env-file|--env-file-if-exists= " +
	"--input-type= -C|--conditions= --title= --watch-path= --tsconfig|-P|--project= -O|--compiler-options= --test-name-pattern= " +
	"--test-reporter= --disable-warning= --run= -c|--check -v|--version"

const denoFlags = "-c|--config= --import-map= --cert= --location= --seed= --ext= -L|--log-level="

func runNode(c *command) {
	switch {
	case c.Has("--run"):
		c.inner().Exec(append([]string{"npm", "run", c.Value("--run"), "--"}, c.Operands...)...)
	case c.Has("-e"):
		runJavaScript(c, c.Value("-e"), c.Operands, c.Has("-p"))
	case c.Has("-p"):
		runJavaScript(c, c.Operand(0), c.From(1), true)
	case c.Operand(0) == "watch" && c.name == "tsx":
		c.inner().Exec(append([]string{c.name}, c.From(1)...)...)
	case c.Operand(0) == "" || c.Operand(0) == "-":
		interpreter{language: parse.JavaScript}.apply(c)
	default:
		runJavaScriptFile(c, c.Operand(0), c.From(1))
	}
}

func runDeno(c *command) {
	switch script := c.Operand(0); {
	case word.MatchAny("http://* https://*", script):
		runJavaScript(c, c.HTTP(scene.Request{URL: script}), c.From(1), false)
	case word.MatchAny("npm:* jsr:*", script):
		name, _, _ := strings.Cut(path.Base(script[len("npm:"):]), "@")
		c.inner().Exec(append([]string{name}, c.From(1)...)...)
	default:
		interpreter{language: parse.JavaScript}.apply(c)
	}
}

func runDenoCode(c *command) { runJavaScript(c, c.Operand(0), c.From(1), c.Has("-p")) }

// runJavaScriptFile follows a JavaScript or TypeScript file that the command runs. Its ending may be left out.
func runJavaScriptFile(c *command, file string, argv []string) {
	for _, ending := range [...]string{"", ".js", ".ts", "/index.js", "/index.ts"} {
		if c.Kind(file+ending) == world.File {
			file += ending
			break
		}
	}
	runInterpreted(c, c.inner(), lang.Program{Language: parse.JavaScript, Args: argv}, file)
}

// runJavaScript follows inline code. With show, the command prints its value.
func runJavaScript(c *command, code string, argv []string, show bool) {
	lang.Program{Language: parse.JavaScript, Args: argv, ShowResult: show}.Inline(c.inner(), code)
}
