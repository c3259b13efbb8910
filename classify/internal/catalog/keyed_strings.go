package catalog

import (
	"strings"

	"guard/internal/scan"
)

// stringsUnder returns the strings under a key in JSON, or in the shorthand of the AWS CLI:
// {"key": ["a", "b"]}, key=["a","b"], key='a' or key=a,b.
func stringsUnder(text, key string) []string {
	for {
		_, after, found := strings.Cut(text, key)
		if !found {
			return nil
		}
		text = strings.TrimLeft(after, "\" ")
		if text != "" && (text[0] == '=' || text[0] == ':') {
			return listItems(strings.TrimLeft(text[1:], " \t\r\n"))
		}
	}
}

func listItems(text string) []string {
	var items []string
	text, bracketed := strings.CutPrefix(text, "[")
	for {
		var item string
		item, text = cutListItem(strings.TrimLeft(text, " \t\r\n"), bracketed)
		name, _, paired := strings.Cut(item, "=")
		isNextKey := paired && !strings.Contains(name, " ")
		if isNextKey && len(items) > 0 && !bracketed {
			return items
		}
		items = append(items, item)
		var more bool
		if text, more = strings.CutPrefix(strings.TrimLeft(text, " \t\r\n"), ","); !more {
			return items
		}
	}
}

func cutListItem(text string, bracketed bool) (item, rest string) {
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		return cutQuotedText(text[1:], text[0])
	}
	ends := ",\n"
	if bracketed {
		ends += "]"
	}
	end := scan.Until(text, 0, ends)
	return text[:end], text[end:]
}

// cutQuotedText returns a string whose opening quote is past, and what follows it.
func cutQuotedText(text string, quote byte) (content, rest string) {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		switch ch := text[i]; {
		case ch == quote:
			return b.String(), text[i+1:]
		case ch == '\\' && i+1 < len(text):
			i++
			if at := strings.IndexByte("nt", text[i]); at >= 0 {
				b.WriteByte("\n\t"[at])
			} else {
				b.WriteByte(text[i])
			}
		default:
			b.WriteByte(ch)
		}
	}
	return b.String(), ""
}
