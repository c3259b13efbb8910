package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// descriptor is an open file descriptor: where writing to it goes, and what reading from it gives.
type descriptor struct {
	n    string
	sink scene.Sink
	data string
	fed  bool
}

func (d descriptor) as(n string) descriptor {
	d.n = n
	return d
}

func (w walker) descriptor(n string) descriptor {
	for _, list := range [...][]descriptor{w.redirected, w.process.descriptors} {
		for _, d := range slices.Backward(list) {
			if d.n == n {
				return d
			}
		}
	}
	return descriptor{n: n, sink: scene.Discard, data: word.Unknown, fed: true}
}

func (w walker) bind(d descriptor) walker {
	w.redirected = append(slices.Clip(w.redirected), d)
	return w
}

// redirect walks a statement's command with its redirections in place.
func (w walker) redirect(st *state, statement *syntax.Stmt) flow {
	switch statement.Cmd.(type) {
	case nil, *syntax.CallExpr, *syntax.DeclClause, *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause:
		return w.within(w.AtLine(int(statement.Pos().Line()))).each(st, func(p *pass) flow { return p.simple(statement, w.Step) })
	}
	if len(statement.Redirs) == 0 {
		return w.compound(st, statement.Cmd)
	}
	return w.each(st, func(p *pass) flow {
		p.Step = p.As("the redirection")
		p.open(statement.Redirs, false)
		return p.finish(p.compound(p.st, statement.Cmd))
	})
}

// finish ends a pass: files get what was written to them, and the states what was printed.
func (p *pass) finish(result flow) flow {
	for _, action := range p.afterwards {
		action()
	}
	return p.drain(result)
}

// open applies redirections. Lasting ones outlive the command, so each write takes effect at once.
func (p *pass) open(redirections []*syntax.Redirect, lasting bool) {
	for _, r := range redirections {
		n := "1"
		switch {
		case r.N != nil:
			n = r.N.Value
		case uses(r, syntax.RdrIn, syntax.RdrInOut, syntax.DplIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc):
			n = "0"
		}
		d, both := p.opened(r, lasting)
		p.walker = p.bind(d.as(n))
		if both {
			p.walker = p.bind(d.as("2"))
		}
	}
}

func uses(r *syntax.Redirect, operators ...syntax.RedirOperator) bool {
	return slices.Contains(operators, r.Op)
}

// opened also reports whether the redirection is one of standard output and standard error together.
func (p *pass) opened(r *syntax.Redirect, lasting bool) (descriptor, bool) {
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		return descriptor{sink: scene.Discard, data: p.heredoc(r), fed: true}, false
	case syntax.WordHdoc:
		return descriptor{sink: scene.Discard, data: p.text(r.Word) + "\n", fed: true}, false
	}
	target := strings.Join(p.fields(r.Word), " ")
	duplicates := r.Op == syntax.DplIn || r.Op == syntax.DplOut
	switch {
	case duplicates && strings.Trim(target, "0123456789-") == "":
		return p.descriptor(strings.TrimSuffix(target, "-")), false
	case duplicates && word.Blank(target):
		return p.descriptor(target), false
	}
	both := uses(r, syntax.RdrAll, syntax.RdrAllClob, syntax.AppAll, syntax.AppAllClob) ||
		r.Op == syntax.DplOut && r.N == nil
	if target == "/dev/null" {
		return descriptor{sink: scene.Discard, fed: true}, both
	}
	s := p.step()
	d := descriptor{sink: scene.Discard, fed: true}
	if r.Op == syntax.RdrIn || r.Op == syntax.RdrInOut || strings.HasPrefix(target, "/dev/") {
		d.data = s.Read(target)
	}
	if r.Op != syntax.RdrIn && r.Op != syntax.DplIn {
		appends := uses(r, syntax.AppOut, syntax.AppClob, syntax.AppAll, syntax.AppAllClob, syntax.RdrInOut)
		d.sink = p.fileSink(s, target, appends, lasting)
	}
	return d, both
}

func (p *pass) fileSink(s *scene.Step, target string, appends, lasting bool) scene.Sink {
	if lasting {
		s.WriteOrAppend(target, "", appends)
		return func(from *scene.Step, data string) { s.As(from.Label).Append(target, data) }
	}
	// The shell empties the file before the command can read it, as in "sort list > list".
	if !appends && p.reads(s, target) {
		s.WriteOrAppend(target, "", appends)
	}
	var written strings.Builder
	p.afterwards = append(p.afterwards, func() { s.WriteOrAppend(target, written.String(), appends) })
	return func(from *scene.Step, data string) {
		s.Label = from.Label
		written.WriteString(data)
	}
}

// reads reports whether the command is given a file by name, or its content as input.
func (p *pass) reads(s *scene.Step, file string) bool {
	return slices.Contains(p.argv, file) || slices.ContainsFunc(s.Origins(s.Stdin, scene.Stored), func(o capability.Origin) bool {
		resolved, _ := s.LocalPath(file)
		return o.Source == resolved
	})
}

func (p *pass) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	delimiter := r.Word.Lit()
	quoted := delimiter == "" || strings.Contains(delimiter, `\`)
	var b strings.Builder
	for i, part := range r.Hdoc.Parts {
		literal, ok := part.(*syntax.Lit)
		if !ok {
			b.WriteString(p.text(&syntax.Word{Parts: []syntax.WordPart{&syntax.DblQuoted{Parts: []syntax.WordPart{part}}}}))
			continue
		}
		text := literal.Value
		if r.Op == syntax.DashHdoc {
			text = stripTabs(text, i == 0)
		}
		if !quoted {
			text = unescape(text, "$`\\")
		}
		b.WriteString(text)
	}
	// Bash joins continued lines before it looks for the delimiter, and the parser does not.
	if !quoted && len(r.Hdoc.Parts) > 1 && strings.Contains("\n"+b.String(), "\n"+delimiter+"\n") {
		p.Opaque("a heredoc that ends earlier than it seems to")
	}
	return b.String()
}

func stripTabs(text string, atStart bool) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if atStart {
			line = strings.TrimLeft(line, "\t")
		}
		b.WriteString(line)
		atStart = true
	}
	return b.String()
}
