package ledger

import (
	"time"

	"guard/capability"
)

// Ran records that an asked call has run, with the facts that count from now on. If a person approved it,
// its losses no longer count as stopped, and the grants are made. The call's own entry stays as it is.
func (l *Ledger) Ran(call *Entry, facts []capability.Fact, approved bool, grants ...capability.Grant) error {
	act := &Entry{
		Kind: KindRan, About: call.ID, Host: call.Host, Session: call.Session, Project: call.Project, Repository: call.Repository,
		Call: call.ID + " ran",
	}
	return l.Update(func(tx *Tx) error {
		err := tx.Append(act)
		if err == nil {
			err = tx.addFacts(&Entry{ID: call.ID, Session: call.Session, Time: time.Now()}, facts)
		}
		if err == nil && approved {
			err = tx.approveLosses(call)
		}
		if err == nil {
			err = tx.addGrants(act, grants)
		}
		return err
	})
}

// approveLosses forgets every stop of what the call would lose, in whatever spelling.
func (tx *Tx) approveLosses(call *Entry) error {
	const stopped = "FROM chain WHERE session = ?1 AND kind = ?2"
	_, err := tx.exec("DELETE "+stopped+" AND subject IN (SELECT subject "+stopped+" AND detail = ?3)",
		call.Session, string(capability.LossStopped), call.Fingerprint)
	return err
}

// outcomes tells asked calls what became of them. Entries have no index, so it reads all later reports once,
// and only if there is such a call.
type outcomes struct {
	connection
	ran map[string]bool
}

// fill takes entries that come after those of any earlier use.
func (o *outcomes) fill(entries []Entry) error {
	for i := range entries {
		e := &entries[i]
		if e.Kind != KindCall || e.Verdict != capability.Ask {
			continue
		}
		if o.ran == nil {
			o.ran = map[string]bool{}
			if err := o.query("SELECT about FROM entries WHERE seq > ? AND kind = 'ran'", []any{e.Seq}, func(r row) error {
				var id string
				err := r.Scan(&id)
				o.ran[id] = true
				return err
			}); err != nil {
				return err
			}
		}
		if o.ran[e.ID] {
			e.Became = KindRan
		}
	}
	return nil
}

// Recent returns the entry of the call that an event of the host is about, if it is among the newest.
func (l *Ledger) Recent(call *Entry) (id string, err error) {
	const reach = 1000
	err = l.queryRow(`SELECT id FROM entries WHERE seq > (SELECT max(seq) FROM entries) - ?1 AND kind = 'call' AND session = ?2
		AND iif(?3 != '', tool_use = ?3, fingerprint = ?4) ORDER BY seq DESC LIMIT 1`,
		[]any{reach, call.Session, call.ToolUse, call.Fingerprint}, &id)
	return id, err
}
