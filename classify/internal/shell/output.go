package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// capture takes output on its way into the state, where each branch keeps its own.
type capture struct{ pending strings.Builder }

// outcome is one way in which captured code may end.
type outcome struct {
	text   string
	status status
}

// substitution holds the outcomes of a command substitution under some choices.
type substitution struct {
	under    []choice
	outcomes []outcome
}

func (w walker) drain(result flow) flow {
	if w.capture == nil || w.capture.pending.Len() == 0 {
		return result
	}
	printed := w.capture.pending.String()
	w.capture.pending.Reset()
	return result.each(func(st *state) *state {
		before := st.get(keyOutput).values
		if len(before) > limit.Alternatives {
			before = []value{scalar(w.Derive(outputTexts(before)...))}
		}
		after := make([]value, len(before))
		for i := range before {
			after[i] = value{items: []string{printed}, before: &before[i]}
		}
		return st.set(keyOutput, after...)
	})
}

func outputTexts(values []value) []string {
	texts := make([]string, len(values))
	for i := range values {
		var chunks []string
		for v := &values[i]; v != nil; v = v.before {
			chunks = append(chunks, v.text())
		}
		slices.Reverse(chunks)
		texts[i] = strings.Join(chunks, "")
	}
	return texts
}

// outcomes walks a body in a subshell and returns what it may print.
func (w walker) outcomes(st *state, body func(walker, *state) flow) []outcome {
	c := &capture{}
	w.capture = c
	w = w.bind(descriptor{n: "1", sink: func(_ *scene.Step, data string) { c.pending.WriteString(data) }})
	result := w.drain(w.subshell(st.put(keyOutput, ""), body))
	var all []outcome
	for status, end := range [...]*state{yes: result.ok, no: result.failed} {
		if end != nil {
			for _, text := range outputTexts(end.get(keyOutput).values) {
				all = addOutcome(all, outcome{text, statusOf(status == int(yes))})
			}
		}
	}
	if all == nil {
		// The body never ends, but what it prints is still read.
		all = []outcome{{w.Derive(c.pending.String()), maybe}}
	}
	return all
}

func addOutcome(all []outcome, o outcome) []outcome {
	i := slices.IndexFunc(all, func(old outcome) bool { return old.text == o.text })
	if i < 0 {
		return append(all, o)
	}
	if all[i].status != o.status {
		all[i].status = maybe
	}
	return all
}

func textsOf(all []outcome) []string { return slice.Map(all, func(o outcome) string { return o.text }) }

// output is outcomes as one piece of data.
func (w walker) output(st *state, body func(walker, *state) flow) string {
	texts := textsOf(w.outcomes(st, body))
	if len(texts) > 1 {
		// Printing nothing has no effect that printing something lacks.
		texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" && w.capture == nil })
	}
	return w.OneOf(texts...)
}

func (p *pass) commandSubstitution(node *syntax.CmdSubst) string {
	known, ok := p.substituted[node]
	if !ok || p.blurred || !slices.Equal(known.under, p.choices[:p.next]) {
		known = substitution{under: p.taken(), outcomes: p.substitute(node)}
		if p.substituted == nil {
			p.substituted = map[*syntax.CmdSubst]substitution{}
		}
		p.substituted[node] = known
	}
	if i := p.choose(len(known.outcomes)); i >= 0 {
		p.status = known.outcomes[i].status
		return known.outcomes[i].text
	}
	p.status = maybe
	return p.Derive(textsOf(known.outcomes)...)
}

func (p *pass) substitute(node *syntax.CmdSubst) []outcome {
	if len(node.Stmts) == 1 && onlyRedirectsInput(node.Stmts[0]) {
		return []outcome{{p.trimmed(p.step().Read(p.text(node.Stmts[0].Redirs[0].Word))), maybe}}
	}
	var all []outcome
	for _, o := range p.testing().outcomes(p.st, func(w walker, st *state) flow { return w.statements(st, node.Stmts) }) {
		// Neither a step that may fail nor output that guard does not model may turn "$(cd x && pwd)/bin" into /bin.
		o.text = cmp.Or(o.text, word.Unknown)
		for _, option := range p.Options(o.text) {
			text := p.trimmed(option)
			if callsOneTool(node) {
				text = p.AsToolSetup(text)
			}
			all = addOutcome(all, outcome{text, o.status})
		}
	}
	return all
}

func onlyRedirectsInput(statement *syntax.Stmt) bool {
	return statement.Cmd == nil && len(statement.Redirs) == 1 && statement.Redirs[0].Op == syntax.RdrIn
}

// trimmed drops final newlines, also from text that is yet to be worked out.
func (p *pass) trimmed(text string) string {
	text = strings.TrimRight(text, "\n")
	return p.Amend(text, func(filled string) string { return strings.TrimRight(filled, "\n") })
}

func callsOneTool(node *syntax.CmdSubst) bool {
	if len(node.Stmts) != 1 {
		return false
	}
	simple, ok := node.Stmts[0].Cmd.(*syntax.CallExpr)
	return ok && len(simple.Args) > 0 && !word.In(path.Base(spelled(simple.Args[0].Parts)), "echo printf cat head tail sed awk jq sh bash zsh")
}

func (p *pass) processSubstitution(node *syntax.ProcSubst) string {
	body := func(w walker, st *state) flow { return w.statements(st, node.Stmts) }
	if node.Op != syntax.CmdOut {
		return p.Stream(p.output(p.st, body))
	}
	stream, w := p.Stream(""), p.walker
	p.afterwards = append(p.afterwards, func() {
		w.bind(descriptor{n: "0", data: w.Read(stream), fed: true}).subshell(p.st, body)
	})
	return stream
}
