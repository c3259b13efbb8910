package ledger

import (
	"cmp"
	"encoding/hex"
	"strconv"
	"time"

	"guard/capability"
	"guard/internal/limit"
)

// head is the newest entry's place in the chain. It is the zero value in an empty ledger.
type head struct {
	seq  int64
	id   string
	hash []byte
}

func (c connection) head() (head, error) {
	var h head
	err := c.queryRow("SELECT seq, id, hash FROM entries ORDER BY seq DESC LIMIT 1", nil, &h.seq, &h.id, &h.hash)
	return h, err
}

// Tx is a write transaction. No other process writes while it lasts.
type Tx struct {
	connection
	last head
	// newest holds the hosts' IDs of the newest calls, which spare most calls the search for a twin.
	newest []string
}

func (tx *Tx) readNewest() error {
	query := "SELECT seq, id, hash, tool_use FROM entries ORDER BY seq DESC LIMIT " + strconv.Itoa(limit.TwinReach)
	return tx.query(query, nil, func(r row) error {
		var h head
		var toolUse string
		err := r.Scan(&h.seq, &h.id, &h.hash, &toolUse)
		if tx.newest = append(tx.newest, toolUse); len(tx.newest) == 1 {
			tx.last = h
		}
		return err
	})
}

// Append stores an entry together with the facts that it adds to its agent session, and sets its ID.
// After an error nothing is stored and the ID is empty.
func (l *Ledger) Append(e *Entry, facts ...capability.Fact) error {
	err := l.Update(func(tx *Tx) error { return tx.Append(e, facts...) })
	if err != nil {
		e.ID = ""
	}
	return err
}

// Update runs change in one transaction, which is undone if change returns an error.
func (l *Ledger) Update(change func(*Tx) error) error {
	if l.lockedOut != nil {
		return l.lockedOut
	}
	if _, err := l.exec("BEGIN IMMEDIATE"); err != nil {
		if hasFault(err, faultLocked) {
			l.lockedOut = err
		}
		return err
	}
	committed := false
	defer func() {
		if !committed {
			l.rollback()
		}
	}()
	tx := &Tx{connection: l.connection}
	if err := tx.readNewest(); err != nil {
		return err
	}
	before := tx.last
	if err := change(tx); err != nil {
		return err
	}
	tally := openTally(l.path, before.seq)
	defer tally.Close()
	if _, err := l.exec("COMMIT"); err != nil {
		return err
	}
	committed = true
	_, _ = tally.Write(make([]byte, tx.last.seq-before.seq))
	l.upkeepDue = l.upkeepDue || tx.last.seq/limit.UpkeepEvery > before.seq/limit.UpkeepEvery
	return nil
}

// Append is [Ledger.Append] as part of a larger change. The entry's ID is reserved from here on.
func (tx *Tx) Append(e *Entry, facts ...capability.Fact) error {
	e.Kind = cmp.Or(e.Kind, KindCall)
	if e.Time.IsZero() {
		e.Time = time.Now()
	}
	r, err := newRecord(e)
	if err != nil {
		return err
	}
	r.seq, r.id = tx.last.seq+1, idAfter(tx.last.id)
	r.hash = r.sum(tx.last.hash)
	if _, err := tx.exec("INSERT INTO entries VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)", r.fields()...); err != nil {
		return err
	}
	tx.last = head{seq: r.seq, id: r.id, hash: r.hash}
	e.Seq, e.ID, e.Hash = r.seq, r.id, hex.EncodeToString(r.hash)
	return tx.addFacts(e, facts)
}
