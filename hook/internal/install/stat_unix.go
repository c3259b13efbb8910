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

// HasHardLinks reports whether the path is a file that has other names too.
func HasHardLinks(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink > 1
}
