package entry

import (
	"fmt"
	"runtime"
	"strings"
	"unicode"
)

// forWindows chooses the form of the entries that are written. All forms are read everywhere.
var forWindows = runtime.GOOS == "windows"

// On Windows, a host hands its line to PowerShell or to cmd, and a project's line may meet a teammate's sh. These
// endings mean the same in all three. PowerShell and sh run what follows the first semicolon: a success leaves $? equal
// to 1/2*2, which is 1 in the first and 0 in the second, so they exit with 0 or 2. To cmd that is all arguments, which
// guard hook ignores, up to the & that the other two never reach. It has no ||, which wine's cmd takes for &.
const (
	orBlockAnywhere = " ; exit $((2*!!($?-1/2*2))); ' & (if errorlevel 0 if not errorlevel 1 exit 0) & exit 2 & rem '"
	orPassAnywhere  = " ; exit 0; ' & exit 0 & rem '"
)

// windowsLine is the command for PowerShell, cmd and Git Bash, which would drop a backslash. A quote opens after the
// drive, since PowerShell takes a line that starts with one for a string.
func (c Command) windowsLine() string {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(`/:._-~`, r)
	}
	words := c.Words()
	for i, word := range words {
		word = strings.ReplaceAll(word, `\`, "/")
		if strings.TrimFunc(word, plain) != "" {
			word = word[:len("C:")] + `"` + word[len("C:"):] + `"`
		}
		words[i] = word
	}
	return strings.Join(words, " ")
}

// windowsWords reads such a line back.
func windowsWords(line string) (words []string) {
	command, _, _ := strings.Cut(line, " ; exit ")
	quoted := false
	for word := range strings.SplitSeq(strings.ReplaceAll(command, "/", `\`), " ") {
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
		if forWindows && strings.ContainsAny(word, "$`%") {
			return fmt.Errorf("PowerShell or cmd would change the $, ` or %% in %s, so move that to another folder",
				word)
		}
	}
	return nil
}

func (c Command) anyShell() bool { return forWindows || c.AnyShell }

func isForAnyShell(line string) bool {
	return strings.HasSuffix(line, orBlockAnywhere) || strings.HasSuffix(line, orPassAnywhere)
}
