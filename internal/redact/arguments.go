package redact

import (
	"path"
	"strings"

	"guard/internal/args"
	"guard/internal/scan"
	"guard/internal/secrets"
)

// passwordFlags gives the flags that take a secret after a program or subcommand, though their names do not say so.
func passwordFlags(word string) string {
	switch word {
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "mariadb-dump", "mongo", "mongosh", "mongodump", "mongorestore",
		"sshpass", "login", "7z", "rar", "unrar", "twine", "cqlsh", "useradd", "usermod", "unlock-keychain", "create-keychain":
		return " -p "
	case "redis-cli", "valkey-cli":
		return " -a "
	case "zip", "unzip", "sqlcmd", "bcp", "mosquitto_pub", "mosquitto_sub", "ipmitool":
		return " -P "
	case "ldapsearch", "ldapmodify", "ldapadd", "add-generic-password", "add-internet-password":
		return " -w "
	case "openssl":
		return " -k -K -passin -passout "
	case "ssh-keygen":
		return " -N -P "
	case "ssh", "scp":
		return " " // Their -p is not that of the sshpass before them.
	case "curl":
		return " -b "
	case "secret", "secrets", "put-parameter":
		return " -b --body --value --data "
	}
	return ""
}

// hideArguments covers values that follow a word: flags, headers, settings and SQL's passwords.
// It pays no heed to quotes, so it also finds them in a command inside a command.
func hideArguments(e *editor) {
	const breaks = wordEnds + "(,["
	text := e.text
	previous, flags := "", ""
	for i := 0; i < len(text); {
		if scan.In(text[i], breaks) {
			if scan.In(text[i], ";&|\n") && at(text, i-1) != '\\' {
				flags = ""
			}
			i++
			continue
		}
		word := span{i, scan.Until(text, i, breaks)}
		i = max(word.end, hideArgument(e, word, previous, flags))
		previous = word.of(text)
		if own := passwordFlags(path.Base(previous)); own != "" {
			flags = own
		}
	}
}

// hideArgument hides the value that one word introduces, and returns where that value ends.
func hideArgument(e *editor, w span, previous, flags string) int {
	word := w.of(e.text)
	name, next := splitFlag(e.text, w)
	var hide func(*editor, span)
	switch {
	case listed(flags, name), labelsSecret(word) && looksLikePassword(e.text[next:scan.Until(e.text, next, wordEnds)]):
		hide = hideWhole
	case listed(" -U --user --username ", name) && isSambaLogin(e.text[next:]):
		hide = func(e *editor, value span) { e.hide(scan.Until(e.text, value.start, "%")+1, value.end) }
	case listed(" -u -U --user --proxy-user --auth -a ", name):
		hide = hideAfterUser
	case name == "-H", name == "--header":
		hide = hideHeader
	case name == "--from-literal":
		hide = hideAfterName
	case next > w.end && introducesSecret(word, previous, at(e.text, next)):
		hide = func(e *editor, value span) {
			if mustGo(secrets.Of(word), value.of(e.text)) || strings.EqualFold(word, "by") {
				hideWhole(e, value)
			}
		}
	default:
		return w.end
	}
	if at(e.text, next) == '-' {
		return w.end
	}
	value, quoted := valueAt(e.text, next)
	if hide(e, value); quoted && e.done < value.start {
		return w.end // The value may be a command of its own.
	}
	return value.end
}

// splitFlag finds the value of "--flag=value", "-fvalue", "-xyf value" or "word value".
func splitFlag(text string, w span) (name string, value int) {
	const longestCluster = 6
	word, next := w.of(text), scan.While(text, w.end, isSpace)
	isLongName := len(word) > longestCluster && !listed(" -- -p -P -u -U -H ", word[:2])
	if word[0] != '-' || strings.HasPrefix(word, "-pass") || isLongName {
		return word, next
	}
	flags := args.Parse("-p= -P= -u= -U= -H=", 0, []string{word}).Flags
	for i, f := range flags {
		if f.Attached && i == 0 {
			return f.Name, w.end - len(f.Value)
		} else if !f.Attached && !f.Open {
			return f.Name, next
		}
	}
	return word, next
}

// labelsSecret knows the bare words that a secret may follow, as in a .netrc.
func labelsSecret(word string) bool {
	return strings.EqualFold(word, "bearer") || strings.EqualFold(word, "password") || strings.EqualFold(word, "token")
}

// introducesSecret knows "--token X", "config set token X", "PASSWORD 'X'" and "IDENTIFIED BY 'X'".
func introducesSecret(word, previous string, next byte) bool {
	if word[0] == '-' || previous == "set" {
		return !strings.Contains(word, "=") && secrets.Of(word) != secrets.Public
	}
	return next == '\'' && (strings.EqualFold(word, "password") || strings.EqualFold(previous+" "+word, "identified by"))
}

func hideWhole(e *editor, value span) { e.hide(value.start, value.end) }

// isSambaLogin reports whether the text begins with "user%password", where the user may have a domain.
func isSambaLogin(text string) bool {
	end := scan.While(text, 0, func(c byte) bool { return isName(c) || scan.In(c, `\/@$`+quotes) })
	return end > 0 && at(text, end) == '%'
}

// hideAfterUser covers "user:password" and "key:", but not the "1000:1000" of a container.
func hideAfterUser(e *editor, value span) {
	user, password, paired := strings.Cut(value.of(e.text), ":")
	switch {
	case !paired, user == password, strings.HasPrefix(password, "//"), at(user, 0) == '+': // a URL, or the format of date -u
	case strings.Count(user, "{") > strings.Count(user, "}"): // ${USER:-default}
	case scan.Digit(at(user, 0)) && password != "" && !looksLikePassword(password):
	case password == "" && looksLikePassword(user):
		e.hide(value.start, value.end-1)
	case mustGo(secrets.Certain, password):
		e.hide(value.end-len(password), value.end)
	}
}

func hideAfterName(e *editor, value span) {
	if sign := scan.Until(e.text[:value.end], value.start, "="); sign < value.end {
		inner, quoted := valueAt(e.text, sign+1)
		if !quoted {
			inner.end = value.end
		}
		hideWhole(e, inner)
	}
}

// hideHeader doubts every header but the few that are known to hold no secret.
func hideHeader(e *editor, header span) {
	const plain = " accept accept-encoding accept-language content-type content-length user-agent host origin referer cache-control range "
	colon := scan.While(e.text[:header.end], header.start, isName)
	name := strings.ToLower(e.text[header.start:colon])
	if at(e.text[:header.end], colon) != ':' || listed(plain, name) || strings.HasSuffix(name, "version") {
		return
	}
	value := afterScheme(e.text, span{scan.While(e.text[:header.end], colon+1, isSpace), header.end})
	if mustGo(max(secrets.Of(name), secrets.Doubtful), value.of(e.text)) {
		hideWhole(e, value)
	}
}
