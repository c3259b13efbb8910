package names

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"DB_PASSWORD2": "db password2", "x-api-key": "x api key", "runSQLQuery": "run sql query", "tokenIDs": "token ids",
		"oauth2Token": "oauth2 token", "r2.bucketIsEmpty": "r2 bucket is empty", "--": "",
	} {
		if got := strings.Join(Words(name), " "); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestLoopback(t *testing.T) {
	for want, hosts := range map[bool]string{
		true:  "localhost api.localhost 127.0.0.1 127.0.0.2 127.1 ::1 ::ffff:127.0.0.1 0.0.0.0 host.docker.internal",
		false: "localhost.example.com notlocalhost 127.example.com 127.0.0.1.example.com 128.0.0.1 10.0.0.1",
	} {
		for host := range strings.FieldsSeq(hosts) {
			if Loopback(host) != want {
				t.Errorf("%s: want %t", host, want)
			}
		}
	}
}
