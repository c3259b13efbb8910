package windows

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

const builtins = "set setlocal endlocal goto exit shift call start cd chdir pushd popd echo pause cls title " +
	"color ver rd rmdir del erase type md mkdir copy move ren rename mklink dir"

// simple walks a command without its redirections.
func (p *prompt) simple(command string) {
	first, rest := cutWord(command)
	// cmd's own commands need no space after them, as in "cd.." and "rd/s".
	name := strings.ToLower(first)
	end := strings.IndexAny(name, `/\.:(`)
	if end > 0 && word.In(name[:end], builtins) && !word.MatchAny("*.bat *.cmd *.exe", name) {
		name, rest = name[:end], first[end:]+rest
	}
	switches, operands := cutSwitches(ownWords(rest))
	if first == "" || strings.Contains(switches, "/?/") {
		return
	}
	p.act(p.Display(strings.Trim(name, `"`)), func(s *scene.Step) value {
		switch {
		case len(name) == len("d:") && name[1] == ':':
			p.changeFolder(s, Path(s, name), nil)
		case !word.In(name, builtins):
			p.program(s, append(ownWords(first), fields(rest)...))
		case !p.control(s, name, rest, operands):
			s.Start(name, append([]string{name}, ownWords(rest)...))
			p.useFiles(s, name, switches, operands)
		}
		return value{}
	})
}

// program also finds a batch file in the working folder by its bare name.
func (p *prompt) program(s *scene.Step, argv []string) {
	for _, ending := range [...]string{"", ".bat", ".cmd"} {
		if p.runFile(s, Path(s, argv[0]+ending), argv[1:]) {
			return
		}
	}
	startProgram(s, argv)
}

// control walks the commands that change the process itself, and reports whether the name is one of them.
func (p *prompt) control(s *scene.Step, name, rest string, operands []string) bool {
	switch target := ":" + strings.TrimLeft(strings.ToLower(append(operands, "")[0]), ":"); name {
	case "set":
		p.assign(s, strings.TrimLeft(rest, " \t"))
	case "setlocal":
		p.delayed = p.delayed || strings.Contains(strings.ToLower(rest), "enabledelayedexpansion")
	case "goto":
		p.goTo(target)
	case "exit":
		p.jump(":eof")
	case "shift":
		p.set(argumentsSlot, p.each(p.state[argumentsSlot], func(args value) value {
			args.items = args.items[min(1, len(args.items)):]
			return args
		}))
	case "call":
		at := slices.IndexFunc(p.batch, func(s statement) bool { return s.label == target })
		if at >= 0 && operands[0][0] == ':' {
			p.call(at, append([]string{native(s.ScriptPath())}, operands[1:]...))
		} else {
			p.each(p.expand(rest), func(line value) value { p.sequence(line.text); return value{} })
		}
	case "start":
		p.start(s, rest)
	case "cd", "chdir", "pushd":
		if name == "pushd" {
			p.pushFolder()
		}
		if len(operands) > 0 {
			p.changeFolder(s, Path(s, strings.Join(operands, " ")), nil)
		}
	case "popd":
		p.popFolder()
	case "echo":
		s.Print(rest[min(1, len(rest)):] + "\n")
	default:
		return false
	}
	return true
}

// goTo takes a label that is not known for any.
func (p *prompt) goTo(label string) {
	for _, s := range p.batch {
		if s.label != "" && !word.Known(label) {
			p.jumps[s.label] = p.merged(p.jumps[s.label], p.copyOfState())
		}
	}
	p.jump(label)
}

func (p *prompt) assign(s *scene.Step, setting string) {
	flag, afterFlag := cutWord(setting)
	computed := word.In(strings.ToLower(flag), "/a /p")
	if computed {
		setting = strings.TrimSpace(afterFlag)
	}
	// Without quotes around it, the value keeps the space before a following &.
	if end := strings.LastIndexByte(setting, '"'); end > 0 && setting[0] == '"' {
		setting = setting[1:end]
	}
	switch name, text, assigns := strings.Cut(setting, "="); {
	case computed:
		p.setenv(strings.TrimRight(name, "+-*/ "), p.derived(textOf(s.Stdin)))
	case assigns:
		p.setenv(name, textOf(text))
	default:
		s.Print(p.settingsLike(strings.TrimSpace(setting) + word.Star).text)
	}
}

// start passes over the window's title and the switches.
func (p *prompt) start(s *scene.Step, line string) {
	if first, rest := cutWord(line); strings.HasPrefix(first, `"`) {
		line = rest
	}
	for first, rest := cutWord(line); isSwitch(first); first, rest = cutWord(line) {
		if line = rest; strings.EqualFold(first, "/d") {
			first, line = cutWord(line)
			s = s.In(Path(s, strings.Trim(first, `"`)))
		}
	}
	Cmd(s.Via(s.Label), line, false)
}

func (p *prompt) useFiles(s *scene.Step, name, switches string, operands []string) {
	deep := strings.Contains(switches, "/s/")
	last := Path(s, append([]string{"."}, operands...)[len(operands)])
	switch name {
	case "copy", "move", "ren", "rename":
		if len(operands) == 1 {
			last, operands = ".", append(operands, ".")
		}
		operands = operands[:max(0, len(operands)-1)]
	case "mklink":
		if len(operands) == 2 {
			s.Link(last, Path(s, operands[0]), !strings.Contains(switches, "/h/"),
				scene.Transfer{Onto: true, Keep: true})
		}
	case "dir":
		s.Print(listed(s, switches, append(operands, "*")[0]))
	}
	for _, typed := range operands {
		switch from := Pattern(s, typed); name {
		case "rd", "rmdir":
			p.removeFolder(s, typed, deep)
		case "del", "erase":
			p.deleteFiles(s, typed, deep, strings.Contains(switches, "/a"))
		case "type":
			s.Print(s.Read(storedCase(s, from)))
		case "md", "mkdir":
			s.Mkdir(from)
		case "copy":
			s.Copy(from, last, scene.Transfer{})
		case "move":
			s.Move(from, last, scene.Transfer{})
		case "ren", "rename":
			if word.Definite(from) {
				s.Move(from, path.Join(path.Dir(from), last), scene.Transfer{Onto: true, Keep: true})
			}
		}
	}
}

// listed returns the output of dir, which names paths if it is bare.
func listed(s *scene.Step, switches, typed string) string {
	target := Pattern(s, typed)
	l := listing{root: target}
	if word.HasWildcard(path.Base(target)) || s.Kind(target) != world.Dir {
		l = listingOf(target)
	}
	l.deep = strings.Contains(switches, "/s/")
	if strings.Contains(switches, "/a:d/") || strings.Contains(switches, "/ad/") {
		l.only = world.Dir
	}
	if !strings.Contains(switches, "/b/") {
		return word.Unknown
	}
	return s.Listing(l.selection(s)) + "\n"
}

// removeFolder is rd, which takes no file, and without /s only a folder that is empty.
func (p *prompt) removeFolder(s *scene.Step, typed string, deep bool) {
	if deep && typed != "" && !isFile(s, Path(s, typed)) {
		p.remove(s, typed, removal{recursive: true})
	}
}

// deleteFiles is del, which takes a folder, and also "", for the files in it. With /s it seeks a name at any depth.
func (p *prompt) deleteFiles(s *scene.Step, typed string, deep, hidden bool) {
	typed = cmp.Or(typed, ".")
	eachReading(s, typed, func(target string) {
		target = storedCase(s, target)
		// A name without an extension on a disk that cannot be seen is most likely a folder's.
		kind := s.Kind(target)
		likelyFolder := kind == world.Hidden && word.Definite(target) && path.Ext(target) == ""
		if kind == world.Dir || strings.HasSuffix(target, "/") || likelyFolder {
			target = path.Join(target, word.Star)
		}
		switch l := listingOf(target); {
		case !word.Known(target):
			s.Delete(target, deep)
		case deep || word.HasWildcard(target):
			l.deep, l.only, l.hidden = deep, world.File, hidden
			sweep(s, l, removal{})
		default:
			p.remove(s, target, removal{})
		}
	})
}
