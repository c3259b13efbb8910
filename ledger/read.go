package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrNotFound reports that the ledger has no such entry.
var ErrNotFound = errors.New("no such entry")

// Last stands for the ID of the newest stop.
const Last = "last"

// Entries returns the entries that match, oldest first.
func (l *Ledger) Entries(f Filter) ([]Entry, error) {
	var entries []Entry
	err := l.Each(f, func(e *Entry) error {
		entries = append(entries, *e)
		return nil
	})
	return entries, err
}

// Cutoff returns the Seq of the newest match that the filter's Limit leaves out, or else its After.
func (l *Ledger) Cutoff(f Filter) (seq int64, err error) {
	if f.Limit > 0 {
		where, args := f.where()
		err = l.queryRow("SELECT seq FROM entries WHERE "+where+" ORDER BY seq DESC LIMIT 1 OFFSET ?", append(args, f.Limit), &f.After)
	}
	return f.After, err
}

// Each visits the entries that match, oldest first, until visit returns an error.
func (l *Ledger) Each(f Filter, visit func(*Entry) error) error {
	var err error
	if f.After, err = l.Cutoff(f); err != nil {
		return err
	}
	// Reading in batches keeps a slow visitor, such as a pager, from holding up checkpoints.
	const batchSize = 1000
	later := outcomes{connection: l.connection}
	for left := f.Limit; ; left -= batchSize {
		size := batchSize
		if f.Limit > 0 {
			size = min(size, left)
		}
		where, args := f.where()
		batch, err := l.selectEntries(where+" ORDER BY seq LIMIT ?", append(args, size)...)
		if err == nil {
			err = later.fill(batch)
		}
		for i := range batch {
			if err := visit(&batch[i]); err != nil {
				return err
			}
			f.After = batch[i].Seq
		}
		if err != nil || len(batch) < batchSize {
			return err
		}
	}
}

// Entry returns the entry with an ID, or the newest stop for [Last].
func (l *Ledger) Entry(id string) (Entry, error) {
	id = strings.ToLower(id)
	found, err := l.find(id)
	if err != nil {
		return Entry{}, err
	}
	if len(found) == 0 {
		return Entry{}, fmt.Errorf("%w: %s", ErrNotFound, id)
	}
	return found[0], nil
}

func (l *Ledger) find(id string) ([]Entry, error) {
	if id == Last {
		newest := Stops()
		newest.Limit = 1
		return l.Entries(newest)
	}
	found, err := l.byID(id)
	return found, cmp.Or(err, (&outcomes{connection: l.connection}).fill(found))
}

func (c connection) byID(id string) ([]Entry, error) {
	h, err := c.head()
	distance, ok := idDistance(id, h.id)
	if err != nil || !ok {
		return nil, err
	}
	return c.selectEntries("seq = ? AND id = ?", h.seq-distance, id)
}

func (c connection) selectEntries(where string, args ...any) ([]Entry, error) {
	var entries []Entry
	var r record
	fields := r.fields()
	err := c.query("SELECT * FROM entries WHERE "+where, args, func(current row) error {
		if err := current.Scan(fields...); err != nil {
			return err
		}
		e, err := r.entry()
		if err != nil {
			return &databaseError{path: c.path, fault: faultDamaged, err: fmt.Errorf("entry %s: %w", r.id, err)}
		}
		entries = append(entries, e)
		return nil
	})
	return entries, err
}

// Steps returns the earlier calls that led to an entry's findings, oldest first, as far as they are still kept.
func (l *Ledger) Steps(e *Entry) ([]Entry, error) {
	var ids []string
	for _, f := range e.Findings {
		ids = append(ids, f.Chain...)
	}
	var steps []Entry
	for i := 0; i < len(ids); i++ {
		if slices.Contains(ids[:i], ids[i]) {
			continue
		}
		found, err := l.find(ids[i])
		if err != nil {
			return nil, err
		}
		steps = append(steps, found...)
		// Then come the calls whose facts this one carried further.
		const continued = "SELECT DISTINCT earlier FROM chain WHERE session = ? AND entry = ? AND earlier != ''"
		if err := l.query(continued, []any{e.Session, ids[i]}, func(r row) error {
			ids = append(ids, "")
			return r.Scan(&ids[len(ids)-1])
		}); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(steps, func(a, b Entry) int { return int(a.Seq - b.Seq) })
	return steps, nil
}
