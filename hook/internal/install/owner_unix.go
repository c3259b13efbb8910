//go:build unix

package install

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters under sudo, where a new file would belong to root.
func keepOwner(replacement *os.File, old fs.FileInfo) error {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok || os.Geteuid() != 0 {
		return nil
	}
	return replacement.Chown(int(stat.Uid), int(stat.Gid))
}
