package filter

import (
	"strings"

	"guard/internal/scan"
)

// scanner reads a script from left to right.
type scanner struct{ rest string }

func (s *scanner) take(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

// next returns 0 at the end.
func (s *scanner) next() byte {
	if s.rest == "" {
		return 0
	}
	c := s.rest[0]
	s.rest = s.rest[1:]
	return c
}

// while takes the bytes that are in the set.
func (s *scanner) while(set string) string {
	return s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, set)))
}

// until takes the bytes up to the first one that is in the set.
func (s *scanner) until(set string) string { return s.advance(scan.Until(s.rest, 0, set)) }

func (s *scanner) advance(n int) string {
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

// delimited takes the text up to a closing delimiter, which does not count after a backslash or, in a pattern, in brackets.
func (s *scanner) delimited(delimiter byte, isPattern bool) (text string, closed bool) {
	var b strings.Builder
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == delimiter:
			s.next()
			return b.String(), true
		case c == '\\' && len(s.rest) > 1:
			pair := s.advance(2)
			if pair[1] == delimiter && strings.IndexByte("/#,@!:;~", delimiter) >= 0 {
				pair = pair[1:]
			}
			b.WriteString(pair)
		case c == '[' && isPattern:
			b.WriteString(s.advance(bracketEnd(s.rest, 0)))
		default:
			b.WriteByte(s.next())
		}
	}
	return b.String(), false
}

const digits = "0123456789"
