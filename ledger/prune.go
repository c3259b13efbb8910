package ledger

import (
	"encoding/hex"
	"fmt"
	"time"

	"guard/internal/limit"
)

// Prune removes the entries from before a time, and returns how many there were. It appends an
// entry that anchors the rest of the chain. Grants and facts that are still in force stay.
func (l *Ledger) Prune(before time.Time) (int64, error) {
	start, err := l.head()
	if err != nil {
		return 0, err
	}
	var total int64
	for {
		removed, err := l.removeOldest(limit.PruneBatch, "time < ? AND seq <= ?", before.UnixMicro(), start.seq)
		if total += removed; err != nil || total == 0 {
			return total, err
		}
		if removed < limit.PruneBatch {
			return total, l.compact()
		}
	}
}

// upkeep applies the default retention. It removes more than has been added since its last turn,
// and so catches up, but never so much that the call whose turn it is would notice.
func (l *Ledger) upkeep() error {
	_, err := l.removeOldest(2*limit.UpkeepEvery, "time < ? OR seq <= (SELECT max(seq) FROM entries) - ?",
		time.Now().Add(-limit.EntryAge).UnixMicro(), limit.Entries)
	return err
}

// removeOldest removes entries up to the first that fails the condition, since a chain can only
// lose its beginning. An entry dated in the future goes along with the next one that goes. Expired facts go too.
func (l *Ledger) removeOldest(most int64, condition string, args ...any) (removed int64, err error) {
	err = l.Update(func(tx *Tx) error {
		if _, err := tx.exec("DELETE FROM chain WHERE renewed <= ?", factCutoff(time.Now())); err != nil {
			return err
		}
		last, err := tx.lastRemovable(most, condition, args)
		if err != nil || last.seq == 0 {
			return err
		}
		if removed, err = tx.exec("DELETE FROM entries WHERE seq <= ?", last.seq); err != nil {
			return err
		}
		return tx.Append(&Entry{
			Kind: kindPrune, About: last.id, Anchor: hex.EncodeToString(last.hash),
			Call: fmt.Sprintf("removed entries %d to %d", last.seq-removed+1, last.seq),
		})
	})
	if err != nil {
		return 0, err
	}
	return removed, nil
}

func (tx *Tx) lastRemovable(most int64, condition string, args []any) (head, error) {
	var last head
	err := tx.queryRow(`WITH oldest AS (
			SELECT seq, (`+condition+`) AS old FROM entries WHERE old OR time <= ? ORDER BY seq LIMIT ?)
		SELECT seq, id, hash FROM entries WHERE seq = (
			SELECT max(seq) FROM oldest WHERE seq < coalesce((SELECT min(seq) FROM oldest WHERE NOT old), seq + 1))`,
		append(args, time.Now().UnixMicro(), most), &last.seq, &last.id, &last.hash)
	return last, err
}

// compact gives the freed space back to the disk. A large ledger keeps it for new entries.
func (l *Ledger) compact() error {
	var kept int64
	if err := l.queryRow("SELECT count(*) FROM entries", nil, &kept); err != nil || kept > limit.CompactBelow {
		return err
	}
	_, err := l.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}
