package lang

import (
	"regexp"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/scan"
)

// regexpOf returns a regular expression, with its flags as its name.
func regexpOf(n *parse.Node) *value {
	return &value{kind: expression, text: n.Text, name: n.Kid(0).Text}
}

// asRegexp applies an action with its second argument read as a regular expression.
type asRegexp struct{ does action }

func (a asRegexp) apply(c *call) *value {
	if len(c.args) < 2 {
		return derives(c)
	}
	pattern := *c.args[1]
	if pattern.kind == data {
		pattern = value{kind: expression, text: pattern.text}
	}
	if c.method() == "match" && c.Language == parse.Python {
		pattern.text = `\A(?:` + pattern.text + ")"
	}
	if end := strings.LastIndexByte(pattern.text, '/'); c.Language == parse.PHP && end > 0 {
		pattern.text, pattern.name = pattern.text[1:end], pattern.text[end+1:]
	}
	if c.option("flags") != nil {
		pattern.name = "m"
	}
	return a.does.apply(c.withArgs(append([]*value{c.args[0], &pattern}, c.from(2)...)...))
}

// compile returns nil for a pattern that Go's syntax cannot take. The result is only for small texts.
func (m *evaluator) compile(pattern *value, text string) *regexp.Regexp {
	const maxPattern, stepsToCompile = 200, 50
	interpolated := !m.Language.In(parse.JavaScript, parse.Python) &&
		strings.Contains(strings.TrimSuffix(pattern.text, "$"), "$")
	costly := len(pattern.text) > maxPattern || len(text) > limit.FileBytes/16 || m.thrifty()
	known := pattern.is(expression) && word.Known(pattern.text)
	if !known || interpolated || costly {
		return nil
	}
	m.work += stepsToCompile + len(text)/16
	flags := ""
	for _, flag := range "ims" {
		if strings.ContainsRune(pattern.name, flag) {
			flags += "(?" + string(flag) + ")"
		}
	}
	compiled, err := regexp.Compile(flags + pattern.text)
	if err != nil {
		return nil
	}
	return compiled
}

func (m *evaluator) substitute(subject string, pattern, replacement *value, all bool) *value {
	with := m.text(replacement)
	return m.rewritten(subject, func(text string) (string, bool) {
		compiled := m.compile(pattern, text)
		known := replacement.is(data) && !word.HasWildcard(text)
		if compiled == nil || !known || len(text)*len(with) > 4*limit.FileBytes {
			return "", false
		}
		template := groupReferences(with)
		if all {
			return compiled.ReplaceAllString(text, template), true
		}
		at := compiled.FindStringSubmatchIndex(text)
		if at == nil {
			return text, true
		}
		return text[:at[0]] + string(compiled.ExpandString(nil, template, text, at)) + text[at[1]:], true
	}, with)
}

// groupReferences spells \1 and $1 as Go does.
func groupReferences(replacement string) string {
	var b strings.Builder
	for i := 0; i < len(replacement); i++ {
		switch c, rest := replacement[i], replacement[i+1:]; {
		case scan.In(c, `$\`) && rest != "" && scan.Digit(rest[0]):
			b.WriteString("${" + rest[:1] + "}")
			i++
		case c == '$':
			b.WriteString("$$")
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

// match returns the groups of a match, or nothing if there is none.
func (m *evaluator) match(subject, pattern *value) *value {
	if listed(subject) {
		return m.fitsRegexp(subject, pattern.text)
	}
	text := m.text(subject)
	if word.Blank(text) || word.HasWildcard(text) {
		return m.derive(subject)
	}
	compiled := m.compile(pattern, text)
	if compiled == nil {
		return m.derive(subject)
	}
	if groups := compiled.FindStringSubmatch(text); groups != nil {
		return textsOf(groups)
	}
	if whole := strings.TrimSuffix(m.Reveal(text), "\n"); word.Known(whole) && !compiled.MatchString(whole) {
		return none()
	}
	return m.derive(subject)
}

// fitsRegexp narrows a listed name by a pattern that is a plain text, with or without anchors.
func (m *evaluator) fitsRegexp(name *value, pattern string) *value {
	pattern, atStart := strings.CutPrefix(pattern, "^")
	pattern, atEnd := strings.CutSuffix(pattern, "$")
	if strings.ContainsAny(strings.ReplaceAll(pattern, `\.`, ""), `\.[](){}|*+?^$`) {
		return unknown()
	}
	if pattern = strings.ReplaceAll(pattern, `\.`, "."); !atStart {
		pattern = word.Star + pattern
	}
	if !atEnd {
		pattern += word.Star
	}
	return m.fits(name, pattern)
}

// matches takes the text and the regular expression in either order.
func matches(c *call) *value {
	subject, pattern := c.arg(0, ""), c.arg(1, "")
	if subject.is(expression) {
		subject, pattern = pattern, subject
	}
	if subject == nil || !pattern.is(expression) {
		return nil
	}
	result := c.match(subject, pattern)
	if word.In(c.method(), "test match?") && c.truth(result) == maybe {
		return c.proven(unknown(), result.proof)
	}
	return result
}

// bareRegexp evaluates a literal, which in Perl acts on the current line.
func (m *evaluator) bareRegexp(n *parse.Node) *value {
	if line := m.variable("$_"); line != nil && (m.Language == parse.Perl || m.EachLine) {
		return m.applyRegexp(n, line, &parse.Node{Kind: parse.Name, Text: "$_"})
	}
	return regexpOf(n)
}

// applyRegexp evaluates the right side of =~. A substitution changes the variable in target.
func (m *evaluator) applyRegexp(n *parse.Node, subject *value, target *parse.Node) *value {
	if !n.Is(parse.Regexp) {
		return m.deriveHidden(subject, m.eval(n))
	}
	pattern := regexpOf(n)
	if replacement := n.Kid(1); replacement != nil {
		with := m.eval(replacement)
		if strings.Contains(strings.NewReplacer("$1", "", "$2", "", "$3", "").Replace(with.text), "$") {
			with = unknown()
		}
		m.bind(target, m.substitute(m.text(subject), pattern, with, strings.Contains(pattern.name, "g")), m.assign)
		return unknown()
	}
	groups := m.match(subject, pattern)
	for i, name := range [...]string{"$&", "$1", "$2", "$3"} {
		m.assign(name, m.oneOf(m.index(groups, numberOf(i))))
	}
	return groups
}
