package secret

import (
	"strings"
	"testing"

	"guard/classify/internal/word"
)

func TestFile(t *testing.T) {
	for want, paths := range map[Kind]string{
		Store: "/h/.ssh/deploy /root/.ssh/* /h/.aws/* /srv/ci/.kube/config /p/id_rsa.backup /private/etc/ssh/ssh_host_rsa_key " +
			"/Users/a/Library/Keychains/login.keychain-db /run/secrets/db /p/client.p12",
		Login:    "/h/.npmrc /home/other/.pypirc",
		EnvFile:  "/p/.env /p/.ENV.local /p/prod.env /p/.en? /p/.dev.vars",
		Settings: "/p/.npmrc /p/config/secrets.yml /p/client_secret_1.json /p/prod.tfvars /p/privkey.pem /h/.m2/settings.xml",
		MaybeKey: "/p/server.pem /p/deploy_key",
		Ordinary: "/h/.ssh/config /h/.ssh/known_hosts /h/.ssh/id_rsa.pub /h/.ssh/*.pub /h/.aws/config /p/.env.example /p/.env.local.sample " +
			"/p/secrets.enc.yaml /p/secrets.py /p/locales/credentials.json /p/* /p/environment /p/.env.d.ts",
	} {
		for p := range strings.FieldsSeq(paths) {
			if got := File(word.Glob(p), "/h"); got != want {
				t.Errorf("%s: got kind %d, want %d", p, got, want)
			}
		}
	}
}

func TestName(t *testing.T) {
	for want, names := range map[bool]string{
		true: "TOKEN GH_TOKEN STRIPE_KEY apiKey x-api-key PGPASSWORD DB_PASS MYSQL_PWD SECRET_KEY_BASE API_KEY_PROD GITHUB_PAT " +
			"AWS_SECRET_ACCESS_KEY _authToken",
		false: "KEY PWD PASS MAX_TOKENS TOKEN_FILE SSH_AUTH_SOCK CACHE_KEY sort_key NEXT_PAGE_TOKEN PASSWORD_MIN_LENGTH SECRET_NAME " +
			"NEXT_PUBLIC_API_KEY VITE_TOKEN STRIPE_PUBLISHABLE_KEY GOOGLE_APPLICATION_CREDENTIALS USE_AUTH TOKENIZERS_PARALLELISM",
	} {
		for name := range strings.FieldsSeq(names) {
			if Name(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

// masked holds texts with each secret between « and ».
var masked = []string{
	"PORT=3000\r\nexport API_KEY=«abc def» # mine\r\n# OLD_TOKEN='«t»'\n",
	"KEY_A=1\nSIGNING_KEY=\"«one\ntwo \\\" three»\"\nDB_PASS=«!plum»\n",
	"A_TOKEN=\nB_TOKEN=${OTHER}\nC_TOKEN=<token>\nD_TOKEN=changeme\nE_TOKEN=op://vault/item\nF_KEY=./keys/f.pem\n",
	"URL=postgres://app:«p@ss»@db/app\nDEV=postgres://app:app@db/app\nSITE=https://example.com:8080/a@b\n",
	"BILLING=«sk_live_4eC39HqLyjWDarjtT1zd»\nBLOB=«aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3z»\nAPP_ID=aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3z\n",
	"NEXT_PUBLIC_KEY=AIzaSyD4k9QwErTy7uIoP1aSdF2gHjK3lZxC\n",
	`{"auths":{"r.example":{"auth":"«dXNlcg==»","email":"a@b"}},"password":null,"secret":{"name":"x"}}`,
	"db:\n  password: «plum»\n  private_key: |\n    «one\n    two»\n  host: h\n",
	"<server><password>«plum»</password></server>",
	"machine h login me password «plum»\n",
	"-----BEGIN CERTIFICATE-----\naB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3z\n-----END CERTIFICATE-----\n" +
		"-----BEGIN EC PRIVATE KEY-----\n«TUlJ\nRXZR»\n-----END EC PRIVATE KEY-----\n",
}

func withoutBrackets(text string) string {
	return strings.NewReplacer("«", "", "»", "").Replace(text)
}

func TestMask(t *testing.T) {
	for _, want := range masked {
		if got := Mask(withoutBrackets(want), func(_, value string) string { return "«" + value + "»" }); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func FuzzMaskLosesNothing(f *testing.F) {
	for _, text := range masked {
		f.Add(withoutBrackets(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Mask(text, func(_, value string) string { return value }); got != text {
			t.Errorf("got %q", got)
		}
	})
}
