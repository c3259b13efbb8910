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

// Fault is what is wrong with a database.
type Fault string

// The faults. Each completes "the database ...".
const (
	Locked     Fault = "is locked by another program"
	Emptied    Fault = "has been emptied"
	Damaged    Fault = "is damaged"
	Newer      Fault = "was written by a newer guard"
	ReadOnly   Fault = "cannot be written"
	Full       Fault = "is on a full or failing disk"
	Unreadable Fault = "cannot be opened"
)

// Error reports a database that cannot be used. Its text names the file and ends with the repair.
type Error struct {
	Path  string
	Fault Fault
	Err   error // may be nil
}

func (e *Error) Error() string {
	text := "the database " + e.Path + " " + string(e.Fault)
	if e.Err != nil {
		text += ": " + e.Err.Error()
	}
	return text + ". " + e.Hint()
}

func (e *Error) Unwrap() error { return e.Err }

// Hint gives the repair, which is for a person to make.
func (e *Error) Hint() string {
	switch e.Fault {
	case Locked:
		return "In your own terminal, close the program that has the file open."
	case Newer:
		return "In your own terminal, upgrade guard, or set the file aside with: guard repair"
	case ReadOnly, Unreadable:
		return "In your own terminal, make sure that you own " + filepath.Dir(e.Path) + " and can write it and every file in it."
	case Full:
		return "In your own terminal, free some space on that disk."
	default:
		return "In your own terminal, set the file aside and start a new one with: guard repair"
	}
}

// explain turns an error from SQLite or the disk into an [Error].
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return &Error{Path: path, Fault: known.Fault, Err: known.Err}
	}
	return &Error{Path: path, Fault: faultOf(err), Err: err}
}

func faultOf(err error) Fault {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		const primaryCode = 0xff
		switch failure.Code() & primaryCode {
		case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL:
			return Locked
		case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
			return ReadOnly
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
			return Full
		case sqlite3.SQLITE_CANTOPEN:
			return Unreadable
		default: // A missing table or column comes as a plain SQL error.
			return Damaged
		}
	}
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return Full
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return ReadOnly
	}
	return Unreadable
}

func hasFault(err error, faults ...Fault) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(faults, known.Fault)
}
