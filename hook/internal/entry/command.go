package entry

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"guard/internal/args"
)

// Command is the way in which an entry starts guard.
type Command struct {
	Binary string
	// StateDir and ConfigDir pin guard's folders. They are empty in a project's entry.
	StateDir, ConfigDir string
}

// Words is the command without a shell.
func (c Command) Words() []string {
	words := []string{c.Binary, "hook"}
	if c.StateDir != "" {
		words = append(words, "--state-dir", c.StateDir)
	}
	if c.ConfigDir != "" {
		words = append(words, "--config-dir", c.ConfigDir)
	}
	return words
}

// orBlock makes a missing or crashed binary block the call. After a call, orPass keeps it from spoiling the result.
const (
	orBlock = " || exit 2"
	orPass  = " || exit 0"
)

// line is the command for a POSIX shell. Paths keep the single quotes that people's entries have, and that
// syntax.Quote would drop, so that connecting again changes no file.
func (c Command) line() string {
	words := c.Words()
	for i, word := range words {
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-") != "" {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ") + orBlock
}

// commandOf recognises guard's command, as connect or a person wrote it.
func commandOf(words []string) (c Command, ok bool) {
	if len(words) < 2 || words[1] != "hook" {
		return c, false
	}
	flags := args.Parse("--state-dir= --config-dir=", 0, words[2:])
	c = Command{Binary: words[0], StateDir: flags.Value("--state-dir"), ConfigDir: flags.Value("--config-dir")}
	name := path.Base(strings.ReplaceAll(c.Binary, `\`, "/"))
	return c, strings.TrimSuffix(name, ".exe") == "guard" || c.StateDir != "" && c.ConfigDir != ""
}

// firstCommand returns the words of a shell line that is one command, with or without a fallback after "||".
func firstCommand(line string) []string {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	command := file.Stmts[0].Cmd
	if either, ok := command.(*syntax.BinaryCmd); ok && either.Op == syntax.OrStmt {
		command = either.X.Cmd
	}
	call, ok := command.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = wordText(word, line)
	}
	return words
}

// wordText removes a word's quotes. One with an expansion in it keeps its spelling.
func wordText(word *syntax.Word, line string) string {
	spelling := line[word.Pos().Offset():word.End().Offset()]
	for _, part := range word.Parts {
		_, quoted := part.(*syntax.SglQuoted)
		if !quoted && strings.ContainsAny(line[part.Pos().Offset():part.End().Offset()], "$`(){~") {
			return strings.ReplaceAll(spelling, `"`, "")
		}
	}
	fields, err := expand.Fields(&expand.Config{}, word)
	if err != nil || len(fields) != 1 {
		return spelling
	}
	return fields[0]
}
