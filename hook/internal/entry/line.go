package entry

import (
	"guard/internal/slice"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// orBlock makes a missing or crashed binary block the call. After a call, orPass keeps it from spoiling the result.
const (
	orBlock = " || exit 2"
	orPass  = " || exit 0"
)

// choose and orOnPath stand around a portable entry's binary. They name no variable, since Gemini CLI would fill that
// in from a project's .env file.
const (
	choose   = "set -- "
	orOnPath = `; test -x "$@" || set -- ` + OnPath + `; "$@"`
)

// ifMissing begins the advice in a project's entry, and its quote ends it.
const ifMissing = "command -v " + OnPath + " >/dev/null || echo '"

// advice is for a teammate who has no guard yet.
const advice = "This project has guard check every call of a coding agent, and guard is not on your PATH. " +
	"Install a release of guard (archive, deb, rpm, Homebrew or npm), or run go install ./cmd/guard in its source. " +
	"Then run guard doctor, and restart the agent."

// line is the command for a host's shell, with the ending for a hook that gates a call or for one that follows it.
func (c Command) line(gates bool) string {
	switch {
	case c.anyShell() && gates:
		return c.windowsLine() + orBlockAnywhere
	case c.anyShell():
		return c.windowsLine() + orPassAnywhere
	case !gates:
		return c.posixLine() + orPass
	case c.Binary == OnPath:
		return ifMissing + advice + "' >&2; " + c.posixLine() + orBlock
	}
	return c.posixLine() + orBlock
}

func blocksOnFailure(line string) bool {
	return strings.HasSuffix(line, orBlock) || strings.HasSuffix(line, orBlockAnywhere)
}

// posixLine is the command for a POSIX shell, without an ending.
func (c Command) posixLine() string {
	words := c.Words()
	for i, word := range words {
		words[i] = quote(word)
	}
	if c.Portable {
		words[0] = choose + words[0] + orOnPath
	}
	return strings.Join(words, " ")
}

// quote leaves the home for the shell to fill in. Paths keep the single quotes that people's entries have, and that
// syntax.Quote would drop, so that connecting again changes no file.
func quote(word string) string {
	if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-") == "" {
		return word
	}
	rest := strings.TrimPrefix(word, underHome)
	return word[:len(word)-len(rest)] + "'" + strings.ReplaceAll(rest, "'", `'\''`) + "'"
}

// commandIn recognises guard's command in a shell line. Only connect's own words may stand before it,
// since any others could keep it from running.
func commandIn(line string) (Command, bool) {
	if isForAnyShell(line) {
		return commandOf(windowsWords(line))
	}
	for strings.HasPrefix(line, ifMissing) {
		_, rest, _ := strings.Cut(line[len(ifMissing):], "'")
		var ends bool
		if line, ends = strings.CutPrefix(strings.TrimPrefix(rest, " >&2"), "; "); !ends {
			return Command{}, false
		}
	}
	if rest, ok := strings.CutPrefix(line, choose); ok {
		c, ok := commandOf(firstCommand(strings.Replace(rest, orOnPath, "", 1)))
		c.Portable = true
		return c, ok && strings.HasPrefix(rest, quote(c.Binary)+orOnPath+" hook")
	}
	return commandOf(firstCommand(line))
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
	return slice.Map(call.Args, func(word *syntax.Word) string { return wordText(word, line) })
}

// wordText removes a word's quotes. One with an expansion in it keeps its spelling, and so does the home.
func wordText(word *syntax.Word, line string) string {
	spelling := line[word.Pos().Offset():word.End().Offset()]
	for _, part := range word.Parts {
		_, quoted := part.(*syntax.SglQuoted)
		text := strings.TrimPrefix(line[part.Pos().Offset():part.End().Offset()], underHome)
		if !quoted && strings.ContainsAny(text, "$`(){~") {
			return strings.ReplaceAll(spelling, `"`, "")
		}
	}
	fields, err := expand.Fields(&expand.Config{Env: expand.ListEnviron("HOME=~")}, word)
	if err != nil || len(fields) != 1 {
		return spelling
	}
	return fields[0]
}
