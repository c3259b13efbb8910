package ledger

import (
	"errors"
	"fmt"
	"strings"

	"modernc.org/sqlite"
)

// migrations[i] takes a database from format i+1 to format i+2. A step must be quick, since every hook waits for it,
// and must leave the hash of each entry as it is. A new database takes the same steps after [schema].
var migrations = []string{
	"ALTER TABLE entries ADD COLUMN details TEXT DEFAULT ''; ALTER TABLE chain ADD COLUMN stamp TEXT DEFAULT ''",
}

// format is the user_version that this guard writes.
func format() int { return 1 + len(migrations) }

// stepsFrom is the SQL that brings a format up to date.
func stepsFrom(found int) string {
	return fmt.Sprintf("%s; PRAGMA user_version = %d;", strings.Join(migrations[found-1:], ";"), format())
}

// readFormat fails for a format that this guard can neither read nor migrate.
func (c connection) readFormat() (found int, err error) {
	switch err = c.queryRow("PRAGMA user_version", nil, &found); {
	case err != nil:
	case found > format():
		err = &databaseError{c.path, faultNewer, fmt.Errorf("format %d, and this guard reads format %d", found, format())}
	case found < 1:
		err = &databaseError{c.path, faultDamaged, errors.New("it is not a database of guard's")}
	}
	return found, err
}

// migrate takes all steps in one transaction, so a kill leaves the old format whole. It reads the format
// under the write lock, because another process may have got there first.
func (l *Ledger) migrate() error {
	return l.Update(func(tx *Tx) error {
		found, err := tx.readFormat()
		if err == nil {
			_, err = tx.exec(stepsFrom(found))
		}
		return err
	})
}

// openCopy migrates a copy in memory, for a reader, who may not change the file. Without a source, the copy is empty.
func openCopy(path, source string) (*Ledger, error) {
	c, err := connect(path, "memory")
	if err != nil {
		return nil, err
	}
	found := 1
	if source == "" {
		_, err = c.exec(schema)
	} else if err = c.restore(source); err == nil {
		found, err = c.readFormat()
	}
	if err == nil {
		_, err = c.exec(stepsFrom(found) + "PRAGMA query_only = 1")
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return &Ledger{connection: c}, nil
}

func (c connection) restore(source string) error {
	return explain(c.path, c.conn.Raw(func(driver any) error {
		backup, err := driver.(interface {
			NewRestore(uri string) (*sqlite.Backup, error)
		}).NewRestore(source)
		if err != nil {
			return err
		}
		_, err = backup.Step(-1) // all pages
		return errors.Join(err, backup.Finish())
	}))
}
