package secret

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/scan"
	"guard/internal/secrets"
)

// Mask replaces each secret value by what hide returns for it, and leaves the rest as it is. It
// reads env files, INI, YAML, TOML, JSON, XML and PEM alike, as words with values after them.
func Mask(content string, hide func(name, value string) string) string {
	m := masker{text: content, hide: hide}
	for m.at < len(m.text) {
		m.step()
	}
	return m.out.String() + m.text[m.copied:]
}

type masker struct {
	text string
	hide func(name, value string) string
	out  strings.Builder
	// at is the next byte to look at, and copied the next one to go to out.
	at, copied int
	// name is the setting that the current line gives a value.
	name string
}

func (m *masker) step() {
	start := m.at
	if !wordByte(m.text[start]) {
		if m.at++; m.text[start] == '\n' {
			m.name = ""
		}
		return
	}
	m.at = scan.While(m.text, start, wordByte)
	switch text := m.text[start:m.at]; {
	case text == "-----BEGIN":
		m.armored()
	case strings.HasPrefix(m.text[m.at:], "://"):
		m.address()
	case token(text, m.name):
		m.cover(start, m.at)
	default:
		m.setting(text)
	}
}

func (m *masker) cover(start, end int) {
	m.out.WriteString(m.text[m.copied:start])
	m.out.WriteString(m.hide(m.name, m.text[start:end]))
	m.at, m.copied = end, end
}

// armored covers the body of a private key, and passes over that of a certificate or a public key.
func (m *masker) armored() {
	body := m.find(m.at, "-----") + len("-----")
	if body > len(m.text) {
		m.at = len(m.text)
		return
	}
	private := PrivateKey(m.text[m.at:body])
	body = scan.While(m.text, body, func(c byte) bool { return c == '\n' || c == '\r' })
	if m.at = m.find(body, "-----END"); private && !placeholder(m.text[body:m.at]) {
		m.cover(body, body+len(strings.TrimRight(m.text[body:m.at], "\r\n")))
	}
}

// address covers only the password of a URL, so that masks which keep the host are seen to work.
func (m *masker) address() {
	m.at += len("://")
	inAuthority := func(c byte) bool { return c > ' ' && !scan.In(c, `/"'`) }
	authority := m.text[m.at:scan.While(m.text, m.at, inAuthority)]
	end := strings.LastIndexByte(authority, '@')
	if user, password, ok := strings.Cut(authority[:max(end, 0)], ":"); ok && password != user && !placeholder(password) {
		m.cover(m.at+len(user)+1, m.at+end)
	}
}

func (m *masker) setting(name string) {
	start, ok := m.valueStart(name)
	if !ok {
		return
	}
	if m.name == "" || m.text[m.at] == '"' {
		m.name = name
	}
	open := secrets.ForEveryone(name)
	if !open && !Name(name) && !word.In(name, "auth _auth pass") {
		return
	}
	start, end := m.value(start)
	if m.at = end; !open && !placeholder(m.text[start:end]) {
		m.cover(start, end)
	}
}

// valueStart finds what follows `name=`, `name: `, `"name":`, `<name>` or the `password ` of a netrc file.
func (m *masker) valueStart(name string) (int, bool) {
	i := scan.While(m.text, m.at, quoteByte)
	i = scan.While(m.text, i, blankByte)
	switch {
	case i == len(m.text):
		return 0, false
	case m.text[i] == '=' || m.text[i] == ':' || m.text[i] == '>':
		return scan.While(m.text, i+1, blankByte), true
	}
	return i, name == "password" && strings.HasSuffix(m.text[:m.at], " password") && m.afterLogin()
}

func (m *masker) afterLogin() bool {
	const reach = 200
	return strings.Contains(m.text[max(m.at-reach, 0):m.at], "login ")
}

// value returns the bounds of the value at start, without its quotes.
func (m *masker) value(start int) (from, to int) {
	rest := m.text[start:]
	switch {
	case rest == "" || rest[0] == '{' || rest[0] == '[':
		return start, start
	case strings.HasPrefix(rest, `"""`):
		return start + 3, m.find(start+3, `"""`)
	case quoteByte(rest[0]):
		return start + 1, scan.ClosingQuote(m.text, start)
	case rest[0] == '|' || rest[0] == '>':
		return m.block(start)
	}
	end := start
	for end < len(m.text) && !endsValue(m.text[end:]) {
		end++
	}
	return start, start + len(strings.TrimRight(m.text[start:end], " \t,"))
}

func endsValue(rest string) bool {
	switch rest[:min(2, len(rest))] {
	case " #", "</", `,"`:
		return true
	}
	return scan.In(rest[0], "\r\n")
}

// block returns the bounds of a YAML block: the lines that are indented as far as its first.
func (m *masker) block(start int) (from, to int) {
	to = m.find(start, "\n")
	line := min(to+1, len(m.text))
	from = scan.While(m.text, line, blankByte)
	indent := m.text[line:from]
	if indent == "" {
		return start, to
	}
	for to < len(m.text) && strings.HasPrefix(m.text[to+1:], indent) {
		to = m.find(to+1, "\n")
	}
	return from, to
}

// find returns the end of the text if the part is not there.
func (m *masker) find(from int, part string) int {
	if i := strings.Index(m.text[from:], part); i >= 0 {
		return from + i
	}
	return len(m.text)
}

func wordByte(c byte) bool  { return word.NameByte(c) || scan.In(c, "-.+") }
func quoteByte(c byte) bool { return c == '"' || c == '\'' }
func blankByte(c byte) bool { return c == ' ' || c == '\t' }
