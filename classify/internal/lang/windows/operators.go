package windows

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
)

func (p *session) binary(operator string, left, right value) value {
	return p.combine([]value{left, right}, func(operands []value) value {
		result := p.operate(operator, operands[0], operands[1])
		p.Spend(result.size())
		return result
	})
}

const comparisons = "eq ne gt ge lt le like notlike match notmatch contains notcontains in notin replace split"

func (p *session) operate(operator string, left, right value) value {
	name, exactCase := strings.TrimPrefix(operator, "-"), false
	if len(name) > 1 && !word.In(name, comparisons) && word.In(name[1:], comparisons) {
		name, exactCase = name[1:], name[0] == 'c'
	}
	switch name {
	case "+":
		return p.add(left, right)
	case "", "*", "/", "%", "..":
		return p.calculate(operator, left, right)
	case "join":
		if !left.exact() && slices.ContainsFunc(left.spread(), func(item value) bool { return item.optional }) {
			return p.derived(left)
		}
		return textOf(p.join(left.spread(), p.string(right)))
	case "f":
		return p.format(p.string(left), emittedOrNull(right))
	case "replace":
		with := append(p.strings(emitted(right)), "", "")
		return p.mapTexts(left, func(s string) value { return p.replace(s, with[0], with[1], exactCase) })
	case "split":
		with := append(p.strings(emitted(right)), "", "")
		return listOf(p.mapTexts(left, func(s string) value {
			return p.split(s, with[0], word.Number(with[1], 0), exactCase)
		}).spread())
	case "as":
		return p.cast(right.text, left)
	case "in", "notin":
		return p.operate("-"+strings.Replace(name, "in", "contains", 1), right, left)
	case "contains", "notcontains":
		lacks := yes
		for _, item := range left.spread() {
			if equal := p.equals(item, right, exactCase); item.optional && equal == yes {
				lacks = both(lacks, maybe)
			} else {
				lacks = both(lacks, equal.not())
			}
		}
		return negated(lacks.not(), name).value()
	}
	if !word.In(name, comparisons) {
		return unknown
	}
	test := func(item value) truth { return negated(p.compare(name, item, right, exactCase), name) }
	if left.kind == list {
		return listOf(filter(left.spread(), test))
	}
	return test(left).value()
}

func negated(t truth, operator string) truth {
	if operator == "ne" || strings.HasPrefix(operator, "not") {
		return t.not()
	}
	return t
}

// filter keeps the items that may pass a test.
func filter(items []value, test func(value) truth) (kept []value) {
	for _, item := range items {
		if passes := test(item); passes != no {
			item.optional = item.optional || passes == maybe
			kept = append(kept, item)
		}
	}
	return kept
}

func (p *session) add(left, right value) value {
	switch {
	case left.kind == null:
		return right
	case left.kind == list, left.vague() && right.kind == list, left.kind == files:
		return listOf(slices.Concat(emitted(left), emitted(right)))
	case left.kind == table:
		for i, key := range right.keys {
			left = left.withField(key, right.items[i])
		}
		return left
	case left.kind == number, left.kind == boolean, left.vague() && right.kind == number:
		return p.calculate("+", left, right)
	}
	return textOf(p.string(left) + p.string(right))
}

func (p *session) calculate(operator string, left, right value) value {
	a, leftKnown := left.number()
	b, rightKnown := right.number()
	switch {
	case left.kind == null && operator == "*":
		return left
	case !leftKnown, !rightKnown, operator == "*" && left.kind == text, b == 0 && word.In(operator, "/ %"):
		return p.derived(left, right)
	case operator == "+":
		return numberOf(a + b)
	case operator == "-":
		return numberOf(a - b)
	case operator == "*":
		return numberOf(a * b)
	case operator == "/":
		return numberOf(a / b)
	case operator == "%":
		return numberOf(math.Mod(a, b))
	case !(math.Abs(b-a) < limit.LoopTurns):
		return unknown
	}
	var numbers []value
	for i := range int(math.Abs(b-a)) + 1 {
		numbers = append(numbers, numberOf(a+math.Copysign(float64(i), b-a)))
	}
	return listOf(numbers)
}

// compare applies an operator, or the one that it negates, to single values.
func (p *session) compare(name string, left, right value, exactCase bool) truth {
	switch name {
	case "eq", "ne":
		return p.equals(left, right, exactCase)
	case "like", "notlike":
		return p.testText(left, right, exactCase, func(s, pattern string) bool {
			return word.Match(word.Glob(pattern), s)
		})
	case "match", "notmatch":
		return p.match(left, right, exactCase)
	}
	a, leftKnown := left.number()
	b, rightKnown := right.number()
	if left.kind != number || !leftKnown || !rightKnown {
		return maybe
	}
	switch cmp.Compare(a, b) {
	case 1:
		return truthOf(name[0] == 'g')
	case -1:
		return truthOf(name[0] == 'l')
	}
	return truthOf(name[1] == 'e')
}

// equals converts the right value to the left one's type, as PowerShell does.
func (p *session) equals(left, right value, exactCase bool) truth {
	switch {
	case left.kind == null || right.kind == null:
		if left.vague() || right.vague() {
			return maybe
		}
		return truthOf(left.kind == right.kind)
	case left.kind == boolean:
		if left.truth() == no {
			return right.truth().not()
		}
		return right.truth()
	case left.kind == number:
		if n, ok := right.number(); ok {
			return truthOf(numberOf(n).text == left.text)
		}
	}
	return p.testText(left, right, exactCase, func(a, b string) bool { return a == b })
}

// testText decides a test of two texts that are known. That a path fails it proves nothing, since guard may spell the
// path in another way than the machine does.
func (p *process) testText(left, right value, exactCase bool, test func(a, b string) bool) truth {
	a, b := p.Reveal(p.string(left)), p.Reveal(p.string(right))
	if !word.Known(a) || !word.Known(b) {
		return maybe
	}
	if !exactCase {
		a, b = strings.ToLower(a), strings.ToLower(b)
	}
	p.Spend(len(a) * (1 + len(b)/16))
	if holds := test(a, b); holds || !isAbsolute(a) || !strings.ContainsAny(b, `\/`) {
		return truthOf(holds)
	}
	return maybe
}

func isAbsolute(p string) bool {
	onDrive := strings.Index(p, `:\`) == 1 || strings.Index(p, ":/") == 1
	return onDrive || strings.HasPrefix(p, "/") || strings.HasPrefix(p, `\\`)
}

// compile returns nil for a pattern that is not known, or that needs more than Go's expressions can do.
func (p *session) compile(pattern string, exactCase bool) *regexp.Regexp {
	const costPerByte = 256
	if !word.Known(pattern) || len(pattern) > limit.PatternBytes {
		return nil
	}
	if p.Spend(costPerByte * len(pattern)); !exactCase {
		pattern = "(?i)" + pattern
	}
	compiled, _ := regexp.Compile(pattern)
	return compiled
}

// match also fills $Matches, with a secret's hole in place of its value.
func (p *session) match(left, right value, exactCase bool) truth {
	pattern, subject := p.compile(p.string(right), exactCase), p.Resolve(p.string(left))
	result := maybe
	if pattern != nil {
		result = p.testText(left, right, true, func(s, _ string) bool { return pattern.MatchString(s) })
	}
	groups := p.derived(left)
	if result == yes && pattern.MatchString(subject) {
		groups = value{kind: table}
		for i, group := range pattern.FindStringSubmatch(subject) {
			groups = groups.withField(cmp.Or(pattern.SubexpNames()[i], numberOf(i).text), textOf(group))
		}
	}
	if result != no {
		p.assign("matches", groups)
	}
	return result
}
