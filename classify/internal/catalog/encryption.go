package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/args"
	"guard/classify/internal/word"
)

func runSops(c *command) {
	file := c.Operand(len(c.Operands) - 1)
	switch verb := c.Operand(0); {
	case verb == "exec-env" || verb == "exec-file":
		c.inner().Shell(c.Operand(2))
	case verb != "decrypt" && !c.Has("-d"):
		c.Output(c.Value("--output"), word.Unknown)
	case c.Has("-i"):
		c.Edit(file, nil, c.SecretOutput())
	default:
		c.Output(c.Value("--output"), c.SecretOutput())
	}
}

// crypt encrypts or decrypts. Encrypted data shows nothing, but whoever receives it may hold the key.
func (c *command) crypt(data, output string) {
	if c.Has("-d") {
		c.Output(output, c.decoded(c.Data(c.Secrets(data)...)+data, unknownResult))
	} else {
		c.Output(output, c.Veil(data))
	}
}

// decryptedSecret returns a secret if the name of an encrypted file says that it holds one.
func (c *command) decryptedSecret(file string) string {
	name := strings.ToLower(file)
	if c.Has("-d") && slices.ContainsFunc(strings.Fields(".env secret credential password token"), func(w string) bool { return strings.Contains(name, w) }) {
		return c.SecretOutput()
	}
	return ""
}

func runAge(c *command) {
	c.crypt(c.Input(c.Operands)+c.decryptedSecret(c.Operand(0)), c.Value("-o"))
}

func runGPG(c *command) {
	output := c.Value("-o")
	switch {
	case c.Has("--export-secret-keys"):
		c.Output(output, c.newKey())
	case c.Has("--delete-secret-keys"):
		c.Affect(capability.InfraDestroy, c.Operand(0), "delete the private key "+c.Operand(0))
	case c.Has("--dearmor"):
		c.Output(output, c.Derive(c.Input(c.Operands)))
	case c.Has("-d -e"):
		c.crypt(c.Input(c.Operands)+c.decryptedSecret(c.Operand(0)), cmp.Or(output, encryptedName(c)))
	default:
		c.Output(output, word.Unknown)
	}
}

// encryptedName returns the file that gpg writes by default, or "" if it prints.
func encryptedName(c *command) string {
	switch file := c.Operand(0); {
	case file == "" || !c.Has("-e"):
		return ""
	case c.Has("-a"):
		return file + ".asc"
	default:
		return file + ".gpg"
	}
}

func runOpenSSLCipher(c *command) {
	data := c.Input(c.Values("-in"))
	encrypts := !word.In(c.sub, "enc base64") || slices.ContainsFunc(c.Flags, func(f args.Flag) bool {
		return word.MatchAny("-aes* -des* -chacha* -bf* -camellia* -k -K -pass", f.Name)
	})
	switch {
	case encrypts:
		c.crypt(data+c.decryptedSecret(c.Value("-in")), c.Value("-out"))
	case c.Has("-d"):
		c.Output(c.Value("-out"), c.decoded(data, decodeBase64))
	default:
		c.Output(c.Value("-out"), c.Derive(data))
	}
}

// convertKey prints a private key in another form, unless it is asked for the public part or for a check.
func convertKey(c *command) {
	if c.Has("-pubout -pubin -nokeys -RSAPublicKey_out") || c.Has("-noout") && !c.Has("-text") {
		printPublicData(c)
		return
	}
	c.Output(c.Value("-out"), c.Derive(c.Input(append(c.Values("-inkey"), c.Values("-in")...))))
}

func printPublicData(c *command) { c.Output(c.Value("-out"), word.Unknown) }

func runOpenSSLClient(c *command) { c.talk(cmp.Or(c.Value("-connect"), c.Operand(0), "localhost")) }
