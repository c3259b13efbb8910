package psparse

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/scan"
)

// wordEnds holds the characters that end a word without quotes.
const wordEnds = " \t\r\n;|&(){},"

func (p *parser) endsWord(offset int) bool {
	return offset >= len(p.rest) || strings.IndexByte(wordEnds, p.rest[offset]) >= 0
}

// command returns the command and then its redirections.
func (p *parser) command() []*Node {
	n := p.node(Command, "")
	dotSources := p.at(".") && scan.In(p.peek(1), " \t$'\"({")
	if dotSources || p.at("&") && !p.at("&&") {
		n.Text = p.take(1)
	}
	var redirects []*Node
	for p.skipSpace(); !p.atEnd(); p.skipSpace() {
		switch {
		case p.redirect(&redirects):
		case p.accept(",") != "":
		case p.accept("--% ") != "":
			line, _, _ := strings.Cut(p.rest, "\n")
			line, _, _ = strings.Cut(line, "|")
			n.Kids = append(n.Kids, p.node(Verbatim, p.take(len(line))))
		default:
			n.Kids = append(n.Kids, p.argumentOrFlag())
		}
	}
	if len(n.Kids) == 0 {
		return redirects
	}
	return append([]*Node{n}, redirects...)
}

// redirect adds a stage for a redirection that comes next, and reports whether one does.
func (p *parser) redirect(stages *[]*Node) bool {
	stream := ""
	if p.atAny("123456*") && p.peek(1) == '>' {
		stream = p.take(1)
	}
	operator := p.accept(">&1", ">&2", ">>", ">")
	if operator == ">" || operator == ">>" {
		p.skipSpace()
		*stages = append(*stages, p.node(Redirect, stream+operator, p.argument()))
	}
	return operator != ""
}

func (p *parser) argumentOrFlag() *Node {
	if !p.at("-") || !startsName(p.rest[1:]) && p.peek(1) != '?' {
		return p.arguments()
	}
	size := 1 + max(1, nameSize(p.rest[1:]))
	switch {
	case p.peek(size) == ':':
		name := p.take(size + 1)[1:size]
		p.skipSpace()
		return p.node(Flag, name, p.arguments())
	case p.endsWord(size):
		return p.node(Flag, p.take(size)[1:])
	}
	return p.arguments()
}

// arguments reads one argument, or several that commas join.
func (p *parser) arguments() *Node {
	list := p.node(List, "", p.argument())
	for p.skipSpace(); p.accept(",") != ""; p.skipSpace() {
		p.skipLines()
		list.Kids = append(list.Kids, p.argument())
	}
	if len(list.Kids) == 1 {
		return list.Kids[0]
	}
	return list
}

// argument ends with a quote, a bracket or a member, so that "$dir"\* and $item.Path\* are two arguments each.
func (p *parser) argument() *Node {
	switch {
	case p.at("@") && startsName(p.rest[1:]) && p.endsWord(1+nameSize(p.rest[1:])):
		return p.node(Splat, p.take(1 + nameSize(p.rest[1:]))[1:])
	case p.atAny(`({'"`), p.at("$("), p.atCompound():
		return p.postfix(p.primary())
	case p.at("$"):
		if _, size := variableAt(p.rest); size > 1 && (p.endsWord(size) || scan.In(p.peek(size), ".[")) {
			return p.postfix(p.variable())
		}
	}
	n := p.word()
	padded := len(n.Text) > 1 && n.Text[0] == '0'
	if n.Kind == Bare && word.Digits(n.Text) && !padded {
		n.Kind = Number
	}
	return n
}

// word reads a word that starts without a quote. It may hold quotes and variables further on.
func (p *parser) word() *Node {
	start, parts := p.rest, p.node(Template, "")
	for !p.endsWord(0) && !p.at("`\n") && !p.at("`\r") {
		if p.atAny(`'"`) {
			parts.Kids = append(parts.Kids, p.quoted())
		} else {
			parts.Kids = append(parts.Kids, p.part(wordEnds+`'"`))
		}
	}
	if typed := start[:len(start)-len(p.rest)]; !strings.ContainsAny(typed, "'\"$`") {
		return p.node(Bare, typed)
	}
	return parts
}

// part reads a variable, a subexpression, an escape, or plain text up to one of these or of the ends.
func (p *parser) part(ends string) *Node {
	if _, size := variableAt(p.rest); size > 1 {
		return p.variable()
	}
	switch {
	case p.at("$("):
		return p.primary()
	case p.accept("`") != "":
		escaped := p.take(1)
		if at := strings.Index("ntr0abfv", escaped); at >= 0 && escaped != "" {
			escaped = "\n\t\r\x00\a\b\f\v"[at : at+1]
		}
		return p.node(Literal, escaped)
	}
	size := 1 + strings.IndexAny(p.rest[1:], ends+"$`")
	if size == 0 {
		size = len(p.rest)
	}
	return p.node(Literal, p.take(size))
}

// quoted reads a string, in which a doubled quote stands for one.
func (p *parser) quoted() *Node {
	quote, parts := p.take(1), p.node(Template, "")
	for p.rest != "" {
		switch {
		case p.accept(quote+quote) != "":
			parts.Kids = append(parts.Kids, p.node(Literal, quote))
		case p.accept(quote) != "":
			return parts
		case quote == `"`:
			parts.Kids = append(parts.Kids, p.part(quote))
		default:
			text, _, _ := strings.Cut(p.rest, quote)
			parts.Kids = append(parts.Kids, p.node(Literal, p.take(len(text))))
		}
	}
	p.Unclosed = true
	return parts
}

func (p *parser) hereString() *Node {
	quote := p.take(2)[1:]
	p.skipToLineEnd()
	line := p.line + 1
	text := strings.TrimSuffix(strings.TrimPrefix(p.takeUntil("\n"+quote+"@"), "\n"), "\r")
	if quote == "'" {
		return p.node(Literal, text)
	}
	rest, after, unclosed, parts := p.rest, p.line, p.Unclosed, p.node(Template, "")
	for p.rest, p.line = text, line; p.rest != ""; {
		parts.Kids = append(parts.Kids, p.part(""))
	}
	p.rest, p.line, p.Unclosed = rest, after, unclosed
	return parts
}

func (p *parser) variable() *Node {
	name, size := variableAt(p.rest)
	p.take(size)
	return p.node(Variable, name)
}

// variableAt returns the name of the variable that the text starts with, and the size of its spelling.
func variableAt(text string) (name string, size int) {
	const longestName = 256
	switch {
	case !strings.HasPrefix(text, "$"):
		return "", 0
	case strings.HasPrefix(text, "${"):
		name, _, _ = strings.Cut(text[2:min(len(text), longestName)], "}")
		return name, min(len(text), len(name)+len("${}"))
	case strings.HasPrefix(text, "$?"), strings.HasPrefix(text, "$$"):
		return text[1:2], 2
	}
	size = 1 + nameSize(text[1:])
	if rest, scoped := strings.CutPrefix(text[size:], ":"); scoped && size > 1 && nameSize(rest) > 0 {
		size += 1 + nameSize(rest)
	}
	return text[1:size], size
}
