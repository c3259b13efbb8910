package redact

import "strings"

// secrecy is what a name says about its value.
type secrecy int

const (
	public secrecy = iota
	// doubtful names, such as "key", are as often used for something else.
	doubtful
	secret
)

const (
	secretWords   = " pass pwd pw passphrase passcode apikey authorization cookie credential credentials creds bearer jwt dsn otp mnemonic "
	doubtfulWords = " key keys auth session sessionid sid sig signature code pin pat salt pepper secrets private webhook "
	// keyKinds make the "key" after them a secret.
	keyKinds = " api access private secret signing encryption master license account app auth client subscription admin service "
	// aboutWords end the name of something that only describes a secret.
	aboutWords = " file path dir name names id type url uri endpoint length count limit stdin env helper ttl size sock prompt "
)

func secrecyOf(name string) secrecy {
	words := nameWords(name)
	if len(words) == 0 || name == "PWD" || words[0] == "no" || listed(aboutWords, words[len(words)-1]) {
		return public
	}
	found := public
	for i, word := range words {
		switch {
		case listed(secretWords, word), hasSecretEnding(word), word == "key" && i > 0 && listed(keyKinds, words[i-1]):
			return secret
		case word == "key" && i > 0 && !some(name, isLower):
			return secret // STRIPE_KEY
		case listed(doubtfulWords, word):
			found = doubtful
		}
	}
	return found
}

func hasSecretEnding(word string) bool {
	for _, ending := range [...]string{"password", "passwd", "secret", "token", "apikey", "accesskey", "secretkey", "requirepass", "storepass", "sshpass"} {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// nameWords splits DB_PASSWORD, x-api-key and authToken alike into words in lower case.
func nameWords(name string) []string {
	var words []string
	for i := 0; i < len(name); {
		end := skip(name, skip(name, i, isUpper), isLower)
		if end == i {
			i++
			continue
		}
		words = append(words, strings.ToLower(name[i:end]))
		i = end
	}
	return words
}

// gives reports whether a value under a name of this secrecy must go.
func (s secrecy) gives(value string) bool {
	if s == public || listed(" true false null none nil yes no include omit ", strings.ToLower(value)) || isPath(value) && !isEncoded(value) {
		return false
	}
	return s == secret || looksLikePassword(value)
}

// looksLikePassword is the test for a value whose name only half suggests a secret.
func looksLikePassword(value string) bool {
	const shortest = 8
	if len(value) < shortest || strings.ContainsAny(value, blanks) {
		return false
	}
	return some(value, isDigit) && !strings.ContainsAny(value, "./%") || wordShare(value) < 0.5
}
