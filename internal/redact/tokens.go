package redact

import (
	"slices"
	"strings"

	"guard/internal/names"
	"guard/internal/scan"
	"guard/internal/secrets"
)

// hideKeyBlocks covers private keys in PEM form, whole or cut off.
func hideKeyBlocks(e *editor) {
	const begin, end, dashes = "-----BEGIN ", "-----END ", "-----"
	for i := 0; ; {
		n := strings.Index(e.text[i:], begin)
		if n < 0 {
			return
		}
		i += n + len(begin)
		label, rest, closed := strings.Cut(e.text[i:], dashes)
		if !closed || !strings.Contains(label, "PRIVATE KEY") || scan.In(at(rest, 0), quotes) {
			continue
		}
		body, _, _ := strings.Cut(rest, end)
		start := i + len(label) + len(dashes)
		i = start + len(body)
		e.replace(start, i, Mark)
	}
}

func isTokenPart(c byte) bool { return scan.Alnum(c) || scan.In(c, "_-+") }

// hideTokens covers the words that look like secrets wherever they stand.
func hideTokens(e *editor) {
	text := e.text
	for i := 0; i < len(text); i++ {
		end := scan.While(text, i, func(c byte) bool { return isTokenPart(c) || c == '/' })
		if at(text, end) == '.' && secrets.TokenPrefix(text[i:]) == text[i:end+1] {
			end = scan.While(text, end, isName)
			if hasTokenPrefix(text[i:end]) {
				e.replace(i, end, Mark)
			}
		} else if end-i >= shortestToken {
			hideInRun(e, span{i, end})
		}
		i = end
	}
}

// hideInRun takes a run of base64's characters, which may as well be a path.
func hideInRun(e *editor, run span) {
	text := e.text
	before := at(text, run.start-1)
	rooted := before != ':' && startsAtRoot(run.of(text))
	onDisk := rooted || before == '.' && inFilePath(text, run.start)
	if !onDisk && before != '.' && isEncoded(run.of(text)) {
		e.replace(run.start, run.end, Mark)
		return
	}
	for i := run.start; i < run.end; i++ {
		end := scan.While(text, i, isTokenPart)
		word := text[i:end]
		unexplained := !onDisk && isRandom(word) && !isCommit(text, span{i, end})
		if unexplained || hasTokenPrefix(word) {
			e.replace(i, end, Mark)
		}
		i = end
	}
}

// startsAtRoot tells a path from base64 that happens to begin with a slash.
func startsAtRoot(run string) bool {
	if run[0] != '/' {
		return false
	}
	top := run[:scan.Until(run, 1, "/")]
	return !some(top, isUpper) || !isEncoded(run) || wordShare(top) == 1
}

// inFilePath reports whether the word around i began as a path.
func inFilePath(text string, i int) bool {
	const longest = 256
	start := i
	for i-start < longest && start > 0 && !scan.In(text[start-1], wordEnds+"=(") {
		start--
	}
	return isPath(text[start:])
}

func hasTokenPrefix(word string) bool {
	rest := word[len(secrets.TokenPrefix(word)):]
	unlikeName := some(rest, scan.Digit) || some(rest, isUpper) || !strings.ContainsAny(rest, "-_")
	return rest != word && len(word) >= shortestToken && unlikeName
}

// isCommit reports a full hash, unless it is the value of a name that says nothing of hashes.
func isCommit(text string, word span) bool {
	const sha1, sha256 = 40, 64
	hash := word.of(text)
	if len(hash) != sha1 && len(hash) != sha256 || !isHex(hash) {
		return false
	}
	separator := word.start - 1
	for n := 0; n < 3 && scan.In(at(text, separator), ` \`+quotes); n++ {
		separator--
	}
	if !scan.In(at(text, separator), "=:") {
		return true
	}
	name := nameBefore(text, separator)
	return slices.ContainsFunc(names.Words(name.of(text)), func(w string) bool {
		return listed(" sha commit rev revision ref hash digest checksum base head oid onto source ", strings.TrimRight(w, "0123456789"))
	})
}
