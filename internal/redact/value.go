package redact

import (
	"strings"

	"guard/internal/scan"
	"guard/internal/secrets"
)

// mustGo reports whether a value under a name of this secrecy must be hidden.
func mustGo(s secrets.Secrecy, value string) bool {
	isSwitch := listed(" true false null none nil yes no include omit ", strings.ToLower(value))
	if isSwitch || isPath(value) && !isEncoded(value) {
		return false
	}
	return s >= secrets.Likely || s == secrets.Doubtful && looksLikePassword(value)
}

// looksLikePassword is the test for a value whose name only half suggests a secret.
func looksLikePassword(value string) bool {
	const shortest = 8
	if len(value) < shortest || strings.ContainsAny(value, blanks) {
		return false
	}
	return some(value, scan.Digit) && !strings.ContainsAny(value, "./%") || wordShare(value) < 0.5
}
