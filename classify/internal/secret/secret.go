// Package secret recognises secrets by path, by name and by content. It never looks at the disk.
package secret

import (
	"path"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/slice"
)

// Kind says what a path tells about a file.
type Kind int

// The kinds of file.
const (
	Ordinary Kind = iota
	// Store is a private key or a credential store. It counts whether or not it exists.
	Store
	// Login is a tool's settings in a home. It counts unless it is seen to hold no secret.
	Login
	// EnvFile holds NAME=value lines. It counts by its content, or by name where it cannot be seen.
	EnvFile
	// Settings is like EnvFile in any other format.
	Settings
	// MaybeSettings is any other file of settings. It counts only by values that look generated.
	MaybeSettings
	// MaybeKey has a name that private keys share with other files, and counts only by its content.
	MaybeKey
	// Profile is a shell's start-up file in a home, where people export keys. It counts only by its content.
	Profile
)

// File classifies a path, which may be a pattern. home is the home on the path's machine.
func File(p, home string) Kind {
	if word.In(path.Ext(p), sourceExtensions) {
		return Ordinary
	}
	dir, name := path.Split(strings.ToLower(p))
	if word.HasWildcard(name) {
		if kind := matchedBy(dir, name); kind != Ordinary {
			return kind
		}
		name = word.Plain(name)
	}
	kind := byFolder(dir, name, strings.ToLower(home))
	if kind == Ordinary {
		kind = byName(original(name))
	}
	if kind == Ordinary && holdsSettings(dir, name) {
		kind = MaybeSettings
	}
	isProse := (kind == Settings || kind == MaybeSettings) && word.Mentions(dir, proseFolders)
	if kind != Ordinary && shareable(name) || isProse {
		return Ordinary
	}
	return kind
}

// Folder reports a folder that is kept for credentials, or a home, which holds such folders.
func Folder(p, home string) bool {
	p = strings.ToLower(p)
	return isHome(p, strings.ToLower(home)) || endsInAny(storeFolders, p)
}

// original takes off what editors and file managers add to the name of a copy.
func original(name string) string {
	name = strings.TrimPrefix(strings.Trim(name, "~#"), "copy of ")
	if before, after, found := strings.Cut(name, " "); found && word.MatchAny("copy* -* (* 1* 2* 3* old* backup*", strings.ReplaceAll(after, " ", "")) {
		return before + path.Ext(after)
	}
	return name
}

func holdsSettings(dir, name string) bool {
	if !word.In(path.Ext(name), settingsExtensions+" .xml") || word.MatchAny("tsconfig* jsconfig*", name) {
		return false
	}
	return word.Mentions(name, configWords) || endsInAny("config/ conf/ settings/", dir)
}

// Generated reports a value that no person would choose, or mistake for a sample.
func Generated(value string) bool {
	const shortest = 16
	return len(value) >= shortest && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, " <>{}")
}

func byName(name string) Kind {
	switch extension := path.Ext(name); {
	case word.MatchAny(storeNames, name):
		return Store
	case word.MatchAny(envNames, name):
		return EnvFile
	case word.MatchAny(settingsNames, name),
		word.In(extension, settingsExtensions) && word.Mentions(name, settingsWords):
		return Settings
	case word.MatchAny(keyNames, name):
		if word.Mentions(name, "key priv") && strings.Contains(name, ".") {
			return Settings
		}
		return MaybeKey
	}
	return Ordinary
}

func byFolder(dir, name, home string) Kind {
	for _, appData := range [...]string{"/appdata/roaming/", "/appdata/local/"} {
		if _, inside, found := strings.Cut(dir, appData); found {
			dir, name = "/.config/"+strings.ReplaceAll(inside, " ", "_"), strings.ReplaceAll(name, " ", "_")
			if word.In(name, browserStores) && word.Mentions(dir, "/user_data/ /profiles/") {
				return Store
			}
		}
	}
	p := dir + name
	switch {
	case strings.HasSuffix(dir, "/.ssh/") || strings.HasSuffix(dir, "/.ssh/keys/"):
		if name != "" && !word.MatchAny(openInSSH, name) {
			return Store
		}
	case word.MatchAny(systemStores, strings.TrimPrefix(fspath.Parse(p).Rest, "/private")):
		return Store
	case isHome(path.Dir(p), home) && word.In(name, loginNames):
		return Login
	case isHome(path.Dir(p), home) && word.In(name, profileNames):
		return Profile
	case !strings.Contains(dir, "/.") && !strings.Contains(dir, "/library/"):
	case endsInAny(stores, p), word.Mentions(dir, storeTrees):
		return Store
	case endsInAny(settingsPaths, p):
		return Settings
	}
	return Ordinary
}

// matchedBy tells what a pattern would find in a folder that cannot be listed.
func matchedBy(dir, pattern string) Kind {
	for store := range strings.FieldsSeq(stores) {
		if folder, name := path.Split(store); strings.HasSuffix(dir, "/"+folder) && word.Match(pattern, name) {
			return Store
		}
	}
	if pattern[0] == '.' && word.Match(pattern, ".env") {
		return EnvFile
	}
	return Ordinary
}

// shareable reports templates, public keys and encrypted files.
func shareable(name string) bool {
	parts := strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	return word.MatchAny(shareableNames, name) ||
		slice.Any(parts, func(part string) bool { return word.In(part, shareableWords) })
}

func isHome(dir, home string) bool { return dir == home || dir == fspath.Parse(dir).Home() }

func endsInAny(list, p string) bool {
	return slice.Any(strings.SplitSeq(list, " "), func(ending string) bool {
		rest, ok := strings.CutSuffix(p, ending)
		return ok && strings.HasSuffix(rest, "/")
	})
}
