package ledger

import (
	"slices"
	"time"
)

// Stats sums up judged calls.
type Stats struct {
	Calls int `json:"calls"`
	Allow int `json:"allow"`
	Ask   int `json:"ask"`
	Deny  int `json:"deny"`
	// Failures counts guard's own. Each is counted in Deny too.
	Failures int       `json:"failures"`
	First    time.Time `json:"first,omitzero"`
	Last     time.Time `json:"last,omitzero"`
	// Rules has the noisiest rule first.
	Rules   []RuleStats `json:"rules"`
	Latency Latency     `json:"latency"`
}

// RuleStats counts the calls that a rule stopped, and those of them that a person marked legit.
type RuleStats struct {
	Rule  string `json:"rule"`
	Stops int    `json:"stops"`
	Legit int    `json:"legit"`
}

// Latency is the time that guard took to judge a call.
type Latency struct {
	Median time.Duration `json:"median_ns"`
	P99    time.Duration `json:"p99_ns"`
	Max    time.Duration `json:"max_ns"`
}

// Stats sums up the calls that match. It ignores the filter's Limit.
func (l *Ledger) Stats(f Filter) (Stats, error) {
	var s Stats
	var first, last int64
	where, args := f.where()
	where = "kind = 'call' AND " + where
	err := l.queryRow(`SELECT count(*), count(nullif(verdict = 'allow', 0)), count(nullif(verdict = 'ask', 0)),
		count(nullif(error, 0)), coalesce(min(time), 0), coalesce(max(time), 0) FROM entries WHERE `+where,
		args, &s.Calls, &s.Allow, &s.Ask, &s.Failures, &first, &last)
	if err != nil || s.Calls == 0 {
		return Stats{Rules: []RuleStats{}}, err
	}
	s.Deny = s.Calls - s.Allow - s.Ask
	s.First, s.Last = time.UnixMicro(first).UTC(), time.UnixMicro(last).UTC()
	if s.Latency, err = l.latency(where, args); err != nil {
		return Stats{}, err
	}
	s.Rules, err = l.ruleStats(where, args)
	return s, err
}

func (l *Ledger) latency(where string, args []any) (Latency, error) {
	var times []time.Duration
	err := l.query("SELECT latency FROM entries WHERE "+where, args, func(r row) error {
		var micros int64
		err := r.Scan(&micros)
		times = append(times, time.Duration(micros)*time.Microsecond)
		return err
	})
	if err != nil || len(times) == 0 {
		return Latency{}, err
	}
	slices.Sort(times)
	return Latency{Median: times[len(times)/2], P99: times[len(times)*99/100], Max: times[len(times)-1]}, nil
}

func (l *Ledger) ruleStats(where string, args []any) ([]RuleStats, error) {
	rules := []RuleStats{}
	err := l.query(`SELECT value ->> 'rule' AS rule, count(DISTINCT seq) AS stops, count(DISTINCT iif(legit, seq, NULL))
		FROM (SELECT seq, findings, id IN (SELECT about FROM entries WHERE kind IN ('legit', 'not-secret')) AS legit
			FROM entries WHERE verdict != 'allow' AND findings != '' AND `+where+`), json_each(findings)
		GROUP BY rule ORDER BY stops DESC, rule`, args, func(r row) error {
		var s RuleStats
		err := r.Scan(&s.Rule, &s.Stops, &s.Legit)
		rules = append(rules, s)
		return err
	})
	return rules, err
}
