package install

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do on Windows, where a new file inherits its folder's rights.
func keepOwner(*os.File, fs.FileInfo) error { return nil }
