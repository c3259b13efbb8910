package recipe

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
)

// yamlReader reads the part of YAML that task files use: maps, lists and strings, without anchors
// or tags. The libraries for all of YAML would slow down every start of guard.
type yamlReader struct {
	lines []string
	depth int
}

func parseYAML(text string) any {
	r := yamlReader{lines: strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")}
	return r.block(0)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// next skips to a line with content, and returns its indentation, or -1 at the end.
func (r *yamlReader) next() (indent int, content string) {
	for ; len(r.lines) > 0; r.lines = r.lines[1:] {
		if content = strings.TrimSpace(r.lines[0]); content != "" && content[0] != '#' && content != "---" {
			return indentOf(r.lines[0]), content
		}
	}
	return -1, ""
}

func isListItem(content string) bool { return content == "-" || strings.HasPrefix(content, "- ") }

// block reads a value that is indented by at least so much.
func (r *yamlReader) block(least int) any {
	indent, content := r.next()
	if indent < least {
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	_, _, isMap := cutKey(content)
	switch {
	case r.depth > limit.Nesting:
		r.lines = nil
		return nil
	case isListItem(content):
		return r.list(indent)
	case isMap:
		return r.table(indent)
	}
	r.lines = r.lines[1:]
	return r.scalar(content, least)
}

func (r *yamlReader) list(indent int) any {
	var list []any
	for at, content := r.next(); at == indent && isListItem(content); at, content = r.next() {
		r.lines[0] = strings.Replace(r.lines[0], "-", " ", 1)
		list = append(list, r.block(indent+1))
	}
	return list
}

func (r *yamlReader) table(indent int) any {
	table := map[string]any{}
	for at, content := r.next(); at >= indent; at, content = r.next() {
		r.lines = r.lines[1:]
		key, rest, ok := cutKey(content)
		if strings.HasPrefix(rest, "&") {
			_, rest, _ = strings.Cut(rest, " ")
		}
		switch {
		case !ok || at > indent:
		case rest != "" && rest[0] != '#':
			table[key] = r.scalar(rest, indent+1)
		default:
			if below, item := r.next(); below == indent && isListItem(item) {
				table[key] = r.list(indent)
			} else {
				table[key] = r.block(indent + 1)
			}
		}
	}
	return table
}

func cutKey(content string) (key, rest string, ok bool) {
	if content[0] == '"' || content[0] == '\'' {
		key, rest = cutQuoted(content)
		rest, ok = strings.CutPrefix(rest, ":")
		return key, strings.TrimSpace(rest), ok
	}
	key, rest, ok = strings.Cut(content+" ", ": ")
	return key, strings.TrimSpace(rest), ok && !strings.ContainsAny(content[:1], "[{|>") && !strings.Contains(key, " #")
}

// scalar reads a value that starts with the text and goes on in the lines that are indented by at least so much.
func (r *yamlReader) scalar(first string, least int) any {
	var more []string
	margin := -1
	for ; len(r.lines) > 0; r.lines = r.lines[1:] {
		line := r.lines[0]
		if blank := strings.TrimSpace(line) == ""; !blank && indentOf(line) < least {
			break
		} else if !blank && margin < 0 {
			margin = indentOf(line)
		}
		more = append(more, line[min(max(margin, 0), indentOf(line)):])
	}
	switch first[0] {
	case '|':
		return strings.Join(more, "\n")
	case '>':
		return strings.TrimSpace(strings.Join(more, " "))
	}
	value, _ := r.flow(strings.Join(append([]string{first}, more...), " "), "")
	return value
}

// flow reads a value on one line. One without quotes or brackets stops at any of the ends.
func (r *yamlReader) flow(text, ends string) (value any, rest string) {
	switch text = strings.TrimLeft(text, " "); {
	case text == "":
		return nil, ""
	case text[0] == '"' || text[0] == '\'':
		return cutQuoted(text)
	case (text[0] == '[' || text[0] == '{') && !strings.HasPrefix(text, "{{") && r.depth < limit.Nesting:
		return r.brackets(text)
	}
	if i := strings.IndexAny(text, ends); i >= 0 {
		text, rest = text[:i], text[i:]
	}
	text, _, _ = strings.Cut(text, " #")
	return strings.TrimSpace(text), rest
}

func (r *yamlReader) brackets(text string) (value any, rest string) {
	r.depth++
	defer func() { r.depth-- }()
	var list []any
	table := map[string]any{}
	for rest = text; rest == text || strings.HasPrefix(rest, ","); rest = strings.TrimLeft(rest, " ") {
		if text[0] == '[' {
			value, rest = r.flow(rest[1:], ",]")
			list = append(list, value)
			continue
		}
		var key any
		key, rest = r.flow(rest[1:], ":,}")
		table[tree{key}.text()], rest = r.flow(strings.TrimPrefix(rest, ":"), ",}")
	}
	if rest = rest[min(1, len(rest)):]; text[0] == '[' {
		return list, rest
	}
	return table, rest
}

// cutQuoted reads the string that the text starts with.
func cutQuoted(text string) (content, rest string) {
	quote, end := text[0], 1
	for ; end < len(text); end++ {
		if quote == '"' && text[end] == '\\' || quote == '\'' && strings.HasPrefix(text[end:], "''") {
			end++
		} else if text[end] == quote {
			break
		}
	}
	content, rest = text[1:min(end, len(text))], text[min(end+1, len(text)):]
	if quote == '"' {
		return word.Unescape(content, false), rest
	}
	return strings.ReplaceAll(content, "''", "'"), rest
}
