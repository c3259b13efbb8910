package windows

import (
	"maps"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// Cmd follows a command line of cmd.exe. With delayed, !name! is a variable, as after /v:on.
func Cmd(s *scene.Step, code string, delayed bool) {
	for text := range scene.OneOfEach(s, s.Code(code)) {
		p := &prompt{process: newProcess(s), delayed: delayed}
		p.walk(statementsOf(word.Plain(text)), 0)
	}
}

// BatchFile follows a batch file, and reports whether the path names one that is the project's or the agent's.
func BatchFile(s *scene.Step, file string, args ...string) bool {
	return (&prompt{process: newProcess(s)}).runFile(s, file, args)
}

// prompt is one cmd.exe process.
type prompt struct {
	*process
	// batch is nil outside a batch file.
	batch   []statement
	delayed bool
	// calls counts the labels that are being called.
	calls int
}

var argumentsSlot = slot{name: "<arguments>"}

func (p *prompt) runFile(s *scene.Step, file string, args []string) bool {
	// These start a tool that the catalog knows, and are long.
	const launchers = "gradlew mvnw npm npx pnpm yarn"
	name := strings.ToLower(path.Base(file))
	isBatch := word.MatchAny("*.bat *.cmd", name) && !word.In(name[:len(name)-len(".bat")], launchers)
	if !isBatch || !isFile(s, file) || s.Installed(file) {
		return false
	}
	t, text := s.Script(file, args...)
	if t == nil {
		return true
	}
	t.Follow(func() {
		inner := &prompt{process: newProcess(p.continuedIn(t)), batch: statementsOf(text), delayed: p.delayed}
		inner.state = p.copyOfState()
		inner.call(0, append([]string{native(t.ScriptPath())}, args...))
		if inner.alive() {
			p.state = inner.state
		}
	}, func() { skim(t, text, func(s *scene.Step, line string) { Cmd(s, line, false) }) })
	return true
}

// call walks the batch file from a statement on, with arguments of its own.
func (p *prompt) call(from int, args []string) {
	if p.calls > limit.ScriptRounds {
		return
	}
	outer, jumps, line := p.state[argumentsSlot], p.jumps, p.line
	p.calls, p.jumps = p.calls+1, map[string]state{}
	p.set(argumentsSlot, listOf(textsOf(args)))
	p.rejoin(":eof", func() { p.walk(p.batch, from) })
	p.calls, p.jumps, p.line = p.calls-1, jumps, line
	p.set(argumentsSlot, outer)
}

// walk goes through the statements, and through them again from each label that a goto leads back to.
func (p *prompt) walk(statements []statement, from int) {
	var ended state
	seen := map[string]state{}
	for round := 0; from >= 0 && round < limit.LoopTurns; round++ {
		for _, s := range statements[from:] {
			if s.label != "" {
				p.state = p.merged(p.state, p.jumps[s.label])
				delete(p.jumps, s.label)
				seen[s.label] = p.merged(seen[s.label], p.copyOfState())
			} else if p.alive() {
				if p.batch != nil {
					p.line = s.line
				}
				p.each(p.expand(s.text), func(line value) value { p.sequence(line.text); return value{} })
			}
		}
		ended, p.state = p.merged(ended, p.state), nil
		p.SpendWords(len(statements))
		from = slices.IndexFunc(statements, func(s statement) bool {
			waiting := p.jumps[s.label]
			return waiting != nil &&
				!maps.EqualFunc(p.merged(maps.Clone(seen[s.label]), maps.Clone(waiting)), seen[s.label], value.equal)
		})
	}
	p.state = ended
}

// expand fills in %name% and a batch file's arguments. cmd does so for a whole statement before it reads any of it,
// so "set x=1 & echo %x%" sees the old value, and a value with a space makes two words.
func (p *prompt) expand(line string) value { return p.fill(line, "%") }

func (p *prompt) fill(line, mark string) value {
	var parts []value
	for {
		before, after, found := strings.Cut(line, mark)
		parts = append(parts, textOf(before))
		if !found {
			return p.combine(parts, func(parts []value) value { return textOf(p.join(parts, "")) })
		}
		modifiers, digit, afterArgument := cutModifiers(after, "0123456789*")
		name, afterName, closed := strings.Cut(after, mark)
		switch inBatch := p.batch != nil && mark == "%"; {
		case inBatch && strings.HasPrefix(after, mark):
			parts, line = append(parts, textOf(mark)), after[1:]
		case inBatch && digit != "":
			parts, line = append(parts, p.argument(digit, modifiers)), afterArgument
		case closed && name != "" && !strings.ContainsAny(strings.Split(name, ":")[0], " \"\\\n"):
			parts, line = append(parts, p.variable(name)), afterName
		default:
			parts, line = append(parts, textOf(mark)), after
		}
	}
}

// cutModifiers reads the start of "~dp0" or "i", given the characters that may be the name.
func cutModifiers(text, names string) (modifiers, name, rest string) {
	size := 0
	if strings.HasPrefix(text, "~") {
		size = len(text) - len(strings.TrimLeft(text[1:], "fdpnxsatz"))
	}
	for ; size >= 0; size-- {
		if size < len(text) && strings.Contains(names, text[size:size+1]) {
			return text[:size], text[size : size+1], text[size+1:]
		}
	}
	return "", "", text
}

func (p *prompt) argument(digit, modifiers string) value {
	return p.each(p.state[argumentsSlot], func(args value) value {
		switch at := word.Number(digit, -1); {
		case args.kind != list:
			return unknown
		case at < 0:
			return textOf(p.join(args.items[min(1, len(args.items)):], " "))
		case at < len(args.items):
			return textOf(p.modified(args.items[at].text, modifiers))
		}
		return textOf("")
	})
}

// modified applies the modifiers of %~dp0 and its kin.
func (p *prompt) modified(text, modifiers string) string {
	if modifiers == "" {
		return text
	}
	switch text = strings.Trim(text, `"`); {
	case modifiers == "~", text == "", p.Selects(text) && modifiers == "~f":
		return text
	}
	whole := p.In(p.string(p.state[folderSlot])).Path(Path(p.Step, text))
	base := path.Base(whole)
	if p.Selects(text) {
		return word.Unknown
	}
	switch modifiers {
	case "~f", "~dpnx":
		return native(whole)
	case "~dp":
		return native(path.Dir(whole)) + separator(p.Step)
	case "~nx":
		return base
	case "~n":
		return strings.TrimSuffix(base, path.Ext(base))
	case "~x":
		return path.Ext(base)
	}
	return word.Unknown
}

// variable also knows %name:old=new% and %name:~start,length%.
func (p *prompt) variable(typed string) value {
	name, edit, edited := strings.Cut(typed, ":")
	switch strings.ToLower(name) {
	case "cd":
		return p.each(p.state[folderSlot], func(folder value) value { return textOf(native(folder.text)) })
	case "errorlevel", "random", "date", "time":
		return unknown
	}
	return p.each(p.getenv(name), func(v value) value {
		old, with, replaces := strings.Cut(edit, "=")
		switch {
		case !edited:
			return v
		case replaces && old != "" && word.Known(v.text):
			p.Spend(len(v.text) * len(with))
			return textOf(strings.ReplaceAll(v.text, old, with))
		case edit == "~0,-1" && v.text != "" && word.Known(v.text):
			return textOf(v.text[:len(v.text)-1])
		}
		return p.derived(v)
	})
}
