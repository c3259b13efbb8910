// Package findexpr reads find's expressions, and tells which paths may reach each of their actions.
package findexpr

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Verb is what an action does with a path.
type Verb int

// The verbs.
const (
	Print  Verb = iota
	Delete      // -delete
	Write       // Words holds the file that takes the names
	Exec        // Words holds the command
	prune
)

// Action is a part of an expression that does something.
type Action struct {
	Verb  Verb
	Words []string
}

// Query is a parsed find command.
type Query struct {
	Roots   []string
	Actions []*Action

	expression         *node
	minDepth, maxDepth int
	rest               []string
	nesting            int
}

// node is an operator over its operands, a test with its argument, or an action.
type node struct {
	op       string
	argument string
	operands []*node
	action   *Action
	matches  func(string) bool
}

const (
	oneArgument = "-name -iname -path -ipath -wholename -iwholename -regex -iregex -type -xtype -lname -ilname -size -perm -user -group " +
		"-uid -gid -links -inum -samefile -fstype -used -context -amin -atime -anewer -cmin -ctime -cnewer -mmin -mtime -Bmin -Btime " +
		"-flags -regextype -maxdepth -mindepth -printf -files0-from"
	options = "-depth -d -xdev -mount -follow -noleaf -daystart -ignore_readdir_race -nowarn -warn -regextype -maxdepth -mindepth -true"
)

// ParseFind reads find's arguments. It makes what it can of ones that find would reject.
func ParseFind(argv []string) *Query {
	q := &Query{rest: argv, maxDepth: math.MaxInt}
	for word.In(q.peek(), "-H -L -P -E -X -x -s -d -f -- -O1 -O2 -O3") {
		q.take()
	}
	for len(q.rest) > 0 && !strings.HasPrefix(q.peek(), "-") && !word.In(q.peek(), "( !") {
		q.Roots = append(q.Roots, q.take())
	}
	q.Roots = slice.Or(q.Roots, ".")
	q.expression = &node{op: ","}
	for len(q.rest) > 0 {
		q.expression.operands = append(q.expression.operands, q.alternatives())
		q.take()
	}
	if len(q.Actions) == 0 {
		q.expression = &node{op: "-a", operands: []*node{q.expression, q.act(Print, nil)}}
	}
	return q
}

func (q *Query) peek() string { return slice.At(q.rest, 0) }

func (q *Query) take() string {
	arg := q.peek()
	q.rest = q.rest[min(1, len(q.rest)):]
	return arg
}

func (q *Query) alternatives() *node {
	either := &node{op: "-o"}
	for {
		all := &node{op: "-a"}
		for len(q.rest) > 0 && !word.In(q.peek(), "-o -or ) ,") {
			all.operands = append(all.operands, q.primary())
		}
		if either.operands = append(either.operands, all); !word.In(q.peek(), "-o -or") {
			return either
		}
		q.take()
	}
}

func (q *Query) primary() *node {
	q.nesting++
	defer func() { q.nesting-- }()
	switch op := q.take(); {
	case q.nesting > limit.Nesting:
		return &node{op: "?"}
	case op == "(":
		defer q.take()
		return q.alternatives()
	case op == "!" || op == "-not":
		return &node{op: "!", operands: []*node{q.primary()}}
	case op == "-a" || op == "-and":
		return &node{op: "-true"}
	case op == "-delete":
		return q.act(Delete, nil)
	case op == "-prune":
		return &node{action: &Action{Verb: prune}}
	case word.In(op, "-exec -execdir -ok -okdir"):
		return q.act(Exec, q.command())
	case word.In(op, "-fprint -fprint0 -fls -fprintf"):
		n := q.act(Write, []string{q.take()})
		if op == "-fprintf" {
			q.take()
		}
		return n
	case word.In(op, "-print -print0 -ls -printf"):
		q.test(op)
		return q.act(Print, nil)
	default:
		return q.test(op)
	}
}

func (q *Query) command() []string {
	end := 0
	closes := func(i int) bool { return q.rest[i] == ";" || q.rest[i] == "+" && slice.At(q.rest, i-1) == "{}" }
	for end < len(q.rest) && !closes(end) {
		end++
	}
	words := slices.Clone(q.rest[:end])
	q.rest = q.rest[min(end+1, len(q.rest)):]
	return words
}

func (q *Query) act(verb Verb, words []string) *node {
	q.Actions = append(q.Actions, &Action{verb, words})
	return &node{action: q.Actions[len(q.Actions)-1]}
}

func (q *Query) test(op string) *node {
	n := &node{op: op}
	if !strings.HasPrefix(op, "-") {
		return &node{op: "?"}
	}
	if word.In(op, oneArgument) || strings.HasPrefix(op, "-newer") {
		n.argument = word.Plain(q.take())
	}
	if depth, err := strconv.Atoi(n.argument); err == nil && op == "-maxdepth" {
		q.maxDepth = depth
	} else if err == nil && op == "-mindepth" {
		q.minDepth = depth
	}
	if word.In(op, options) || op == "-name" && n.argument == "*" {
		n.op = "-true"
	}
	return n
}
