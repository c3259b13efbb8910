package sql

import (
	"iter"
	"strings"

	"guard/classify/internal/word"
)

// Piece is a stretch of statements, or one command to the client itself.
type Piece struct {
	// Command is in lower case, such as `\i` or ".read", and is empty for statements.
	Command string
	// Text is the statements, or the rest of the command's line.
	Text string
}

// Pieces cuts what a client reads. Its commands begin with a backslash anywhere outside strings
// and comments, or with a mark or one of a few words where a statement could begin.
func Pieces(text string, dialect Dialect) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		s := scanner{rest: text, dialect: dialect}
		for s.rest != "" {
			if s.comment() {
				continue
			}
			s.dropStatement()
			// One token is enough to tell that a statement has begun.
			s.tokens, s.open = append(s.tokens[:0], s.tokens.from(max(len(s.tokens)-1, 0))...), s.open[:0]
			statements := text[:len(text)-len(s.rest)]
			command := s.command()
			if command == "" {
				s.token()
				continue
			}
			var line string
			line, s.rest, _ = strings.Cut(s.rest, "\n")
			if !yield(Piece{Text: statements}) || !yield(Piece{strings.ToLower(command), strings.TrimSpace(line)}) {
				return
			}
			text, s.tokens, s.open = s.rest, nil, nil
		}
		yield(Piece{Text: text})
	}
}

func (s *scanner) command() string {
	mark := s.rest[0]
	if mark != '\\' && len(s.tokens) > 0 {
		return ""
	}
	for _, whole := range [...]string{`\!`, `\.`, ":!!", "!!", "@@", "@"} {
		if s.at(whole) {
			return s.take(len(whole))
		}
	}
	end := s.wordEnd()
	if strings.IndexByte(`\.:!`, mark) >= 0 || word.In(strings.ToLower(s.rest[:end]), "source system host tee spool prompt") {
		return s.take(end)
	}
	return ""
}

// Generated returns the statements that the last query in the text spells out, as in
// SELECT 'DROP TABLE ' || name FROM ..., or "" if it begins with no string.
func Generated(text string, dialect Dialect) string {
	s := scanner{rest: strings.TrimRight(text, "; \t\r\n"), dialect: dialect}
	for s.rest != "" {
		if !s.comment() {
			s.dropStatement()
			s.token()
		}
	}
	last := s.tokens
	columns := last.from(1).before("FROM WHERE ;")
	first := columns.skip("FORMAT CONCAT (")
	if !last.is(0, "SELECT") || len(first) == 0 || first[0].kind != literal {
		return ""
	}
	return first.concatenation() + ";\n"
}
