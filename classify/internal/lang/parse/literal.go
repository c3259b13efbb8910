package parse

import (
	"strconv"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/scan"
)

// quoting describes one kind of string.
type quoting struct {
	// end is empty if the string runs to the end of the source. A bracket as opener nests.
	end    string
	opener byte
	// escapes says that \n and its kin count. Without it, a backslash protects only itself and the end.
	escapes, raw bool
	splices      bool
	command      bool
	oneLine      bool
}

func (l *lexer) literal() bool {
	switch c := l.ahead(0); {
	case c == '"' || c == '\'' || c == '`':
		l.quote(l.plainQuoting(c))
	case l.language == Python:
		return false
	case c == '/':
		return l.language != PHP && l.wantsOperand() && l.slashedRegexp()
	case c == '%':
		return l.language == Ruby && l.wantsOperand() && l.percentLiteral()
	case c == '<':
		opens := l.language != JavaScript && l.wantsOperand()
		return opens && (l.heredoc() || l.perlReadLine())
	default:
		return false
	}
	return true
}

func (l *lexer) plainQuoting(c byte) quoting {
	switch l.language {
	case JavaScript:
		return quoting{escapes: true, splices: c == '`', oneLine: c != '`'}
	case Python:
		return quoting{escapes: true, oneLine: true}
	default:
		return quoting{escapes: c != '\'', splices: c != '\'', command: c == '`'}
	}
}

// quote reads the string whose opening delimiter is next.
func (l *lexer) quote(q quoting) {
	c := l.ahead(0)
	if q.end = string(rune(closerOf(c))); closerOf(c) != c {
		q.opener = c
	}
	if triple := strings.Repeat(q.end, 3); l.language == Python && l.at(triple) {
		q.end, q.oneLine = triple, false
	}
	l.pos = min(l.pos+len(q.end), len(l.src))
	l.quoted(q)
}

// quoted reads the inside of a string, and its end.
func (l *lexer) quoted(q quoting) {
	depth := len(l.open)
	switch {
	case q.command:
		l.emit(openToken, "`")
	case q.splices:
		l.emit(openToken, `"`)
	}
	var text strings.Builder
	for nested := 0; l.pos < len(l.src) && (!q.oneLine || !l.at("\n")); {
		c := l.ahead(0)
		if q.end != "" && l.at(q.end) {
			if nested--; nested < 0 {
				l.pos += len(q.end)
				break
			}
		}
		if c == q.opener && c != 0 {
			nested++
		}
		if c == '\\' && l.pos+1 < len(l.src) {
			l.escape(q, &text)
		} else if !q.splices || !l.splice(&text) {
			text.WriteByte(c)
			l.pos++
		}
	}
	l.emit(stringToken, text.String())
	l.closeTo(depth)
}

func (l *lexer) escape(q quoting, text *strings.Builder) {
	c := l.ahead(1)
	switch {
	case q.raw, !q.escapes && c != '\\' && !strings.HasPrefix(q.end, string(rune(c))):
		text.WriteString(l.rest()[:2])
	case !q.escapes:
		text.WriteByte(c)
	case c == '\n':
	default:
		if r, _, tail, err := strconv.UnquoteChar(l.rest(), 0); err == nil {
			text.WriteString(word.Clean(string(r)))
			l.pos = len(l.src) - len(tail)
			return
		}
		if (l.language == Python || l.language == PHP) && !strings.ContainsRune(`"'$`, rune(c)) {
			text.WriteByte('\\')
		}
		text.WriteByte(c)
	}
	l.pos += 2
}

// prefixedString reads Python's r"", b"" and f"" strings.
func (l *lexer) prefixedString(prefix string) bool {
	c := l.ahead(len(prefix))
	if l.language != Python || c != '"' && c != '\'' {
		return false
	}
	if prefix = strings.ToLower(prefix); !word.In(prefix, "r b u f t rb br rf fr rt tr") {
		return false
	}
	l.pos += len(prefix)
	l.quote(quoting{escapes: true, oneLine: true, raw: strings.Contains(prefix, "r"), splices: strings.ContainsAny(prefix, "ft")})
	return true
}

// splice reads code inside a string, if some starts here. text holds the characters before it.
func (l *lexer) splice(text *strings.Builder) bool {
	if l.language == Python && (l.at("{{") || l.at("}}")) {
		text.WriteByte(l.ahead(0))
		l.pos += 2
		return true
	}
	read := l.spliceReader()
	if read == nil || l.splices == limit.Splices {
		return false
	}
	l.emit(stringToken, text.String())
	text.Reset()
	l.splices++
	read(l)
	l.splices--
	return true
}

func (l *lexer) spliceReader() func(*lexer) {
	c := l.ahead(0)
	switch {
	case !scan.In(c, "{$#@"):
	case l.language == Python && c == '{', l.language == PHP && l.at("{$"):
		return (*lexer).bracketed
	case l.language == JavaScript && l.at("${"), l.language == Ruby && l.at("#{"):
		return func(l *lexer) { l.pos++; l.bracketed() }
	case !isLetter(l.ahead(1)) && l.ahead(1) != '{':
	case c == '$' && l.language.In(Perl, PHP), c == '@' && l.language == Perl:
		return (*lexer).splicedVariable
	}
	return nil
}

// bracketed reads tokens from the opening bracket that is next to its closing one.
func (l *lexer) bracketed() {
	depth := len(l.open)
	l.take(openToken, 1)
	for len(l.open) > depth && l.pos < len(l.src) {
		atFormat := l.at(":") || l.at("!") && !l.at("!=")
		if l.language == Python && len(l.open) == depth+1 && atFormat {
			l.skipFormat()
			break
		}
		l.next()
	}
	l.closeTo(depth)
}

// skipFormat skips the format of an f-string's field, and the closing brace.
func (l *lexer) skipFormat() {
	for depth := 1; depth > 0 && l.pos < len(l.src); l.pos++ {
		switch l.ahead(0) {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
}

func (l *lexer) splicedVariable() {
	depth := len(l.open)
	l.emit(openToken, "(")
	braced := l.ahead(1) == '{'
	if l.pos++; braced {
		l.pos++
	}
	name := l.rest()[:l.nameLength(0)]
	l.pos += len(name)
	l.emit(nameToken, "$"+name)
	if l.language == Perl && l.at("->{") {
		l.pos += len("->")
	}
	switch {
	case braced && l.at("}"):
		l.pos++
	case l.at("[") && (scan.Digit(l.ahead(1)) || l.language == PHP),
		l.at("{") && l.language == Perl:
		l.bracketed()
	}
	l.closeTo(depth)
}
