package parse

import (
	"strings"

	"guard/classify/internal/word"
)

// This file reads regular expressions, heredocs, and strings with a delimiter of the author's choice.

// slashedRegexp reads /pattern/flags, which must end on its line.
func (l *lexer) slashedRegexp() bool {
	if l.pos < l.noRegexpBefore || l.last().text == "<" {
		return false
	}
	n, inClass := 1, false
	for ; l.ahead(n) != '/' || inClass; n++ {
		switch l.ahead(n) {
		case 0, '\n':
			l.noRegexpBefore = l.pos + n
			return false
		case '\\':
			n++
		case '[', ']':
			inClass = l.ahead(n) == '['
		}
	}
	pattern := l.rest()[1:n]
	l.pos += n + 1
	l.regexp(pattern, "", "")
	return true
}

// regexp emits a regular expression with the flags that follow. operation is "s" for a substitution.
func (l *lexer) regexp(pattern, replacement, operation string) {
	flags := l.rest()[:l.nameLength(0)]
	l.pos += len(flags)
	l.emit(regexpToken, pattern)
	l.emit(stringToken, operation+":"+flags)
	l.emit(stringToken, replacement)
}

// delimited returns the raw text between the delimiter that is next and its partner.
func (l *lexer) delimited() string {
	spaced, first := l.spaced, l.first
	l.quote(quoting{raw: true})
	text := l.last().text
	l.tokens, l.spaced, l.first = l.tokens[:len(l.tokens)-1], spaced, first
	return text
}

// words reads a list of words, as in qw(a b).
func (l *lexer) words() {
	text := l.delimited()
	l.emit(openToken, "[")
	for field := range strings.FieldsSeq(text) {
		l.emit(stringToken, field)
		l.emit(operatorToken, ",")
	}
	l.closeTo(len(l.open) - 1)
}

func isDelimiter(c byte) bool { return strings.IndexByte("([{</|!#~'\"@%^:", c) >= 0 }

func (l *lexer) perlQuote(name string) bool {
	if l.language != Perl || !word.In(name, "q qq qx qw qr m s tr y") || word.In(l.last().text, "-> - sub") {
		return false
	}
	n := len(name)
	if l.ahead(n) == ' ' && l.ahead(n+1) == '(' {
		n++
	}
	if !isDelimiter(l.ahead(n)) {
		return false
	}
	l.pos += n
	switch name {
	case "qw":
		l.words()
	case "m", "qr":
		l.regexp(l.delimited(), "", "")
	case "s", "tr", "y":
		opener := l.ahead(0)
		pattern := l.delimited()
		if closerOf(opener) == opener {
			l.pos--
		}
		l.regexp(pattern, l.delimited(), name)
	default:
		l.quote(quoting{escapes: name != "q", splices: name != "q", command: name == "qx"})
	}
	return true
}

// percentLiteral reads Ruby's %w[], %x() and their kin.
func (l *lexer) percentLiteral() bool {
	kind, n := l.ahead(1), 2
	if !isLetter(kind) {
		kind, n = 'Q', 1
	}
	if !isDelimiter(l.ahead(n)) {
		return false
	}
	l.pos += n
	switch kind {
	case 'w', 'W', 'i', 'I':
		l.words()
	case 'r':
		l.regexp(l.delimited(), "", "")
	default:
		l.quote(quoting{escapes: kind != 'q', splices: kind != 'q', command: kind == 'x'})
	}
	return true
}

// perlReadLine spells <HANDLE> as the call that it stands for.
func (l *lexer) perlReadLine() bool {
	n := 1
	if l.ahead(n) == '$' {
		n++
	}
	if n += l.nameLength(n); l.language != Perl || l.ahead(n) != '>' {
		return false
	}
	l.emit(nameToken, "readline")
	l.emit(openToken, "(")
	if n > 1 {
		l.emit(nameToken, l.rest()[1:n])
	}
	l.closeTo(len(l.open) - 1)
	l.pos += n + 1
	return true
}

func (l *lexer) heredoc() bool {
	if !l.at("<<") || l.noHeredocs {
		return false
	}
	n := len("<<")
	if strings.IndexByte("<~-", l.ahead(n)) >= 0 {
		n++
	}
	quote, quotes := l.ahead(n), 0
	if quote == '"' || quote == '\'' || quote == '`' {
		quotes = 1
	}
	size := l.nameLength(n + quotes)
	if size == 0 {
		return false
	}
	start, end, after := l.heredocBody(l.rest()[n+quotes:][:size])
	if l.noHeredocs = after == 0; l.noHeredocs {
		return false
	}
	src, next := l.src, min(l.pos+n+size+2*quotes, start)
	l.src, l.pos = src[:end], start
	l.quoted(quoting{raw: quote == '\'', escapes: true, splices: quote != '\'', command: quote == '`'})
	l.src, l.pos, l.resume = src, next, after
	return true
}

// heredocBody finds the text that follows this line, and the position after its closing tag, which is 0 if there is none.
func (l *lexer) heredocBody(tag string) (start, end, after int) {
	if start = l.resume; start <= l.pos {
		_, body, _ := strings.Cut(l.rest(), "\n")
		start = len(l.src) - len(body)
	}
	if start > len(l.src) {
		return 0, 0, 0
	}
	end = start
	for line := range strings.Lines(l.src[start:]) {
		tail, tagged := strings.CutPrefix(strings.TrimLeft(line, " \t"), tag)
		lineEnds := tail == "" || tail[0] <= ' '
		codeFollows := l.language == PHP && !lineEnds && !isLetter(tail[0])
		if tagged && (lineEnds || codeFollows) {
			return start, end, end + len(line) - len(tail)
		}
		end += len(line)
	}
	return 0, 0, 0
}
