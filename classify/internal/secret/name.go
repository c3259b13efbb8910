package secret

import (
	"slices"
	"strings"
	"unicode"

	"guard/classify/internal/word"
)

const (
	secretEndings = "*token *secret *password *passwd *passphrase *apikey *secretkey *accesskey *privatekey credential credentials creds"
	// These words name a secret only at the end of a longer name: DB_PASS, but not PASS or PASS_RATE.
	closingWords = "pass pwd pw pat auth jwt salt pepper mnemonic"
	keyKinds     = "api access private priv secret signing encryption master license account app auth client subscription admin service role deploy"
	// A key or token that follows one of these words indexes something.
	indexKinds = "cache sort primary partition foreign range row object s3 bucket issue project idempotency routing map hash index " +
		"lookup config storage state lock group unique redis translation site host ssh gpg next page pagination continuation " +
		"cancel cancellation csrf xsrf eos bos pad unk sep application"
	// After the secret word, these say that the value only describes a secret.
	aboutWords = "file files path dir folder name names id ids arn type kind url uri endpoint host port region length len size count limit " +
		"budget usage ttl timeout expiry expires expiration lifetime age days hours minutes seconds ms header prefix sock socket " +
		"helper provider store manager backend method mode algorithm issuer audience scope scopes enabled required set present " +
		"exists status version policy address symbol env var field ref user username rounds"
	switchWords  = "use enable disable has is no skip require allow show max min num total"
	publicWords  = "public publishable anon pub"
	publicStarts = "VITE_* REACT_APP_* GATSBY_* VUE_APP_* STORYBOOK_*"
)

// Name reports whether a variable's or a setting's name says that its value is a secret.
func Name(name string) bool {
	const longest = 128
	words := nameWords(name)
	if len(words) == 0 || len(name) > longest || public(name, words) || word.In(words[0], switchWords) {
		return false
	}
	shouted := name == strings.ToUpper(name)
	for i := range words {
		if secretWord(words, i, shouted) && !describes(words[i+1:]) {
			return true
		}
	}
	return strings.HasSuffix(strings.ToLower(name), "access_key_id")
}

func secretWord(words []string, i int, shouted bool) bool {
	before, last := "", i == len(words)-1
	if i > 0 {
		before = words[i-1]
	}
	switch {
	case words[i] == "key":
		return word.In(before, keyKinds) || shouted && last && i > 0 && !word.In(before, indexKinds)
	case word.In(words[i], closingWords):
		return last && i > 0
	case words[i] == "token", words[i] == "credentials":
		return !word.In(before, indexKinds)
	}
	return word.MatchAny(secretEndings, words[i])
}

func describes(words []string) bool { return anyIn(words, aboutWords) }

// public reports names whose values are meant for everyone, such as those that bundlers put into web pages.
func public(name string, words []string) bool {
	return anyIn(words, publicWords) || word.MatchAny(publicStarts, name)
}

func anyIn(words []string, list string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return word.In(w, list) })
}

// nameWords splits DB_PASSWORD, x-api-key and authToken alike into words in lower case.
func nameWords(name string) []string {
	var b strings.Builder
	var before rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(before) {
			b.WriteByte(' ')
		}
		if before = r; !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(b.String())
}

const (
	typicalNames = "API_KEY AUTH_TOKEN CLIENT_SECRET DB_PASSWORD SECRET_ACCESS_KEY PRIVATE_KEY"
	// A search for one of these finds a secret in most environments that mention it at all.
	issuers = "aws azure gcp google gemini github gh gitlab openai anthropic openrouter groq mistral hf stripe slack twilio sendgrid " +
		"supabase cloudflare vercel sentry datadog vault npm jwt database postgres pg mysql redis smtp"
)

// LikelyNames lists the secret variables that an unseen environment is taken to hold: typical
// ones, and those that the patterns of the filters over it ask for.
func LikelyNames(patterns string) []string {
	const maxNames = 100
	names := strings.Fields(typicalNames)
	for asked := range strings.FieldsFuncSeq(withoutEscapes(patterns), func(r rune) bool { return r != '_' && !word.Alphanumeric(r) }) {
		switch issuer := strings.TrimSuffix(asked, "_"); {
		case len(names) > maxNames:
			return names
		case Name(asked):
			names = append(names, asked)
		case word.In(strings.ToLower(issuer), issuers):
			names = append(names, issuer+"_TOKEN", issuer+"_API_KEY", issuer+"_SECRET_ACCESS_KEY")
		}
	}
	return names
}

func withoutEscapes(pattern string) string {
	return strings.NewReplacer(`\b`, " ", `\s`, " ", `\w`, " ").Replace(pattern)
}
