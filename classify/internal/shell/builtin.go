package shell

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/args"
)

// builtin handles the commands that change the shell itself, and reports whether the name is one.
func (p *pass) builtin(name string, argv []string) (flow, bool) {
	result := yes
	switch name {
	case ":", "true":
	case "false":
		result = no
	case "[", "test":
		if name == "[" && len(argv) > 0 {
			argv = argv[:len(argv)-1]
		}
		result = p.test(argv)
	case "cd", "chdir", "pushd", "popd":
		return p.changeDir(name, argv), true
	case "exit", "logout", "return", "break", "continue":
		return p.jump(name, argv), true
	case "eval":
		return p.eval(argv), true
	case "source", ".":
		return p.source(argv), true
	case "command", "builtin", "exec", "noglob", "nocorrect":
		return p.prefixed(name, argv), true
	case "read", "mapfile", "readarray":
		result = p.read(name, argv)
	case "getopts":
		result = p.getopts(argv)
	case "shift":
		result = p.shift(argv)
	case "set":
		p.set(argv)
	case "unset":
		p.unset(argv)
	case "trap":
		p.trap(argv)
	case "alias":
		p.alias(argv)
	default:
		if name != "printf" || len(argv) < 2 || argv[0] != "-v" {
			return flow{}, false
		}
		p.assignText(argv[1], p.step().Capture(func(s *scene.Step) { s.Exec(append([]string{name}, argv[2:]...)...) }))
	}
	return result.flow(p.st), true
}

func (p *pass) jump(name string, argv []string) flow {
	n := number{1, true}
	result := maybe
	if len(argv) > 0 {
		if n = parseNumber(argv[0]); n.known {
			result = statusOf(n.n == 0)
		}
	}
	switch target := p.loop; {
	case name == "exit" || name == "logout":
		p.process.exits = p.process.exits.or(result.flow(p.st))
	case name == "return" && p.call != nil:
		*p.call.returns = p.call.returns.or(result.flow(p.st))
	case name == "return" || target == nil:
		return either(p.st)
	default:
		for ; n.n > 1 && target.up != nil; n.n-- {
			target = target.up
		}
		if name == "break" {
			target.broken = merge(target.broken, p.st)
		} else {
			target.repeated = merge(target.repeated, p.st)
		}
	}
	return flow{}
}

func (p *pass) eval(argv []string) flow {
	if len(argv) > 0 && argv[0] == "--" {
		argv = argv[1:]
	}
	texts := p.step().Code(strings.Join(argv, " "))
	if len(texts) == 0 {
		return either(p.st)
	}
	var result flow
	for text := range scene.OneOfEach(p.Step, texts) {
		result = result.or(p.within(p.Via("eval")).code(p.st, text))
	}
	return result
}

func (p *pass) source(argv []string) flow {
	s, result := p.step(), flow{ok: p.st}
	if len(argv) == 0 || s.Installed(argv[0]) {
		return either(p.st)
	}
	found := s.Scripts(argv[0], argv[1:], func(inner *scene.Step, text string) {
		w, st := p.within(p.InScriptOf(inner)), result.any()
		w.Follow(func() { result = w.sourced(st, text, argv[1:]) }, func() { result = either(w.skim(st, text)) })
	})
	if !found {
		return either(p.st)
	}
	return result
}

func (w walker) sourced(before *state, text string, arguments []string) flow {
	st := before
	w.call = &call{up: w.call, returns: &flow{}}
	if len(arguments) > 0 {
		st = st.set(keyArguments, value{items: arguments})
	}
	var result flow
	if secret.File(w.ScriptPath(), w.HomeDir()) == secret.EnvFile {
		// Such files are often written for other readers, and a line that a shell rejects hides nothing.
		statements, _ := parse(text)
		result = w.statements(st, statements)
	} else {
		result = w.code(st, text)
	}
	return result.or(*w.call.returns).each(func(end *state) *state {
		if len(arguments) == 0 {
			return end
		}
		return end.store(keyArguments, before.get(keyArguments))
	})
}

func (p *pass) prefixed(name string, argv []string) flow {
	parsed := args.Parse("-a=", args.Leading, argv)
	switch {
	case len(parsed.Operands) == 0:
		return flow{ok: p.st}
	case name == "command" && parsed.Has("-v -V"):
		return p.command(append([]string{"which"}, parsed.Operands...))
	}
	p.Step = p.Fork()
	p.Label = p.Display(path.Base(parsed.Operands[0]))
	// The steps after exec are still walked: a failed exec need not end the shell.
	return p.command(parsed.Operands)
}

func (p *pass) shift(argv []string) status {
	n := number{1, true}
	if len(argv) > 0 {
		n = parseNumber(argv[0])
	}
	switch v := p.lookUp(keyArguments); {
	case v.open || !n.known:
		p.st = p.st.set(keyArguments, value{items: []string{p.Derive(v.items...)}, open: true})
		return maybe
	case n.n < 0 || n.n > len(v.items):
		return no
	default:
		p.st = p.st.set(keyArguments, value{items: v.items[n.n:]})
		return yes
	}
}

func (p *pass) set(argv []string) {
	if len(argv) == 0 {
		p.step().Print(p.step().Environment())
	}
	for i := 0; i < len(argv); i++ {
		letters := argv[i]
		if letters == "--" || !word.MatchAny("-* +*", letters) {
			if letters == "--" {
				i++
			}
			p.st = p.st.set(keyArguments, value{items: argv[i:], open: slices.ContainsFunc(argv[i:], word.Blank)})
			return
		}
		option := ""
		if strings.HasSuffix(letters, "o") && i+1 < len(argv) {
			i++
			option = argv[i]
		}
		p.st = p.st.withOptions(letters, option)
	}
}

// withOptions switches options on or off, by letters after a minus or a plus and by one long name.
func (s *state) withOptions(letters, name string) *state {
	for _, option := range [...]struct{ letter, name, key string }{
		{"e", "errexit", keyExitOnError}, {"a", "allexport", keyExportAll}, {"x", "xtrace", keyTrace},
	} {
		if strings.Contains(letters, option.letter) || name == option.name {
			s = s.put(option.key, strings.TrimPrefix(letters[:1], "+"))
		}
	}
	return s
}

func (p *pass) unset(argv []string) {
	parsed := args.Parse("", args.Leading, argv)
	for _, operand := range parsed.Operands {
		switch name, _, indexed := strings.Cut(word.Plain(operand), "["); {
		case parsed.Has("-f"):
			p.st = p.st.store(keyFunction+name, nil)
		case indexed:
			p.st = p.st.set(name, value{items: p.lookUp(name).items, open: true})
		default:
			p.st = p.st.set(name, value{unset: true}).export(name)
		}
	}
}

func (p *pass) alias(argv []string) {
	for _, definition := range argv {
		if name, text, ok := strings.Cut(definition, "="); ok {
			p.st = p.st.put(keyAlias+name, text)
		}
	}
}
