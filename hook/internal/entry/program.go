package entry

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"guard/internal/jsonc"
	"guard/internal/slice"
)

const shell = "/bin/sh"

// launchers start a shell for an entry with "args". The shell itself must not be the program: hosts that load Claude
// Code's settings drop the arguments, and it would then run the payload as a script. With no arguments, the first on
// Linux and the second on macOS fail and print nothing, which those hosts pass over. Both systems have both.
var launchers = [...][]string{{"/usr/bin/nohup", shell, "-c"}, {"/usr/bin/nice", "-n0", shell, "-c"}}

func launcher() []string {
	if runtime.GOOS == "darwin" {
		return launchers[1]
	}
	return launchers[0]
}

// program returns what the host starts without a shell of its own, with the arguments. It is nil where the host gets a
// line, as it does for a project, whose entry other hosts and other systems must be able to run.
func (h Hooks) program(c Command, gates bool) []string {
	switch {
	case h.WrappedBy == "" || c.Binary == OnPath:
		return nil
	case forWindows:
		return c.Words()
	}
	if _, err := os.Stat(launcher()[0]); err != nil {
		return nil // As on NixOS. Doctor then reports a wrapper.
	}
	return append(slices.Clone(launcher()), c.line(gates))
}

// launched returns the line that a launcher's words hand to the shell.
func launched(words []string) (line string, ok bool) {
	for _, start := range launchers {
		if len(words) == len(start)+1 && slices.Equal(words[:len(start)], start) {
			return words[len(start)], true
		}
	}
	return "", false
}

// withCommand fills in a handler's {{line}}, with a line or with a program and its arguments.
func (h Hooks) withCommand(handler string, c Command, gates bool) string {
	before, after, _ := strings.Cut(handler, "{{line}}")
	if words := h.program(c, gates); words != nil {
		return before + jsonc.Quote(words[0]) + `,"args":` + list(words[1:]) + after
	}
	line := c.line(gates)
	if c.anyShell() {
		before = strings.Replace(before, `"bash":`, `"command":`, 1) // Copilot CLI skips the first on Windows.
	}
	if forWindows && strings.Contains(line, `"`) {
		after = h.ForQuotes + after
	}
	if h.Refusal != "" && strings.HasPrefix(line, ifMissing) {
		line = ifMissing + fmt.Sprintf(h.Refusal, jsonc.Quote(advice)) + "'; " + line
	}
	return before + jsonc.Quote(line) + after
}

// list writes words as JSON.
func list(words []string) string {
	return "[" + strings.Join(slice.Map(words, jsonc.Quote), ", ") + "]"
}
