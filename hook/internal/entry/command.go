package entry

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"guard/internal/args"
	"guard/internal/limit"
)

// Command is the way in which an entry starts guard.
type Command struct {
	Binary string
	// StateDir and ConfigDir pin guard's folders. They are empty in a project's entry.
	StateDir, ConfigDir string
	// Timeout tells guard how long the host waits, in whole seconds. It is 0 where that is [limit.ShortEntry].
	Timeout time.Duration
}

// ParseTimeout reads the Timeout from guard hook's arguments. It is 0 unless they have a valid one.
func ParseTimeout(argv []string) time.Duration {
	flags := args.Parse("--state-dir= --config-dir= --timeout=", 0, argv)
	seconds, err := strconv.ParseUint(flags.Value("--timeout"), 10, 32)
	if err != nil {
		return 0
	}
	return time.Duration(seconds) * time.Second
}

func (c Command) wait() time.Duration { return cmp.Or(c.Timeout, limit.ShortEntry) }

// Words is the command without a shell.
func (c Command) Words() []string {
	words := []string{c.Binary, "hook"}
	if c.StateDir != "" {
		words = append(words, "--state-dir", c.StateDir)
	}
	if c.ConfigDir != "" {
		words = append(words, "--config-dir", c.ConfigDir)
	}
	if c.Timeout > 0 {
		words = append(words, "--timeout", fmt.Sprint(int64(c.Timeout.Seconds())))
	}
	return words
}

// orBlock makes a missing or crashed binary block the call. After a call, orPass keeps it from spoiling the result.
const (
	orBlock = " || exit 2"
	orPass  = " || exit 0"
)

// line is the command for a host's shell, with the ending for a hook that gates a call or for one that follows it.
func (c Command) line(gates bool) string {
	switch {
	case forWindows && gates:
		return c.windowsLine() + orBlockAnywhere
	case forWindows:
		return c.windowsLine() + orPassAnywhere
	case gates:
		return c.posixLine() + orBlock
	}
	return c.posixLine() + orPass
}

// posixLine is the command for a POSIX shell. Paths keep the single quotes that people's entries have, and
// that syntax.Quote would drop, so that connecting again changes no file.
func (c Command) posixLine() string {
	words := c.Words()
	for i, word := range words {
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// commandOf recognises guard's command, as connect or a person wrote it.
func commandOf(words []string) (c Command, ok bool) {
	if len(words) < 2 || words[1] != "hook" {
		return c, false
	}
	flags := args.Parse("--state-dir= --config-dir=", 0, words[2:])
	c = Command{Binary: words[0], StateDir: flags.Value("--state-dir"), ConfigDir: flags.Value("--config-dir")}
	c.Timeout = ParseTimeout(words[2:])
	name := strings.ToLower(path.Base(strings.ReplaceAll(c.Binary, `\`, "/")))
	return c, strings.TrimSuffix(name, ".exe") == "guard" || c.StateDir != "" && c.ConfigDir != ""
}

// firstCommand returns the words of a shell line that is one command, with or without a fallback after "||".
func firstCommand(line string) []string {
	if strings.HasSuffix(line, orBlockAnywhere) || strings.HasSuffix(line, orPassAnywhere) {
		return windowsWords(line)
	}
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
