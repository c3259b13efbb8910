package ledger

import (
	"guard/internal/limit"
	"slices"
)

// Twin returns the entry that another of guard's hook entries has just made for the same event, or nil.
// Unless anyRoute is set, a call that comes by the same route again is a new one: some models use one ID for many.
func (tx *Tx) Twin(e *Entry, anyRoute bool) (*Entry, error) {
	if e.About == "" && (e.ToolUse == "" || !slices.Contains(tx.newest, e.ToolUse)) {
		return nil, nil
	}
	var seq int64
	const alike = "SELECT seq FROM entries WHERE seq > ? AND tool_use = ? AND about = ? AND fingerprint = ?"
	err := tx.queryRow(alike, []any{tx.last.seq - limit.TwinReach, e.ToolUse, e.About, e.Fingerprint}, &seq)
	if err != nil || seq == 0 {
		return nil, err
	}
	newest, err := tx.selectEntries("seq = ?", seq)
	if err != nil {
		return nil, err
	}
	twin := &newest[0]
	agrees := twin.Session == e.Session && twin.Delivered == e.Delivered && twin.Dir == e.Dir
	if !agrees || twin.Route == e.Route && !anyRoute {
		return nil, nil
	}
	return twin, nil
}
