package secret

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/secrets"
)

// Name reports whether a variable's or a setting's name says that its value is a secret.
func Name(name string) bool { return secrets.Of(name) == secrets.Certain }

const (
	typicalNames = "API_KEY AUTH_TOKEN CLIENT_SECRET DB_PASSWORD SECRET_ACCESS_KEY PRIVATE_KEY"
	// A search for one of these finds a secret in most environments that mention it at all.
	issuers = "aws azure gcp google gemini github gh gitlab openai anthropic openrouter groq mistral hf stripe slack twilio sendgrid " +
		"supabase cloudflare vercel sentry datadog vault npm jwt database postgres pg mysql redis smtp"
)

// LikelyNames lists the secret variables that an unseen environment is taken to hold: typical
// ones, and those that the patterns of the filters over it ask for.
func LikelyNames(patterns string) []string {
	names := strings.Fields(typicalNames)
	for asked := range strings.FieldsFuncSeq(withoutEscapes(patterns), func(r rune) bool { return r != '_' && !word.Alphanumeric(r) }) {
		switch issuer := strings.TrimSuffix(asked, "_"); {
		case len(names) > limit.SampleNames:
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
