package entry

import (
	"fmt"
	"runtime"
	"strings"
	"unicode"

	"guard/internal/jsonc"
)

// forWindows chooses the form of the entries that are written. All forms are read everywhere.
var forWindows = runtime.GOOS == "windows"

// On Windows, a host hands its line to PowerShell or to cmd, and a project's line may meet a teammate's sh. These endings
// mean the same in all three. PowerShell and sh run what follows the first semicolon: a success leaves $? equal to
// $true+0 in both, so they exit with 0 or 2. To cmd that is all arguments, which guard hook ignores, up to the & that
// the other two never reach. It has no ||, which wine's cmd takes for &.
const (
	orBlockAnywhere = " ; exit $((2*!!($?-($true+0)))); ' & (if errorlevel 0 if not errorlevel 1 exit 0) & exit 2 & rem '"
	orPassAnywhere  = " ; exit 0; ' & exit 0 & rem '"
)

// windowsLine is the command for PowerShell and cmd. A quote opens after the drive, since PowerShell takes a line that
// starts with one for a string.
func (c Command) windowsLine() string {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(`\:._-~`, r)
	}
	words := c.Words()
	for i, word := range words {
		if strings.TrimFunc(word, plain) != "" {
			words[i] = word[:len("C:")] + `"` + word[len("C:"):] + `"`
		}
	}
	return strings.Join(words, " ")
}

// windowsWords reads such a line back.
func windowsWords(line string) (words []string) {
	command, _, _ := strings.Cut(line, " ; exit ")
	quoted := false
	for word := range strings.SplitSeq(command, " ") {
		if quoted {
			words[len(words)-1] += " "
		} else {
			words = append(words, "")
		}
		words[len(words)-1] += strings.ReplaceAll(word, `"`, "")
		quoted = quoted != (strings.Count(word, `"`)%2 == 1)
	}
	return words
}

// checkWindowsLine fails for a path that no quoting gives to both shells alike.
func (c Command) checkWindowsLine() error {
	for _, word := range c.Words() {
		if strings.ContainsAny(word, "$`%") {
			return fmt.Errorf("PowerShell or cmd would change the $, ` or %% in %s, so move that to another folder", word)
		}
	}
	return nil
}

// startsDirectly reports whether the host gets a program and its arguments, and needs no shell.
func (h Hooks) startsDirectly() bool { return forWindows && h.ProgramKey != "" }

// withProgram puts those in the place of a handler's line.
func (h Hooks) withProgram(handler string, c Command) string {
	words := c.Words()
	for i, word := range words {
		words[i] = jsonc.Quote(word)
	}
	before, after, _ := strings.Cut(handler, `":{{line}}`)
	before = before[:strings.LastIndexByte(before, '"')]
	return before + jsonc.Quote(h.ProgramKey) + ":" + words[0] + `,"args":[` + strings.Join(words[1:], ",") + "]" + after
}
