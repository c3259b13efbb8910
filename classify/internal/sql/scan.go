package sql

import (
	"strings"
	"unicode/utf8"

	"guard/classify/internal/word"
	"guard/internal/scan"
)

type scanner struct {
	rest    string
	dialect Dialect
	tokens  tokens
	// open holds the indexes of the parentheses that are not closed yet.
	open []int
	// running is set inside one of MySQL's /*! comments, whose content runs.
	running    bool
	wellFormed bool
}

// tokenize cuts text into tokens. It is not well formed if it ends inside a string or a comment.
func tokenize(text string, dialect Dialect) (all tokens, wellFormed bool) {
	s := scanner{rest: strings.TrimPrefix(text, "\uFEFF"), dialect: dialect, wellFormed: true}
	// Growing the list would cost a long dump more than scanning it.
	const bytesPerToken = 2
	punctuation := strings.Count(text, "(") + strings.Count(text, ")") + strings.Count(text, ",")
	s.tokens = make(tokens, 0, (len(text)+punctuation)/bytesPerToken)
	for s.rest != "" {
		if !s.comment() {
			s.token()
		}
	}
	return s.tokens, s.wellFormed
}

// dropStatement forgets the tokens so far if they end a statement.
func (s *scanner) dropStatement() {
	if s.tokens.is(len(s.tokens)-1, "; GO") {
		s.tokens, s.open = s.tokens[:0], nil
	}
}

func (s *scanner) at(prefix string) bool { return strings.HasPrefix(s.rest, prefix) }

func (s *scanner) take(n int) string {
	text := s.rest[:n]
	s.rest = s.rest[n:]
	return text
}

func (s *scanner) comment() bool {
	mysql := s.dialect == MySQL
	switch {
	case s.rest[0] <= ' ':
		s.take(1)
	case s.at("--") && s.dialect != javaScript,
		mysql && s.at("#"),
		s.dialect >= Slashed && s.at("//"):
		_, s.rest, _ = strings.Cut(s.rest, "\n")
	case mysql && (s.at("/*!") || s.at("/*M!")):
		_, s.rest, _ = strings.Cut(s.rest, "!")
		s.rest, s.running = strings.TrimLeft(s.rest, "0123456789"), true
	case s.running && s.at("*/"):
		s.rest, s.running = s.rest[2:], false
	case s.at("/*"):
		s.blockComment()
	default:
		return false
	}
	return true
}

func (s *scanner) blockComment() {
	s.take(2)
	for depth := 1; depth > 0; {
		switch {
		case s.rest == "":
			s.wellFormed = false
			return
		case s.at("*/"):
			s.take(2)
			depth--
		case s.at("/*") && s.dialect == Postgres:
			s.take(2)
			depth++
		default:
			s.take(1)
		}
	}
}

func (s *scanner) token() {
	escapes := s.dialect == MySQL || s.dialect >= Slashed
	switch c := s.rest[0]; {
	case c == '\'':
		s.quote(literal, c, escapes)
	case c == '"':
		s.quote(quoted, c, escapes)
	case c == '`':
		s.quote(quoted, c, false)
	case c == '[' && s.dialect == Standard:
		s.quote(quoted, ']', false)
	case s.at("E'"), s.at("e'"), s.at("N'"):
		s.take(1)
		s.quote(literal, '\'', escapes || c != 'N' && s.dialect == Postgres)
	case c == '$' && s.dollarQuote():
	case inWord(c), c == '#':
		s.word()
	default:
		s.symbol()
	}
}

func inWord(c byte) bool { return word.NameByte(c) || c >= utf8.RuneSelf }

// wordEnd returns where the word ends that goes on after the first byte.
func (s *scanner) wordEnd() int { return scan.While(s.rest, 1, inWord) }

func (s *scanner) word() {
	text := s.take(scan.While(s.rest, 1, func(c byte) bool { return inWord(c) || c == '$' }))
	key := strings.ToUpper(text)
	// GO ends a batch only at the end of a line. Elsewhere it is a name.
	if key == "GO" && s.rest != "" && !scan.In(s.rest[0], "\r\n") {
		key = ""
	}
	// MySQL's DELIMITER line ends one too.
	setsDelimiter := key == "DELIMITER" && len(s.rest) > 1 && scan.In(s.rest[1], "$/|;")
	if setsDelimiter && s.dialect == MySQL {
		_, s.rest, _ = strings.Cut(s.rest, "\n")
		key = "GO"
	}
	s.tokens = append(s.tokens, token{kind: bare, text: text, key: key})
}

// quote reads up to the closing mark, which stands for itself where it is doubled.
func (s *scanner) quote(k kind, closer byte, escapes bool) {
	s.take(1)
	end := 0
	for ; end < len(s.rest); end++ {
		doubled := s.rest[end] == closer && end+1 < len(s.rest) && s.rest[end+1] == closer
		if doubled || escapes && s.rest[end] == '\\' {
			end++
		} else if s.rest[end] == closer {
			break
		}
	}
	s.wellFormed = s.wellFormed && end < len(s.rest)
	text := s.take(min(end, len(s.rest)))
	s.take(min(1, len(s.rest)))
	mark := string(closer)
	s.tokens = append(s.tokens, token{kind: k, text: strings.ReplaceAll(text, mark+mark, mark)})
}

func (s *scanner) dollarQuote() bool {
	end := s.wordEnd()
	tagged := end < len(s.rest) && s.rest[end] == '$' && !scan.Digit(s.rest[1])
	if !tagged || s.dialect == MySQL || s.dialect == javaScript {
		return false
	}
	tag := s.take(end + 1)
	text, rest, closed := strings.Cut(s.rest, tag)
	s.rest, s.wellFormed = rest, s.wellFormed && closed
	s.tokens = append(s.tokens, token{kind: literal, text: text})
	return true
}

func (s *scanner) symbol() {
	size := 1
	for _, operator := range [...]string{"<=>", "<=", ">=", "<>", "!=", "==", "||", "&&", "::"} {
		if s.at(operator) {
			size = len(operator)
			break
		}
	}
	text := s.take(size)
	switch last := len(s.open) - 1; {
	case text == "(":
		s.open = append(s.open, len(s.tokens))
	case text == ")" && last >= 0:
		s.tokens[s.open[last]].span = len(s.tokens) - s.open[last]
		s.open = s.open[:last]
	case text == ";":
		s.open = s.open[:0]
	}
	s.tokens = append(s.tokens, token{kind: symbol, text: text, key: text})
}
