package entry

import (
	"encoding/json"
	"errors"
	"strings"

	"guard/internal/host"
	"guard/internal/jsonc"
)

// plugin is the source of a file that starts guard, for a host that has no hook entries.
type plugin string

const pluginCommandLine = "\nconst command = "

func (plugin) Line(Command) string   { return "" }
func (plugin) Blank() string         { return "" }
func (plugin) AfterEvents() []string { return []string{host.PluginAfter} }

func (p plugin) With(text string, c Command) (string, error) {
	if p.Find(text) == nil && strings.TrimSpace(text) != "" {
		return "", errors.New("guard did not write this plugin, so give it another name")
	}
	words := c.Words()
	for i, word := range words {
		words[i] = jsonc.Quote(word)
	}
	return strings.Replace(string(p), pluginCommandLine+"[]", pluginCommandLine+"["+strings.Join(words, ", ")+"]", 1), nil
}

func (p plugin) Without(text string) (string, error) {
	if p.Find(text) != nil {
		return "", nil
	}
	return text, nil
}

func (plugin) Find(text string) []Entry {
	_, rest, _ := strings.Cut(text, pluginCommandLine)
	list, _, _ := strings.Cut(rest, "\n")
	var words []string
	err := json.Unmarshal([]byte(list), &words)
	c, ok := commandOf(words)
	if !ok || err != nil {
		return nil
	}
	entries := []Entry{{Command: c, Gates: true, Wait: c.wait(), FailsClosed: true, Value: strings.ReplaceAll(text, "\r\n", "\n")}}
	if strings.Contains(text, host.PluginAfter) {
		entries = append(entries, Entry{Command: c, Event: host.PluginAfter})
	}
	return entries
}
