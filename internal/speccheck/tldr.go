package main

import (
	"os"
	"regexp"
	"strings"
)

var (
	// A placeholder such as {{[-r|--recursive]}} offers two spellings, and one such as {{on|off}} several values.
	spellings   = regexp.MustCompile(`\{\{\[(?:[^|\]]*\|)*([^|\]]*)\]\}\}`)
	placeholder = regexp.MustCompile(`\{\{([^|]*?)(\|.*?)?\}\}`)
)

// readTLDR reads pages in which a line "- What it does:" precedes a line with the command in backquotes.
func readTLDR(dir string) ([]sample, error) {
	pages, err := filesNamed(dir, "*.md")
	if err != nil {
		return nil, err
	}
	var samples []sample
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			return nil, err
		}
		about := ""
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if rest, ok := strings.CutPrefix(line, "- "); ok {
				about = strings.TrimSuffix(rest, ":")
			}
			// A line in angle brackets is a key to press.
			if command, ok := strings.CutPrefix(line, "`"); ok && !strings.HasPrefix(command, "<") {
				command = spellings.ReplaceAllString(strings.TrimSuffix(command, "`"), "$1")
				command = placeholder.ReplaceAllString(command, "$1")
				samples = append(samples, sample{command: command, about: about, claim: claimOf(about)})
			}
		}
	}
	return samples, nil
}
