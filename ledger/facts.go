package ledger

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"guard/capability"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Reading a whole session is the cheaper way if it has fewer than fewFacts, or after narrowReads queries.
const (
	fewFacts    = 24
	narrowReads = 200
)

// Facts is one agent session's [capability.Facts]. It reads only what is asked for, and that once.
// A read that fails finds nothing, so check Err before trusting a verdict.
type Facts struct {
	connection
	session   string
	bySubject map[string][]capability.Fact
	byFolder  map[folder][]capability.Fact
	reads     int
	whole     *capability.FactSet
	err       error
}

type folder struct {
	kind capability.FactKind
	dir  string
}

// Facts gives access to an agent session's facts. A session without a name has none.
func (l *Ledger) Facts(session string) *Facts {
	return &Facts{
		connection: l.connection, session: session,
		bySubject: map[string][]capability.Fact{}, byFolder: map[folder][]capability.Fact{},
	}
}

// everyone is the session under which lasting facts are stored a second time. The name of a real one ends in its host's.
const everyone = "*"

// LastingFacts gives access to what all agent sessions have left of the facts that last, lapsed ones included.
func (l *Ledger) LastingFacts() *Facts { return l.Facts(everyone) }

// All returns every fact.
func (f *Facts) All() []capability.Fact { return f.read("WHERE true") }

// Err returns the first error that a read met.
func (f *Facts) Err() error { return f.err }

// At implements [capability.Facts].
func (f *Facts) At(p string) []capability.Fact {
	if f.readWhole() {
		return f.whole.At(p)
	}
	var subjects []string
	var unread []any
	for ; len(p) > 1 && p != path.Dir(p); p = path.Dir(p) {
		subjects = append(subjects, p)
		if _, known := f.bySubject[p]; !known {
			unread, f.bySubject[p] = append(unread, p), nil
		}
	}
	if len(unread) > 0 {
		for _, fact := range f.read("INDEXED BY chain_subject WHERE subject IN (?"+strings.Repeat(",?", len(unread)-1)+")", unread...) {
			f.bySubject[fact.Subject] = append(f.bySubject[fact.Subject], fact)
		}
	}
	var found []capability.Fact
	for _, subject := range subjects {
		found = append(found, f.bySubject[subject]...)
	}
	return found
}

// Under implements [capability.Facts].
func (f *Facts) Under(kind capability.FactKind, dir string) []capability.Fact {
	// The set in memory has no index of folders, so it serves this question only if it is small.
	if f.readWhole() && f.reads <= 1 {
		return f.whole.Under(kind, dir)
	}
	found, known := f.byFolder[folder{kind, dir}]
	switch {
	case known:
	case dir == "":
		found = f.read("WHERE kind = ?", string(kind))
	default:
		stem := strings.TrimSuffix(dir, "/") // "0" is the character after "/".
		found = f.read("WHERE kind = ? AND subject >= ? AND subject < ?", string(kind), stem+"/", stem+"0")
	}
	f.byFolder[folder{kind, dir}] = found
	return found
}

// readWhole reports whether all of the session's facts are in memory, as they are if they are few or
// once a wildcard has matched many files.
func (f *Facts) readWhole() bool {
	if f.whole != nil || f.reads > 0 && f.reads < narrowReads {
		return f.whole != nil
	}
	most := fewFacts
	if f.reads > 0 {
		most = math.MaxInt32
	}
	if facts := f.readSome(most, "WHERE true"); len(facts) < most {
		f.whole = &capability.FactSet{}
		f.whole.Add(facts...)
	}
	return f.whole != nil
}

func (f *Facts) read(where string, args ...any) []capability.Fact {
	return f.readSome(math.MaxInt32, where, args...)
}

func (f *Facts) readSome(most int, where string, args ...any) []capability.Fact {
	if f.err != nil || f.session == "" {
		return nil
	}
	f.reads++
	type dated struct {
		capability.Fact
		added int64
	}
	var rows []dated
	f.err = f.query("SELECT kind, subject, detail, entry, earlier, stamp, added, renewed FROM chain "+where+" AND session = ? AND renewed > ? LIMIT "+strconv.Itoa(most),
		append(args, f.session, factCutoff(time.Now())), func(r row) error {
			var d dated
			var renewed int64
			err := r.Scan((*string)(&d.Kind), &d.Subject, &d.Detail, &d.Entry, &d.From, &d.Stamp, &d.added, &renewed)
			d.Time = time.UnixMicro(renewed).UTC()
			rows = append(rows, d)
			return err
		})
	if f.err != nil {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b dated) int { return cmp.Compare(a.added, b.added) })
	return slice.Map(rows, func(d dated) capability.Fact { return d.Fact })
}

// factCutoff is the time at which a fact must have been renewed in order to count now.
func factCutoff(now time.Time) int64 { return now.Add(-limit.FactAge).UnixMicro() }

// addFacts renews a fact that is already known, which goes on naming the call that first left it.
func (tx *Tx) addFacts(e *Entry, facts []capability.Fact) error {
	if e.Session == "" {
		return nil
	}
	for i, f := range facts {
		err := tx.addFact(e.Session, e, f, i)
		if err == nil && f.Lasts() {
			err = tx.addFact(everyone, e, f, i)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) addFact(session string, e *Entry, f capability.Fact, order int) error {
	now, namesFirstSince := e.Time.UnixMicro(), factCutoff(e.Time)
	if session == everyone {
		// The first call's fact may have lapsed since.
		namesFirstSince = math.MaxInt64
	}
	_, err := tx.exec(`INSERT INTO chain VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?10) ON CONFLICT DO UPDATE SET renewed = ?8, stamp = ?10,
		entry = iif(renewed > ?9, entry, ?5), earlier = iif(renewed > ?9, earlier, ?6), added = iif(renewed > ?9, added, ?7)`,
		session, string(f.Kind), f.Subject, f.Detail, e.ID, f.From, now+int64(order), now, namesFirstSince, f.Stamp)
	return err
}

// Restamp stores how the files of lasting facts are once the call that left them has run.
func (l *Ledger) Restamp(facts []capability.Fact) error {
	return l.Update(func(tx *Tx) (err error) {
		for i := 0; i < len(facts) && err == nil; i++ {
			_, err = tx.exec("UPDATE chain SET stamp = ? WHERE session = ? AND kind = ? AND subject = ? AND detail = ?",
				facts[i].Stamp, everyone, string(facts[i].Kind), facts[i].Subject, facts[i].Detail)
		}
		return err
	})
}
