package redact

import (
	"path"
	"strconv"
	"strings"

	"guard/internal/limit"
	"guard/internal/scan"
	"guard/internal/secrets"
)

// passwordOperands says where a program takes a secret as a bare operand. Each item is a subcommand or a flag, a colon,
// and how many operands come between that and the secret. An item that begins with the colon counts from the program.
func passwordOperands(program string) string {
	switch program {
	case "htpasswd":
		return "-*n*b*:1 -*b*n*:1 -n:1 -*b*:2"
	case "mosquitto_passwd":
		return "-*b*:2"
	case "vault", "bao":
		return "login:0 unseal:0 unwrap:0"
	case "cargo", "wandb":
		return "login:0"
	case "ngrok":
		return "*authtoken:0 add-api-key:0"
	case "mysqladmin", "mariadb-admin", "grafana", "grafana-cli", "pihole":
		return "*password:0"
	case "openssl":
		return "passwd:0"
	case "rclone":
		return "obscure:0"
	case "redis-cli", "valkey-cli":
		return "AUTH:0 auth:0"
	case "rabbitmqctl":
		return "add_user:1 change_password:1 authenticate_user:1"
	case "prosodyctl", "ejabberdctl":
		return "register:2 change_password:2"
	case "samba-tool":
		return "create:1 add:1"
	case "mc", "mcli":
		return "set:3"
	case "net", "net.exe":
		return "user:1 use:1"
	case "dscl":
		return "-passwd:1 -authonly:1"
	case "networksetup":
		return "-setairportnetwork:2"
	case "nmcli":
		return "password:0 *.psk:0"
	case "mkpasswd", "ConvertTo-SecureString":
		return ":0"
	case "wpa_passphrase":
		return ":1"
	}
	return ""
}

// hideOperands covers the secrets among the words after a program. Since it cannot tell a flag's value from an
// operand, it hides all from the secret's place on.
func hideOperands(e *editor, program span) {
	places := passwordOperands(path.Base(program.of(e.text)))
	if places == "" {
		return
	}
	operands, before := afterPlace(e.text, commandWords(e.text, program.end), places)
	for _, operand := range operands {
		word := operand.of(e.text)
		if at(word, 0) == '-' {
			continue
		}
		isPair := at(word, scan.While(word, 0, isLower)) == '='
		if before--; before < 0 && !isPair && mustGo(secrets.Certain, word) {
			hideWhole(e, operand)
		}
	}
}

// afterPlace finds the first of the places among the words, and returns the words after it and its count.
func afterPlace(text string, words []span, places string) (rest []span, before int) {
	for place := range strings.FieldsSeq(places) {
		pattern, count, _ := strings.Cut(place, ":")
		before, _ = strconv.Atoi(count)
		if pattern == "" {
			return words, before
		}
		for i, word := range words {
			if found, _ := path.Match(pattern, word.of(text)); found {
				return words[i+1:], before
			}
		}
	}
	return nil, 0
}

// commandWords reads a few words without their quotes, up to the end of the command or of the quotes around it.
// In a finding's message, the command ends where the sentence about it begins.
func commandWords(text string, i int) (words []span) {
	for len(words) < limit.RedactOperands && isSpace(at(text, i)) {
		i = scan.While(text, i, isSpace)
		if strings.HasPrefix(text[i:], "\\\n") {
			i += len("\\\n")
			continue
		}
		word, quoted := valueAt(text, i)
		redirects := scan.In(at(text, word.end), "<>") && word.end == word.start+1
		if redirects || listed(" would may → # ", word.of(text)) {
			break
		}
		if words, i = append(words, word), word.end; quoted {
			i = scan.Until(text, i, quotes) + 1
		}
	}
	return words
}
