package windows

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// switches are the parameters that take no value. Any parameter may be cut to a prefix.
const switches = "recurse force whatif confirm verbose debug raw append nonewline noclobber passthru usebasicparsing directory " +
	"hidden wait nonewwindow quiet casesensitive simplematch skipcertificatecheck removedata removeoem parent leaf asplaintext rf fr"

type parameter struct {
	name  string
	value objects
}

// parameters are the arguments of a command, taken apart.
type parameters struct {
	given      []parameter
	positional []objects
}

func singly(words []string) []objects {
	args := make([]objects, len(words))
	for i, w := range words {
		args[i] = objects{w}
	}
	return args
}

func parseParameters(args []objects) parameters {
	var p parameters
	for i := 0; i < len(args); i++ {
		typed, isParameter := strings.CutPrefix(args[i].text(), "-")
		if !isParameter || typed == "" {
			p.positional = append(p.positional, args[i])
			continue
		}
		name, attached, hasValue := strings.Cut(typed, ":")
		next := parameter{name: strings.ToLower(strings.TrimPrefix(name, "-"))}
		if hasValue {
			next.value = objects{attached}
		} else if !isSwitch(next.name) && i+1 < len(args) && !strings.HasPrefix(args[i+1].text(), "-") {
			i++
			next.value = args[i]
		}
		p.given = append(p.given, next)
	}
	return p
}

func isSwitch(name string) bool {
	return name == "file" || !word.In(name, "p pa d de u") && Abbreviates(name, switches)
}

// Abbreviates reports whether a parameter, as it was typed, is the start of one of the names.
func Abbreviates(typed, names string) bool {
	for name := range strings.FieldsSeq(names) {
		if strings.HasPrefix(name, typed) {
			return true
		}
	}
	return false
}

// named returns the value of the parameter with one of the names, or nil. Switches have none.
func (p *parameters) named(names string) objects {
	for _, given := range p.given {
		if given.value != nil && Abbreviates(given.name, names) {
			return given.value
		}
	}
	return nil
}

func (p *parameters) has(names string) bool {
	return slices.ContainsFunc(p.given, func(given parameter) bool { return Abbreviates(given.name, names) && given.value.text() != "false" })
}

// take returns a parameter by one of its names, or else the next positional argument.
func (p *parameters) take(names string) objects {
	if value := p.named(names); value != nil || len(p.positional) == 0 {
		return value
	}
	value := p.positional[0]
	p.positional = p.positional[1:]
	return value
}

// use is one use of a cmdlet.
type use struct {
	*scene.Step
	parameters
	session *session
	tokens  []token
	input   objects
}

// paths returns the files that the cmdlet is given, as an argument or through the pipeline.
func (u *use) paths() objects {
	spell, given := pattern, u.named("literalpath")
	if given != nil {
		spell = portable
	} else if given = u.take("path filepath"); given == nil {
		return u.input
	}
	paths := make(objects, len(given))
	for i, p := range given {
		paths[i] = spell(u.Step, p)
	}
	return paths
}

// body returns the statements of the cmdlet's script block.
func (u *use) body() []token {
	if at := slices.IndexFunc(u.tokens, func(t token) bool { return t.kind == block }); at >= 0 {
		return u.tokens[at].inner
	}
	return nil
}

func (p *session) command(name string, tokens []token, input objects) objects {
	var args []objects
	for rest := tokens; len(rest) > 0; {
		var arg objects
		arg, rest = p.argument(rest)
		args = append(args, arg)
	}
	lower, s := strings.ToLower(name), p.step(p.Display(name))
	if p.functions[lower] != nil {
		return p.callFunction(lower, slices.Concat(args...))
	}
	u := &use{Step: s, parameters: parseParameters(args), session: p, tokens: tokens, input: input}
	if word.In(lower, "curl wget") && u.has("uri outfile usebasicparsing") && !u.has("o u") {
		lower = "iwr"
	}
	if does := cmdletNamed(lower); does != nil {
		if u.has("whatif") || u.has("?") {
			return nil
		}
		return does(u)
	}
	if input != nil {
		s = s.Feed(input.text() + "\n")
	}
	output := s.Capture(func(t *scene.Step) { startProgram(t, append([]string{name}, slices.Concat(args...)...)) })
	return objects{strings.TrimSuffix(output, "\n")}
}
