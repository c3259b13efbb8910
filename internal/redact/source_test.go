package redact

import (
	"slices"
	"strings"
	"testing"
)

func TestSourceHidesValuesAndKeepsCode(t *testing.T) {
	const keyLine = "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW"
	for _, secret := range []string{
		`password = "hunter2"`, `password := "hunter2"`, `const apiKey: string = 'hunter2';`, "var dbPassword string = `hunter2`",
		`connect(password="hunter2")`, "password: hunter2", "password: |\n  hunter2", "SECRET = (\n    'hunter2'\n)",
		`url = "postgres://app:hunter2@db/x"`, `token = get(password="hunter2")`,
		"-----BEGIN OPENSSH PRIVATE KEY-----\n" + keyLine + "\nhunter2=\n-----END OPENSSH PRIVATE KEY-----",
		`"` + keyLine + `\n" +` + "\n" + `"hunter2AAAAAAA\n" +`,
	} {
		clean := strings.Join(Source(strings.Split(secret, "\n")), "\n")
		if strings.Contains(clean, "hunter2") || strings.Contains(clean, keyLine[:20]) {
			t.Errorf("%q gave %q", secret, clean)
		}
	}
	for _, code := range []string{
		"token = fetch_token(user)", `password = request.form["password"]`, "if token:\n    'a string'",
		"# -----BEGIN RSA PRIVATE KEY-----\nexcept Exception:\n    pass", "password = \"\nswallow(e)",
	} {
		if lines := strings.Split(code, "\n"); !slices.Equal(Source(lines), lines) {
			t.Errorf("%q gave %q", code, Source(lines))
		}
	}
}
