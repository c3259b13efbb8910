package catalog

import (
	"strings"

	"guard/classify/internal/word"
	"guard/internal/slice"
)

// cipher encrypts, or decrypts with -d. Encrypted data shows nothing, but whoever receives it may hold the key.
func cipher(c *command, data string) string {
	if !c.Has("-d") {
		return c.DeriveHidden(data)
	}
	// The name of an encrypted file may say that it holds a secret.
	name := strings.ToLower(c.Value("-in") + c.Operand(0))
	if word.Mentions(name, ".env secret credential password token") {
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

func decryptInPlace(c *command) { c.Edit(slice.Last(c.Operands), nil, c.SecretOutput()) }

func runSecondOperand(c *command) { c.inner().Shell(c.Operand(1)) }
