package ledger

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
)

// Verification describes a chain that is whole.
type Verification struct {
	Entries int64 `json:"entries"`
	// Pruned counts the older entries that an anchor stands for.
	Pruned int64 `json:"pruned"`
	// Head is the newest entry's hash, which covers every entry before it.
	Head   string `json:"head,omitempty"`
	HeadID string `json:"head_id,omitempty"`
	// EarlierID is the entry that has the earlier head, if one was given.
	EarlierID string `json:"earlier_id,omitempty"`
	// Lost counts entries that were once stored, and vanished from the chain's end without breaking it.
	Lost int64 `json:"lost,omitempty"`
}

// Loss words [Verification.Lost] for people. It is empty if no entry was lost.
func (v Verification) Loss() string {
	if v.Lost == 0 {
		return ""
	}
	return fmt.Sprintf("the ledger holds %d fewer entries than were stored in it: "+
		"its write-ahead log was lost, an older copy took its place, or the power failed", v.Lost)
}

// BrokenError names the first entry at which the chain does not hold.
type BrokenError struct {
	ID      string
	Seq     int64
	Problem string // completes "the entry ..."
}

func (e *BrokenError) Error() string {
	return "the ledger does not verify: " + e.Cause() + ". " + e.Hint()
}

// Cause names the entry and its problem.
func (e *BrokenError) Cause() string {
	return fmt.Sprintf("entry %s (number %d) %s", e.ID, e.Seq, e.Problem)
}

// Hint gives the next step.
func (e *BrokenError) Hint() string {
	return "The entries before it are whole. To keep the file as evidence and start a new one, run in your own terminal: guard repair"
}

// Verify checks every entry's hash and the file's structure. Unless earlierHead is empty, it also
// requires an entry whose hash begins with that.
func (l *Ledger) Verify(earlierHead string) (Verification, error) {
	stored := sizeOf(tallyPath(l.path)) // before the entries, to which a hook may add meanwhile
	// One transaction, so that a prune cannot come between the anchor and the entries.
	if _, err := l.exec("BEGIN"); err != nil {
		return Verification{}, err
	}
	defer l.rollback()
	start, err := l.anchor()
	if err != nil {
		return Verification{}, err
	}
	w := walk{earlierHead: strings.ToLower(earlierHead)}
	w.reach(start)
	if err := l.query("SELECT * FROM entries ORDER BY seq", nil, w.step); err != nil {
		return Verification{}, err
	}
	if earlierHead != "" && w.earlierID == "" {
		return Verification{}, lostHead(earlierHead, start.seq)
	}
	return Verification{
		Entries: w.last.seq - start.seq, Pruned: start.seq,
		Head: hex.EncodeToString(w.last.hash), HeadID: w.last.id, EarlierID: w.earlierID,
		Lost: max(0, stored-w.last.seq),
	}, l.checkStructure()
}

func lostHead(hash string, pruned int64) error {
	if pruned > 0 {
		return fmt.Errorf("no entry has the hash %s: it is one of the %d that were pruned, or entries were cut off or rewritten", hash, pruned)
	}
	return fmt.Errorf("no entry has the hash %s: entries were cut off or rewritten since, or it is the head of another ledger", hash)
}

// anchor returns the last entry that was pruned. The prune's own entry records it, and is part of the chain.
func (l *Ledger) anchor() (head, error) {
	var prune, last head
	var hash string
	err := l.queryRow(`SELECT seq, id, about, anchor FROM entries WHERE (SELECT min(seq) FROM entries) > 1 AND kind = ?
		ORDER BY seq DESC LIMIT 1`, []any{string(kindPrune)}, &prune.seq, &prune.id, &last.id, &hash)
	if err != nil || prune.seq == 0 {
		return head{}, err
	}
	distance, ok := idDistance(last.id, prune.id)
	last.seq = prune.seq - distance
	if last.hash, err = hex.DecodeString(hash); err != nil || !ok || last.seq < 1 {
		return head{}, &BrokenError{ID: prune.id, Seq: prune.seq, Problem: "has been changed"}
	}
	return last, nil
}

// walk follows the chain from its oldest entry.
type walk struct {
	last                   head
	earlierHead, earlierID string
}

func (w *walk) step(current row) error {
	var r record
	err := current.Scan(r.fields()...)
	switch {
	case r.seq > w.last.seq+1 && w.last.seq == 0:
		return &BrokenError{ID: r.id, Seq: r.seq, Problem: "is the oldest one, but no prune accounts for those before it"}
	case r.seq > w.last.seq+1:
		return &BrokenError{ID: idAfter(w.last.id), Seq: w.last.seq + 1, Problem: "is missing, and the next one is " + r.id}
	case err != nil || !bytes.Equal(r.sum(w.last.hash), r.hash):
		return &BrokenError{ID: r.id, Seq: r.seq, Problem: "has been changed"}
	}
	w.reach(head{seq: r.seq, id: r.id, hash: r.hash})
	return nil
}

func (w *walk) reach(h head) {
	w.last = h
	if w.earlierHead != "" && strings.HasPrefix(hex.EncodeToString(h.hash), w.earlierHead) {
		w.earlierID = h.id
	}
}

// checkStructure finds damage outside the entries, which no hash covers.
func (l *Ledger) checkStructure() error {
	var result string
	if err := l.queryRow("PRAGMA integrity_check(1)", nil, &result); err != nil {
		return err
	}
	if result != "ok" {
		return &databaseError{path: l.path, fault: faultDamaged, err: errors.New(strings.ReplaceAll(result, "\n", " "))}
	}
	_, err := l.exec("SELECT 1 FROM chain INDEXED BY chain_subject, capabilities LIMIT 0")
	return err
}
