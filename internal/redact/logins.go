package redact

import (
	"path"
	"strings"

	"guard/internal/limit"
	"guard/internal/names"
	"guard/internal/scan"
)

// hideLogins covers passwords that only their place gives away: after a user's name, or among a program's operands.
func hideLogins(e *editor) {
	const breaks = wordEnds + "(,["
	text, oracle := e.text, false
	for i := 0; i < len(text); i++ {
		word := span{i, scan.Until(text, i, breaks)}
		hideOperands(e, word)
		hideJoinedPassword(e, word, oracle)
		oracle = oracle || takesOracleLogin(word.of(text))
		if i = word.end; scan.In(at(text, i), ";&|\n") && at(text, i-1) != '\\' {
			oracle = false
		}
	}
}

// takesOracleLogin knows the programs and calls after which "user/password" is no path.
func takesOracleLogin(word string) bool {
	const names = " sqlplus sqlcl sqlldr rman dgmgrl expdp impdp oracledb.connect cx_Oracle.connect "
	return listed(names, path.Base(word)) || listed(" sql exp imp conn ", word)
}

// hideJoinedPassword covers "user/password@db", "user:password@host" without a scheme, and "user=name%password".
func hideJoinedPassword(e *editor, w span, oracle bool) {
	word := w.of(e.text)
	if !strings.ContainsAny(word, "/:%") || strings.Contains(word, "://") {
		return
	}
	start := 0
	if name, _, paired := strings.Cut(word, "="); paired && scan.While(name, 0, isName) == len(name) {
		start = len(name) + 1
	}
	if rest, ok := strings.CutPrefix(word[start:], "jdbc:oracle:"); ok {
		start, oracle = len(word)-len(rest)+min(scan.Until(rest, 0, ":")+1, len(rest)), true
	}
	separator := scan.While(word, start, func(c byte) bool { return isName(c) || c == '#' })
	if separator == start || word[start] == '.' {
		return
	}
	end, address := len(word), ""
	if sign := strings.LastIndexByte(word, '@'); sign > separator {
		end, address = sign, word[sign+1:]
	}
	password := word[min(separator+1, end):end]
	var hidden bool
	switch at(word, separator) {
	case '/':
		isFile := strings.HasSuffix(word, ".sql") || strings.Contains(password, "/")
		inPlace := start == 0 || address != "" || strings.HasPrefix(word, "userid=")
		isLogin := inPlace && !isFile
		hidden = isDatabaseAddress(address) || oracle && isLogin
	case ':':
		hidden = isDatabaseAddress(address) || isHostName(address) && looksLikePassword(password)
	case '%':
		hidden, end = strings.HasPrefix(word, "user"), len(word)
	}
	if hidden {
		e.hide(w.start+separator+1, w.start+end)
	}
}

// isDatabaseAddress tells "//host", "host:1521/name" and "tcp(host)" from the version in "owner/name@v2".
func isDatabaseAddress(address string) bool {
	host, rest, _ := strings.Cut(address, ":")
	hasPort := scan.Digit(at(rest, 0)) && !strings.HasPrefix(host, "sha")
	return hasPort || strings.HasPrefix(address, "//") || listed(" tcp unix ", address)
}

func isHostName(address string) bool {
	return address != "" && !strings.HasPrefix(address, "sha") && !listed(" latest next ", address)
}

// hideCredentialLists covers the password in code such as auth=("name", "password") and login("name", "password").
func hideCredentialLists(e *editor) {
	const longestGap = 8
	text := e.text
	for i := scan.Until(text, 0, "(["); i < len(text); i = scan.Until(text, i+1, "([") {
		end := i
		for i-end < longestGap && scan.In(at(text, end-1), " =:>") {
			end--
		}
		name := nameBefore(text, end)
		if place := passwordPlace(names.Words(name.of(text))); place >= 0 {
			hideInList(e, i, place)
		}
	}
}

// passwordPlace counts the items that come before the password in a list or call of this name, or returns -1.
func passwordPlace(words []string) int {
	for _, word := range words[max(len(words)-2, 0):] {
		switch {
		case listed(" auth authenticate authentication login credential credentials creds bind ", word):
			return 1
		case listed(" connect connection ftp pdo mysqli sequelize password ", word):
			return 2
		}
	}
	return -1
}

// hideInList covers the literal at the place, and any other that looks like a password.
func hideInList(e *editor, open, place int) {
	text := e.text[:min(open+limit.RedactList, len(e.text))]
	depth, index, startsItem := 1, 0, true
	for i := open + 1; i < len(text) && depth > 0; i++ {
		switch c := text[i]; {
		case scan.In(c, quotes), c == '\\' && scan.In(at(text, i+1), quotes):
			value, _ := valueAt(text, i)
			literal := value.of(text)
			if startsItem && (index == place || looksLikePassword(literal)) {
				hideWhole(e, value)
			}
			i, startsItem = scan.Until(text, value.end, quotes), false
		case c == ',' && depth == 1:
			index, startsItem = index+1, true
		case scan.In(c, "([{"):
			depth, startsItem = depth+1, false
		case scan.In(c, ")]}"):
			depth--
		case !scan.In(c, blanks+"br"): // the letters are a literal's prefix
			startsItem = false
		}
	}
}
