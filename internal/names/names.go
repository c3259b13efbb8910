// Package names reads the names of variables, settings, tools and machines. It does no I/O.
package names

import (
	"net/netip"
	"strings"
	"unicode"
)

// Words splits DB_PASSWORD, x-api-key, authToken and runSQLQuery alike into words in lower case.
func Words(name string) []string {
	var b strings.Builder
	runes := []rune(name)
	isLower := func(i int) bool { return 0 <= i && i < len(runes) && unicode.IsLower(runes[i]) }
	for i, r := range runes {
		plural := isLower(i+1) && runes[i+1] == 's' && !isLower(i+2) // as in tokenIDs
		startsWord := isLower(i-1) || isLower(i+1) && !plural
		if unicode.IsUpper(r) && startsWord {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(b.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Loopback reports whether a host name or an address, in lower case and without brackets, leads to this machine.
func Loopback(host string) bool {
	// A resolver also takes short forms such as 127.1.
	numeric := strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
	if numeric || strings.HasSuffix("."+host, ".localhost") || host == "host.docker.internal" {
		return true
	}
	addr, err := netip.ParseAddr(host)
	return err == nil && (addr.Unmap().IsLoopback() || addr.IsUnspecified())
}

// In reports whether the name is in a list separated by spaces. Tables use such lists because
// they cost nothing at start-up.
func In(name, list string) bool {
	if name == "" || strings.IndexByte(name, ' ') >= 0 {
		return false
	}
	for from := 0; ; {
		i := strings.Index(list[from:], name)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(name)
		startsWord := start == 0 || list[start-1] == ' '
		if startsWord && (end == len(list) || list[end] == ' ') {
			return true
		}
		from = start + 1
	}
}

// Package folds the spellings that registries take for one package's name.
func Package(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", "-"), ".", "-")
}
