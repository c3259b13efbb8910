package catalog

import (
	"slices"
	"strings"
)

// cipher encrypts, or decrypts with -d. Encrypted data shows nothing, but whoever receives it may hold the key.
func cipher(c *command, data string) string {
	if !c.Has("-d") {
		return c.DeriveHidden(data)
	}
	// The name of an encrypted file may say that it holds a secret.
	name := strings.ToLower(c.Value("-in") + c.Operand(0))
	if slices.ContainsFunc(strings.Fields(".env secret credential password token"), func(w string) bool {
		return strings.Contains(name, w)
	}) {
		data += c.SecretOutput()
	}
	return opaqueDecoding(c, c.Data(c.Secrets(data)...)+data)
}

// encryptBeside writes the file that gpg makes by default.
func encryptBeside(c *command) {
	ending := ".gpg"
	if c.Has("-a") {
		ending = ".asc"
	}
	c.Write(c.Operand(0)+ending, cipher(c, c.Input(c.Operands)))
}

func decryptInPlace(c *command) { c.Edit(c.Operand(len(c.Operands)-1), nil, c.SecretOutput()) }

func runSecondOperand(c *command) { c.inner().Shell(c.Operand(1)) }
