package filter

import (
	"slices"
	"strconv"
	"strings"

	"guard/internal/scan"
)

// Sed is a parsed sed script.
type Sed struct {
	// Quiet is the -n flag.
	Quiet bool
	// Reads and Writes name the files of the r and w commands.
	Reads, Writes []string
	// Runs holds the shell commands of e. RunsLines is set if the text being edited is run.
	Runs      []string
	RunsLines bool
	// Inserts is all the text that the script may add.
	Inserts string

	syntax   Syntax
	commands []sedCommand
	// broken is set if a part could not be parsed. What came before it is still listed.
	broken bool
}

type sedCommand struct {
	from, to *sedAddress
	negated  bool
	name     byte
	// pattern, text and flags are the three parts of s. Other commands have at most a text.
	pattern, text, flags string
	// end is the index of the command that closes this block.
	end int
}

type sedAddress struct {
	// kind is '/', '$', '+' for a count of lines, or 'n' for a line's number.
	kind    byte
	number  int
	pattern string
	fold    bool
}

// ParseSed parses a script without compiling its patterns.
func ParseSed(script string, syntax Syntax) *Sed {
	sed := &Sed{syntax: syntax}
	s := &scanner{script}
	var open []int
	var inserts strings.Builder
	for s.while("; \t\n"); s.rest != "" && !sed.broken; s.while("; \t\n") {
		c := sed.command(s)
		switch last := len(open) - 1; {
		case c.name == '{':
			open = append(open, len(sed.commands))
		case c.name == '}' && last >= 0:
			sed.commands[open[last]].end, open = len(sed.commands), open[:last]
		}
		inserts.WriteString(c.text)
		sed.commands = append(sed.commands, c)
	}
	sed.Inserts, sed.broken = inserts.String(), sed.broken || len(open) > 0
	return sed
}

// Selective reports whether the script treats lines differently by their place or content.
func (sed *Sed) Selective() bool {
	selects := func(c sedCommand) bool { return c.from != nil || !scan.In(c.name, "sy") }
	return sed.Quiet || slices.ContainsFunc(sed.commands, selects)
}

func (sed *Sed) command(s *scanner) sedCommand {
	c := sedCommand{from: sed.address(s)}
	if s.while(" "); s.take(",") {
		s.while(" ")
		c.to = sed.address(s)
	}
	c.negated = strings.Contains(s.while(" !"), "!")
	switch c.name = s.next(); c.name {
	case 's', 'y':
		sed.substitution(s, &c)
	case 'a', 'i', 'c':
		s.while(" \\")
		s.take("\n")
		c.text, _ = s.delimited('\n', false)
	case 'r', 'R':
		sed.Reads = append(sed.Reads, restOfLine(s))
	case 'w', 'W':
		sed.Writes = append(sed.Writes, restOfLine(s))
	case 'e':
		if code := restOfLine(s); code != "" {
			sed.Runs = append(sed.Runs, code)
		} else {
			sed.RunsLines = true
		}
	case '#':
		restOfLine(s)
	case ':', 'b', 't', 'T', 'q', 'Q', 'l':
		s.until(";}\n")
	default:
		sed.broken = sed.broken || strings.IndexByte("{}=dDgGhHnNpPxzF", c.name) < 0
	}
	return c
}

func restOfLine(s *scanner) string { return strings.TrimSpace(s.until("\n")) }

func (sed *Sed) substitution(s *scanner, c *sedCommand) {
	var closed bool
	delimiter := s.next()
	c.pattern, _ = s.delimited(delimiter, c.name == 's')
	c.text, closed = s.delimited(delimiter, false)
	c.flags = s.while("gpiImMe" + digits)
	sed.broken = sed.broken || !closed
	sed.RunsLines = sed.RunsLines || strings.Contains(c.flags, "e")
	if s.take("w") {
		sed.Writes = append(sed.Writes, restOfLine(s))
	}
}

func (sed *Sed) address(s *scanner) *sedAddress {
	a := &sedAddress{kind: 'n'}
	switch {
	case s.take("$"):
		a.kind = '$'
		return a
	case s.take(`\`), strings.HasPrefix(s.rest, "/"):
		a.kind = '/'
		a.pattern, _ = s.delimited(s.next(), true)
		a.fold = s.take("I")
		return a
	case s.take("+"):
		a.kind = '+'
	}
	var err error
	if a.number, err = strconv.Atoi(s.while(digits)); err != nil {
		return nil
	}
	return a
}
