package windows

import (
	"maps"
	"slices"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// argument is a value, or a parameter's name with or without one.
type argument struct {
	flag     string
	attached bool
	value    value
	// bare marks a word without quotes, whose wildcards a program expands.
	bare bool
}

func positional(values []value) []argument {
	arguments := make([]argument, len(values))
	for i, v := range values {
		arguments[i].value = v
	}
	return arguments
}

// call is what a command is given.
type call struct {
	arguments []argument
	input     []value
	piped     bool
	// inPlace runs a block in the caller's scope.
	inPlace bool
}

// words gives the arguments as a function's $args has them.
func (c call) words() (words []value) {
	for _, a := range c.arguments {
		switch {
		case a.attached:
			words = append(words, textOf("-"+a.flag+":"), a.value)
		case a.flag != "":
			words = append(words, textOf("-"+a.flag))
		default:
			words = append(words, a.value)
		}
	}
	return words
}

func (p *session) command(n *psparse.Node, input []value, piped bool) []value {
	return emitted(p.combine(slice.Map(n.Kids, p.argumentValue), func(values []value) value {
		c := call{input: input, piped: piped, inPlace: n.Text == "."}
		for i, kid := range n.Kids[1:] {
			c.arguments = append(c.arguments, argumentsOf(kid, values[i+1])...)
		}
		return p.collect(p.dispatch(values[0], c))
	}))
}

func (p *session) argumentValue(n *psparse.Node) value {
	switch {
	case n.Kind == psparse.Splat:
		return p.variable(n.Text)
	case n.Kind == psparse.Verbatim:
		return (&prompt{process: p.process}).expand(n.Text)
	case n.Kind != psparse.Flag:
		return p.eval(n)
	case len(n.Kids) > 0:
		return p.eval(n.Kids[0])
	}
	return textOf("-" + n.Text)
}

func argumentsOf(n *psparse.Node, v value) (arguments []argument) {
	switch {
	case n.Kind == psparse.Flag:
		return []argument{{flag: n.Text, attached: len(n.Kids) > 0, value: v}}
	case n.Kind == psparse.Verbatim:
		return positional(textsOf(fields(v.text)))
	case n.Kind != psparse.Splat:
		return []argument{{value: v, bare: n.Kind == psparse.Bare}}
	}
	for i, key := range v.keys {
		arguments = append(arguments, argument{flag: key, attached: true, value: v.items[i]})
	}
	if v.kind == table {
		return arguments
	}
	for _, item := range v.spread() {
		// A function that passes its $args on passes the parameters among them as parameters.
		if name, ok := strings.CutPrefix(item.text, "-"); ok && strings.EqualFold(n.Text, "args") && name != "" {
			arguments = append(arguments, argument{flag: strings.TrimSuffix(name, ":")})
		} else {
			arguments = append(arguments, argument{value: item})
		}
	}
	return arguments
}

// dispatch finds what a name stands for: an alias, a function, a cmdlet, a script or a program.
func (p *session) dispatch(target value, c call) []value {
	switch target.kind {
	case block:
		return p.invoke(target.code, c)
	case null:
		return nil
	case table:
		target = p.property(target, "source")
	}
	name := p.string(target)
	defined := func(kind string) value { return p.lookUp(p.slotOf(kind+name), func() value { return value{} }) }
	if alias := defined("alias:"); alias.kind == text {
		name = alias.text
	}
	return emitted(p.each(defined("function:"), func(function value) value {
		switch {
		case function.kind == block:
			return p.collect(p.invoke(function.code, c))
		case p.testing:
			return unknown
		}
		return p.act(p.Display(name), func(s *scene.Step) value { return p.collect(p.start(s, name, c)) })
	}))
}

func (p *session) start(s *scene.Step, name string, c call) []value {
	lower := strings.ToLower(name)
	module, bare, qualified := strings.Cut(lower, `\`)
	if qualified && strings.HasPrefix(module, "microsoft.powershell.") {
		lower = bare
	}
	argv := []string{name}
	for _, a := range c.arguments {
		argv = append(argv, p.programWords(a)...)
	}
	switch cmdlet := cmdletFor(lower, argv[1:]); {
	case cmdlet.does != nil:
		s.Start(cmdlet.name, argv)
		return p.useCmdlet(s, cmdlet, c)
	case strings.HasSuffix(lower, ".ps1"):
		return p.runFile(s, Path(s, name), c)
	case !strings.Contains(leafOf(name), ".") && strings.ContainsAny(name, `\/`) && isFile(s, Path(s, name+".ps1")):
		return p.runFile(s, Path(s, name+".ps1"), c)
	}
	if c.piped {
		s = s.Feed(p.lines(c.input))
	}
	output := linesOf(s.Capture(func(t *scene.Step) { startProgram(t, argv) }))
	// As in "fnm env | Invoke-Expression", what an installed tool prints is fine to run.
	if len(output) == 1 && !c.piped && word.Known(name) {
		output[0].text = p.AsToolSetup(output[0].text)
	}
	return output
}

// programWords gives an argument as a program gets it.
func (p *session) programWords(a argument) []string {
	switch {
	case a.attached:
		return []string{"-" + a.flag + ":" + p.string(a.value)}
	case a.flag != "":
		return []string{"-" + a.flag}
	case a.bare:
		return []string{wildcards(a.value.text)}
	}
	return p.strings(slices.DeleteFunc(a.value.leaves(), func(v value) bool { return v.kind == null }))
}

// invoke walks a script block, a function or a file.
func (p *session) invoke(block *code, c call) (output []value) {
	if p.running[block.Node] > limit.Recursion {
		return []value{unknown}
	}
	outer, line := p.Step, p.line
	p.running[block.Node]++
	p.Step = p.Fork().InScriptOf(block.home)
	if !c.inPlace {
		p.scope++
	}
	p.rejoin("return", func() { output = p.sections(block, c) })
	if !c.inPlace {
		p.closeScope()
	}
	p.running[block.Node]--
	p.Step, p.line = outer, line
	return output
}

func (p *session) closeScope() {
	for _, s := range append(slices.Collect(maps.Values(p.jumps)), p.state) {
		p.SpendWords(len(s))
		maps.DeleteFunc(s, func(name slot, _ value) bool { return name.scope == p.scope })
	}
	p.scope--
}

func (p *session) sections(block *code, c call) (output []value) {
	declared, body := block.Kids[0].Kids, block.Kids[1]
	if !c.inPlace || len(declared) > 0 {
		p.bindParameters(declared, c)
	}
	if !slices.ContainsFunc(body.Kids, func(n *psparse.Node) bool { return n.Kind == psparse.Section }) {
		return p.run(body)
	}
	item := "_"
	at := slices.IndexFunc(declared, func(n *psparse.Node) bool {
		return strings.Contains(n.Kids[0].Text, "valuefrompipeline")
	})
	if at >= 0 {
		item = declared[at].Text
	}
	for _, section := range body.Kids {
		walk := func() (part []value) {
			p.rejoin("return", func() { part = p.run(section) })
			return part
		}
		if section.Is(psparse.Section, "process") && c.piped {
			output = append(output, p.eachItem(c.input, "_", func() []value {
				p.assign(item, p.variable("_"))
				return walk()
			})...)
		} else {
			output = append(output, walk()...)
		}
	}
	return output
}

// bindParameters gives each parameter its argument, or else its default.
func (p *session) bindParameters(declared []*psparse.Node, c call) {
	parameters := make([]parameter, len(declared))
	for i, n := range declared {
		isSwitch := strings.Contains(n.Kids[0].Text, "[switch]")
		parameters[i] = parameter{names: strings.ToLower(n.Text), valued: !isSwitch, positional: !isSwitch}
	}
	b := bind(parameters, c.arguments, false)
	given := value{kind: table}
	for _, n := range declared {
		types := n.Kids[0].Text
		v, found := b.values[strings.ToLower(n.Text)]
		if found {
			given = given.withField(n.Text, v)
		} else if v = p.valueOf(n.Kids[1]); strings.Contains(types, "mandatory") && !strings.Contains(types, "$false") {
			v = unknown
		}
		name := strings.Trim(types[strings.LastIndex(types, "][")+1:], "[]")
		if word.In(name, "switch bool string int") && !strings.HasSuffix(types, "[]]") {
			v = p.each(v, func(v value) value { return p.cast(name, v) })
		}
		p.set(p.slotOf(n.Text), v)
	}
	whatIf := func(a argument) bool { return strings.EqualFold(a.flag, "WhatIf") && !a.attached }
	if slices.ContainsFunc(b.rest, whatIf) && len(declared) > 0 {
		p.assign("WhatIfPreference", yes.value())
	}
	p.assign("PSBoundParameters", given)
	p.assign("args", listOf(call{arguments: b.rest}.words()))
	p.assign("input", listOf(c.input))
}
