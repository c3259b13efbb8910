package filter

import (
	"cmp"
	"maps"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

const matchCost = 8

type awkRun struct {
	patterns
	out       strings.Builder
	variables map[string]string
	// fields holds the record, then its fields.
	fields []string
	// leaving is "next" or "exit" while such a statement takes effect.
	leaving string
	work    int
}

// Apply implements [Func]. It knows programs without loops and functions, and prints nothing that they redirect.
func (a *Awk) Apply(text string) (string, bool) {
	if a.Broken {
		return "", false
	}
	r := awkRun{variables: map[string]string{"FS": " ", "OFS": " ", "ORS": "\n"}, fields: []string{""}}
	maps.Copy(r.variables, a.variables)
	r.rules(a.rules, "BEGIN")
	for i, line := range splitLines(text) {
		if r.leaving == "exit" || r.failed {
			break
		}
		r.variables["NR"], r.variables["FNR"] = strconv.Itoa(i+1), strconv.Itoa(i+1)
		r.setField(0, line)
		r.rules(a.rules, "")
	}
	r.rules(a.rules, "END")
	return r.out.String(), !r.failed && r.variables["RS"] == ""
}

func (r *awkRun) rules(rules []*node, phase string) {
	r.leaving = ""
	for _, rule := range rules {
		condition, own := rule.kids[0], ""
		if condition != nil && condition.op == variableNode && word.In(condition.text, "BEGIN END") {
			condition, own = nil, condition.text
		}
		due := own == phase && r.leaving == ""
		if due && (condition == nil || r.test(condition)) {
			r.value(rule.kids[1])
		}
	}
}

func (r *awkRun) test(n *node) bool {
	value := r.value(n)
	return value != "" && value != "0"
}

func (r *awkRun) number(n *node) int {
	number, _ := strconv.Atoi(Unmark(r.value(n)))
	return number
}

func (r *awkRun) value(n *node) string {
	if r.failed {
		return ""
	}
	value := r.evaluate(n)
	r.work += len(value) + maxOutput/limit.FilterSteps
	r.failed = r.failed || r.work > 4*maxOutput
	return value
}

func (r *awkRun) evaluate(n *node) string {
	switch n.op {
	case literalNode:
		return n.text
	case patternNode:
		return truth(r.pattern(n).matches(r.fields[0]))
	case variableNode:
		return r.variables[r.key(n)]
	case "$":
		i := r.number(n.kids[0])
		return slice.At(r.fields, i)
	case listNode:
		return r.list(n.kids)
	case printNode:
		r.print(n)
	case redirectNode:
	case "next", "exit":
		r.leaving = n.op
	case "?":
		if r.test(n.kids[0]) {
			return r.value(n.kids[1])
		}
		return r.value(n.kids[2])
	case "=":
		value := r.value(n.kids[1])
		if n.text != "" {
			value = r.arithmetic(n.text, r.value(n.kids[0]), value)
		}
		r.assign(n.kids[0], value)
		return value
	case callNode:
		return r.call(n.text, n.kids)
	default:
		return r.operate(n)
	}
	return ""
}

func (r *awkRun) list(nodes []*node) (last string) {
	for _, n := range nodes {
		if r.leaving == "" {
			last = r.value(n)
		}
	}
	return last
}

func (r *awkRun) operate(n *node) string {
	switch n.op {
	case "!":
		return truth(!r.test(n.kids[0]))
	case "&&":
		return truth(r.test(n.kids[0]) && r.test(n.kids[1]))
	case "||":
		return truth(r.test(n.kids[0]) || r.test(n.kids[1]))
	case "~", "!~":
		return truth(r.pattern(n.kids[1]).matches(r.value(n.kids[0])) == (n.op == "~"))
	case joinNode:
		return r.value(n.kids[0]) + r.value(n.kids[1])
	case "==", "!=", "<", "<=", ">", ">=":
		return truth(holds(n.op, compare(Unmark(r.value(n.kids[0])), Unmark(r.value(n.kids[1])))))
	case "+", "-", "*":
		return r.arithmetic(n.op, r.value(n.kids[0]), r.value(n.kids[1]))
	}
	r.failed = true
	return ""
}

func (r *awkRun) arithmetic(op, left, right string) string {
	a, leftOK := numberOr(left, 0)
	b, rightOK := numberOr(right, 0)
	i := strings.Index("+-*", op)
	if !leftOK || !rightOK || i < 0 {
		r.failed = true
		return ""
	}
	return strconv.Itoa([...]int{a + b, a - b, a * b}[i])
}

func compare(left, right string) int {
	a, leftOK := numberOr(left, 0)
	b, rightOK := numberOr(right, 0)
	if leftOK && rightOK {
		return cmp.Compare(a, b)
	}
	return strings.Compare(left, right)
}

func holds(op string, order int) bool {
	if op == "!=" {
		return order != 0
	}
	return strings.Contains(op, "<=>"[order+1:order+2])
}

func truth(b bool) string {
	if b {
		return "1"
	}
	return "0"
}

func (r *awkRun) pattern(n *node) pattern {
	if n.op == patternNode {
		return r.get(n.text, Extended, false)
	}
	return r.get(Unmark(r.value(n)), Extended, false)
}

func (r *awkRun) key(n *node) string {
	r.failed = r.failed || n.text == "ENVIRON"
	return strings.Join(append([]string{n.text}, slice.Map(n.kids, r.value)...), " ")
}

func (r *awkRun) assign(target *node, value string) {
	if target.op == "$" {
		r.setField(r.number(target.kids[0]), value)
	} else {
		r.variables[r.key(target)] = value
	}
}

func (r *awkRun) setField(i int, value string) {
	switch {
	case i < 0 || i > limit.AwkFields:
		r.failed = true
	case i == 0:
		r.fields = append([]string{value}, r.split(value, r.variables["FS"])...)
	default:
		r.fields = append(r.fields, make([]string, max(i+1-len(r.fields), 0))...)
		r.fields[i] = value
		r.fields[0] = strings.Join(r.fields[1:], r.variables["OFS"])
	}
	r.work += len(r.fields[0]) + len(r.fields)
	r.variables["NF"] = strconv.Itoa(len(r.fields) - 1)
}

func (r *awkRun) split(text, separator string) []string {
	switch {
	case separator == " ":
		return strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(plainRune(c)) })
	case text == "":
		return nil
	case len(separator) == 1:
		separator = translate(separator, Fixed)
	}
	return r.get(separator, Extended, false).split(text)
}

func (r *awkRun) print(n *node) {
	values := slice.Map(n.kids, r.value)
	if n.text == "printf" {
		r.out.WriteString(format(values))
		return
	}
	if len(values) == 0 {
		values = []string{r.value(wholeRecord())}
	}
	r.out.WriteString(strings.Join(values, r.variables["OFS"]) + r.variables["ORS"])
}

func wholeRecord() *node { return &node{op: "$", kids: []*node{{op: literalNode, text: "0"}}} }

func (r *awkRun) call(name string, given []*node) string {
	argument := func(i int, otherwise *node) *node { return cmp.Or(slice.At(given, i), otherwise) }
	none := &node{op: otherNode}
	switch name {
	case "length":
		return strconv.Itoa(utf8.RuneCountInString(r.value(argument(0, wholeRecord()))))
	case "substr":
		rest := &node{op: literalNode, text: strconv.Itoa(maxOutput)}
		return substring(r.value(argument(0, none)), r.number(argument(1, none)), r.number(argument(2, rest)))
	case "index":
		return strconv.Itoa(strings.Index(Unmark(r.value(argument(0, none))), Unmark(r.value(argument(1, none)))) + 1)
	case "tolower":
		return mapRunes(r.value(argument(0, none)), unicode.ToLower)
	case "toupper":
		return mapRunes(r.value(argument(0, none)), unicode.ToUpper)
	case "sprintf":
		return format(slice.Map(given, r.value))
	case "sub", "gsub":
		target := argument(2, wholeRecord())
		old := r.value(target)
		// Each byte may be a match, which costs far more than a copy.
		if r.work += matchCost * len(old); r.work > 4*maxOutput {
			break
		}
		text, changed := r.pattern(argument(0, none)).replace(old, r.value(argument(1, none)), 1, name == "gsub")
		if changed {
			r.assign(target, text)
		}
		return truth(changed)
	case "split":
		separator := argument(2, &node{op: variableNode, text: "FS"})
		if separator.op == patternNode {
			separator = &node{op: literalNode, text: "(" + separator.text + ")"}
		}
		parts := r.split(r.value(argument(0, none)), r.value(separator))
		for i, part := range parts {
			r.variables[argument(1, none).text+" "+strconv.Itoa(i+1)] = part
		}
		return strconv.Itoa(len(parts))
	}
	r.failed = true
	return ""
}
