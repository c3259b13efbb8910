// Package secrets knows secrets by their names and by the shapes of tokens, for classify and for redaction.
// A stop must be nearly sure of a secret, while redaction may err the other way, so names have degrees. It does no I/O.
package secrets

import (
	"slices"
	"strings"

	"guard/internal/limit"
	"guard/internal/names"
)

// Secrecy is what a name says about its value.
type Secrecy int

// The degrees of secrecy.
const (
	Public   Secrecy = iota
	Doubtful         // as often used for something else, such as "key"
	Likely           // not worth a stop, but never to be stored, such as "cookie" or NEXT_PAGE_TOKEN
	Certain
)

// Each list has a space before and after every word.
const (
	secretEndings = " token secret password passwd passphrase apikey secretkey accesskey privatekey requirepass storepass sshpass "
	secretWords   = " credential credentials creds "
	// These words are certain only at the end of a longer name: DB_PASS, but not PASS or PASS_RATE.
	closingWords  = " pass pwd pw pat auth jwt salt pepper mnemonic "
	likelyWords   = " pass pwd pw jwt mnemonic passcode authorization cookie bearer dsn otp "
	doubtfulWords = " key keys auth session sessionid sid sig signature code pin pat salt pepper secrets private webhook "
	// These make the "key" after them a secret.
	keyKinds = " api access private priv secret signing encryption master license account app auth client subscription " +
		"admin service role deploy "
	// A key or token that follows one of these words indexes something.
	indexKinds = " cache sort primary partition foreign range row object s3 bucket issue project idempotency routing map " +
		"hash index lookup config storage state lock group unique redis translation site host ssh gpg next page " +
		"pagination continuation cancel cancellation csrf xsrf eos bos pad unk sep application "
	// After the secret word, these say that the value only describes a secret: the first list surely, the second mostly.
	describingWords = " file path dir name names id type url uri endpoint length count limit stdin env helper ttl size sock prompt "
	aboutWords      = describingWords + "files folder ids arn kind host port region len budget usage timeout expiry expires " +
		"expiration lifetime age days hours minutes seconds ms header prefix socket provider store manager backend method " +
		"mode algorithm issuer audience scope scopes enabled required set present exists status version policy address " +
		"symbol var field ref user username rounds "
	switchWords  = " use enable disable has is no skip require allow show max min num total "
	publicWords  = " public publishable anon pub "
	publicStarts = " VITE_ REACT_APP_ GATSBY_ VUE_APP_ STORYBOOK_ "

	tokenPrefixes = " ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- sk- sk_live_ sk_test_ rk_live_ whsec_ xoxb- xoxp- xoxa- " +
		"xoxs- xapp- AKIA ASIA AIza npm_ pypi- hf_ dop_v1_ shpat_ dckr_pat_ SG. hvs. AGE-SECRET-KEY- eyJ "
)

// Of says how surely the name of a variable, a setting, a flag or a header makes its value a secret.
func Of(name string) Secrecy {
	words := names.Words(strings.ReplaceAll(name, "OAuth", "Oauth"))
	if len(words) == 0 || name == "PWD" || words[0] == "no" {
		return Public
	}
	found, shouted := Public, name == strings.ToUpper(name)
	for i := range words {
		degree := ofWord(words, i, shouted)
		if degree == Certain && anyIn(words[i+1:], aboutWords) {
			degree = Likely
		}
		found = max(found, degree)
	}
	if strings.HasSuffix(strings.ToLower(name), "access_key_id") {
		found = Certain
	}
	plausible := len(name) <= limit.SecretName && !names.In(words[0], switchWords)
	if found == Certain && plausible && !ForEveryone(name) {
		return Certain
	}
	if names.In(words[len(words)-1], describingWords) {
		return Public
	}
	return min(found, Likely)
}

func ofWord(words []string, i int, shouted bool) Secrecy {
	word, before := strings.TrimRight(words[i], "0123456789"), ""
	if i > 0 {
		before = words[i-1]
	}
	closes, indexes := i > 0 && i == len(words)-1, names.In(before, indexKinds)
	ownKey := closes && shouted && !indexes // STRIPE_KEY
	secretKey := names.In(before, keyKinds) || ownKey
	switch {
	case indexes && names.In(word, " token credentials "):
		return Likely
	case word == "key" && secretKey, closes && names.In(word, closingWords):
		return Certain
	case names.In(word, secretWords), first(secretEndings, word, strings.HasSuffix) != "":
		return Certain
	case names.In(word, likelyWords), word == "key" && i > 0 && shouted:
		return Likely
	case names.In(word, doubtfulWords):
		return Doubtful
	}
	return Public
}

// ForEveryone reports names whose values are meant to be seen, such as those that bundlers put into web pages.
func ForEveryone(name string) bool {
	return anyIn(names.Words(name), publicWords) || first(publicStarts, name, strings.HasPrefix) != ""
}

// TokenPrefix returns the mark of a common service's tokens that the text begins with, or "".
func TokenPrefix(text string) string { return first(tokenPrefixes, text, strings.HasPrefix) }

func first(list, text string, has func(text, item string) bool) string {
	for item := range strings.FieldsSeq(list) {
		if has(text, item) {
			return item
		}
	}
	return ""
}

func anyIn(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return names.In(word, list) })
}
