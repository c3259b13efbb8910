package windows

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"guard/classify/internal/scene"
	"guard/classify/internal/shell"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// PowerShell follows code.
func PowerShell(s *scene.Step, code string) { newSession(s, nil).evaluate(code) }

// PowerShellFile follows a script.
func PowerShellFile(s *scene.Step, file string, args ...string) {
	if t, text := s.Script(portable(s, file), args...); t != nil {
		p := newSession(t, args)
		p.inFile = true
		t.Follow(func() { p.show(p.statements(tokenize(text))) }, func() { shell.Skim(t, text, nil) })
	}
}

// Decode returns the text of an -EncodedCommand, or a hole.
func Decode(encoded string) string {
	raw, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return word.Unknown
	}
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = uint16(raw[2*i]) | uint16(raw[2*i+1])<<8
	}
	return word.Clean(string(utf16.Decode(units)))
}

// objects is what a pipeline carries, each as its text. A file is its path.
type objects []string

func (o objects) text() string { return strings.Join(o, "\n") }

// session is one PowerShell process.
type session struct {
	*scene.Step
	variables map[string]objects
	functions map[string][]token
	inFile    bool
	line      int
	depth     int
}

func newSession(s *scene.Step, args []string) *session {
	return &session{Step: s, variables: map[string]objects{"args": args}, functions: map[string][]token{}}
}

func (p *session) evaluate(code string) {
	for _, text := range p.Code(code) {
		p.show(p.statements(tokenize(word.Plain(text))))
	}
}

func (p *session) show(output objects) {
	if len(output) > 0 {
		p.Print(output.text() + "\n")
	}
}

// step returns the context for one command's effects.
func (p *session) step(label string) *scene.Step {
	if p.inFile {
		return p.AtLine(p.line).As(label)
	}
	return p.As(label)
}

// statements returns all that the statements put out.
func (p *session) statements(tokens []token) objects {
	if p.depth == limit.Nesting {
		scene.Exceed("levels of nesting", limit.Nesting)
	}
	p.depth++
	// A token is copied, and looked through for each kind of separator.
	p.SpendWords(4 * len(tokens))
	var output objects
	for _, statement := range split(tokens, ";", "\n", "&&", "||") {
		if statement = slices.DeleteFunc(slices.Clone(statement), func(t token) bool { return t.is("\n") }); len(statement) > 0 {
			p.Tick()
			p.line = statement[0].line
			output = append(output, p.statement(statement)...)
		}
	}
	p.depth--
	p.Spend(len(output.text()))
	return output
}

func (p *session) statement(t []token) objects {
	for len(t) > 1 && t[0].kind == typeName && t[1].kind == variable {
		t = t[1:]
	}
	keyword := ""
	if t[0].kind == bare {
		keyword = strings.ToLower(t[0].text)
	}
	switch {
	case t[0].kind == variable && len(t) > 2 && (t[1].is("=") || t[1].is("+=")):
		p.assign(t[0].text, p.statements(t[2:]), t[1].is("+="))
	case word.In(keyword, "function filter") && len(t) > 2:
		p.define(strings.ToLower(t[1].text), t[2:])
	case keyword == "param" && len(t) > 1:
		p.bindParameters(t[1].inner)
	case keyword == "foreach" && len(t) > 2 && len(t[1].inner) > 2:
		return p.forEach(t[1].inner[0].text, p.statements(t[1].inner[2:]), t[2].inner)
	case word.In(keyword, "if elseif else while do for try catch finally switch begin process end"):
		return p.clauses(t)
	case keyword == "return":
		return p.statements(t[1:])
	default:
		return p.pipeline(t)
	}
	return nil
}

// clauses walks the conditions and the blocks of a compound statement.
func (p *session) clauses(tokens []token) objects {
	var output objects
	for _, t := range tokens {
		if result := p.statements(t.inner); t.kind == block {
			output = append(output, result...)
		}
	}
	return output
}

func (p *session) forEach(name string, items objects, body []token) objects {
	var output objects
	if len(items) > limit.LoopTurns || len(items) > 1 && p.Thrifty() {
		items = objects{p.Derive(items...)}
	}
	for _, item := range items {
		p.assign(name, objects{p.Pick(item)}, false)
		output = append(output, p.statements(body)...)
	}
	return output
}

func (p *session) define(name string, rest []token) {
	body := rest[len(rest)-1].inner
	if rest[0].kind == group {
		body = append([]token{{text: "param"}, rest[0], {kind: operator, text: ";"}}, body...)
	}
	p.functions[name] = body
}

func (p *session) callFunction(name string, args []string) objects {
	body, outer := p.functions[name], p.variables["args"]
	// Recursion is not followed.
	p.functions[name], p.variables["args"] = []token{}, args
	output := p.statements(body)
	p.functions[name], p.variables["args"] = body, outer
	return output
}

// bindParameters gives each parameter its argument by name or by position, or else its default.
func (p *session) bindParameters(tokens []token) {
	given := parseParameters(singly(p.variables["args"]))
	for _, parameter := range split(tokens, ",") {
		at := slices.IndexFunc(parameter, func(t token) bool { return t.kind == variable })
		if at < 0 {
			continue
		}
		value := given.named(strings.ToLower(parameter[at].text))
		if value == nil && len(given.positional) > 0 {
			value, given.positional = given.positional[0], given.positional[1:]
		}
		if value == nil && at+2 < len(parameter) {
			value = p.statements(parameter[at+2:])
		}
		if value != nil {
			p.assign(parameter[at].text, value, false)
		}
	}
}

func (p *session) assign(name string, value objects, adds bool) {
	if adds {
		value = slices.Concat(p.variable(name), value)
		p.SpendWords(len(value))
	}
	if scope, bare, scoped := strings.Cut(name, ":"); scoped && strings.EqualFold(scope, "env") {
		p.Step = p.With(strings.ToUpper(bare), value.text())
		return
	}
	// $HOME is read-only: assigning to it fails, and the script goes on with the real home.
	if plainName(name) != "home" {
		p.variables[plainName(name)] = value
	}
}

// plainName drops a scope such as "script:".
func plainName(name string) string { return strings.ToLower(name[strings.IndexByte(name, ':')+1:]) }

func (p *session) variable(name string) objects {
	if scope, bare, scoped := strings.Cut(name, ":"); scoped && strings.EqualFold(scope, "env") {
		return objects{environmentVariable(p.Step, bare)}
	}
	if value, set := p.variables[plainName(name)]; set {
		return value
	}
	switch name = plainName(name); name {
	case "home":
		return objects{p.HomeDir()}
	case "pwd":
		return objects{p.Dir}
	case "psscriptroot":
		return objects{path.Dir(p.ScriptPath())}
	case "profile":
		return objects{p.HomeDir() + "/.config/powershell/Microsoft.PowerShell_profile.ps1"}
	case "psitem":
		return p.variable("_")
	case "true", "false":
		return objects{name}
	case "null":
		return objects{"/dev/null"}
	}
	return objects{word.Unknown}
}

func (p *session) pipeline(tokens []token) objects {
	var carried objects
	for _, stage := range split(tokens, "|") {
		p.Tick()
		end := slices.IndexFunc(stage, func(t token) bool { return t.kind == operator && strings.Contains(t.text, ">") })
		if end < 0 {
			carried = p.stage(stage, carried)
		} else {
			carried = p.redirect(stage[end:], p.stage(stage[:end], carried))
		}
	}
	return carried
}

func (p *session) redirect(tokens []token, output objects) objects {
	for i, t := range tokens {
		if t.kind != operator || !word.In(t.text, "> >> *>") || i+1 == len(tokens) {
			continue
		}
		target, _ := p.argument(tokens[i+1:])
		if s, file := p.step(t.text), portable(p.Step, target.text()); t.is(">>") {
			s.Append(file, output.text()+"\n")
		} else {
			s.Write(file, output.text()+"\n")
		}
		output = nil
	}
	return output
}

// stage runs one command or expression of a pipeline.
func (p *session) stage(t []token, input objects) objects {
	switch {
	case len(t) == 0:
		return input
	case len(t) > 1 && (t[0].is("&") || t[0].is(".")):
		if t = t[1:]; t[0].kind == block {
			return p.statements(t[0].inner)
		}
	case t[0].kind != bare, strings.HasPrefix(t[0].text, "-"):
		return p.expression(t)
	}
	name, rest := p.argument(t)
	if word.Blank(name.text()) && t[0].kind == group {
		// A script block that was made from text.
		p.evaluate(name.text())
		return nil
	}
	return p.command(name.text(), rest, input)
}
