package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// pass is one evaluation of a command. Wherever there are several possibilities it takes one, and
// the command is evaluated again for the others. So expansion deals only in single values, and a
// test narrows the variables that it looks at.
type pass struct {
	walker
	st *state

	choices []choice
	next    int
	// blurred is set on a last pass that stands for all the combinations not tried.
	blurred bool
	// substituted keeps command substitutions from being walked again for each later choice.
	substituted map[*syntax.CmdSubst]substitution
	// status is that of the last command substitution.
	status status
	// afterwards holds what is left to do once the command has run.
	afterwards []func()
	// argv holds the words of the command, once they are expanded.
	argv []string
	// ended is set once ${x:?} has met no value, which ends the shell.
	ended bool
}

type choice struct{ taken, of int }

// status is an exit status or a truth value.
type status int

const (
	yes status = iota
	no
	maybe
)

func statusOf(b bool) status {
	if b {
		return yes
	}
	return no
}

func (s status) flow(st *state) flow {
	switch s {
	case yes:
		return flow{ok: st}
	case no:
		return flow{failed: st}
	}
	return either(st)
}

// each evaluates a command once for every combination of possibilities.
func (w walker) each(st *state, evaluate func(*pass) flow) flow {
	var result flow
	if st == nil {
		return result
	}
	passes := 2 * limit.Alternatives
	if w.Thrifty() {
		passes = 1
	}
	p, ways := &pass{}, w.Ways()
	defer ways.End()
	for n := 1; ; n++ {
		*p = pass{walker: w, st: st, choices: p.choices, substituted: p.substituted, blurred: n > passes}
		result = result.or(evaluate(p))
		if p.blurred || !p.advance() {
			return result
		}
		w.Tick()
		ways.Next()
	}
}

func (p *pass) advance() bool {
	p.choices = p.choices[:p.next]
	for len(p.choices) > 0 {
		last := &p.choices[len(p.choices)-1]
		if last.taken++; last.taken < last.of {
			return true
		}
		p.choices = p.choices[:len(p.choices)-1]
	}
	return false
}

// choose takes one of n possibilities, or returns -1 for all at once.
func (p *pass) choose(n int) int {
	switch {
	case n == 1:
		return 0
	case p.blurred:
		return -1
	case p.next == len(p.choices):
		p.choices = append(p.choices, choice{of: n})
	}
	p.next++
	return min(p.choices[p.next-1].taken, n-1)
}

func (p *pass) chooseText(texts ...string) string {
	if i := p.choose(len(texts)); i >= 0 {
		return texts[i]
	}
	return p.blur(texts)
}

// blur stands for any of the texts. It keeps how they all begin, which may tell a host or a scratch folder.
func (p *pass) blur(texts []string) string {
	if len(texts) == 0 {
		return word.Unknown
	}
	common := word.Prefix(texts[0])
	for _, text := range texts {
		for !strings.HasPrefix(text, common) {
			common = common[:strings.LastIndexAny(common[:len(common)-1], "/:")+1]
		}
	}
	return common + p.Derive(texts...)
}

// lookUp returns one value of a variable, and holds the variable to it for the rest of the pass.
func (p *pass) lookUp(name string) value {
	if p.call != nil && (!strings.HasPrefix(name, " ") || name == keyDir) {
		p.process.shared.read = append(p.process.shared.read, name)
	}
	values := p.st.get(name).alternatives()
	i := p.choose(len(values))
	if i < 0 {
		all := slices.Concat(slice.Map(values, func(v value) []string { return v.items })...)
		return value{items: []string{p.blur(all)}, open: true}
	}
	if len(values) > 1 {
		p.st = p.st.set(name, values[i])
	}
	if values[i].inherited {
		return p.inherited(name)
	}
	return values[i]
}

func (p *pass) inherited(name string) value {
	switch {
	case name == "PWD":
		return scalar(p.dir())
	case name == "BASH_SOURCE" && p.ScriptPath() != "":
		return scalar(p.ScriptPath())
	case name == keyArguments:
		return anything()
	case strings.HasPrefix(name, " "):
		return value{unset: true}
	}
	text := p.chooseText(p.Options(p.Var(name))...)
	return value{items: []string{text}, open: !word.Known(text)}
}

func (p *pass) dir() string { return p.lookUp(keyDir).text() }

func (p *pass) assign(name string, v value) {
	if len(p.process.traps) > 0 {
		p.process.assigned = append(p.process.assigned, variable{name: name, values: []value{v}})
	}
	if p.st = p.st.set(name, v); p.st.only(keyExportAll) != "" {
		p.st = p.st.export(name)
	}
}

func (p *pass) taken() []choice { return slices.Clone(p.choices[:p.next]) }
