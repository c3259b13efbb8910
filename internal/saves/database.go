package saves

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"guard/internal/fspath"

	_ "modernc.org/sqlite" // The driver copies databases.
)

const databaseMark = "SQLite format 3\x00"

// logEndings name the files in which SQLite keeps what a database's own file lacks so far.
var logEndings = [...]string{"-wal", "-journal"}

func isDatabase(file string) bool {
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	head := make([]byte, len(databaseMark))
	_, err = io.ReadFull(f, head)
	return err == nil && string(head) == databaseMark
}

// databaseOf returns the database that a log or its index belongs to, since neither is of use alone.
func databaseOf(p string) (string, bool) {
	for _, ending := range append(logEndings[:], "-shm") {
		if main, ok := strings.CutSuffix(p, ending); ok && isDatabase(fspath.Native(main)) {
			return main, true
		}
	}
	return "", false
}

func hasLog(file string) bool {
	return slices.ContainsFunc(logEndings[:], func(ending string) bool {
		info, err := os.Lstat(file + ending)
		return err == nil && info.Size() > 0 && isDatabase(file)
	})
}

// copyDatabase has SQLite copy one consistent state, however the database is being written.
func (c *collector) copyDatabase(file string) ([]byte, error) {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return nil, err
	}
	target, err := os.CreateTemp(c.Dir, temporary)
	if err != nil {
		return nil, err
	}
	defer os.Remove(target.Name())
	uriPath := "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")
	source := url.URL{Scheme: "file", Path: uriPath, RawQuery: "mode=ro&_pragma=busy_timeout(1000)"}
	db, err := sql.Open("sqlite", source.String())
	if err = errors.Join(err, target.Close()); err != nil {
		return nil, err
	}
	_, err = db.ExecContext(c.ctx, "VACUUM INTO ?", target.Name())
	if err = errors.Join(err, db.Close()); err != nil {
		return nil, fmt.Errorf("the database %s cannot be copied: %w", filepath.Base(file), err)
	}
	return os.ReadFile(target.Name())
}
