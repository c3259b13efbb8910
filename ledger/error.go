package ledger

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// fault is what is wrong with a database.
type fault string

// The faults. Each completes "the database ...".
const (
	faultLocked     fault = "is locked by another program"
	faultEmptied    fault = "has been emptied"
	faultDamaged    fault = "is damaged"
	faultNewer      fault = "was written by a newer guard"
	faultReadOnly   fault = "cannot be written"
	faultFull       fault = "is on a full or failing disk"
	faultUnreadable fault = "cannot be opened"
)

// databaseError reports a database that cannot be used. Its text names the file and ends with the repair.
type databaseError struct {
	path  string
	fault fault
	err   error // may be nil
}

func (e *databaseError) Error() string {
	text := "the database " + e.path + " " + string(e.fault)
	if e.err != nil {
		text += ": " + e.err.Error()
	}
	return text + ". " + e.Hint()
}

func (e *databaseError) Unwrap() error { return e.err }

// Hint gives the repair, which is for a person to make.
func (e *databaseError) Hint() string {
	switch e.fault {
	case faultLocked:
		return "In your own terminal, close the program that has the file open."
	case faultNewer:
		return "In your own terminal, upgrade guard, or set the file aside with: guard repair"
	case faultReadOnly, faultUnreadable:
		return "In your own terminal, make sure that you own " + filepath.Dir(e.path) + " and can write it and every file in it."
	case faultFull:
		return "In your own terminal, free some space on that disk."
	default:
		return "In your own terminal, set the file aside and start a new one with: guard repair"
	}
}

// explain turns an error from SQLite or the disk into a [databaseError].
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*databaseError](err); ok {
		return &databaseError{path: path, fault: known.fault, err: known.err}
	}
	return &databaseError{path: path, fault: faultOf(err), err: err}
}

func faultOf(err error) fault {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		const primaryCode = 0xff
		switch failure.Code() & primaryCode {
		case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL:
			return faultLocked
		case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
			return faultReadOnly
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
			return faultFull
		case sqlite3.SQLITE_CANTOPEN:
			return faultUnreadable
		default: // A missing table or column comes as a plain SQL error.
			return faultDamaged
		}
	}
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return faultFull
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return faultReadOnly
	}
	return faultUnreadable
}

func hasFault(err error, faults ...fault) bool {
	known, ok := errors.AsType[*databaseError](err)
	return ok && slices.Contains(faults, known.fault)
}

// IsLocked reports whether the error came from waiting in vain for another writer.
func IsLocked(err error) bool { return hasFault(err, faultLocked) }
