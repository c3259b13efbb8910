package parse

import (
	"strings"
	"unicode/utf8"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/scan"
	"guard/internal/slice"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	stringToken
	operatorToken
	// An openToken is a bracket, or the start of a template (") or of a command (`).
	openToken
	closeToken
	// A regexpToken is followed by two stringTokens: the flags and the replacement.
	regexpToken
)

type token struct {
	text   string
	offset int32
	// match is the index of an openToken's closeToken.
	match int32
	kind  tokenKind
	// spaced tokens follow white space, and first ones a line break that can end a statement.
	spaced, first bool
}

type lexer struct {
	language Language
	src      string
	pos      int
	tokens   []token
	// open holds the indexes of the brackets that are not closed yet.
	open          []int32
	spaced, first bool
	splices       int
	// resume is where the code goes on after this line, if heredocs follow it.
	resume int
	// These keep a failed search from being repeated, which would take quadratic time.
	noRegexpBefore int
	noHeredocs     bool
}

func tokenize(language Language, src string) []token {
	const bytesPerToken = 6
	l := lexer{language: language, src: src, first: true, tokens: make([]token, 0, len(src)/bytesPerToken+1)}
	if strings.HasPrefix(src, "#!") {
		l.skipLine()
	}
	if language == PHP && strings.Contains(src, "<?") {
		l.skipMarkup()
	}
	for l.pos < len(l.src) && len(l.tokens) <= limit.Tokens {
		l.next()
	}
	l.closeTo(0)
	return l.tokens
}

func (l *lexer) rest() string { return l.src[l.pos:] }

func (l *lexer) at(prefix string) bool { return strings.HasPrefix(l.rest(), prefix) }

// ahead returns the byte at a distance from the position, or 0 past the end.
func (l *lexer) ahead(n int) byte {
	if l.pos+n >= len(l.src) {
		return 0
	}
	return l.src[l.pos+n]
}

func (l *lexer) last() token { return slice.Last(l.tokens) }

func (l *lexer) emit(kind tokenKind, text string) {
	if kind == openToken {
		l.open = append(l.open, int32(len(l.tokens)))
	}
	l.tokens = append(l.tokens, token{kind: kind, text: text, offset: int32(l.pos), spaced: l.spaced, first: l.first})
	l.spaced, l.first = false, false
}

// take emits the next n bytes.
func (l *lexer) take(kind tokenKind, n int) {
	l.emit(kind, l.rest()[:n])
	l.pos += n
}

// closeTo closes brackets until depth are left.
func (l *lexer) closeTo(depth int) {
	for len(l.open) > depth {
		l.tokens[l.open[len(l.open)-1]].match = int32(len(l.tokens))
		l.open = l.open[:len(l.open)-1]
		l.emit(closeToken, "")
	}
}

func (l *lexer) next() {
	switch c := l.ahead(0); {
	case c == '\n':
		l.pos = min(max(l.pos+1, l.resume), len(l.src))
		l.spaced, l.first = true, l.language != Python || len(l.open) == 0
	case c <= ' ':
		l.pos++
		l.spaced = true
	case l.at("\\\n"), l.at("\\\r\n"):
		l.skipPast("\n")
		l.spaced = true
	case l.comment(), l.literal(), l.variable():
	case scan.Digit(c):
		l.number()
	case isLetter(c):
		l.name()
	case c == '(', c == '[', c == '{':
		l.take(openToken, 1)
	case c == ')', c == ']', c == '}':
		l.closeBracket(c)
	default:
		l.operator()
	}
}

// closeBracket forgives one bracket that was left open, and drops a stray one.
func (l *lexer) closeBracket(c byte) {
	for depth := len(l.open) - 1; depth >= max(0, len(l.open)-2); depth-- {
		opener := l.tokens[l.open[depth]].text[0]
		if opener == '"' || opener == '`' {
			break
		}
		if closerOf(opener) == c {
			l.closeTo(depth)
			break
		}
	}
	l.pos++
}

func closerOf(opener byte) byte {
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		return ")]}>"[i]
	}
	return opener
}

func (l *lexer) skipLine() {
	line, _, _ := strings.Cut(l.rest(), "\n")
	l.pos += len(line)
}

func (l *lexer) skipPast(end string) {
	_, after, _ := strings.Cut(l.rest(), end)
	l.pos = len(l.src) - len(after)
}

// skipMarkup skips to the next piece of PHP.
func (l *lexer) skipMarkup() {
	if l.skipPast("<?"); l.at("php") {
		l.pos += len("php")
	}
	l.emit(operatorToken, ";")
}

func (l *lexer) comment() bool {
	slashed := l.language == JavaScript || l.language == PHP
	lineStart := l.pos == 0 || l.src[l.pos-1] == '\n'
	switch {
	case slashed && l.at("/*"):
		l.skipPast("*/")
	case l.language == PHP && l.at("?>"):
		l.skipMarkup()
	case slashed && l.at("//"), l.at("#") && l.language != JavaScript:
		l.skipLine()
	case !lineStart:
		return false
	case l.language.In(Perl, Ruby) && (l.at("__END__") || l.at("__DATA__")):
		l.pos = len(l.src)
	case l.language == Ruby && l.at("=begin"):
		l.skipPast("\n=end")
	case l.language == Perl && l.at("=") && isLetter(l.ahead(1)):
		l.skipPast("\n=cut")
	default:
		return false
	}
	l.spaced = true
	return true
}

func isLetter(c byte) bool { return word.NameByte(c) && !scan.Digit(c) || c >= utf8.RuneSelf }

// nameLength returns the length of the name that starts at a distance from the position.
func (l *lexer) nameLength(from int) int {
	n, takesDollar := from, l.language == JavaScript
	inName := func(c byte) bool { return word.NameByte(c) || c >= utf8.RuneSelf }
	for inName(l.ahead(n)) || takesDollar && l.ahead(n) == '$' {
		n++
	}
	return n - from
}

func (l *lexer) number() {
	n := l.nameLength(0)
	if l.ahead(n) == '.' && scan.Digit(l.ahead(n+1)) {
		n += 1 + l.nameLength(n+1)
	}
	l.take(numberToken, n)
}

func (l *lexer) name() {
	n := l.nameLength(0)
	name := l.rest()[:n]
	switch {
	case !word.Known(name):
		// The shell put a value here.
		l.take(stringToken, n)
	case l.prefixedString(name), l.perlQuote(name):
	case l.language == Ruby && scan.In(l.ahead(n), "?!") && l.ahead(n+1) != '=':
		l.take(nameToken, n+1)
	default:
		l.take(nameToken, n)
	}
}

// variable reads a name with a sigil.
func (l *lexer) variable() bool {
	c := l.ahead(0)
	symbol := c == ':' && isLetter(l.ahead(1))
	switch {
	case l.language == Perl && scan.In(c, "$@"), l.language == Perl && scan.In(c, "%&") && l.wantsOperand():
		l.perlVariable()
	case l.language == JavaScript && scan.In(c, "$#"), l.language == PHP && c == '$':
		l.take(nameToken, 1+l.nameLength(1))
	case l.language != Ruby:
		return false
	case c == '$' || c == '@':
		l.take(nameToken, min(1+max(1, l.nameLength(1)), len(l.rest())))
	case symbol && (l.spaced || l.wantsOperand()):
		l.pos++
		l.take(stringToken, l.nameLength(0))
	default:
		return false
	}
	return true
}

// perlVariable gives scalars, arrays and hashes of one name the same sigil, since they share their subscripts' one.
func (l *lexer) perlVariable() {
	sigil, n := l.ahead(0), l.nameLength(1)
	switch {
	case l.at("@_") && n == 1, l.at("$_["):
		l.emit(nameToken, "@_")
	case sigil == '&', l.ahead(1) == '{', l.ahead(1) == '$' && isLetter(l.ahead(2)):
		// A call or a dereference: what follows says it all.
		n = 0
	default:
		n = min(max(n, 1), len(l.rest())-1)
		l.emit(nameToken, "$"+l.rest()[1:1+n])
	}
	l.pos += 1 + n
}

func (l *lexer) operator() {
	const long = "=== !== **= ... ||= &&= ??= //= <=> ?-> == != <= >= => -> :: " +
		"&& || ?? ?. &. ++ -- += -= *= /= |= .= := ** // << =~ !~ ~= .."
	for n := min(3, len(l.rest())); n > 1; n-- {
		text := l.rest()[:n]
		// Python has no such operators, but two of its own in a row.
		twoOfPython := l.language == Python && word.In(text, ":: =~ ++ --")
		if !isLetter(text[n-1]) && word.In(text, long) && !twoOfPython {
			l.take(operatorToken, n)
			return
		}
	}
	l.take(operatorToken, 1)
}

// wantsOperand tells the start of a literal from an operator that is spelled the same.
func (l *lexer) wantsOperand() bool {
	switch last := l.last(); last.kind {
	case endToken, openToken:
		return true
	case operatorToken:
		return last.text != "++" && last.text != "--"
	case nameToken:
		callee := l.language != JavaScript && last.text[0] != '$'
		command := callee && l.spaced && l.ahead(1) > ' '
		return command || word.In(last.text, "return typeof case in of await yield if unless while and or not when split")
	}
	return l.first && l.language == Ruby
}
