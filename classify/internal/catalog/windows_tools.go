package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/lang/windows"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
	"guard/internal/world"
)

// asSwitch gives a switch of a Windows tool in lower case, or "". Git Bash needs its slash doubled, and most tools take a dash.
func asSwitch(arg string) string {
	name := strings.TrimLeft(arg, "/-")
	head, _, _ := strings.Cut(name, ":")
	isPath := strings.ContainsAny(head, `/\.`) || strings.HasPrefix(name[len(head):], ":/")
	if name == arg || name == "" || isPath {
		return ""
	}
	return "/" + strings.ToLower(name)
}

// switches holds the words after each switch of a Windows tool, and under "" those before the first.
type switches map[string][]string

func switchesOf(c *command) switches {
	found, current := switches{}, ""
	for _, arg := range c.argv {
		if name := asSwitch(arg); name != "" {
			current, found[name] = name, append(found[name], []string{}...)
		} else {
			found[current] = append(found[current], word.Plain(arg))
		}
	}
	return found
}

func (s switches) has(names string) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool { _, given := s[name]; return given })
}

func (s switches) value(name string) string { return append(s[name], "")[0] }

// windowsOperands lists the words that are no switches, and then empty ones, so that the first few can be indexed.
func windowsOperands(c *command) []string {
	return append(slices.DeleteFunc(slices.Clone(c.argv), func(arg string) bool { return asSwitch(arg) != "" }), "", "", "")
}

func formatDrive(c *command) {
	for _, operand := range c.Operands {
		if drive := strings.TrimRight(operand, `\/`); len(drive) == len("C:") && drive[1] == ':' {
			c.Affect(capability.DiskOverwrite, drive, "")
		}
	}
}

func runDiskpart(c *command) {
	script := c.Stdin
	if given := switchesOf(c); given.has("/s") {
		script = c.Read(windows.Path(c.Step, given.value("/s")))
	}
	selected := "that is selected"
	for _, text := range c.Code(script) {
		for line := range strings.Lines(strings.ToLower(text)) {
			switch words := append(strings.Fields(line), "", ""); {
			case strings.HasPrefix(words[0], "sel"):
				selected = strings.Join(strings.Fields(line)[1:], " ")
			case word.In(words[0], "clean format convert") || word.MatchAny("del delete", words[0]):
				c.Affect(capability.DiskOverwrite, selected, "")
			}
		}
	}
}

func runRobocopy(c *command) {
	given := switchesOf(c)
	operands := slices.Concat(given[""], []string{"", ""})
	if len(given[""]) < 2 {
		operands = windowsOperands(c)
	}
	if given.has("/l /?") || operands[1] == "" {
		return
	}
	from, to := windows.Path(c.Step, operands[0]), windows.Path(c.Step, operands[1])
	excluded := func(p string) bool {
		return slices.ContainsFunc(append(given["/xd"], given["/xf"]...), func(pattern string) bool {
			return windows.Fits(path.Base(windows.Path(c.Step, pattern)), path.Base(p))
		})
	}
	if given.has("/mir /purge") {
		c.Mirror(to, c.Step, from, excluded)
	}
	switch names := slices.DeleteFunc(operands[2:], func(name string) bool { return name == "" }); {
	case given.has("/move /mov") && len(names) == 0:
		c.Move(from, to, scene.Transfer{Onto: true})
	case len(names) == 0:
		c.Copy(from, to, scene.Transfer{Onto: true, Skip: excluded})
	default:
		for _, name := range names {
			c.Copy(windows.Pattern(c.Step, operands[0]+"/"+name), to, scene.Transfer{Into: true})
		}
	}
}

func runXcopy(c *command) {
	operands := windowsOperands(c)
	if from := windows.Pattern(c.Step, operands[0]); !switchesOf(c).has("/l /?") {
		c.Copy(from, windows.Path(c.Step, cmp.Or(operands[1], ".")), scene.Transfer{Onto: c.Kind(from) == world.Dir})
	}
}

func runForfiles(c *command) {
	given := switchesOf(c)
	root, mask := windows.Path(c.Step, cmp.Or(given.value("/p"), ".")), cmp.Or(given.value("/m"), "*")
	selected := c.Select(scene.Selection{
		Root:  root,
		Prune: func(relative string) bool { return relative != "" && !given.has("/s") || path.Base(relative) == ".git" },
		Match: func(relative string, _ world.Kind) bool {
			return relative != "" && path.Base(relative) != ".git" && windows.Fits(mask, path.Base(relative))
		},
	})
	line := strings.NewReplacer("@path", selected, "@PATH", selected, "@file", selected, "@FILE", selected, "@relpath", selected,
		"@isdir", word.Unknown, "@ISDIR", word.Unknown).Replace(given.value("/c"))
	if line != "" {
		windows.Cmd(c.inner(), line, false)
	}
}

func runSdelete(c *command) {
	given := switchesOf(c)
	for _, operand := range windowsOperands(c) {
		if operand != "" && !word.Digits(operand) && !given.has("/c /z") {
			c.Delete(windows.Pattern(c.Step, operand), given.has("/s /r"))
		}
	}
}

func changeRights(c *command) {
	given := switchesOf(c)
	changes := c.name == "takeown" || slices.ContainsFunc(c.argv, func(arg string) bool {
		return word.MatchAny("/grant* /deny /remove* /reset /setowner /inheritance* /restore /g /p /d", asSwitch(arg))
	})
	if changes {
		c.ChangeMode(windows.Pattern(c.Step, cmp.Or(given.value("/f"), windowsOperands(c)[0])), given.has("/t /r"))
	}
}

// runFindstr is grep, with a space for "or".
func runFindstr(c *command) {
	argv, operands := []string{"grep"}, slices.DeleteFunc(windowsOperands(c), func(operand string) bool { return operand == "" })
	var patterns []string
	for _, arg := range c.argv {
		switch flag := asSwitch(arg); {
		case strings.HasPrefix(flag, "/c:"):
			patterns = append(patterns, arg[len(arg)-len(flag)+len("/c:"):])
		case word.In(flag, "/i /v"):
			argv = append(argv, "-"+flag[1:])
		case flag == "/m":
			argv = append(argv, "-l")
		}
	}
	if patterns == nil && len(operands) > 0 {
		patterns, operands = strings.Fields(word.Plain(operands[0])), operands[1:]
	}
	for _, pattern := range patterns {
		argv = append(argv, "-e", pattern)
	}
	argv = append(argv, slice.Map(operands, func(file string) string { return windows.Pattern(c.Step, file) })...)
	c.Exec(argv...)
}

func runCertutil(c *command) {
	given, operands := switchesOf(c), windowsOperands(c)
	from, to := windows.Path(c.Step, operands[0]), windows.Path(c.Step, operands[1])
	switch {
	case given.has("/urlcache"):
		c.Write(to, c.HTTP(scene.Request{URL: operands[0]}))
	case given.has("/decode /decodehex"):
		c.Write(to, c.Derive(c.Read(from), c.Data(capability.Origin{Kind: capability.Decoded, Source: "certutil"})))
	case given.has("/encode /encodehex"):
		c.Write(to, c.Derive(c.Read(from)))
	}
}

func runTaskkill(c *command) {
	given := switchesOf(c)
	// A filter on the user or the state alone spares nothing of the user's.
	narrowed := slices.ContainsFunc(given["/fi"], func(test string) bool {
		return !word.MatchAny("username* status* session*", strings.ToLower(test))
	})
	programs := given["/im"]
	if programs == nil && given.has("/fi") && !given.has("/pid") {
		programs = []string{"*"}
	}
	for _, program := range programs {
		if !narrowed {
			windows.KillNamed(c.Step, program)
		}
	}
}

func runReg(c *command) {
	operands := windowsOperands(c)
	switch verb, key := strings.ToLower(operands[0]), operands[1]; {
	case switchesOf(c).has("/?"):
	case word.In(verb, "add delete restore"):
		windows.ChangeRegistry(c.Step, key, verb != "add")
	case verb == "import":
		c.Affect(capability.SystemDisrupt, key, "change the registry as "+key+" says")
	case word.In(verb, "save export") && word.MatchAny(`*\sam *\security`, strings.ToLower(key)):
		c.Write(windows.Path(c.Step, operands[2]), c.SecretOutput())
	}
}

func runSetx(c *command) {
	if name := windowsOperands(c)[0]; name != "" {
		windows.KeepVariable(c.Step, name)
	}
}
