package redact

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"guard/internal/limit"
)

// secretPlaces have %s where the context alone shows that a value is secret.
var secretPlaces = []string{
	`curl -H 'Authorization: Bearer %s' https://api.example.com`,
	`curl -H "X-Api-Key: %s" -H 'Accept: text/plain' example.com`,
	`curl --header="Cookie: %s" example.com`,
	`curl -H 'X-Shop: %s' example.com`,
	`http example.com Authorization:%s`,
	`curl -u admin:%s example.com`,
	`curl -u 12345:%s example.com`,
	`curl -u "${USER}:%s" example.com`,
	`machine example.com login bob password %s`,
	`curl -uadmin:%s example.com`,
	`curl -sSu admin:%s example.com`,
	`curl -sH "X-Shop: %s" example.com`,
	`sshpass -vp %s ssh host`,
	`curl --user "admin:%s" example.com`,
	`curl -d 'user=a&password=%s' example.com`,
	`git clone https://bob:%s@example.com/a.git`,
	`git clone https://%s@example.com/a.git`,
	`psql postgres://app:%s@db:5432/app`,
	`redis-cli -u redis://:%s@cache`,
	`curl 'https://example.com/?page=2&access_token=%s&sort=name'`,
	`curl 'https://example.com/?d=%s'`,
	`export DB_PASSWORD=%s && make`,
	`PGPASSWORD='%s' psql`,
	`GH_PAT=%s make release`,
	`STRIPE_KEY="%s" node app.js`,
	`docker run -e "API_TOKEN=%s" app`,
	`deploy --token %s --verbose`,
	`deploy --client-secret=%s`,
	`deploy --api-key "%s"`,
	`mysql -uroot -p%s app`,
	`sshpass -p '%s' ssh -p 2222 host`,
	`docker login -u bob -p %s example.com`,
	`redis-cli -a %s ping`,
	`ssh host "mysql -p%s app"`,
	`aws configure set aws_secret_access_key %s`,
	`npm config set //example.com/:_authToken %s`,
	`gh secret set NAME --body %s`,
	`kubectl create secret generic db --from-literal=url=%s`,
	`psql -c "ALTER USER app PASSWORD '%s'"`,
	`mysql -e "CREATE USER app IDENTIFIED BY '%s'"`,
	`curl -d '{"user": "a", "password": "%s"}' example.com`,
	`curl -d "{\"apiKey\":\"%s\"}" example.com`,
	"db:\n  password: %s\n  port: 5432",
	`connect(host="db", password="%s")`,
	`os.environ['GH_TOKEN'] = '%s'`,
	`['secret' => '%s']`,
	`python3 -c "requests.get(url, auth=('a','%s'))"`,
	`python3 -c "get(url, auth = HTTPBasicAuth(os.environ['USER'], \"%s\"))"`,
	`python3 -c 'smtp.login("a@example.com", b"%s")'`,
	`node -e "request(url, {auth: ['a', '%s']})"`,
	`php -r 'new PDO("mysql:host=db", "app", "%s");'`,
	`sqlplus u/%s@db`,
	`sqlplus -S system/%s @scripts/setup.sql`,
	`docker exec db sh -c "expdp userid=hr/%s@orcl dumpfile=out/hr.dmp"`,
	`migrate --db app/%s@db.example.com:1521/orcl`,
	`java -Durl=jdbc:oracle:thin:app/%s@db App`,
	`goose mysql 'app:%s@tcp(db)/app' up`,
	`smbclient -U a%%%s //host/share`,
	`rpcclient --user='CORP\a%%%s' host`,
	`mount -t cifs -o user=a%%%s,ro //host/share /mnt`,
	`htpasswd -b f u %s`,
	`htpasswd -nbB u '%s' > users`,
	`ssh host "htpasswd -c -b /etc/users u %s" && ls`,
	`vault login %s`,
	`vault login -no-print "%s" 2>&1 | tail`,
	`rabbitmqctl -n node add_user app %s`,
	`mysqladmin -u root password %s`,
	`net user bob %s /add`,
	`redis-cli AUTH %s`,
	`htpasswd -b /etc/users u %s would write a system file.`,
}

func TestValuesGoAndTheirContextStays(t *testing.T) {
	for _, place := range secretPlaces {
		for _, value := range []string{"hunter2go", "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b", "Zx8-Qk_2vTb9LmW4"} {
			want := fmt.Sprintf(place, Mark)
			if got := Command(fmt.Sprintf(place, value)); got != want {
				t.Errorf("with %s:\n got %s\nwant %s", value, got, want)
			}
		}
		if reference := fmt.Sprintf(place, "$SECRET"); Text(reference) != reference {
			t.Errorf("a variable's name went: %s", Text(reference))
		}
	}
}

func TestAPasswordsPlaceIsEnough(t *testing.T) {
	for _, command := range []string{
		`python3 -c "get(url, auth=('a','tiger'))"`, "sqlplus scott/tiger@db", "smbclient -Ua%tiger //host/share",
		"htpasswd -b -B -C 10 f u tiger", "htpasswd -b -n u tiger", "vault login \\\n  tiger", "redis-cli AUTH app tiger",
		"openssl passwd -6 -salt abc tiger", "wpa_passphrase home 'a tiger'", "curl -x bob:tiger2go@proxy example.com",
	} {
		if got := Command(command); strings.Contains(got, "tiger") {
			t.Errorf("the password stayed in %s", got)
		}
	}
}

func TestOrdinaryCommandsStay(t *testing.T) {
	for _, command := range []string{
		"git checkout 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b -- src/app.py",
		"git commit -m 'auth: fix the token refresh'",
		"git push -u origin HEAD:main",
		"docker pull app@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
		"docker run -u 1000:1000 -p 8080:80 -v secrets:/run/secrets app",
		"mkdir -p build && ssh -p 2222 host",
		"rm -rf /tmp/tmp.Xk29fLq0Zb/node_modules/.cache/9f86d081884c7d659a2feaa0c55ad015",
		"go test -run TestHTTPServerShutdownWithOpenConnections ./internal/server/...",
		"cat src/main/java/com/example/AbstractSingletonProxyFactoryBean.java",
		"git add src/skf-forger/SKILL.md results/20260626T221618Z-dryrun",
		"kubectl logs web-7d9f8b6c5d-x2k4j",
		"grep -rn 'TOKEN=' . | sort --key=2",
		"TOKEN=$(cat ~/.token) PASSWORD_FILE=pw.txt MAX_TOKENS=4096 run --password-stdin",
		"date -u +%H:%M; pg_isready -U ${DB_USER:-app}",
		"npm run token:refresh",
		"go install example.com/tool2go@latest && npx degit owner/name@v2 && docker pull library/nginx@sha256:0123",
		"gcloud projects add-iam-policy-binding p --member=user:alice@example.com",
		"htpasswd -c users bob; vault login -method=oidc role=dev; sqlplus / as sysdba @sql/setup.sql",
		`python3 -c "sqlite3.connect('data/app.db'); login(user, password)"`,
		"curl 'https://example.com:8443/@scope/pkg?page=2&since=2026-01-02' -H 'Content-Type: application/json'",
		"echo done; echo oops >&2; echo quiet > /dev/null; echo 'select 1' | psql",
		"echo $((1<<n))\nls",
		`echo "$LINE" >> notes.txt`,
		"cat .env would print a secret into the transcript. [secret.show]",
	} {
		if got := Command(command); got != command {
			t.Errorf("\n got %s\nwant %s", got, command)
		}
	}
}

func TestContentsBecomeSizes(t *testing.T) {
	for _, tt := range [][2]string{
		{"cat > a <<'EOF'\none\ntwo\nEOF\nrm b", "cat > a <<'EOF'\n[7 bytes]\nEOF\nrm b"},
		{"cat <<-A <<B\n\tone\n\tA\ntwo\nB", "cat <<-A <<B\n[4 bytes]\n\tA\n[3 bytes]\nB"},
		{"cat <<EOF\nnever closed", "cat <<EOF\n[12 bytes]"},
		{"git commit -m \"$(cat <<'EOF'\nit's done\nEOF\n)\"", "git commit -m \"$(cat <<'EOF'\n[9 bytes]\nEOF\n)\""},
		{"tee a <<< 'some text'", "tee a <<< '[9 bytes]'"},
		{"echo -n 'some text' > a; echo shown", "echo -n '[9 bytes]' > a; echo shown"},
		{"echo some more text >> a", "echo [14 bytes] >> a"},
		{"> a printf 'x'", "> a printf '[1 byte]'"},
		{"echo text | base64 -d | sudo tee a", "echo [4 bytes] | base64 -d | sudo tee a"},
		{"echo shown; { echo one; echo two; } > a", "echo shown; { echo [3 bytes]; echo [3 bytes]; } > a"},
		{"(echo one) >a", "(echo [3 bytes]) >a"},
		{`ssh host 'echo "text" > a'`, `ssh host 'echo "[4 bytes]" > a'`},
		{"echo word | docker login --password-stdin", "echo [4 bytes] | docker login --password-stdin"},
		{"python3 -c '" + strings.Repeat("pass; ", 50) + "' a", "python3 -c '" + strings.Repeat("pass; ", 50)[:limit.ScriptBytes] + "…' a"},
		{"x '-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----'", "x '-----BEGIN RSA PRIVATE KEY-----" + Mark + "-----END RSA PRIVATE KEY-----'"},
		{`python3 -c "open('a', 'w').write('some text')"`, `python3 -c "open('a', 'w').write('[9 bytes]')"`},
		{`node -e 'fs.writeFileSync("a", "text"); fs.writeFile('`, `node -e 'fs.writeFileSync("a", "[4 bytes]"); fs.writeFile('`},
		{"use ghp_" + strings.Repeat("a", 36), "use " + Mark},
		{"use SG.aaaaaaaa.bbbbbbbb1 hvs.aaaaaaaaaaaaaaaa SG.txt", "use " + Mark + " " + Mark + " SG.txt"},
		{"PASSWORD2=plum AWS_ACCESS_KEY_ID=plum", "PASSWORD2=" + Mark + " AWS_ACCESS_KEY_ID=" + Mark},
		{"psql postgres://app:a/b#c@db/app", "psql postgres://app:" + Mark + "@db/app"},
	} {
		if got := Command(tt[0]); got != tt[1] {
			t.Errorf("\n got %q\nwant %q", got, tt[1])
		}
	}
}

func TestRandomWordsGoWithoutAnyContext(t *testing.T) {
	const tries = 2000
	random := rand.NewChaCha8([32]byte{})
	for name, encode := range map[string]func([]byte) string{
		"hex": hex.EncodeToString, "base64": base64.StdEncoding.EncodeToString, "base64url": base64.RawURLEncoding.EncodeToString,
	} {
		missed := 0
		for range tries {
			value := make([]byte, 24)
			_, _ = random.Read(value)
			if word := encode(value); strings.Contains(Text("run "+word), word) {
				missed++
			}
		}
		t.Logf("%s: %d of %d stayed", name, missed, tries)
		if missed > tries/100 {
			t.Errorf("%s: %d of %d random words stayed", name, missed, tries)
		}
	}
}

func TestLongCommandsAreCutAfterRedaction(t *testing.T) {
	padding := strings.Repeat("é ", (limit.CallBytes-10)/3)
	got := Command(padding + "Zx8Qk2vTb9LmW4Rr7Yp3 " + strings.Repeat("é ", 9000))
	if strings.Contains(got, "Zx8") || len(got) > limit.CallBytes+len("…") || !utf8.ValidString(got) {
		t.Errorf("%d bytes, ending in %q", len(got), got[len(got)-30:])
	}
}

// FuzzCommand checks that no text before a secret shields it.
func FuzzCommand(f *testing.F) {
	for _, place := range secretPlaces {
		f.Add(place)
	}
	f.Fuzz(func(t *testing.T, before string) {
		const token = "ghp_Zx8Qk2vTb9LmW4Rr7Yp3"
		Command(before)
		if got := Command(before + " " + token); strings.Contains(got, token) && !strings.Contains(before, token) {
			t.Errorf("the token stayed in %q", got)
		}
	})
}

func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{"ls -la ", "token=", `token=\"`, "a://", "-H '", "<<a ", "$(", "-----BEGIN ", "key: ", "--key ", " ", "-u,", "auth(", "vault login ", "-U a"} {
		for _, size := range []int{100_000, 1_000_000} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				for b.Loop() {
					Command(text)
					Text(text)
				}
			})
		}
	}
}
