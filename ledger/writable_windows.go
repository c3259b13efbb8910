package ledger

import (
	"io/fs"
	"os"
)

// writable sees only the read-only attribute on Windows.
func writable(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && info.Mode()&0o200 == 0 {
		return fs.ErrPermission
	}
	return err
}
