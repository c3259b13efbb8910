package windows

import (
	"cmp"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/word"
	"guard/internal/scan"
)

// Dialect is what the signs in a command line say about its shell. Hosts give lines for any of them to one tool.
type Dialect int

// The dialects, each a stronger sign than the one before.
const (
	Unix Dialect = iota
	// Backslashed has a path or a short command of Windows, which either shell there would take.
	Backslashed
	CmdLine
	PowerShellLine
)

// DialectOf looks at the words outside quotes, up to a heredoc.
func DialectOf(line string) Dialect {
	dialect, command, previous := Unix, "", ""
	for line != "" && dialect != PowerShellLine && !strings.HasPrefix(line, "<<") {
		size := wordSize(line)
		switch w := line[:size]; {
		case strings.IndexByte(";|&\n({", w[0]) >= 0:
			command, previous = "", ""
		case w[0] > ' ' && w[0] != '#':
			command = cmp.Or(command, w)
			dialect, previous = max(dialect, signIn(command, previous, w)), w
		}
		line = line[size:]
	}
	return dialect
}

// wordSize measures a word with its quotes, a comment or one other character.
func wordSize(line string) int {
	if line[0] == '#' {
		return strings.IndexByte(line+"\n", '\n')
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"' || c == '\'':
			for i++; i < len(line) && line[i] != c; i++ {
				if c == '"' && (line[i] == '\\' || line[i] == '`') {
					i++
				}
			}
		case c <= ' ', strings.IndexByte(";|&(){<", c) >= 0:
			return max(i, 1)
		}
	}
	return len(line)
}

// signIn looks at one word of a command. The word before it is empty for the first.
func signIn(command, previous, w string) Dialect {
	const shortCommands = "del erase rd ri gci gc ni mi cpi ren copy move md iwr irm iex sls type dir"
	first, quoted := previous == "", w[0] == '"' || w[0] == '\''
	switch {
	case first && w[0] == '[' && strings.Contains(w, "]::"),
		first && strings.HasPrefix(w, "$env:"),
		w == "=" && previous == command && command[0] == '$',
		first && w[0] == '$' && isAssignment(w[1:]),
		first && strings.Contains(w, "-") && isKnownCmdlet(w),
		strings.EqualFold(w, "-Recurse") && cmdletBehind(strings.ToLower(command)) == "remove-item":
		return PowerShellLine
	case w[0] == '/' && previous == command && isCmdSwitch(command, w),
		strings.EqualFold(command, "if") && strings.EqualFold(w, "exist"),
		startsWithCmdVariable(w) && word.In(strings.ToLower(command), cmdFileCommands):
		return CmdLine
	case first && word.In(strings.ToLower(w), shortCommands),
		!quoted && hasBackslashedPath(w),
		strings.Contains(w, "$env:") && len(w) < 200:
		return Backslashed
	}
	return Unix
}

const cmdFileCommands = "del erase rd rmdir copy move ren type echo xcopy robocopy cd"

func isCmdSwitch(command, w string) bool {
	return word.In(strings.ToLower(command), "rd rmdir del erase for") && isSwitch(w)
}

// startsWithCmdVariable reports a path such as %TEMP%\old, also in quotes or after a redirection.
func startsWithCmdVariable(w string) bool {
	rest, opens := strings.CutPrefix(strings.TrimLeft(w, `>"`), "%")
	name, _, closes := strings.Cut(rest, `%\`)
	isName := len(name) > 2 && !strings.ContainsAny(name, "% ")
	return opens && closes && isName
}

func isAssignment(w string) bool {
	name, _, assigns := strings.Cut(w, "=")
	endsName := func(r rune) bool { return !word.Alphanumeric(r) && r != '_' }
	return assigns && name != "" && !strings.ContainsFunc(name, endsName)
}

// isKnownCmdlet takes a name that guard has no entry for only if it is capitalised as cmdlets are.
func isKnownCmdlet(w string) bool {
	lower := strings.ToLower(w)
	return knownCmdlet(lower).does != nil || w[0] < 'a' && isCmdletName(lower)
}

func hasBackslashedPath(w string) bool {
	at := strings.IndexByte(w, '\\')
	escapes := at+1 < len(w) && scan.In(w[at+1], " \n\"'$;(")
	return at > 0 && !strings.ContainsAny(w[:at], `"'`) && !escapes
}

// IsWellFormed reports whether a line parses as PowerShell.
func IsWellFormed(line string) bool {
	parsed := psparse.Parse(line)
	return !parsed.Unclosed && !parsed.Stray
}
