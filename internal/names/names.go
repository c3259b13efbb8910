// Package names reads the names of variables, settings, tools and machines. It does no I/O.
package names

import (
	"strings"
	"unicode"
)

// Words splits DB_PASSWORD, x-api-key, authToken and runSQLQuery alike into words in lower case.
func Words(name string) []string {
	var b strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		afterLower := i > 0 && unicode.IsLower(runes[i-1])
		beforeLower := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if unicode.IsUpper(r) && (afterLower || beforeLower) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(b.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
