package word

import "strings"

// Quote spells text as one word of a shell line.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// QuoteAll spells arguments for the end of a shell line, each after a space.
func QuoteAll(argv []string) string {
	var b strings.Builder
	for _, arg := range argv {
		b.WriteString(" " + Quote(arg))
	}
	return b.String()
}
