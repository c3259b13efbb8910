package landing

import (
	"cmp"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
)

// connection takes apart a URL, a list such as "host=db dbname=shop" or "Server=db;Database=shop",
// or a login such as "app:secret@tcp(db:3306)/shop". Unlike net/url, it copes with a password that is not escaped.
func connection(text string) (l capability.Landing, ok bool) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "jdbc:")
	scheme, rest, _ := strings.Cut(text, ":")
	scheme, _, _ = strings.Cut(strings.ToLower(scheme), "+")
	switch head, _, assigns := strings.Cut(text, "="); {
	case word.In(scheme, "file sqlite sqlite3 duckdb") && rest != "":
		file, _, _ := strings.Cut(rest, "?")
		return capability.Landing{File: strings.TrimPrefix(strings.TrimPrefix(file, "///"), "./")}, true
	case strings.HasPrefix(rest, "//"):
		return located(rest[len("//"):]), true
	case assigns && !strings.ContainsAny(head, "@/?"):
		return keyed(text[strings.IndexByte(head, ':')+1:], " ;"), true
	case strings.Contains(text, "@"), strings.HasPrefix(text, "localhost/"),
		strings.Contains(text, "/") && strings.ContainsAny(text, ".:"):
		return located(text), true
	}
	return l, false
}

// located reads what follows a URL's scheme.
func located(text string) capability.Landing {
	text = strings.TrimPrefix(afterLogin(text), "//")
	if inner, wrapped := strings.CutPrefix(text, "tcp("); wrapped {
		text = strings.Replace(inner, ")", "", 1)
	}
	end := strings.IndexAny(text+"?", "?;#")
	authority, database, _ := strings.Cut(text[:end], "/")
	l := hostAndPort(authority)
	l.Database = plainName(database)
	overlay(&l, keyed(text[end:], "?&;"))
	return l
}

// afterLogin cuts at the last at sign that is not in the value of an option.
func afterLogin(text string) string {
	for end := len(text); ; {
		at := strings.LastIndexByte(text[:end], '@')
		options := strings.IndexAny(text[:max(at, 0)], "?;")
		if options < 0 || !strings.Contains(text[options:at], "=") || !endsInPlace(text[:options]) {
			return text[at+1:]
		}
		end = at
	}
}

// endsInPlace tells "app:secret@db:5432/shop" from the start of a login whose password holds a question mark.
func endsInPlace(text string) bool {
	authority, _, _ := strings.Cut(text[strings.LastIndexByte(text, '@')+1:], "/")
	_, port, hasPort := strings.Cut(authority, ":")
	return !hasPort || word.Digits(port)
}

func keyed(text, separators string) (l capability.Landing) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		key, value, _ := strings.Cut(field, "=")
		switch value = strings.Trim(value, `'"`); strings.ToLower(key) {
		case "host", "hostaddr", "server", "source", "address":
			overlay(&l, address(value))
		case "port":
			l.Port = plainName(value)
		case "dbname", "database", "databasename", "catalog":
			l.Database = plainName(value)
		case "service":
			l.Service = plainName(value)
		}
	}
	return l
}

// address reads the value of a flag for the host. A socket's folder names none, unless a proxy of Cloud SQL serves it.
func address(text string) capability.Landing {
	if instance, proxied := strings.CutPrefix(text, "/cloudsql/"); proxied {
		return capability.Landing{Host: plainName(instance)}
	}
	if strings.HasPrefix(text, "/") {
		return capability.Landing{}
	}
	if strings.Contains(text, "://") || strings.Contains(text, "@") {
		l, _ := connection(text)
		return l
	}
	return hostAndPort(strings.TrimPrefix(text, "tcp:"))
}

// hostAndPort takes the first of a list of hosts.
func hostAndPort(text string) capability.Landing {
	first, second, _ := strings.Cut(strings.ToLower(text), ",")
	host, port, _ := strings.Cut(first, ":")
	if inner, bracketed := strings.CutPrefix(first, "["); bracketed {
		host, port, _ = strings.Cut(inner, "]")
	} else if strings.Count(first, ":") > 1 {
		host, port = first, ""
	}
	if port = cmp.Or(strings.TrimPrefix(port, ":"), second); !word.Digits(port) {
		port = ""
	}
	host, _, _ = strings.Cut(host, `\`)
	return capability.Landing{Host: plainName(strings.TrimSuffix(host, ".")), Port: port}
}

// plainName returns a hole for text that no name would be, since that may be the rest of a password.
func plainName(text string) string {
	odd := func(r rune) bool { return r < 0x80 && !word.Alphanumeric(r) && !strings.ContainsRune("_-.:", r) }
	if text = strings.TrimSuffix(text, "/"); strings.ContainsFunc(text, odd) {
		return word.Unknown
	}
	return text
}
