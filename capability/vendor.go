package capability

import (
	"cmp"
	"slices"
	"strings"

	"guard/internal/names"
)

// vendors maps words in a secret's name to the domains of its issuer, where the name alone
// does not give them or a look-alike domain would be worth registering.
var vendors = [...]struct{ words, domains string }{
	{"github gh ghcr", "github.com githubusercontent.com githubcopilot.com ghcr.io"},
	{"gitlab glab", "gitlab.com"},
	{"bitbucket", "bitbucket.org"},
	{"jira confluence atlassian", "atlassian.net atlassian.com"},
	{"aws", "amazonaws.com amazon.com"},
	{"gcloud gcp google gemini firebase youtube", "googleapis.com google.com firebaseio.com gcr.io pkg.dev"},
	{"az azure", "azure.com windows.net microsoft.com microsoftonline.com azurecr.io"},
	{"anthropic claude", "anthropic.com claude.ai"},
	{"openai", "openai.com"},
	{"xai grok", "x.ai"},
	{"hf huggingface", "huggingface.co hf.co"},
	{"npm", "npmjs.org npmjs.com"},
	{"pypi twine", "pypi.org"},
	{"cargo crates", "crates.io"},
	{"docker dockerhub", "docker.io docker.com"},
	{"cf cloudflare wrangler", "cloudflare.com"},
	{"do digitalocean", "digitalocean.com"},
	{"dd datadog", "datadoghq.com datadoghq.eu"},
	{"hcloud hetzner", "hetzner.cloud hetzner.com"},
	{"fly", "fly.io machines.dev"},
	{"slack", "slack.com"},
	{"stripe", "stripe.com"},
	{"supabase", "supabase.co supabase.com"},
	{"shopify", "shopify.com myshopify.com"},
	{"postmark", "postmarkapp.com"},
	{"circle circleci", "circleci.com"},
	{"sonar", "sonarcloud.io"},
	{"tfe tfc", "terraform.io"},
	{"neon", "neon.tech neon.com"},
	{"vercel", "vercel.com"},
	{"netlify", "netlify.com"},
	{"heroku", "heroku.com"},
	{"sentry", "sentry.io"},
	{"linear", "linear.app"},
	{"notion", "notion.com notion.so"},
	{"discord", "discord.com discordapp.com"},
	{"telegram tg", "telegram.org"},
	{"mailgun", "mailgun.net"},
	{"algolia", "algolia.net algolianet.com algolia.com"},
	{"wandb", "wandb.ai"},
	{"twitter", "twitter.com x.com"},
}

// ownVendor reports whether everything that the origin holds was issued by the host.
func ownVendor(o Origin, host string) bool {
	keys := strings.Fields(o.Keys)
	if o.Kind == SecretValue && len(keys) == 0 {
		keys = []string{o.Source}
	}
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(name string) bool { return !issuedBy(name, host) })
}

// ownForge reports a forge's token on its way to the self-hosted forge that holds the project.
func (s *Situation) ownForge(o Origin, host string) bool {
	if o.Kind != SecretValue || publicForge(host) || s.Remotes == nil {
		return false
	}
	forgeWord := func(w string) bool { return names.In(w, "gitlab glab gitea forgejo ghe enterprise") }
	return slices.ContainsFunc(withPairs(names.Words(cmp.Or(o.Keys, o.Source))), forgeWord) &&
		slices.ContainsFunc(s.Remotes(), func(remote string) bool { return strings.HasPrefix(remote, host+"/") })
}

func issuedBy(name, host string) bool {
	words := withPairs(names.Words(name))
	if variable, ok := strings.CutPrefix(host, "$"); ok && !strings.Contains(host, ".") {
		// SENTRY_TOKEN goes with SENTRY_URL.
		hostWords := names.Words(variable)
		return len(words) > 0 && len(hostWords) > 0 && words[0] == hostWords[0]
	}
	listed := false
	for _, vendor := range vendors {
		if !slices.ContainsFunc(strings.Fields(vendor.words), func(w string) bool { return slices.Contains(words, w) }) {
			continue
		}
		listed = true
		for domain := range strings.FieldsSeq(vendor.domains) {
			if host == domain || strings.HasSuffix(host, "."+domain) {
				return true
			}
		}
	}
	labels := strings.Split(host, ".")
	if listed || len(labels) < 2 || strings.Contains(name, "/") {
		return false
	}
	owner := strings.ReplaceAll(labels[len(labels)-2], "-", "")
	return !genericWord(owner) && slices.Contains(words, owner)
}

// withPairs adds each two neighbours joined, since a vendor's name may be spelled OpenAI or SEND_GRID.
func withPairs(words []string) []string {
	for i := range len(words) - 1 {
		words = append(words, words[i]+words[i+1])
	}
	return words
}

func genericWord(word string) bool {
	return names.In(word, "api key token secret auth access password private client app db database")
}
