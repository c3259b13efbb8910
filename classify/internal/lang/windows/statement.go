package windows

import (
	"slices"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// emitted gives what a value puts out. A choice stays one item, so that collecting gives it back.
func emitted(v value) []value {
	switch v.kind {
	case list:
		return v.items
	case null:
		return nil
	}
	return []value{v}
}

// run walks a statement and returns its output.
func (p *session) run(n *psparse.Node) (output []value) {
	if !p.alive() {
		return nil
	}
	if p.line > 0 {
		p.line = n.Line
	}
	switch n.Kind {
	case psparse.Statements:
		defer func(outer *outcome) { p.failed = outer }(p.failed)
		p.failed = nil
		for _, statement := range n.Kids {
			p.Tick()
			output = append(output, p.run(statement)...)
		}
		p.SpendWords(len(output))
	case psparse.If:
		return emitted(p.ifClauses(n.Kids))
	case psparse.Loop:
		return p.loop(n)
	case psparse.ForEach:
		return p.forEach(p.valueOf(n.Kids[0]).spread(), n.Text, func() []value { return p.run(n.Kids[1]) })
	case psparse.Switch:
		return p.forEach(flatten(emittedOrNull(p.eval(n.Kids[0]))), "_", func() []value { return p.switchClauses(n) })
	case psparse.Try:
		return p.try(n)
	case psparse.Function:
		name := n.Text[strings.IndexByte(n.Text, ':')+1:]
		p.set(p.slotOf("function:"+name), p.eval(n.Kids[0]))
	case psparse.Section:
		return p.run(n.Kids[0])
	case psparse.Jump:
		return p.leave(n)
	case psparse.Chain:
		p.chain(strings.Fields(n.Text), func(link int) { output = append(output, p.run(n.Kids[link])...) })
	case psparse.Pipeline:
		return p.pipeline(n)
	case psparse.Assign, psparse.Increment:
		p.eval(n)
	default:
		return emitted(p.eval(n))
	}
	return output
}

func emittedOrNull(v value) []value {
	if v.kind == null {
		return []value{v}
	}
	return emitted(v)
}

// valueOf returns what a statement gives to an assignment or a condition. A lone expression keeps its shape.
func (p *session) valueOf(n *psparse.Node) value {
	switch {
	case n.Kind == psparse.Statements && len(n.Kids) == 1:
		return p.valueOf(n.Kids[0])
	case n.Kind == psparse.Assign, n.Kind >= psparse.Bare:
		return p.eval(n)
	}
	return p.collect(p.run(n))
}

func (p *session) leave(n *psparse.Node) (output []value) {
	switch output = p.run(n.Kids[0]); n.Text {
	case "return":
	case "throw":
		p.show(output)
		fallthrough
	default:
		output = nil
	}
	p.jump(n.Text)
	return output
}

func (p *session) ifClauses(clauses []*psparse.Node) value {
	if len(clauses) == 0 {
		return value{}
	} else if len(clauses) == 1 {
		return p.collect(p.run(clauses[0]))
	}
	return p.narrowed(clauses[0], func() value {
		return p.branch(p.valueOf(clauses[0]).truth(),
			func() value { return p.collect(p.run(clauses[1])) },
			func() value { return p.ifClauses(clauses[2:]) })
	})
}

// narrowed walks a branch once for each value of the variable that its condition tests, so that each body sees only
// the values that lead to it. Code that tests an unset variable is taken to have dealt with its being empty.
func (p *session) narrowed(condition *psparse.Node, walk func() value) value {
	tested := condition.Find(func(n *psparse.Node) bool {
		if n.Kind != psparse.Variable || strings.EqualFold(n.Text, "pwd") {
			return false
		}
		v := p.variable(n.Text)
		return v.kind == choice && !p.Thrifty() || p.isUnset(v)
	})
	if tested == nil {
		return walk()
	}
	return p.each(p.variable(tested.Text), func(v value) value {
		if p.isUnset(v) {
			v = p.derived(v)
		}
		p.assign(tested.Text, v)
		return walk()
	})
}

func (p *session) switchClauses(n *psparse.Node) (output []value) {
	operator := "-eq"
	if strings.Contains(n.Text, " w") {
		operator = "-like"
	} else if strings.Contains(n.Text, " r") {
		operator = "-match"
	}
	subject, unmatched, fallback := p.variable("_"), yes, (*psparse.Node)(nil)
	if strings.Contains(n.Text, " f") {
		subject = unknown
	}
	clause := func(fits truth, body *psparse.Node) {
		output = append(output, emitted(p.branch(fits, func() value { return p.collect(p.run(body)) }, nil))...)
	}
	for i := 1; i+1 < len(n.Kids); i += 2 {
		if n.Kids[i].Is(psparse.Bare, "default") {
			fallback = n.Kids[i+1]
			continue
		}
		var fits truth
		if pattern := p.eval(n.Kids[i]); pattern.kind == block {
			fits = p.collect(p.invoke(pattern.code, call{inPlace: true})).truth()
		} else {
			fits = p.binary(operator, subject, pattern).truth()
		}
		clause(fits, n.Kids[i+1])
		unmatched = both(unmatched, fits.not())
	}
	if fallback != nil {
		clause(unmatched, fallback)
	}
	return output
}

func both(a, b truth) truth {
	if a == no || b == no {
		return no
	}
	return min(a, b)
}

// forEach walks the body of a loop for each item.
func (p *session) forEach(items []value, name string, body func() []value) (output []value) {
	p.rejoin("break", func() {
		output = p.eachItem(items, name, func() (turn []value) {
			p.rejoin("continue", func() { turn = body() })
			return turn
		})
	})
	return output
}

// eachItem gives a variable each item in turn. Once the budget runs low, one turn stands for the rest.
func (p *session) eachItem(items []value, name string, body func() []value) (output []value) {
	items = p.itemised(items)
	for i := 0; i < len(items) && p.alive(); i++ {
		item := items[i]
		if rest := items[i:]; len(rest) > 1 && p.Thrifty() {
			item, i = p.oneOf(rest...), len(items)
		}
		if item.kind == text {
			item.text = p.Pick(item.text)
		}
		runs := yes
		if item.optional || item.vague() {
			runs = maybe
		}
		p.Tick()
		output = append(output, emitted(p.branch(runs, func() value {
			p.assign(name, item)
			return p.collect(body())
		}, nil))...)
	}
	return output
}

// loop unrolls while and for as long as known values decide them. After that, what still changes is unknown.
func (p *session) loop(n *psparse.Node) (output []value) {
	start, condition, step, body := n.Kids[0], n.Kids[1], n.Kids[2], n.Kids[3]
	p.run(start)
	p.rejoin("break", func() {
		for turn, doubtful := 0, 0; p.alive(); turn++ {
			goesOn := yes
			if !condition.Empty() && (turn > 0 || n.Text != "do") {
				goesOn = p.valueOf(condition).truth()
			}
			if goesOn == no || doubtful == limit.UncertainTurns {
				return
			}
			mayEnd := doubtful > 0 || goesOn == maybe || p.jumps["break"] != nil
			if mayEnd || turn >= limit.LoopTurns || p.Thrifty() {
				doubtful++
			}
			before := p.copyOfState()
			output = append(output, emitted(p.branch(goesOn, func() (result value) {
				p.rejoin("continue", func() { result = p.collect(p.run(body)) })
				p.run(step)
				return result
			}, nil))...)
			if doubtful == limit.UncertainTurns-1 {
				p.forgetChanges(before)
			}
		}
	})
	return output
}

func (p *session) forgetChanges(before state) {
	var changed []slot
	for name, v := range p.state {
		if !v.equal(before.orAbsent(name)) {
			changed = append(changed, name)
		}
	}
	slices.SortFunc(changed, slot.compare)
	for _, name := range changed {
		p.set(name, p.oneOf(p.state[name], p.derived(p.state[name])))
	}
}

// try takes any catch block to be possible, since any command may fail.
func (p *session) try(n *psparse.Node) (output []value) {
	body, finally, catches := n.Kids[0], n.Kids[1], n.Kids[2:]
	if len(catches) == 0 {
		output = p.run(body)
	} else {
		thrown := p.catch("throw", func() { output = p.run(body) })
		passed := p.copyOfState()
		if p.state = p.merged(p.state, thrown); !p.alive() {
			p.state, p.last = p.last, nil
		}
		p.Perhaps(passed != nil || thrown == nil, func() {
			caught := p.ways(len(catches), func(way int) value {
				p.assign("_", unknown)
				return p.collect(p.run(catches[way]))
			})
			output = append(output, optionally(emitted(caught))...)
		})
		p.state = p.merged(passed, p.state)
	}
	if p.alive() {
		return append(output, p.run(finally)...)
	}
	p.state, p.last = p.last, nil
	output = append(output, p.run(finally)...)
	p.last, p.state = p.state, nil
	return output
}

func (p *session) pipeline(n *psparse.Node) (carried []value) {
	for i, stage := range n.Kids {
		switch stage.Kind {
		case psparse.Command:
			carried = p.command(stage, flatten(carried), i > 0)
		case psparse.Redirect:
			carried = p.redirect(stage, carried)
		default:
			carried = emitted(p.eval(stage))
		}
	}
	return carried
}

func (p *session) redirect(n *psparse.Node, output []value) (left []value) {
	data := p.lines(output)
	if !word.In(strings.TrimRight(n.Text, ">")+">", "> 1> *>") {
		data, left = word.Unknown, output
	}
	p.each(p.eval(n.Kids[0]), func(target value) value {
		if target.kind == null || p.testing {
			return target
		}
		return p.act(n.Text, func(s *scene.Step) value {
			write(s, Path(s, p.string(target)), data, strings.HasSuffix(n.Text, ">>"))
			return value{}
		})
	})
	return left
}

func write(s *scene.Step, file, data string, appends bool) {
	if appends {
		s.Append(file, data)
	} else {
		s.Write(file, data)
	}
}

// lines gives items as the text of a file.
func (p *session) lines(items []value) string {
	if len(items) == 0 {
		return ""
	}
	joined := p.join(flatten(items), "\n")
	// A hole alone may be the whole of a file or a download, and must stay recognisable as that.
	if word.Blank(joined) {
		return joined
	}
	return joined + "\n"
}
