// Package secret recognises secrets by path, by name and by content.
package secret

import (
	"path"
	"strings"

	"guard/classify/internal/word"
)

// Kind says what a path tells about a file.
type Kind int

// The kinds of file.
const (
	Ordinary Kind = iota
	// Store is a private key or a credential store. It counts whether or not it exists.
	Store
	// EnvFile holds NAME=value lines, and counts by their content.
	EnvFile
	// MaybeKey has a name that private keys share with certificates, and counts by its content.
	MaybeKey
)

// stores are paths below a home.
const stores = ".aws/credentials .netrc .git-credentials .pgpass .kube/config .docker/config.json"

// File classifies an absolute path.
func File(p, home string) Kind {
	name := strings.ToLower(path.Base(p))
	switch {
	case word.MatchAny("*.pub *.example *.sample *.template *.dist", name):
		return Ordinary
	case word.MatchAny("id_rsa* id_dsa* id_ecdsa* id_ed25519*", name), word.In(strings.TrimPrefix(p, home+"/"), stores):
		return Store
	case word.MatchAny(".env .env.* *.env .dev.vars .envrc", name):
		return EnvFile
	case word.MatchAny("*.pem *.key", name):
		return MaybeKey
	}
	return Ordinary
}

// PrivateKey reports whether the text holds a private key.
func PrivateKey(text string) bool { return strings.Contains(text, "PRIVATE KEY") }

// Name reports whether a variable's name says that its value is a secret.
func Name(name string) bool {
	return word.MatchAny("*TOKEN *SECRET *PASSWORD *_KEY", strings.ToUpper(name))
}

// Mask replaces each secret value in an env file by what hide returns for it.
func Mask(content string, hide func(name, value string) string) string {
	var b strings.Builder
	for line := range strings.Lines(content) {
		left, value, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "=")
		if name := strings.TrimSpace(strings.TrimPrefix(left, "export ")); Name(name) && strings.Trim(value, `"' `) != "" {
			line = left + "=" + hide(name, value) + "\n"
		}
		b.WriteString(line)
	}
	return b.String()
}
