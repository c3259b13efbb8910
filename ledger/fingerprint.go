package ledger

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
)

const fingerprintBytes = 12

// Fingerprint identifies a call by its unredacted parts. A plain hash would let a reader of the
// ledger try passwords until one fits, so it is keyed, and the key is kept outside the database.
func (l *Ledger) Fingerprint(parts ...string) string {
	if l.key == nil {
		l.key = l.loadKey()
	}
	mac := hmac.New(sha256.New, l.key)
	for _, part := range parts {
		mac.Write(binary.BigEndian.AppendUint64(nil, uint64(len(part))))
		mac.Write([]byte(part))
	}
	return hex.EncodeToString(mac.Sum(nil)[:fingerprintBytes])
}

// loadKey falls back on a key that nobody else has, under which no earlier call is recognised.
func (l *Ledger) loadKey() []byte {
	key, err := readKey(l.path)
	if err != nil && l.writable && exclusively(l.path, func() error { return installKey(l.path) }) == nil {
		key, err = readKey(l.path)
	}
	if err != nil {
		return []byte(rand.Text())
	}
	return key
}

func readKey(path string) ([]byte, error) {
	file := sibling(path, ".key")
	if err := checkFile(file); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// installKey makes a key unless there is one. The caller holds the folder's lock.
func installKey(path string) error {
	if _, err := readKey(path); !errors.Is(err, fs.ErrNotExist) && !hasFault(err, faultEmptied) {
		return err
	}
	return os.WriteFile(sibling(path, ".key"), []byte(rand.Text()), 0o600)
}
