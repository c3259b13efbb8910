package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/shell"
	"guard/classify/internal/word"
	"guard/internal/args"
)

// pane is the step for what runs in a multiplexer's window. Its input comes through later calls, which guard sees.
func (c *command) pane() *scene.Step {
	s := c.inner().Feed("")
	s.Outcome = nil
	return s
}

// typeInto follows text that is typed into a window. What does not parse is meant for another program than a shell.
func typeInto(s *scene.Step, text string) {
	if shell.Parses(s.Resolve(text)) {
		s.Shell(text)
	}
}

func typeOperands(c *command) { typeInto(c.pane(), strings.Join(c.Operands, " ")) }

func runTmux(c *command) {
	if c.Has("-c") {
		c.inner().Shell(c.Value("-c"))
	}
	var argv []string
	for _, arg := range append(slices.Clip(c.Operands), ";") {
		text, last := strings.CutSuffix(arg, ";")
		if arg != ";" {
			argv = append(argv, text)
		}
		if last && len(argv) > 0 {
			runTmuxCommand(c, argv[0], argv[1:])
			argv = nil
		}
	}
	c.PrintUnknown()
}

func runTmuxCommand(c *command, name string, argv []string) {
	const starting = "new-session new new-window neww split-window splitw respawn-pane respawnp respawn-window respawnw display-popup popup"
	switch {
	case word.In(name, "send-keys send"):
		if keys := args.Parse("-t= -N= -c=", args.Leading, argv); !keys.Has("-X -H") {
			typeInto(c.pane(), tmuxKeys(keys.Operands, keys.Has("-l")))
		}
	case word.In(name, "run-shell run if-shell if pipe-pane pipep"):
		parsed := args.Parse("-t= -d= -c=", args.Leading, argv)
		c.pane().Shell(parsed.Operand(0))
	case word.In(name, "show-environment showenv"):
		if parsed := args.Parse("-t=", 0, argv); parsed.Has("-g") {
			printEnvironment(c, parsed.Operands)
		}
	case word.In(name, starting):
		parsed := args.Parse("-c= -e= -F= -n= -s= -t= -x= -y= -l= -p= -w= -T=", args.Leading, argv)
		s, _ := c.pane().WithAll(parsed.Values("-e"))
		if parsed.Has("-c") {
			s = s.In(parsed.Value("-c"))
		}
		if len(parsed.Operands) == 1 {
			s.Shell(parsed.Operand(0))
		} else {
			s.Exec(parsed.Operands...)
		}
	}
}

// tmuxKeys returns the text that keys would type.
func tmuxKeys(keys []string, literal bool) string {
	var b strings.Builder
	for _, key := range keys {
		switch name := strings.ToLower(key); {
		case literal:
			b.WriteString(key)
		case name == "space":
			b.WriteString(" ")
		case word.In(name, "enter kpenter c-m c-j c-c c-u c-d c-l c-z escape up down tab"):
			b.WriteString("\n")
		default:
			b.WriteString(key)
		}
	}
	return b.String()
}

func runScreen(c *command) {
	parsed := args.Parse("-S= -c= -e= -h= -p= -s= -t= -T= -Logfile= -ls|-list|-wipe", args.Leading, c.argv)
	argv := parsed.Operands
	if parsed.Has("-r -x -R") && len(argv) > 0 && !parsed.Has("-X") {
		// The name of a session may come between the flags.
		parsed = args.Parse("-p=", args.Leading, argv[1:])
		argv = parsed.Operands
	}
	switch {
	case len(argv) == 0, parsed.Has("-ls -Q"):
	case !parsed.Has("-X"):
		c.pane().Exec(argv...)
	case argv[0] == "stuff":
		typed := word.Unescape(strings.Join(argv[1:], ""), false)
		typeInto(c.pane(), strings.NewReplacer("^M", "\n", "\r", "\n").Replace(typed))
	case word.In(argv[0], "exec screen"):
		c.pane().Exec(argv[1:]...)
	}
	c.PrintUnknown()
}
