package findexpr

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// truth says which results a test may have.
type truth struct{ yes, no bool }

func exactly(b bool) truth { return truth{b, !b} }

var either = truth{true, true}

// visit is the evaluation of the expression for one path.
type visit struct {
	// path is as find would print it. It is empty to ask what holds for every file.
	path string
	kind world.Kind
	// reached holds the actions that may be run, and certain those that must.
	reached, certain []*Action
}

// Selection returns the paths under a root that may reach an action.
func (q *Query) Selection(root string, action *Action) scene.Selection {
	evaluate := func(relative string, kind world.Kind) visit {
		v := visit{path: strings.TrimSuffix(strings.TrimSuffix(root, "/")+"/"+relative, "/"), kind: kind}
		v.evaluate(q.expression, true)
		return v
	}
	selection := scene.Selection{Root: root}
	everyFile := visit{kind: world.File}
	everyFile.evaluate(q.expression, true)
	if slices.Contains(everyFile.certain, action) && q.minDepth <= 1 && q.maxDepth > maxShallow {
		return selection
	}
	selection.Match = func(relative string, kind world.Kind) bool {
		return depth(relative) >= q.minDepth && depth(relative) <= q.maxDepth && slices.Contains(evaluate(relative, kind).reached, action)
	}
	selection.Prune = func(relative string) bool {
		return depth(relative) >= q.maxDepth || slices.ContainsFunc(evaluate(relative, world.Dir).certain, func(a *Action) bool { return a.Verb == prune })
	}
	return selection
}

// maxShallow is the greatest -maxdepth that still leaves part of a tree alone.
const maxShallow = 8

func depth(relative string) int {
	if relative == "" {
		return 0
	}
	return strings.Count(relative, "/") + 1
}

func (v *visit) evaluate(n *node, certain bool) truth {
	if n.action != nil {
		if v.reached = append(v.reached, n.action); certain {
			v.certain = append(v.certain, n.action)
		}
		return truth{yes: true, no: n.action.Verb == Exec && v.path != ""}
	}
	switch n.op {
	case "!":
		t := v.evaluate(n.operands[0], certain)
		return truth{t.no, t.yes}
	case "-a":
		all := exactly(true)
		for i := 0; i < len(n.operands) && all.yes; i++ {
			t := v.evaluate(n.operands[i], certain && !all.no)
			all = truth{t.yes, all.no || t.no}
		}
		return all
	case "-o":
		some := exactly(false)
		for i := 0; i < len(n.operands) && some.no; i++ {
			t := v.evaluate(n.operands[i], certain && !some.yes)
			some = truth{some.yes || t.yes, t.no}
		}
		return some
	case ",":
		last := exactly(true)
		for _, operand := range n.operands {
			last = v.evaluate(operand, certain)
		}
		return last
	}
	return v.test(n)
}

func (v *visit) test(n *node) truth {
	subject, pattern := v.path, n.argument
	if strings.HasPrefix(n.op, "-i") {
		subject, pattern = strings.ToLower(subject), strings.ToLower(pattern)
	}
	if strings.Trim(word.Fill(pattern, func(int) string { return "" }), "*?.") != "" {
		// Beside some known text, an unknown part can hide no more than a star would.
		pattern = word.Fill(pattern, func(int) string { return "*" })
	}
	switch op := strings.Replace(n.op, "-i", "-", 1); {
	case op == "-true" || op == "-false":
		return exactly(op == "-true")
	case !word.Known(pattern):
	case op == "-type", op == "-xtype" && v.kind != world.Link:
		return exactly(strings.Contains(pattern, map[world.Kind]string{world.File: "f", world.Dir: "d", world.Link: "l", world.Special: "p"}[v.kind]))
	case v.path == "":
	case op == "-name":
		return exactly(word.Match(word.Glob(pattern), path.Base(subject)))
	case (op == "-path" || op == "-wholename") && word.Known(subject):
		return exactly(word.Match(word.Glob(pattern), subject))
	case op == "-regex" && word.Known(subject):
		if n.matches == nil {
			n.matches = Regexp("^(?:" + strings.NewReplacer(`\(`, "(", `\)`, ")", `\|`, "|").Replace(pattern) + ")$")
		}
		return exactly(n.matches(subject))
	case op == "-empty":
		// Nothing is lost with an empty file or folder, so it is as good as not selected.
		return exactly(false)
	}
	return either
}

// Regexp returns a test that compiles its pattern only when it is used. A pattern that cannot be read matches everything.
func Regexp(pattern string) func(string) bool {
	compile := sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(pattern) })
	return func(text string) bool {
		compiled, err := compile()
		return err != nil || !word.Known(pattern) || compiled.MatchString(text)
	}
}
