package secrets

import (
	"strings"
	"testing"
)

func TestDegrees(t *testing.T) {
	for want, list := range map[Secrecy]string{
		Public:   "PORT OAuth PWD TOKEN_FILE --password-stdin --no-auth MAX_TOKENS",
		Doubtful: "key sort_key session --auth",
		Likely:   "Cookie pass CACHE_KEY NEXT_PAGE_TOKEN CSRFToken VITE_TOKEN TOKEN_HEADER USE_AUTH",
		Certain:  "GH_TOKEN STRIPE_KEY APIKey DBPass PASSWORD2 SSHPASS AWS_ACCESS_KEY_ID",
	} {
		for name := range strings.FieldsSeq(list) {
			if got := Of(name); got != want {
				t.Errorf("%s: got %d, want %d", name, got, want)
			}
		}
	}
}
