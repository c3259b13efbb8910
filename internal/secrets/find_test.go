package secrets

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	keyLine = "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW"
	begin   = "-----BEGIN OPENSSH " + "PRIVATE KEY-----"
	end     = "-----END OPENSSH " + "PRIVATE KEY-----"
)

func hidden(text string) string {
	var out strings.Builder
	done := 0
	for _, f := range Find(text) {
		out.WriteString(text[done:f.Start] + "#")
		done = f.End
	}
	return out.String() + text[done:]
}

func TestIssuedTokensAreFoundWhereverTheyStand(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3)) //nolint:gosec // The choice must repeat.
	made := func(alphabet string, n int) string {
		text := make([]byte, n)
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(text)
	}
	for range 200 {
		for _, token := range []string{
			"ghp_" + made(letters, 36), "github_pat_" + made(letters, 22) + "_" + made(letters, 59), "npm_" + made(letters, 36),
			"sk-ant-api03-" + made(letters+"-_", 95), "sk-" + made("0123456789abcdef", 32), "sk_live_" + made(letters, 24),
			"AKIA" + made(letters[26:], 16), "AIza" + made(letters+"-_", 35), "glpat-" + made(letters+"-_", 20), "hf_" + made(letters[:52], 34),
			"xoxb-1234567890-1234567890123-" + made(letters, 24), "SG." + made(letters, 22) + "." + made(letters, 43),
			"eyJhbGciOiJIUzI1NiJ9.eyJ" + made(letters, 30) + "." + made(letters+"-_", 43),
		} {
			for _, form := range []string{"#", "KEY=#\n", `{"a":"#"}`, "https://#@host/", "is #.", "\x1b[1;32m#\x1b[0m", `a\n#`, "t%3D#&", "+#"} {
				if got := hidden(strings.Replace(form, "#", token, 1)); got != form {
					t.Fatalf("got %q, want %q", got, form)
				}
			}
		}
	}
}

func TestKeysAreFoundInAnyLayout(t *testing.T) {
	for text, want := range map[string]string{
		begin + "\n" + keyLine + "\n" + keyLine + "\nAQ==\n" + end + "\nnext":       begin + "\n#\n" + end + "\nnext",
		`{"k":"` + begin + `\n` + keyLine + `\nAQ==\n` + end + `\n"}`:               `{"k":"` + begin + `\n#\n` + end + `\n"}`,
		"1\t" + begin + "\r\n2\t" + keyLine + "\r\n3\t" + keyLine + "\r\nand so on": "1\t" + begin + "\r\n2\t#\r\nand so on",
		begin + keyLine + end: begin + "#" + end,
	} {
		if got := hidden(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLookalikesAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		"npm_config_user_agent npm_package_devDependencies_base64_js", "sk-learn-compatible-estimator-v2", "task-0123456789abcdef0123456789",
		"AKIAIOSFODNN7EXAMPLE", "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "sk-your-openai-api-key-here", "hf_hub_download_with_retries",
		"base64,eyJ2ZXJzaW9uIjozLCJzb3VyY2VzIjpbImEuanMiXX0=", "commit 3f786850e387550fdab836ed7e6dc881de23001b", "ASIAN_LANGUAGES_SUPPORTED",
		`if text.startswith("` + begin + `"): return parse_openssh_private_key_file(text, "` + end + `")`,
		"-----BEGIN CERTIFICATE-----\n" + keyLine + "\n-----END CERTIFICATE-----",
	} {
		if got := hidden(text); got != text {
			t.Errorf("got %q", got)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add(begin + "\n" + keyLine + "\n" + end + " \x1b[0msk-" + letters)
	f.Fuzz(func(t *testing.T, text string) {
		done := 0
		for _, found := range Find(text) {
			if found.Start < done || found.End <= found.Start || found.End > len(text) {
				t.Fatalf("%+v after %d", found, done)
			}
			done = found.End
		}
	})
}
