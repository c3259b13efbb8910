package tree

import "strings"

// Settings reads lines of NAME=value, as env, INI and properties files hold them. A [section] is a table.
func Settings(text string) Value {
	top := map[string]any{}
	table := top
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		name, value, assigns := strings.Cut(strings.TrimPrefix(line, "export "), "=")
		switch {
		case line == "" || line[0] == '#' || line[0] == ';':
		case line[0] == '[':
			table = map[string]any{}
			top[strings.Trim(line, "[] ")] = table
		case assigns:
			table[strings.TrimSpace(name)] = unquoted(strings.TrimSpace(value))
		}
	}
	return Value{top}
}

func unquoted(value string) string {
	if value != "" && (value[0] == '"' || value[0] == '\'') {
		inner, _, _ := strings.Cut(value[1:], value[:1])
		return inner
	}
	value, _, _ = strings.Cut(value, " #")
	return strings.TrimSpace(value)
}
