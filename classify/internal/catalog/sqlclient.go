package catalog

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// sqlClient is the action of a program that runs statements from its flags, from files or from
// standard input. Its entry names those flags --sql and --script, and others --host and --output.
type sqlClient struct {
	dialect sql.Dialect
	// embedded clients take the database's file as their first operand, and statements after it.
	embedded bool
	// inline clients take statements as operands.
	inline bool
	// batch clients never wait for typed input.
	batch bool
}

// sqlSession is one run of a client.
type sqlSession struct {
	*command
	db sql.Database
	// pending holds the statements so far, so that a transaction is seen whole.
	pending        strings.Builder
	included, rows []string
}

func (a sqlClient) apply(c *command) {
	s := &sqlSession{command: c, db: a.database(c)}
	texts := a.statements(c)
	// An embedded client goes on to its input after the statements in its flags.
	goesOn := a.embedded && len(c.Operands) < 2 && c.Fed
	if len(texts) == 0 || goesOn {
		texts = append(texts, c.Stdin)
		if !c.Fed && !a.batch {
			c.Interactive()
		}
	}
	for _, text := range texts {
		carryToServer(c, text)
		for _, option := range c.Options(text) {
			s.feed(option)
		}
	}
	result := sql.Generated(s.pending.String(), s.db.Dialect)
	s.flush()
	c.Output(c.Value("--output"), result+c.Derive(s.rows...))
}

func (a sqlClient) database(c *command) sql.Database {
	db := sql.Database{}
	switch {
	case a.embedded:
		db = sql.File(c.Resolve(c.Operand(0)))
	case a.dialect == sql.Any:
		return configuredDatabase(c)
	}
	db.Dialect = a.dialect
	return db
}

func (a sqlClient) statements(c *command) []string {
	var texts []string
	for _, f := range c.Flags {
		switch f.Name {
		case "--sql":
			texts = append(texts, f.Value)
		case "--script":
			texts = append(texts, c.InputFile(c.Tilde(f.Value)))
		}
	}
	switch {
	case a.embedded:
		return append(texts, c.From(1)...)
	case a.inline && len(c.Operands) > 0:
		return append(texts, strings.Join(c.Operands, " "))
	}
	scripts := slice.Filter(c.Operands, func(operand string) bool { return strings.HasPrefix(operand, "@") })
	return append(texts, scripts...)
}

// carryToServer reports secrets in what a client sends to a host that its arguments name.
func carryToServer(c *command, data string) {
	host := c.Value("--host")
	for _, operand := range c.Operands {
		if strings.Contains(operand, "://") && !strings.Contains(operand, " ") {
			host = cmp.Or(host, operand)
		}
	}
	if to := c.Destination(host); word.Prefix(host) != "" && to.Host != "" {
		c.Carry(to, data)
	}
}

func (s *sqlSession) feed(text string) {
	s.Streams(text, func(long io.Reader) bool {
		statements, finished := sql.Skim(long, s.db.Dialect)
		s.feed(word.Clean(statements))
		return finished
	})
	for piece := range sql.Pieces(word.Plain(s.Resolve(text)), s.db.Dialect) {
		if piece.Command == "" {
			s.pending.WriteString(piece.Text)
		} else {
			s.Tick()
			s.obey(piece.Command, piece.Text)
		}
	}
	s.pending.WriteString("\n;")
}

func (s *sqlSession) flush() {
	s.db.ReadOnly = s.Has("--read-only")
	s.rows = append(s.rows, sql.Run(s.Step, s.pending.String(), s.db))
	s.pending.Reset()
}

// obey follows a command to the client itself. The clients' names for these do not clash, so one list serves all.
func (s *sqlSession) obey(name, line string) {
	file := s.lastPath(line)
	switch name {
	case `\i`, `\include`, `\.`, "source", ".read", "@", "@@", ":r", "!source", "!load":
		s.include(file)
	case `\ir`, `\include_relative`:
		s.include(path.Join(path.Dir(s.Value("--script")), file))
	case `\!`, "system", ".shell", ".system", "!!", ":!!", "!", "!system", "host":
		s.shell(line)
	case `\o`, `\out`, `\g`, `\w`, ".output", ".once", ".backup", ".save", ".clone", ":out", "tee", "spool":
		s.output(line, file)
	case `\copy`:
		s.copy(line)
	case `\gexec`:
		generated := sql.Generated(s.pending.String(), s.db.Dialect)
		s.flush()
		s.pending.WriteString(generated)
	case `\c`, `\connect`, `\u`:
		s.flush()
		if s.db.Name, _, _ = strings.Cut(line, " "); strings.ContainsAny(line, " =:") {
			// It may name another host too.
			s.db.Name = word.Unknown
		}
	case ".open":
		s.flush()
		if s.db = sql.File(file); strings.Contains(line, "--new") {
			s.Write(s.db.File, "")
		}
	case ".restore":
		s.db.Destroy(s.Step, "", "replace all data")
		s.Edit(s.db.File, nil)
	case ".import":
		s.Edit(s.db.File, nil)
	}
	s.pending.WriteString(";")
}

func (s *sqlSession) lastPath(line string) string {
	line = strings.TrimSuffix(line, ";")
	separator := " "
	if strings.HasSuffix(line, "'") || strings.HasSuffix(line, `"`) {
		line, separator = line[:len(line)-1], line[len(line)-1:]
	}
	return s.Tilde(line[strings.LastIndex(line, separator)+1:])
}

func (s *sqlSession) include(file string) {
	if !slices.Contains(s.included, file) && len(s.included) < limit.SQLIncludes {
		s.included = append(s.included, file)
		s.feed(s.Read(file))
	}
}

func (s *sqlSession) shell(code string) {
	if code != "" {
		s.inner().Feed(word.Unknown).Shell(code)
	}
}

func (s *sqlSession) output(line, file string) {
	if code, piped := strings.CutPrefix(strings.Trim(line, `'"`), "|"); piped {
		s.shell(code)
	} else if !word.In(strings.ToLower(file), "stdout stderr off") && !strings.HasPrefix(file, "-") {
		s.Write(file, word.Unknown)
	}
}

// copy follows psql's \copy table TO file, and either direction with a PROGRAM.
func (s *sqlSession) copy(line string) {
	words := strings.Fields(line)
	for i := len(words) - 2; i >= 0; i-- {
		switch strings.ToLower(words[i]) {
		case "program":
			_, code, _ := strings.Cut(strings.Join(words[i:], " "), "'")
			s.shell(code[:max(0, strings.LastIndexByte(code, '\''))])
			return
		case "from":
			if !strings.Contains(strings.ToLower(line), "select") {
				s.Change(s.Label, "load rows")
			}
		case "to":
			s.output("", s.lastPath(words[i+1]))
			return
		}
	}
}
