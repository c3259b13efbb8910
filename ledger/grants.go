package ledger

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"guard/capability"
	"guard/internal/limit"
)

// GrantsFor returns the grants that bear on a call, of which it reads the repository, fingerprint,
// directory and session. A grant that was spent a moment ago is among them: see [Ledger.Spend].
func (l *Ledger) GrantsFor(call *Entry) ([]capability.Grant, error) {
	// Most projects have no grants, and this query costs much less to prepare than the full one.
	var some bool
	if err := l.queryRow("SELECT 1 FROM capabilities WHERE repository = ? LIMIT 1", []any{call.Repository}, &some); err != nil || !some {
		return nil, err
	}
	return l.selectGrants("repository = ? AND fingerprint IN ('', ?) AND dir IN ('', ?) AND session IN ('', ?) AND expires > ?",
		call.Repository, call.Fingerprint, call.Dir, call.Session, time.Now().UnixMicro())
}

// Grants lists the grants in force, oldest first.
func (l *Ledger) Grants() ([]capability.Grant, error) {
	return l.selectGrants("expires > ? AND spent = '' ORDER BY serial", time.Now().UnixMicro())
}

func (c connection) selectGrants(where string, args ...any) ([]capability.Grant, error) {
	var grants []capability.Grant
	err := c.query("SELECT terms FROM capabilities WHERE "+where, args, func(r row) error {
		var terms string
		if err := r.Scan(&terms); err != nil {
			return err
		}
		grants = append(grants, capability.Grant{})
		return c.decodeGrant(terms, &grants[len(grants)-1])
	})
	return grants, err
}

func (c connection) decodeGrant(text string, into any) error {
	if err := json.Unmarshal([]byte(text), into); err != nil {
		return &databaseError{path: c.path, fault: faultDamaged, err: fmt.Errorf("a grant cannot be read: %w", err)}
	}
	return nil
}

// Grant records a person's act together with the grants that it makes, and gives them its ID.
// They replace the grants of earlier acts about the same call.
func (l *Ledger) Grant(act *Entry, grants []capability.Grant) error {
	return l.Update(func(tx *Tx) error {
		if err := tx.Append(act); err != nil {
			return err
		}
		_, err := tx.exec("DELETE FROM capabilities WHERE expires <= ? OR terms ->> 'about' = ?", act.Time.UnixMicro(), act.About)
		if err == nil && act.Kind != KindBad {
			err = tx.approveLossesOf(act.About)
		}
		if err == nil {
			err = tx.addGrants(act, grants)
		}
		return err
	})
}

func (tx *Tx) approveLossesOf(id string) error {
	calls, err := tx.byID(id)
	if err != nil || len(calls) == 0 {
		return err
	}
	return tx.approveLosses(&calls[0])
}

func (tx *Tx) addGrants(act *Entry, grants []capability.Grant) (err error) {
	for i := 0; i < len(grants) && err == nil; i++ {
		grants[i].ID = act.ID
		err = tx.addGrant(&grants[i])
	}
	return err
}

func (tx *Tx) addGrant(g *capability.Grant) error {
	terms, err := json.Marshal(g)
	if err != nil {
		return err
	}
	expires := int64(math.MaxInt64)
	if !g.Expires.IsZero() {
		expires = g.Expires.UnixMicro()
	}
	_, err = tx.exec("INSERT INTO capabilities VALUES (?, ?, (SELECT coalesce(max(serial), 0) + 1 FROM capabilities), ?, ?, ?, ?, ?, '')",
		g.Repository, g.Fingerprint, g.ID, g.Dir, g.Session, expires, string(terms))
	return err
}

// Revoke ends the grants that an act made, or that were made about a call, and records that.
// It returns them, or [ErrNotFound] if none is in force.
func (l *Ledger) Revoke(id string) (ended []capability.Grant, err error) {
	return l.revoke("?1 IN (id, terms ->> 'about')", id)
}

// RevokeAll is [Ledger.Revoke] for every grant.
func (l *Ledger) RevokeAll() (ended []capability.Grant, err error) { return l.revoke("id != ?1", "") }

func (l *Ledger) revoke(named, id string) (ended []capability.Grant, err error) {
	err = l.Update(func(tx *Tx) error {
		if ended, err = tx.selectGrants(named+" AND expires > ?2 AND spent = '' ORDER BY serial", id, time.Now().UnixMicro()); err != nil {
			return err
		}
		if len(ended) == 0 {
			return ErrNotFound
		}
		if _, err := tx.exec("DELETE FROM capabilities WHERE "+named, id); err != nil {
			return err
		}
		for i, g := range ended {
			if err == nil && (i == 0 || g.ID != ended[i-1].ID) {
				err = tx.Append(&Entry{Kind: kindRevoke, About: g.About, Repository: g.Repository, Call: "ended the grant " + g.ID})
			}
		}
		return err
	})
	return ended, err
}

// Use is one run of the hook that relies on a grant for a single use.
type Use struct {
	Time    time.Time `json:"time"`
	Session string    `json:"session"`
	// ToolUse is the host's ID for the call. It may be empty.
	ToolUse string `json:"tool_use"`
	// Route names the event and the hook entry. One call takes each route once, unless Repeats is set.
	Route   string `json:"route"`
	Repeats bool   `json:"-"`
}

// continues reports whether the run is one more for the call that made the earlier ones.
func (u *Use) continues(earlier []Use) bool {
	if u.Session != earlier[0].Session {
		return false
	}
	if i := slices.IndexFunc(earlier, func(e Use) bool { return e.ToolUse != "" }); i >= 0 && u.ToolUse != "" {
		return u.ToolUse == earlier[i].ToolUse
	}
	soon := len(earlier) < limit.RepeatRuns && u.Time.Sub(earlier[0].Time) < limit.RepeatWindow
	return soon && (u.Repeats || !slices.ContainsFunc(earlier, func(e Use) bool { return e.Route == u.Route }))
}

// Spend uses up a grant for a single use, and reports whether it was still there for this run.
// Of several calls that race for it, one wins, and so do the host's further hook runs for that call.
func (l *Ledger) Spend(id string, use Use) (admitted bool, err error) {
	err = l.Update(func(tx *Tx) error {
		const which = "id = ?1 AND terms ->> 'once'"
		var found bool
		var spent string
		err := tx.queryRow("SELECT true, spent FROM capabilities WHERE "+which+" AND expires > ?2", []any{id, use.Time.UnixMicro()}, &found, &spent)
		if err != nil || !found {
			return err
		}
		var uses []Use
		if spent != "" {
			if err := tx.decodeGrant(spent, &uses); err != nil || !use.continues(uses) {
				return err
			}
		}
		uses = append(uses, use)
		text, err := json.Marshal(uses)
		if err == nil {
			_, err = tx.exec("UPDATE capabilities SET spent = ?2, expires = ?3 WHERE "+which,
				id, string(text), uses[0].Time.Add(limit.RepeatWindowID).UnixMicro())
		}
		admitted = true
		return err
	})
	return admitted && err == nil, err
}
