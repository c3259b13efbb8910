package ledger

import (
	"context"
	"time"
)

const followEvery = 200 * time.Millisecond

// Follow visits the entries that match, and then new ones as they come, until ctx ends.
// It carries on when the database is first created, or replaced by a repair.
func Follow(ctx context.Context, path string, f Filter, visit func(*Entry) error) error {
	t := tail{filter: f, visit: visit}
	for {
		if err := t.catchUp(path); err != nil && !hasFault(err, faultLocked) {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(followEvery):
		}
	}
}

type tail struct {
	filter Filter
	visit  func(*Entry) error
	seen   head
}

func (t *tail) catchUp(path string) error {
	l, err := OpenReadOnly(path)
	if err != nil {
		return err
	}
	defer l.Close()
	now, err := l.head()
	if err != nil {
		return err
	}
	if distance, _ := idDistance(t.seen.id, now.id); t.seen.seq > 0 && t.seen.seq+distance != now.seq {
		t.filter.After = 0 // another ledger
	}
	t.seen = now
	err = l.Each(t.filter, func(e *Entry) error {
		t.filter.After = e.Seq
		return t.visit(e)
	})
	if err == nil {
		t.filter.After, t.filter.Limit = max(t.filter.After, now.seq), 0
	}
	return err
}
