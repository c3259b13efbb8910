//go:build unix

package ledger

import "golang.org/x/sys/unix"

// writable returns the reason why a write to the path would fail, without writing to it.
func writable(path string) error {
	if err := unix.Access(path, unix.W_OK); err != nil {
		return err
	}
	// A file system that does not count its blocks reports none at all.
	var disk unix.Statfs_t
	if unix.Statfs(path, &disk) == nil && disk.Blocks > 0 && disk.Bavail == 0 {
		return unix.ENOSPC
	}
	return nil
}
