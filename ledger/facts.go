package ledger

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"guard/capability"
	"guard/internal/limit"
)

// Facts is one agent session's [capability.Facts]. It reads only what is asked for, and that once.
// A read that fails finds nothing, so check Err before trusting a verdict.
type Facts struct {
	connection
	session string
	answers map[question][]capability.Fact
	err     error
}

// question asks for the facts of a kind under a folder or, without a kind, about one subject.
type question struct {
	kind    capability.FactKind
	subject string
}

// Facts gives access to an agent session's facts. A session without a name has none.
func (l *Ledger) Facts(session string) *Facts {
	return &Facts{connection: l.connection, session: session, answers: map[question][]capability.Fact{}}
}

// Err returns the first error that a read met.
func (f *Facts) Err() error { return f.err }

// At implements [capability.Facts].
func (f *Facts) At(p string) []capability.Fact {
	var found []capability.Fact
	for ; len(p) > 1 && p != path.Dir(p); p = path.Dir(p) {
		found = append(found, f.answer(question{subject: p}, "INDEXED BY chain_subject WHERE subject = ?", p)...)
	}
	return found
}

// Under implements [capability.Facts].
func (f *Facts) Under(kind capability.FactKind, dir string) []capability.Fact {
	if dir == "" {
		return f.answer(question{kind: kind}, "WHERE kind = ?", string(kind))
	}
	// "0" is the character after "/".
	stem := strings.TrimSuffix(dir, "/")
	return f.answer(question{kind, dir}, "WHERE kind = ? AND subject >= ? AND subject < ?", string(kind), stem+"/", stem+"0")
}

func (f *Facts) answer(q question, where string, args ...any) []capability.Fact {
	found, known := f.answers[q]
	if !known && f.err == nil && f.session != "" {
		found, f.err = f.read(where, args)
		f.answers[q] = found
	}
	return found
}

func (f *Facts) read(where string, args []any) ([]capability.Fact, error) {
	type dated struct {
		capability.Fact
		added int64
	}
	var rows []dated
	err := f.query("SELECT kind, subject, detail, entry, earlier, added FROM chain "+where+" AND session = ? AND renewed > ?",
		append(args, f.session, factCutoff(time.Now())), func(r row) error {
			var d dated
			err := r.Scan((*string)(&d.Kind), &d.Subject, &d.Detail, &d.Entry, &d.From, &d.added)
			rows = append(rows, d)
			return err
		})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	slices.SortStableFunc(rows, func(a, b dated) int { return cmp.Compare(a.added, b.added) })
	facts := make([]capability.Fact, len(rows))
	for i := range rows {
		facts[i] = rows[i].Fact
	}
	return facts, nil
}

// factCutoff is the time at which a fact must have been renewed in order to count now.
func factCutoff(now time.Time) int64 { return now.Add(-limit.FactAge).UnixMicro() }

// addFacts renews a fact that is already known, which goes on naming the call that first left it.
func (tx *Tx) addFacts(e *Entry, facts []capability.Fact) error {
	if e.Session == "" {
		return nil
	}
	now := e.Time.UnixMicro()
	for i, f := range facts {
		_, err := tx.exec(`INSERT INTO chain VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET renewed = ?8,
			entry = iif(renewed > ?9, entry, ?5), earlier = iif(renewed > ?9, earlier, ?6), added = iif(renewed > ?9, added, ?7)`,
			e.Session, string(f.Kind), f.Subject, f.Detail, e.ID, f.From, now+int64(i), now, factCutoff(e.Time))
		if err != nil {
			return err
		}
	}
	return nil
}
