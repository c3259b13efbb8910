package entry

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"guard/internal/host"
)

// plugin is the source of a file that starts guard, for a host that has no hook entries.
type plugin string

const pluginCommandLine = "\nconst command = "

func (plugin) Line(Command) string     { return "" }
func (plugin) Blank() string           { return "" }
func (p plugin) AfterEvents() []string { return []string{host.Plugin(p).After()} }

func (p plugin) With(text string, c Command) (string, error) {
	if p.Find(text) == nil && strings.TrimSpace(text) != "" {
		return "", errors.New("guard did not write this plugin, so give it another name")
	}
	words := c.Words()
	if c.Portable || c.Binary == OnPath && !c.anyShell() {
		// The shell ignores the words after its line, and the plugin finds its timeout there.
		words = []string{shell, "-c", c.line(true), "--timeout", fmt.Sprint(c.wait().Seconds())}
	}
	return strings.Replace(string(p), pluginCommandLine+"[]", pluginCommandLine+list(words), 1), nil
}

func (p plugin) Without(text string) (string, error) {
	if p.Find(text) != nil {
		return "", nil
	}
	return text, nil
}

func (p plugin) Find(text string) []Entry {
	_, rest, _ := strings.Cut(text, pluginCommandLine)
	array, _, _ := strings.Cut(rest, "\n")
	var words []string
	err := json.Unmarshal([]byte(array), &words)
	c, ok := commandOf(words)
	byShell := len(words) > 2 && words[0] == shell && words[1] == "-c"
	if byShell {
		c, ok = commandIn(words[2])
	}
	if !ok || err != nil {
		return nil
	}
	entries := []Entry{{
		Command: c, Gates: true, Wait: c.wait(), FailsClosed: true, AnyShell: !byShell, Program: words[0],
		Value: strings.ReplaceAll(text, "\r\n", "\n"),
	}}
	if after := host.Plugin(p).After(); strings.Contains(text, after) {
		entries = append(entries, Entry{Command: c, Event: after, Value: entries[0].Value})
	}
	return entries
}
