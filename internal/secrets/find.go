package secrets

import (
	"slices"
	"strings"

	"guard/internal/scan"
)

// Found is a secret that a text gives away by its shape.
type Found struct {
	Start, End int
	// Prefix is the mark of a token's issuer. It is empty for the body of a private key.
	Prefix string
}

// Find lists the tokens and private keys in any text, in order and in linear time. What it finds
// is hidden from an agent, so it must be nearly sure: names, samples and mere constants are left alone.
func Find(text string) (found []Found) {
	for i := 0; i < len(text); {
		if text[i] == '-' && strings.HasPrefix(text[i:], keyBegins) {
			start, end := keyBody(text, i+len(keyBegins))
			if i = end; start < end {
				found = append(found, Found{Start: start, End: end})
			}
			continue
		}
		if !scan.Alnum(text[i]) {
			i += escapeLength(text[i:])
			continue
		}
		end := scan.While(text, i, scan.Alnum)
		// A prefix ends in a separator, or is one of the few that begin with these letters.
		if joined := end < len(text) && isDotted(text[end]); joined || scan.In(text[i], "Ae") {
			prefix, length, isToken := tokenAt(text[i:])
			if isToken {
				found = append(found, Found{i, i + length, prefix})
			}
			end = max(end, i+length)
		}
		i = end
	}
	return found
}

// escapeLength steps over what logs put straight before a word: "\n" spelled out, "%3D", and a terminal's colours.
func escapeLength(text string) int {
	const longestColour = 24
	switch {
	case strings.HasPrefix(text, "\x1b["):
		return max(1, strings.IndexByte(text[:min(len(text), longestColour)], 'm')+1)
	case len(text) > 2 && text[0] == '%' && scan.Digit(text[1]):
		return len("%3D")
	case len(text) > 1 && text[0] == '\\' && strings.IndexByte("nrt", text[1]) >= 0:
		return len(`\n`)
	}
	return 1
}

// tokenAt measures the word that a text begins with, if that has an issuer's prefix, and reports whether it is a token.
func tokenAt(text string) (prefix string, length int, found bool) {
	const shortest, telling = 16, 3
	// This spares nearly every word the walk through the list.
	if len(text) < shortest || !strings.Contains(tokenPrefixes, text[:telling]) {
		return "", 0, false
	}
	prefix, part := TokenPrefix(text), isTokenPart
	if prefix == "" {
		return "", 0, false
	}
	if prefix == "eyJ" || strings.HasSuffix(prefix, ".") || prefix == "glpat-" {
		part = isDotted
	}
	body := strings.TrimRight(text[len(prefix):scan.While(text, len(prefix), part)], ".")
	return prefix, len(prefix) + len(body), len(body) >= shortest && fits(prefix, body) && !isSample(body)
}

// fits tells a token from a name that begins in the same way, such as npm_config_user_agent.
func fits(prefix, body string) bool {
	const awsLength, googleLength, longRun = 16, 35, 20
	switch run := scan.While(body, 0, scan.Alnum); {
	case prefix == "AKIA", prefix == "ASIA":
		return len(body) == awsLength && run == awsLength && body == strings.ToUpper(body)
	case prefix == "AIza":
		return len(body) == googleLength
	case prefix == "eyJ": // A source map begins so too.
		return strings.Contains(body, ".eyJ") && strings.Count(body, ".") == 2
	case prefix == "hf_", prefix == "npm_":
		return run >= longRun && generated(body[:run])
	case strings.HasSuffix(prefix, "_"):
		return run >= longRun
	}
	long := func(part string) bool { return len(part) >= longRun }
	return generated(body) || slices.ContainsFunc(strings.Split(body, "-"), long)
}

// generated reports text that changes between small letters, capitals and digits more often than a name does.
func generated(text string) bool {
	class := func(c byte) byte { return c >> 5 } // 1 for a digit, 2 for a capital and 3 for a small letter
	changes := 0
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		toCapitalOrDigit := class(a) != class(b) && class(b) != 3
		if scan.Alnum(a) && scan.Alnum(b) && toCapitalOrDigit {
			changes++
		}
	}
	return changes > len(text)/8
}

func isSample(body string) bool {
	lower := strings.ToLower(body)
	return strings.Contains(lower, "xxxxxx") || strings.Contains(lower, "example") || strings.Contains(lower, "placeholder")
}

const keyBegins, dashes = "-----BEGIN ", "-----"

// keyBody finds the encoded lines after the label that starts at i. They may be cut off, numbered, or inside a JSON string.
// Without any, it returns an empty span from which to go on.
func keyBody(text string, i int) (start, end int) {
	const longestLabel, shortestLine, gap = 40, 24, 200
	label, _, closed := strings.Cut(text[i:min(len(text), i+longestLabel)], dashes)
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return i, i
	}
	end = i + len(label) + len(dashes)
	start, at := -1, end
	for at < len(text) && at-end < gap && !strings.HasPrefix(text[at:], dashes) {
		next := scan.While(text, at, isEncoded)
		if next == at {
			at += escapeLength(text[at:])
			continue
		}
		if n := strings.Index(text[at:next], dashes); n > 0 {
			next = at + n
		}
		// Some lines of a key are nearly all padding, and its last one may be short.
		continues := start >= 0 && (next-at >= shortestLine || closesSoon(text[next:]))
		if continues || next-at >= shortestLine && generated(text[at:next]) {
			if end = next; start < 0 {
				start = at
			}
		}
		at = next
	}
	if start < 0 {
		return end, end
	}
	return start, end
}

func closesSoon(rest string) bool {
	const reach = 80
	before, _, closes := strings.Cut(rest[:min(len(rest), reach)], dashes+"END")
	return closes && strings.Count(before, "\n")+strings.Count(before, `\n`) > 0
}

func isTokenPart(c byte) bool { return scan.Alnum(c) || c == '_' || c == '-' }
func isDotted(c byte) bool    { return isTokenPart(c) || c == '.' }
func isEncoded(c byte) bool   { return isTokenPart(c) || scan.In(c, "+/=") }
