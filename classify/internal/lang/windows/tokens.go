package windows

import (
	"strings"

	"guard/internal/limit"
)

type tokenKind uint8

const (
	// A bare word may hold variables, and so may a template, which is in double quotes.
	bare tokenKind = iota
	template
	literal
	variable
	typeName
	// A group is in parentheses, a block in braces, and a table in @{ }.
	group
	block
	table
	operator
)

// token is a word of PowerShell, or brackets with the tokens inside them.
type token struct {
	kind  tokenKind
	text  string
	inner []token
	// glued tokens follow the one before without a space.
	glued bool
	line  int
}

func (t token) is(text string) bool {
	return (t.kind == operator || t.kind == bare) && strings.EqualFold(t.text, text)
}

type tokenizer struct {
	rest        string
	line, depth int
}

func tokenize(code string) []token {
	t := tokenizer{rest: code, line: 1}
	return t.until(0)
}

func (t *tokenizer) take(n int) string {
	text := t.rest[:min(n, len(t.rest))]
	t.rest = t.rest[len(text):]
	t.line += strings.Count(text, "\n")
	return text
}

// takeUntil returns the text before the end, and passes both.
func (t *tokenizer) takeUntil(end string) string {
	text, _, _ := strings.Cut(t.rest, end)
	t.take(len(text) + len(end))
	return text
}

func (t *tokenizer) at(prefix string) bool { return strings.HasPrefix(t.rest, prefix) }

func (t *tokenizer) until(closer byte) []token {
	var tokens []token
	for glued := false; t.rest != ""; {
		switch c := t.rest[0]; {
		case c == ')' || c == '}':
			if t.take(1); c == closer {
				return tokens
			}
		case t.skipSpace():
			glued = false
		default:
			line := t.line
			next := t.next(glued)
			next.glued, next.line = glued, line
			tokens, glued = append(tokens, next), next.kind != operator
		}
	}
	return tokens
}

func (t *tokenizer) skipSpace() bool {
	switch c := t.rest[0]; {
	case t.at("`\n"), t.at("`\r\n"):
		t.takeUntil("\n")
	case t.at("<#"):
		t.takeUntil("#>")
	case c == '#':
		comment, _, _ := strings.Cut(t.rest, "\n")
		t.take(len(comment))
	case c <= ' ' && c != '\n':
		t.take(1)
	default:
		return false
	}
	return true
}

func (t *tokenizer) next(glued bool) token {
	for _, text := range [...]string{"&&", "||", "2>&1", "*>&1", "2>>", "2>", "*>", ">>", ">", "|", ";", "\n", ",", "&", "+=", "="} {
		if t.at(text) {
			return token{kind: operator, text: t.take(len(text))}
		}
	}
	switch c := t.rest[0]; {
	case t.at("@'"), t.at(`@"`):
		quote := t.take(2)[1:]
		return token{kind: quoted(quote[0]), text: strings.TrimLeft(t.takeUntil("\n"+quote+"@"), "\r\n")}
	case c == '\'' || c == '"':
		return token{kind: quoted(c), text: t.quote()}
	case c == '(', t.at("$("), t.at("@("):
		return t.brackets(group, "(", ')')
	case t.at("@{"):
		return t.brackets(table, "{", '}')
	case c == '{':
		return t.brackets(block, "{", '}')
	case c == '[':
		t.take(1)
		return token{kind: typeName, text: t.takeUntil("]")}
	case c == '$':
		name, size := variableAt(t.rest)
		t.take(size)
		return token{kind: variable, text: name}
	}
	return t.word(glued)
}

func quoted(quote byte) tokenKind {
	if quote == '"' {
		return template
	}
	return literal
}

func (t *tokenizer) brackets(kind tokenKind, opener string, closer byte) token {
	t.takeUntil(opener)
	if t.depth == limit.PowerShellDepth {
		return token{kind: operator, text: ";"}
	}
	t.depth++
	inner := t.until(closer)
	t.depth--
	return token{kind: kind, inner: inner}
}

// quote reads a string, in which a doubled quote stands for one.
func (t *tokenizer) quote() string {
	quote := t.take(1)
	var text strings.Builder
	for t.rest != "" {
		switch {
		case t.at(quote + quote):
			text.WriteString(t.take(2)[1:])
		case t.at(quote):
			t.take(1)
			return text.String()
		case t.at("`") && quote == `"`:
			text.WriteString(t.take(2))
		default:
			text.WriteString(t.take(1))
		}
	}
	return text.String()
}

func (t *tokenizer) word(glued bool) token {
	ends := " \t\r\n|;&,(){}>'\"$"
	n := 1
	if glued && t.rest[0] == '.' {
		// A member ends where the next one starts.
		ends += ".["
	}
	if !strings.ContainsAny(t.rest[:1], "-/") && t.depth > 0 {
		// A key of a table ends at its sign.
		ends += "="
	}
	for n < len(t.rest) && (strings.IndexByte(ends, t.rest[n]) < 0 || t.rest[n-1] == '`') {
		n++
	}
	return token{kind: bare, text: strings.ReplaceAll(t.take(n), "`", "")}
}

// variableAt returns the name of the variable that the text starts with, and the size of its spelling.
func variableAt(text string) (name string, size int) {
	if strings.HasPrefix(text, "${") {
		name, _, _ = strings.Cut(text[2:], "}")
		return name, min(len(text), len(name)+len("${}"))
	}
	for size = 1; size < len(text); size++ {
		c := text[size]
		scoped := c == ':' && size+1 < len(text) && text[size+1]|0x20 >= 'a' && text[size+1]|0x20 <= 'z'
		if !scoped && c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			break
		}
	}
	return text[1:size], size
}

// split cuts the tokens at each of the operators. A line break after a pipe or a comma ends nothing.
func split(tokens []token, operators ...string) [][]token {
	var parts [][]token
	start := 0
	for i, t := range tokens {
		continued := t.text == "\n" && i > 0 && (tokens[i-1].is("|") || tokens[i-1].is(",") || i+1 < len(tokens) && tokens[i+1].kind == block)
		for _, o := range operators {
			if t.kind == operator && t.text == o && !continued {
				parts, start = append(parts, tokens[start:i]), i+1
			}
		}
	}
	return append(parts, tokens[start:])
}
