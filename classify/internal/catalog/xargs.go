package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

func runXargs(c *command) {
	s, template := c.inner(), slice.Or(c.Operands, "echo")
	s.Outcome = nil
	if !c.Has("-a") {
		s = s.Feed("")
	}
	marker := c.Value("-I -J")
	if c.Has("-i") {
		marker = cmp.Or(c.Value("-i"), "{}")
	}
	for input := range c.EachOption(itemInput(c)) {
		batches := xargsBatches(c, readable(s, input))
		if len(batches) == 0 && marker == "" && !c.Has("-r") {
			s.Exec(template...)
		}
		eachBatch(s, batches, func(items []string) { s.Exec(fillTemplate(c, template, marker, items)...) })
	}
}

// itemInput returns the data from which xargs and parallel take their items.
func itemInput(c *command) string {
	if !c.Fed && !c.Has("-a") {
		return word.Unknown
	}
	return c.Input(c.Values("-a"))
}

// readable fills in the text of data, unless that would hide that it is foreign.
func readable(s *scene.Step, data string) string {
	if len(s.Foreign(data)) > 0 {
		return data
	}
	return s.Resolve(data)
}

// xargsBatches returns the items of each run of the command.
func xargsBatches(c *command, text string) [][]string {
	var items []string
	switch {
	case c.Has("-0 -d"):
		items = delimitedItems(c, text)
	case c.Has("-I -i -L -l"):
		batches := slice.Map(slices.Collect(strings.Lines(text)), quotedItems)
		return slices.DeleteFunc(batches, func(items []string) bool { return len(items) == 0 })
	default:
		items = quotedItems(text)
	}
	size := word.Number(c.Value("-n -L"), 0)
	switch {
	case c.Has("-I -i"):
		size = 1
	case size <= 0:
		size = max(1, len(items))
	}
	return slices.Collect(slices.Chunk(items, size))
}

// delimitedItems also splits at newlines where the text is unknown, since guard's own listings end their names so.
func delimitedItems(c *command, text string) []string {
	delimiters := word.Unescape(c.Value("-d"), false)
	if c.Has("-0") {
		delimiters = "\x00"
	}
	if delimiters == "" || !word.Known(text) || word.HasWildcard(text) {
		delimiters += "\n"
	}
	return strings.FieldsFunc(strings.TrimSuffix(text, "\n"), func(r rune) bool { return strings.ContainsRune(delimiters, r) })
}

// quotedItems splits at white space outside quotes. Unlike a shell, xargs knows no comments.
func quotedItems(text string) []string {
	var items []string
	var item strings.Builder
	var quote rune
	escaped := false
	for _, r := range text + "\n" {
		switch {
		case escaped:
			escaped = false
			item.WriteRune(r)
		case r == '\n', quote == 0 && (r == ' ' || r == '\t'):
			if quote = 0; item.Len() > 0 {
				items = append(items, item.String())
				item.Reset()
			}
		case quote == 0 && r == '\\':
			escaped = true
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 && r == quote:
			quote = 0
		default:
			item.WriteRune(r)
		}
	}
	return items
}

// eachBatch visits the batches one by one, and the rest as one unknown item once the call is long.
func eachBatch(s *scene.Step, batches [][]string, visit func(items []string)) {
	for i, items := range batches {
		if s.Thrifty() && i >= limit.LoopTurns {
			visit([]string{s.Derive(slices.Concat(batches[i:]...)...)})
			return
		}
		visit(items)
	}
}

// fillTemplate puts the items in the marker's place, or at the end if there is no marker.
func fillTemplate(c *command, template []string, marker string, items []string) []string {
	if marker == "" {
		return slices.Concat(template, items)
	}
	joined := strings.Join(items, " ")
	return slice.Map(template, func(arg string) string {
		c.Spend(strings.Count(arg, marker) * len(joined))
		return strings.ReplaceAll(arg, marker, joined)
	})
}
