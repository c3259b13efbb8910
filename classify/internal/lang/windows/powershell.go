package windows

import (
	"encoding/base64"
	"maps"
	"path"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// PowerShell follows code in a new process.
func PowerShell(s *scene.Step, code string) {
	p := newSession(s)
	p.show(p.evaluate(code))
}

// PowerShellFile follows a script in a new process.
func PowerShellFile(s *scene.Step, file string, args ...string) {
	var given []argument
	for _, arg := range args {
		flag, attached, hasValue := strings.Cut(arg, ":")
		switch {
		case len(flag) < len("-x") || flag[0] != '-':
			given = append(given, argument{value: textOf(arg)})
		case hasValue:
			given = append(given, argument{flag: flag[1:], attached: true,
				value: truthOf(!strings.EqualFold(attached, "$false")).value()})
		default:
			given = append(given, argument{flag: flag[1:]})
		}
	}
	p := newSession(s)
	p.show(p.runFile(s, Path(s, file), call{arguments: given}))
}

// Decode returns the text of an -EncodedCommand, or a hole.
func Decode(encoded string) string {
	raw, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return word.Unknown
	}
	const littleEndianMark = "\xFF\xFE"
	return word.Clean(textfile.Text(littleEndianMark + string(raw)))
}

// session is one PowerShell process.
type session struct {
	*process
	// scope is the depth of the innermost scope, and scriptScope that of the script file around it.
	scope, scriptScope int
	// running counts the calls of each block that have not returned.
	running map[*psparse.Node]int
	// testing is set while a filter is tried on a file, where commands have no effects and unknown results.
	testing bool
}

func newSession(s *scene.Step) *session {
	return &session{process: newProcess(s), running: map[*psparse.Node]int{}}
}

func (p *session) parse(source string) psparse.Result {
	const costPerNode = 96
	parsed := psparse.Parse(word.Plain(source))
	p.Spend(len(source) + costPerNode*parsed.Size)
	return parsed
}

// evaluate walks text as code in the present scope.
func (p *session) evaluate(source string) []value {
	texts := p.Code(source)
	if len(texts) == 0 {
		return nil
	}
	return emitted(p.ways(len(texts), func(way int) value {
		parsed := p.parse(texts[way])
		if parsed.Unclosed {
			p.Opaque("PowerShell with a quote or a bracket that is not closed")
		}
		return p.collect(p.invoke(&code{parsed.Script, p.Step}, call{inPlace: true}))
	}))
}

// runFile follows a script. What the budget does not reach is skimmed, and leaves the state as it was.
func (p *session) runFile(s *scene.Step, file string, c call) (output []value) {
	t, source := s.Script(file, p.strings(c.words())...)
	if t == nil {
		return []value{unknown}
	}
	outer, outerProcess, before := *p, *p.process, p.copyOfState()
	finished := false
	t.Follow(func() {
		p.Step, p.line, p.jumps, p.running = p.continuedIn(t), 1, map[string]state{}, maps.Clone(p.running)
		if !c.inPlace {
			p.scriptScope = p.scope + 1
		}
		p.rejoin("exit", func() { output = p.invoke(&code{p.parse(source).Script, t}, c) })
		// An error that ends the script may be caught further out, or only be shown.
		p.state, finished = p.merged(p.state, p.jumps["throw"]), true
	}, func() { skim(t, source, PowerShell) })
	if outerProcess.state = p.state; !finished {
		outerProcess.state = before
	}
	*p, *p.process = outer, outerProcess
	return output
}

// skim walks each line with a word that harm seldom comes without, as if it stood alone.
func skim(s *scene.Step, source string, walk func(*scene.Step, string)) {
	const suspects = "remove rm ri rd rmdir del erase delete clear format move robocopy reset clean push " +
		"destroy drop prune stop iex expression"
	s.SpendSkimming(len(source))
	number := 0
	for line := range strings.Lines(source) {
		number++
		separates := func(r rune) bool { return !word.Alphanumeric(r) }
		for part := range strings.FieldsFuncSeq(strings.ToLower(line), separates) {
			if word.In(part, suspects) && len(line) <= limit.SkimReach {
				walk(s.AtLine(number), line)
				break
			}
		}
	}
}

func (p *session) show(output []value) {
	for _, item := range flatten(output) {
		p.Perhaps(item.optional, func() { p.Print(p.string(item) + "\n") })
	}
}

// slotOf finds where a variable, or a name such as "function:f", is kept.
func (p *session) slotOf(name string) slot {
	scope, bare, _ := strings.Cut(strings.ToLower(name), ":")
	switch scope {
	case "global":
		return slot{0, bare}
	case "script":
		return slot{p.scriptScope, bare}
	case "local", "private", "using", "variable":
		return slot{p.scope, bare}
	case "psitem":
		return slot{p.scope, "_"}
	}
	return slot{p.scope, strings.ToLower(name)}
}

func cutEnvironment(name string) (string, bool) {
	if len(name) > len(environment) && strings.EqualFold(name[:len(environment)], environment) {
		return name[len(environment):], true
	}
	return name, false
}

func (p *session) variable(name string) value {
	if bare, ok := cutEnvironment(name); ok {
		return p.getenv(bare)
	}
	at := p.slotOf(name)
	return p.lookUp(at, func() value { return p.automatic(at.name, name) })
}

func (p *session) assign(name string, v value) {
	// These are read-only: assigning to $HOME fails, and the script goes on with the real home.
	const constants = "home null true false pshome pid host"
	if bare, ok := cutEnvironment(name); ok {
		p.setenv(bare, v)
	} else if at := p.slotOf(name); !word.In(at.name, constants) {
		p.set(at, v)
	}
}

// automatic returns a variable that the code has not set.
func (p *session) automatic(name, typed string) value {
	const setByPowerShell = "_ ? $ error foreach host lastexitcode matches pid pshome psversiontable pscmdlet " +
		"psstyle psculture psedition executioncontext iswindows islinux ismacos iscoreclr this switch " +
		"outputencoding psboundparameters"
	switch name {
	case "null", "args", "input":
		return value{}
	case "true", "false":
		return truthOf(name == "true").value()
	case "home":
		return textOf(native(p.HomeDir()))
	case "pwd":
		return p.each(p.state[folderSlot], func(folder value) value { return fileAt(folder.text) })
	case "pscommandpath":
		return textOf(native(p.ScriptPath()))
	case "psscriptroot":
		if p.ScriptPath() == "" {
			return textOf("")
		}
		return textOf(native(path.Dir(p.ScriptPath())))
	case "myinvocation":
		script := textOf(native(p.ScriptPath()))
		return value{}.withField("MyCommand", value{}.withField("Path", script).withField("Definition", script))
	case "profile":
		return textOf(native(p.HomeDir() + "/Documents/PowerShell/Microsoft.PowerShell_profile.ps1"))
	case "erroractionpreference":
		return textOf("Continue")
	case "whatifpreference":
		return no.value()
	}
	if word.In(name, setByPowerShell) || strings.HasSuffix(name, "preference") {
		return unknown
	}
	return unset(p.Step, p.Named(typed))
}

func (p *session) isUnset(v value) bool { return v.kind == text && unsetIn(p.Step)[v.text] }
