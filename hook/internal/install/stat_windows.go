package install

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do on Windows, where a new file inherits its folder's rights.
func keepOwner(*os.File, fs.FileInfo) error { return nil }

// HasHardLinks holds for any file on Windows, where a file's names cannot be counted without opening it.
func HasHardLinks(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}
