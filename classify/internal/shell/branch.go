package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/word"
)

// links lists a chain of operators of one kind from left to right, since recursing down a long one would overflow the stack.
func links(cmd *syntax.BinaryCmd, ops ...syntax.BinCmdOperator) (first *syntax.Stmt, rest []*syntax.BinaryCmd) {
	for {
		rest = append(rest, cmd)
		checkCount(len(rest))
		left, ok := cmd.X.Cmd.(*syntax.BinaryCmd)
		isPlain := !cmd.X.Negated && len(cmd.X.Redirs) == 0
		if !ok || !slices.Contains(ops, left.Op) || !isPlain {
			slices.Reverse(rest)
			return cmd.X, rest
		}
		cmd = left
	}
}

func (w walker) testing() walker {
	w.tested = true
	return w
}

// andOr takes "a && b" for a sequence, in which b is as sure as a, unless a only asks a question.
func (w walker) andOr(st *state, cmd *syntax.BinaryCmd) flow {
	first, rest := links(cmd, syntax.AndStmt, syntax.OrStmt)
	start := w.Mark()
	result := w.testing().statement(st, first)
	asked := isQuestion(first)
	for i, link := range rest {
		next := w
		next.tested = w.tested || i < len(rest)-1
		if link.Op == syntax.AndStmt {
			w.Perhaps(asked && result.undecided(), func() { result = flow{failed: result.failed}.or(next.statement(result.ok, link.Y)) })
		} else {
			w.Perhaps(result.undecided(), func() {
				w.IfFailed(start, w.Mark(), func() { result = flow{ok: result.ok}.or(next.statement(result.failed, link.Y)) })
			})
		}
		asked = asked || isQuestion(link.Y)
	}
	return result
}

// isQuestion reports a statement that is run for its exit status alone.
func isQuestion(statement *syntax.Stmt) bool {
	switch cmd := statement.Cmd.(type) {
	case *syntax.TestClause, *syntax.ArithmCmd:
		return true
	case *syntax.BinaryCmd:
		return statement.Negated || isQuestion(cmd.Y)
	case *syntax.CallExpr:
		const questions = "[ test command which type hash grep egrep rg pgrep cmp diff"
		return statement.Negated || len(cmd.Args) > 0 && word.In(spelled(cmd.Args[0].Parts), questions)
	}
	return statement.Negated
}

func (w walker) pipeline(st *state, cmd *syntax.BinaryCmd) flow {
	statement, rest := links(cmd, syntax.Pipe, syntax.PipeAll)
	run := func(w walker, st *state) flow { return w.statement(st, statement) }
	stage := w
	for _, link := range rest {
		data := stage.output(st, func(w walker, st *state) flow {
			if link.Op == syntax.PipeAll {
				w = w.bind(w.descriptor("1").as("2"))
			}
			return run(w, st)
		})
		stage, statement = w.bind(descriptor{n: "0", data: data, fed: true}), link.Y
	}
	return either(stage.isolated(st, run).any())
}

func (w walker) ifClause(st *state, clause *syntax.IfClause) flow {
	var result flow
	ways := w.Ways()
	defer func() { ways.End() }()
	for ; clause != nil && st != nil; clause = clause.Else {
		if len(clause.Cond) == 0 {
			return result.or(w.statements(st, clause.Then))
		}
		start := w.Mark()
		condition := w.testing().statements(st, clause.Cond)
		end := w.Mark()
		if !ways.Several() {
			ways = w.Ways()
		}
		then := func() {
			if result = result.or(w.statements(condition.ok, clause.Then)); condition.undecided() {
				ways.Next()
			}
		}
		if clause.Cond[len(clause.Cond)-1].Negated {
			w.IfFailed(start, end, then)
		} else if then(); start < end && clause.Else != nil {
			w.IfFailed(start, end, func() { result = result.or(w.ifClause(condition.failed, clause.Else)) })
			return result
		}
		st = condition.failed
	}
	return result.or(flow{ok: st})
}

func (w walker) caseClause(st *state, clause *syntax.CaseClause) flow {
	// The passes only sort states into the items, so that each item is walked once.
	entries := make([]*state, len(clause.Items))
	result := w.each(st, func(p *pass) flow {
		subject := p.Resolve(p.text(clause.Word))
		for i, item := range clause.Items {
			matched := p.matchesAny(item.Patterns, subject)
			if matched != no {
				entries[i] = merge(entries[i], p.st)
			}
			if matched == yes && item.Op != syntax.Resume && item.Op != syntax.ResumeKorn {
				return flow{}
			}
		}
		return flow{ok: p.st}
	})
	undecided := result.ok != nil || len(slices.DeleteFunc(slices.Clone(entries), func(st *state) bool { return st == nil })) > 1
	var carried *state
	for i, item := range clause.Items {
		var ended flow
		w.Perhaps(undecided, func() { ended = w.statements(merge(entries[i], carried), item.Stmts) })
		carried = nil
		if item.Op != syntax.Break {
			carried = ended.any()
		}
		if item.Op != syntax.Fallthrough || i == len(clause.Items)-1 {
			result = result.or(ended)
		}
	}
	return result
}

func (p *pass) matchesAny(patterns []*syntax.Word, subject string) status {
	result := no
	for _, pattern := range patterns {
		result = or(result, matches(p.pattern(pattern), subject))
	}
	return result
}

func matches(pattern, subject string) status {
	switch {
	case pattern == word.Star:
		return yes
	case !word.Known(pattern) || !word.Definite(subject):
		return maybe
	}
	return statusOf(word.Match(pattern, subject))
}
