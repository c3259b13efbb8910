package ledger

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Session sums up one agent session.
type Session struct {
	Session string    `json:"session"`
	Host    string    `json:"host"`
	Project string    `json:"project"`
	First   time.Time `json:"first"`
	Last    time.Time `json:"last"`
	Calls   int       `json:"calls"`
	// Stops counts the calls that were asked about or denied, and Ran those of them that ran.
	Stops int `json:"stops"`
	Ran   int `json:"ran"`
	// Saves counts the calls before which something was saved.
	Saves int `json:"saves"`
	// Masked and Exposed count the outputs that held a secret.
	Masked  int `json:"masked"`
	Exposed int `json:"exposed"`
}

// Sessions sums up the entries that match by agent session, with the last one to be active at the end.
// The filter's Limit counts sessions.
func (l *Ledger) Sessions(f Filter) ([]Session, error) {
	sessions := []Session{}
	where, args := f.where()
	err := l.query(`SELECT session, max(host), max(project), min(time), max(time), sum(kind = 'call'),
			sum(kind = 'call' AND verdict != 'allow'), sum(kind = 'ran'),
			sum(kind = 'call' AND ifnull(nullif(details, '') ->> 'saved', 0) > 0), sum(kind = 'masked'), sum(kind = 'exposed')
		FROM entries WHERE session != '' AND `+where+` GROUP BY session ORDER BY max(seq) DESC LIMIT ?`,
		append(args, cmp.Or(f.Limit, math.MaxInt32)), func(r row) error {
			var s Session
			var first, last int64
			err := r.Scan(&s.Session, &s.Host, &s.Project, &first, &last,
				&s.Calls, &s.Stops, &s.Ran, &s.Saves, &s.Masked, &s.Exposed)
			s.First, s.Last = time.UnixMicro(first).UTC(), time.UnixMicro(last).UTC()
			sessions = append(sessions, s)
			return err
		})
	slices.Reverse(sessions)
	return sessions, err
}
