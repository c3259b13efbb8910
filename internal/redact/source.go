package redact

import (
	"slices"
	"strings"

	"guard/internal/scan"
	"guard/internal/secrets"
	"guard/internal/slice"
)

// Source is [Text] for lines of a file that someone must still be able to judge. No value reaches past its line,
// so that an open quote or the header of a key cannot hide the code below it.
func Source(lines []string) []string {
	clean := make([]string, len(lines))
	before := ""
	for i, line := range lines {
		after := lines[min(i+1, len(lines)-1)]
		inKey := strings.Contains(before, "PRIVATE KEY") || slice.At(clean, i-1) == Mark || isKeyEnd(after)
		if isKeyLine(line, inKey) || continuesSecret(before, line) {
			clean[i] = Mark
		} else {
			clean[i] = redactWith(editor{text: edit(line, hideAssigned), source: true})
		}
		before = line
	}
	return clean
}

func isKeyEnd(line string) bool { return strings.Contains(line, "-----END ") }

// isKeyLine reports a line of a key in PEM form, also where it is one string of many in code.
func isKeyLine(line string, inKey bool) bool {
	const shortestNear, shortestAlone = 12, 60
	run := strings.TrimSuffix(strings.Trim(line, blanks+quotes+"`+,#"), `\n`)
	if run == "" || scan.While(run, 0, func(c byte) bool { return scan.Alnum(c) || scan.In(c, "+/=") }) < len(run) {
		return false
	}
	mixed := some(run, isUpper) && some(run, isLower)
	continuesKey := inKey && (len(run) >= shortestNear || strings.HasSuffix(run, "="))
	standsAlone := mixed && len(run) >= shortestAlone && some(run, scan.Digit)
	return continuesKey || standsAlone
}

// continuesSecret reports a value that stands on the line below its name.
func continuesSecret(before, line string) bool {
	head := strings.TrimRight(before, blanks+quotes+`(\|>-`)
	if head == "" || !scan.In(head[len(head)-1], "=:") {
		return false
	}
	name, opener := nameBefore(head, len(head)-1), before[len(head):]
	isBlock := strings.ContainsAny(opener, "|>") || strings.Contains(opener, `"""`) || strings.Contains(opener, "'''")
	isStatement := head[len(head)-1] == ':' && strings.Contains(strings.TrimSpace(head), " ") // as in "if token:"
	isLiteral := !isStatement && scan.In(at(strings.TrimSpace(line), 0), quotes)
	return (isBlock || isLiteral) && secrets.Of(head[name.start:name.end]) == secrets.Certain
}

// hideAssigned covers a literal whose name has a type after it: password: string = "x", or password string = `x`.
func hideAssigned(e *editor) {
	const reach, nameAndType = 80, 2
	for i := scan.Until(e.text, 0, "="); i < len(e.text); i = scan.Until(e.text, i+1, "=") {
		open := scan.While(e.text, i+1, isSpace)
		if !scan.In(at(e.text, open), quotes+"`") {
			continue
		}
		words := strings.FieldsFunc(e.text[max(0, i-reach):i], func(r rune) bool { return r > '~' || !isName(byte(r)) })
		isSecret := func(word string) bool { return secrets.Of(word) == secrets.Certain }
		end := scan.ClosingQuote(e.text, open)
		if slices.ContainsFunc(words[max(0, len(words)-nameAndType):], isSecret) {
			e.hide(open+1, end)
		}
		i = min(end, len(e.text)-1)
	}
}

// isExpression reports the value of an assignment in code that calls or looks up something: token = read(path).
func isExpression(text string, value span) bool {
	end := scan.While(text, value.start, func(c byte) bool { return isLower(c) || isUpper(c) || scan.In(c, "_.") })
	return strings.HasSuffix(text[:value.start], "= ") && end > value.start && scan.In(at(text, end), "([")
}
