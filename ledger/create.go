package ledger

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The files that SQLite keeps beside a database.
const (
	walSuffix = "-wal"
	shmSuffix = "-shm"
)

// sibling names one of the ledger's own files beside the database, such as guard.key.
func sibling(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

// create makes the database unless another process gets there first.
func create(path string) error {
	return exclusively(path, func() error {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return install(path)
	})
}

// exclusively runs work while no other process is creating or replacing the ledger's files.
// SQLite's lock on an empty file serves, because it works everywhere and dies with its process.
func exclusively(path string, work func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock, err := connect(sibling(path, ".lock"), "rwc")
	if err != nil {
		return err
	}
	if _, err = lock.exec("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE"); err == nil {
		err = work()
	}
	return errors.Join(err, lock.close())
}

// install builds a database aside and renames it into place. No process ever sees half of one,
// so an empty file can only be one that was emptied.
func install(path string) error {
	draft := sibling(path, ".new")
	// A log that outlived its database would be replayed into the new one.
	for _, stale := range []string{path + walSuffix, path + shmSuffix, draft + walSuffix, draft + shmSuffix, tallyPath(path)} {
		if err := os.Remove(stale); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return err
	}
	c, err := connect(draft, "rw")
	if err != nil {
		return err
	}
	_, err = c.exec("PRAGMA journal_mode = OFF; BEGIN;" + schema + stepsFrom(1) + "COMMIT; PRAGMA journal_mode = WAL")
	if err := errors.Join(err, c.close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
