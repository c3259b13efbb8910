package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// simple evaluates a command that holds no statements of its own. outer is the step without the command's line on the trail.
func (p *pass) simple(statement *syntax.Stmt, outer *scene.Step) flow {
	p.Step = p.As("the redirection")
	if cmd, ok := statement.Cmd.(*syntax.CallExpr); ok {
		return p.finish(p.callExpr(cmd, statement.Redirs, outer))
	}
	p.open(statement.Redirs, false)
	result := yes
	switch cmd := statement.Cmd.(type) {
	case *syntax.DeclClause:
		p.declare(cmd)
	case *syntax.TestClause:
		result = p.condition(cmd.X)
	case *syntax.ArithmCmd:
		return p.finish(p.nonZero(cmd.X))
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			p.arithmetic(expr)
		}
		result = maybe
	}
	return p.finish(result.flow(p.st))
}

func (p *pass) callExpr(cmd *syntax.CallExpr, redirections []*syntax.Redirect, outer *scene.Step) flow {
	if len(cmd.Args) > 0 && len(cmd.Args[0].Parts) > 0 {
		// Unless extglob is on, bash reads !(command) as a negated subshell.
		if glob, ok := cmd.Args[0].Parts[0].(*syntax.ExtGlob); ok {
			return either(p.isolated(p.st, func(w walker, st *state) flow { return w.code(st, glob.Pattern.Value) }).any())
		}
	}
	argv := p.fields(cmd.Args...)
	if p.ended && len(argv) > 0 && argv[0] == ":" {
		return p.jump("exit", []string{"exit", "1"})
	}
	if len(argv) > 0 {
		p.Label = p.Display(path.Base(argv[0]))
	}
	p.trace(argv...)
	p.argv = argv
	lasting := len(argv) == 1 && argv[0] == "exec"
	inherited := len(p.redirected)
	p.open(redirections, lasting)
	if lasting {
		p.process.descriptors = append(slices.Clip(p.process.descriptors), p.redirected[inherited:]...)
	}
	before := p.st
	for _, assignment := range cmd.Assigns {
		if p.assignment(assignment); len(argv) > 0 {
			p.st = p.st.export(assignment.Name.Value)
		}
	}
	if len(argv) == 0 {
		return p.status.flow(p.st)
	}
	onlyUnknown := len(argv) == 1 && word.Blank(p.Resolve(argv[0])) && !p.Selects(argv[0])
	if onlyUnknown && len(p.Foreign(argv[0])) == 0 && !isQuoted(cmd.Args[0]) {
		p.As("the command").Code(argv[0])
	}
	return p.dispatch(argv, outer).each(func(st *state) *state {
		for _, assignment := range cmd.Assigns {
			st = st.store(assignment.Name.Value, before.get(assignment.Name.Value))
		}
		return st
	})
}

// trace prints words as set -x does.
func (p *pass) trace(words ...string) {
	if p.st.only(keyTrace) != "" {
		p.step().As("set -x").PrintErr(p.Derive(words...))
	}
}

func isQuoted(w *syntax.Word) bool {
	_, quoted := w.Parts[0].(*syntax.DblQuoted)
	return quoted
}

func (p *pass) dispatch(argv []string, outer *scene.Step) flow {
	name := argv[0]
	// Whether aliases are expanded depends on how the shell was started, so both readings count.
	if alias := p.lookUp(keyAlias + name); !alias.unset {
		st := p.st.store(keyAlias+name, nil).set(keyArguments, value{items: argv[1:]})
		p.within(p.Via("alias "+name)).isolated(st, func(w walker, st *state) flow { return w.code(st, alias.text()+` "$@"`) })
	}
	if defined := p.lookUp(keyFunction + name); !defined.unset && word.Digits(defined.text()) {
		return p.callOnce(p.process.shared.functions[parseNumber(defined.text()).n], argv, outer)
	}
	return p.command(argv)
}

// command runs a builtin or a program, passing functions by.
func (p *pass) command(argv []string) flow {
	if result, ok := p.builtin(argv[0], argv[1:]); ok {
		return result
	}
	s := p.step()
	s.Outcome = new(scene.Outcome)
	s.Exec(argv...)
	return [...]status{scene.Either: maybe, scene.Success: yes, scene.Failure: no}[*s.Outcome].flow(p.st)
}

// step gives the scene's view of the shell at this point.
func (p *pass) step() *scene.Step {
	s := *p.Step
	s.Dir = p.dir()
	input := p.descriptor("0")
	s.Stdin, s.Fed, s.Out, s.Err = input.data, input.fed, p.descriptor("1").sink, p.descriptor("2").sink
	st, outer := p.st, p.Step
	s.Env = func(name string) (string, bool) {
		v := st.get(name)
		inherited, wasExported := outer.Changed(name)
		handedOn := v.isExported() || wasExported || word.In(name, "HOME PATH TMPDIR")
		if v == nil || strings.HasPrefix(name, " ") || !handedOn {
			return inherited, wasExported
		}
		var texts []string
		for _, alternative := range v.values {
			if alternative.inherited {
				alternative = scalar(outer.Var(name))
			}
			texts = append(texts, alternative.text())
		}
		return outer.OneOf(texts...), true
	}
	return &s
}
