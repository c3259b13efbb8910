package secret

import (
	"slices"
	"strings"
	"unicode"

	"guard/classify/internal/word"
	"guard/internal/names"
	"guard/internal/secrets"
)

const (
	placeholderValues = "true false yes no on off null nil none undefined unset empty required optional disabled enabled todo tbd fixme " +
		"changeme* change-me* change_me* change-this* change_this* changeit replace-* replace_* replaceme your-* your_* *-here *_here " +
		"placeholder* *placeholder example dummy* fake test testing dev development local postgres root redacted not-set not_set " +
		"*xxxx *... *…"
	// A value that starts like this points to the secret, or holds it encrypted.
	referenceValues = "${* $(* `* <* {{* %(* [* {* op://* vault:* ref+* arn:* enc[* encrypted:* env(* var.* !vault* !secret* !ref* !env* ./* ../* ~/* " +
		"/etc/* /run/* /var/* /home/* /users/* /opt/* /tmp/* /app/* *.pem *.json *.key *.p8"
	// Random text under a name with one of these words identifies something.
	identifierWords = "id ids uuid sid hash sha checksum digest integrity fingerprint commit version cert certificate ca address lineage etag"
)

// placeholder reports a value that stands where a secret would, and is none.
func placeholder(value string) bool {
	const shortestNumber = 6
	lower := strings.ToLower(strings.TrimSpace(value))
	switch {
	case strings.Trim(lower, "x*.-_0|> ") == "",
		len(lower) < shortestNumber && word.Digits(lower),
		lower[0] == '$' && value == strings.ToUpper(value):
		return true
	}
	return word.MatchAny(placeholderValues, lower) || word.MatchAny(referenceValues, lower) || strings.HasPrefix(lower, "your ")
}

// token reports a word that is a secret by its shape alone.
func token(text, name string) bool {
	const shortestIssued, shortestRandom = 20, 32
	switch {
	case len(text) < shortestIssued || placeholder(text):
		return false
	case secrets.TokenPrefix(text) != "":
		return strings.ContainsFunc(text, unicode.IsDigit) || random(text)
	}
	identifies := func(w string) bool { return word.In(w, identifierWords) }
	return len(text) >= shortestRandom && random(text) && !slices.ContainsFunc(names.Words(name), identifies)
}

// random reports text that changes between small letters, capitals and digits far more often than a name does.
func random(text string) bool {
	changes := 0
	for i := 1; i < len(text); i++ {
		a, b := rune(text[i-1]), rune(text[i])
		toCapital := unicode.IsLower(a) && unicode.IsUpper(b)
		if toCapital || unicode.IsLetter(a) && unicode.IsDigit(b) {
			changes++
		}
	}
	return changes > len(text)/6 && text != strings.ToLower(text) && text != strings.ToUpper(text)
}

// PrivateKey reports whether the text holds a private key.
func PrivateKey(text string) bool {
	return strings.Contains(text, "PRIVATE KEY-----") || strings.Contains(text, "PRIVATE KEY BLOCK-----")
}
