package install

import (
	_ "embed"
	"encoding/json"
	"errors"
	"strings"

	"guard/internal/jsonc"
)

// OpenCode has no hook entries: a plugin starts guard.
//
//go:embed plugin.js
var pluginSource string

const pluginCommandLine = "const command = "

func plugin(c Command) string {
	words := c.words()
	for i, word := range words {
		words[i] = jsonc.Quote(word)
	}
	return strings.Replace(pluginSource, pluginCommandLine+"[]", pluginCommandLine+"["+strings.Join(words, ", ")+"]", 1)
}

func pluginCommand(text string) (Command, bool) {
	_, rest, _ := strings.Cut(text, "\n"+pluginCommandLine)
	list, _, _ := strings.Cut(rest, "\n")
	var words []string
	if json.Unmarshal([]byte(list), &words) != nil {
		return Command{}, false
	}
	return commandOf(words)
}

func withPlugin(text string, c Command) (string, error) {
	if _, ours := pluginCommand(text); !ours && strings.TrimSpace(text) != "" {
		return "", errors.New("guard did not write this plugin, so give it another name")
	}
	return plugin(c), nil
}

func withoutPlugin(text string) string {
	if _, ours := pluginCommand(text); ours {
		return ""
	}
	return text
}
