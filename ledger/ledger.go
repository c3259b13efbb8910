// Package ledger keeps guard's SQLite file: a hash-chained entry for every judged call and every
// act of a person, the facts of agent sessions, and grants.
//
// Any number of processes may use one file at once. A [Ledger] is for one goroutine.
// The package stores text as it is given, so callers redact first.
package ledger

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"guard/internal/limit"
)

// Ledger is an open database.
type Ledger struct {
	connection
	writable bool
	key      []byte // of fingerprints, read on first use
	// lockedOut is kept so that a process waits for a stuck writer only once.
	lockedOut error
	// upkeepDue is set when this process wrote the entry whose turn it is to apply the retention.
	upkeepDue bool
}

// Open opens the database for reading and writing, and creates it if there is none.
func Open(path string) (*Ledger, error) {
	err := checkFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = create(path)
	}
	if err != nil {
		return nil, explain(path, err)
	}
	return open(path, "rw")
}

// OpenReadOnly changes and creates nothing. A database that does not exist reads as an empty one.
func OpenReadOnly(path string) (*Ledger, error) {
	err := checkFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return openCopy(path, "")
	}
	if err != nil {
		return nil, explain(path, err)
	}
	l, err := open(path, "ro")
	if hasFault(err, faultReadOnly, faultFull, faultUnreadable) && sizeOf(path+walSuffix) == 0 {
		// SQLite cannot make its files beside the database, but without a log it has no need of them.
		if frozen, frozenErr := open(path, "ro&immutable=1"); frozenErr == nil {
			return frozen, nil
		}
	}
	return l, err
}

// sizeOf takes a file that does not exist for an empty one.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// checkFile comes before SQLite, which would take an emptied file for a new one and hang on a pipe.
func checkFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return &databaseError{path: path, fault: faultDamaged, err: errors.New("it is not a regular file")}
	case info.Size() == 0:
		return &databaseError{path: path, fault: faultEmptied}
	}
	return nil
}

func open(path, mode string) (*Ledger, error) {
	c, err := connect(path, mode)
	if err != nil {
		return nil, err
	}
	l := &Ledger{connection: c, writable: mode == "rw"}
	found, err := c.readFormat()
	switch {
	case err != nil || found == format():
	case l.writable:
		err = l.migrate()
	default:
		defer l.Close()
		return openCopy(path, c.uri)
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return l, nil
}

// Reader opens the same database again, read-only, for another goroutine.
func (l *Ledger) Reader() (*Ledger, error) { return OpenReadOnly(l.path) }

// Close releases the database.
func (l *Ledger) Close() error { return l.close() }

// Leave replaces Close in a process that is about to exit. Closing would sync the disk on every
// call; Leave does so only when the write-ahead log has grown. What was written is safe either way.
// Once in [limit.UpkeepEvery] entries it also applies the default retention.
func (l *Ledger) Leave() error {
	if !l.upkeepDue && sizeOf(l.path+walSuffix) < limit.LogBytes {
		return nil
	}
	// A call is waiting for its answer, so a busy database is left to a later process.
	if _, err := l.exec("PRAGMA busy_timeout = 0"); err != nil {
		return err
	}
	var upkeepErr error
	if l.upkeepDue {
		l.upkeepDue, upkeepErr = false, l.upkeep()
	}
	_, err := l.exec("PRAGMA wal_checkpoint(TRUNCATE)")
	return errors.Join(upkeepErr, err)
}
