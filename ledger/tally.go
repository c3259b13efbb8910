package ledger

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// The tally is a file beside the database that grows by one byte for each stored entry. A chain that has lost its
// newest entries with the write-ahead log is still whole, and only the tally shows that there were more.
// It is written after the commit and its errors are dropped, so it may fall behind but never runs ahead.

func tallyPath(path string) string { return sibling(path, ".count") }

// openTally needs the write lock, so that a new tally starts at the entries stored so far. It may return nil.
func openTally(path string, stored int64) *os.File {
	tally, err := os.OpenFile(tallyPath(path), os.O_WRONLY|os.O_APPEND|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) && os.WriteFile(tallyPath(path), make([]byte, stored), 0o600) == nil {
		tally, _ = os.OpenFile(tallyPath(path), os.O_WRONLY|os.O_APPEND, 0)
	}
	return tally
}
