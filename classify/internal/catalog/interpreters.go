package catalog

import (
	"guard/classify/internal/lang"
	"guard/classify/internal/lang/parse"
)

// runJavaScriptFile follows a JavaScript or TypeScript file that the command runs.
func runJavaScriptFile(c *command, file string, argv []string) {
	lang.Program{Language: parse.JavaScript, Args: argv}.File(c.inner(), file)
}

// runJavaScript follows inline code. With show, the command prints its value.
func runJavaScript(c *command, code string, argv []string, show bool) {
	lang.Program{Language: parse.JavaScript, Args: argv, ShowResult: show}.Inline(c.inner(), code)
}
