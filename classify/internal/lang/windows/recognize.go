package windows

import (
	"strings"

	"guard/classify/internal/word"
)

// IsPowerShell reports a command line that begins as only PowerShell's do. On Windows, some hosts
// give such lines to a tool that they call a shell.
func IsPowerShell(line string) bool {
	first, second := firstWords(line)
	switch {
	case strings.HasPrefix(first, "$"):
		return second == "=" || strings.HasPrefix(first, "$env:")
	case word.In(first, "if foreach"):
		return word.MatchAny("(test-path ($*", second)
	}
	return strings.Contains(first, "-") && cmdletNamed(first) != nil
}

// IsCmd reports a command line that begins with one of cmd's ways to delete.
func IsCmd(line string) bool {
	first, second := firstWords(line)
	return word.In(first, "rd rmdir del erase") && isCmdSwitch(second)
}

// firstWords passes over a leading change of folder, which all shells spell alike.
func firstWords(line string) (first, second string) {
	const head = 512
	line = strings.ToLower(strings.TrimSpace(line[:min(len(line), head)]))
	if end := strings.IndexAny(line, ";&\n"); end >= 0 && strings.HasPrefix(line, "cd ") {
		line = strings.TrimLeft(line[end:], ";&")
	}
	words := append(strings.Fields(line), "", "")
	return words[0], words[1]
}
