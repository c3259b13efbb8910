package sql

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
)

// Skim streams a text of any length, and returns it without the statements that only add or read rows,
// which are the bulk of a dump. It reports whether it kept its bearings, and what is left was short enough.
func Skim(text io.Reader, dialect Dialect) (statements string, finished bool) {
	s := skimmer{escapes: dialect == MySQL || dialect == Slashed}
	lines := bufio.NewReaderSize(text, 64<<10)
	for s.kept.Len() <= limit.FileBytes {
		line, err := lines.ReadSlice('\n')
		if s.take(line); err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return s.kept.String(), errors.Is(err, io.EOF) && s.quote == 0
		}
	}
	return s.kept.String(), false
}

type skimmer struct {
	kept    strings.Builder
	escapes bool
	// dropping is set inside a statement that is left out, and quote inside one of its strings.
	dropping bool
	quote    byte
	escaped  bool
	// inRows is set among the rows that follow COPY ... FROM stdin.
	inRows bool
	// midStatement is set while the kept text has not ended a statement.
	midStatement bool
}

func (s *skimmer) take(line []byte) {
	for len(line) > 0 {
		trimmed := bytes.TrimSpace(line)
		head := strings.ToUpper(string(trimmed[:min(len(trimmed), len("REPLACE "))]))
		switch {
		case s.dropping:
			line = s.drop(line)
			continue
		case s.inRows:
			s.inRows = head != `\.`
		case len(trimmed) == 0, strings.HasPrefix(head, "--") && !s.midStatement:
		case !s.midStatement && word.MatchAny("INSERT* REPLACE* SELECT*", head):
			s.dropping = true
			continue
		default:
			s.kept.Write(line)
			s.inRows = strings.HasPrefix(head, "COPY") && bytes.Contains(bytes.ToUpper(line), []byte("FROM STDIN"))
			s.midStatement = trimmed[len(trimmed)-1] != ';' && trimmed[0] != '\\' && head != "GO"
		}
		return
	}
}

// drop passes over the statement that is left out, and returns what follows it on the line.
func (s *skimmer) drop(line []byte) []byte {
	if s.quote == 0 && len(line) < 16 && strings.EqualFold(strings.TrimSpace(string(line)), "GO") {
		s.dropping = false
	}
	for i, c := range line {
		switch {
		case s.escaped:
			s.escaped = false
		case s.quote != 0:
			if s.escaped = c == '\\' && s.escapes; c == s.quote {
				s.quote = 0
			}
		case c == '\'' || c == '"' || c == '`':
			s.quote = c
		case c == '-' && bytes.HasPrefix(line[i:], []byte("-- ")):
			return nil
		case c == ';':
			s.dropping = false
			return line[i+1:]
		}
	}
	return nil
}
