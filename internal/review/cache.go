package review

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"guard/internal/limit"
	"guard/internal/textfile"
)

// slot is the place in the cache for the answer to one request. Objections quote code, so they are sealed under
// a key that is made from the request: only who has the change can read them.
type slot struct {
	file string
	seal cipher.AEAD
}

func slotFor(folder, request string) slot {
	key := sha256.Sum256([]byte(request))
	// Neither fails with a key of this length.
	block, _ := aes.NewCipher(key[:])
	seal, _ := cipher.NewGCMWithRandomNonce(block)
	return slot{filepath.Join(folder, fmt.Sprintf("%.16x", sha256.Sum256(key[:]))), seal}
}

// load takes whatever it cannot read as missing.
func (s slot) load() (upheld []Objection, ok bool) {
	if info, err := os.Stat(s.file); err != nil || !info.Mode().IsRegular() || expired(info) {
		return nil, false
	}
	sealed, _ := os.ReadFile(s.file)
	text, err := s.seal.Open(nil, nil, sealed, nil)
	ok = err == nil && json.Unmarshal(text, &upheld) == nil
	return upheld, ok
}

// store also removes what has expired. A failure only means that the change is reviewed again.
func (s slot) store(upheld []Objection) {
	folder := filepath.Dir(s.file)
	_ = os.MkdirAll(folder, 0o700)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && expired(info) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	text, _ := json.Marshal(upheld)
	_ = textfile.Replace(s.file, func(draft *os.File) error {
		_, err := draft.Write(s.seal.Seal(nil, nil, text, nil))
		return err
	})
}

func expired(info os.FileInfo) bool { return time.Since(info.ModTime()) > limit.ReviewAge }
