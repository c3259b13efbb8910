package ledger

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"guard/internal/limit"
)

// connection runs statements, and turns every failure into a [databaseError].
type connection struct {
	path, uri string
	pool      *sql.DB
	conn      *sql.Conn
}

// row is the current row of a query.
type row interface{ Scan(into ...any) error }

// connect takes a mode of SQLite's file URIs: ro, rw, rwc or memory.
func connect(path, mode string) (connection, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return connection{}, explain(path, err)
	}
	uri := url.URL{
		Scheme: "file",
		Path:   "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=" + mode + "&_pragma=synchronous(NORMAL)" +
			"&_pragma=busy_timeout(" + strconv.FormatInt(limit.LockWait.Milliseconds(), 10) + ")",
	}
	pool, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return connection{}, explain(path, err)
	}
	conn, err := pool.Conn(context.Background())
	if err != nil {
		return connection{}, errors.Join(explain(path, err), pool.Close())
	}
	return connection{path: path, uri: uri.String(), pool: pool, conn: conn}, nil
}

func (c connection) close() error {
	return explain(c.path, errors.Join(c.conn.Close(), c.pool.Close()))
}

// exec runs statements and returns how many rows the last one changed.
func (c connection) exec(statements string, args ...any) (int64, error) {
	result, err := c.conn.ExecContext(context.Background(), statements, args...)
	if err != nil {
		return 0, explain(c.path, err)
	}
	return result.RowsAffected()
}

// rollback has no error to report: after some failures SQLite has already rolled back.
func (c connection) rollback() { _, _ = c.exec("ROLLBACK") }

// query calls each for every row. An error from each ends the query and is returned as it is.
func (c connection) query(statement string, args []any, each func(row) error) error {
	rows, err := c.conn.QueryContext(context.Background(), statement, args...)
	if err != nil {
		return explain(c.path, err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(checkedRow{rows, c.path}); err != nil {
			return err
		}
	}
	return explain(c.path, rows.Err())
}

// queryRow scans a query's only row. Without a row it leaves into as it is.
func (c connection) queryRow(statement string, args []any, into ...any) error {
	return c.query(statement, args, func(r row) error { return r.Scan(into...) })
}

// checkedRow takes a value of the wrong type for damage.
type checkedRow struct {
	rows *sql.Rows
	path string
}

func (r checkedRow) Scan(into ...any) error {
	if err := r.rows.Scan(into...); err != nil {
		return &databaseError{path: r.path, fault: faultDamaged, err: err}
	}
	return nil
}
