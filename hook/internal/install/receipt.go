package install

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A receipt holds what a connected file no longer shows: whether the file, its folder or an empty
// "hooks" was there before. Taking the entry out leaves the bare file; the receipt leads from that
// to the bytes that connect found. Most connections need none.
type receipt struct {
	// Bare is the hash of the bare file. The receipt holds for no other content.
	Bare    string `json:"bare"`
	Existed bool   `json:"existed"`
	// The original is the bare text's first Head bytes, then Middle, then its last Tail bytes.
	Head   int    `json:"head"`
	Middle []byte `json:"middle"`
	Tail   int    `json:"tail"`
	// Folders lists the ones that connect made, innermost first.
	Folders []string `json:"folders"`
}

func newReceipt(original, bare file) receipt {
	r := receipt{Bare: bare.hash(), Existed: original.exists}
	a, b := original.text, bare.text
	for r.Head < min(len(a), len(b)) && a[r.Head] == b[r.Head] {
		r.Head++
	}
	for r.Head+r.Tail < min(len(a), len(b)) && a[len(a)-1-r.Tail] == b[len(b)-1-r.Tail] {
		r.Tail++
	}
	r.Middle = []byte(a[r.Head : len(a)-r.Tail])
	for folder := filepath.Dir(original.path); isMissing(folder) && !slices.Contains(r.Folders, folder); folder = filepath.Dir(folder) {
		r.Folders = append(r.Folders, folder)
	}
	return r
}

func (r receipt) fits(bare file) bool {
	return r.Bare == bare.hash() && min(r.Head, r.Tail) >= 0 && r.Head+r.Tail <= len(bare.text)
}

func (r receipt) original(bare file) file {
	if r.fits(bare) {
		bare.exists, bare.text = r.Existed, bare.text[:r.Head]+string(r.Middle)+bare.text[len(bare.text)-r.Tail:]
	}
	return bare
}

func (f *file) hash() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, f.exists, f.text)))
}

// receipts is the folder that holds them.
type receipts string

func receiptsIn(state string) receipts { return receipts(filepath.Join(state, "receipts")) }

func (folder receipts) path(settings string) string {
	return filepath.Join(string(folder), fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(settings))))
}

// read returns one that fits nothing if there is none to read: the bare file means the same.
func (folder receipts) read(settings string) receipt {
	var r receipt
	if data, err := os.ReadFile(folder.path(settings)); err != nil || json.Unmarshal(data, &r) != nil {
		return receipt{}
	}
	return r
}

// keep stores a receipt if the bare file does not tell the whole story.
func (folder receipts) keep(original, bare file) error {
	r := newReceipt(original, bare)
	if original == bare && len(r.Folders) == 0 {
		folder.drop(bare)
		return nil
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	path := folder.path(original.path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// drop removes the receipt for this bare file, if there is one.
func (folder receipts) drop(bare file) {
	if path := folder.path(bare.path); folder.read(bare.path).fits(bare) {
		removeIfPossible(path, filepath.Dir(path))
	}
}

// removeIfPossible tidies up. A folder that has gained other files stays.
func removeIfPossible(paths ...string) {
	for _, path := range paths {
		_ = os.Remove(path)
	}
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
