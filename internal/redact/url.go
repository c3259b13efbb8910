package redact

import (
	"strings"
	"time"

	"guard/internal/scan"
	"guard/internal/secrets"
)

// hideInURLs covers the credentials before a URL's host, and the values in its query and fragment.
func hideInURLs(e *editor) {
	for i := 0; ; {
		n := strings.Index(e.text[i:], "://")
		if n < 0 {
			return
		}
		start := i + n + len("://")
		beforeNext, _, _ := strings.Cut(e.text[start:], "://")
		i = start + scan.Until(beforeNext, 0, blanks+quotes+"`<>")
		address := e.text[:i]
		hideQuery(e, address, hideUserinfo(e, address, start))
	}
}

// hideUserinfo returns where the host begins.
func hideUserinfo(e *editor, address string, start int) int {
	end := scan.Until(address, start, "/?#")
	colon := scan.Until(address[:end], start, ":")
	hasPassword := colon < end && address[start] != '[' && !isPort(address[colon+1:end])
	if hasPassword && !strings.Contains(address[start:end], "@") {
		end = len(address) // People leave these characters unescaped in passwords.
	}
	sign := start + strings.LastIndexByte(address[start:end], '@')
	switch {
	case sign < start:
		return start
	case colon < sign:
		e.hide(colon+1, sign)
	case looksLikePassword(address[start:sign]):
		e.hide(start, sign)
	}
	return sign
}

func isPort(text string) bool { return scan.While(text, 0, scan.Digit) == len(text) || text[0] == '$' }

func hideQuery(e *editor, address string, host int) {
	for i := scan.Until(address, host, "?#"); i < len(address); {
		end := scan.Until(address, i+1, "&#;|)")
		name, value, paired := strings.Cut(strings.TrimRight(address[i+1:end], `\`), "=")
		if paired && mustGo(max(secrets.Of(name), secrets.Doubtful), value) && !isDate(value) {
			start := i + 1 + len(name) + 1
			e.hide(start, start+len(value))
		}
		i = end
	}
}

func isDate(value string) bool {
	_, err := time.Parse(time.DateOnly, value[:min(len(value), len(time.DateOnly))])
	return err == nil
}
