package ledger

import (
	"slices"
	"time"

	"guard/capability"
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
	// Review is nil if no call was reviewed.
	Review *ReviewStats `json:"review,omitempty"`
	// Activity counts calls by verdict for the start of each quarter of an hour, in Unix seconds.
	Activity map[int64]*[3]int `json:"-"`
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

// slot is a unit in which the days of every time zone begin.
const slot = 15 * time.Minute

// Stats sums up the calls that match. It ignores the filter's Limit.
func (l *Ledger) Stats(f Filter) (Stats, error) {
	s := Stats{Activity: map[int64]*[3]int{}}
	where, args := f.where()
	where = "kind = 'call' AND " + where
	var latencies []time.Duration
	var at, latency, failed int64
	var verdict capability.Verdict
	err := l.query("SELECT time, latency, error, (verdict != 'allow') + (verdict NOT IN ('allow', 'ask')) FROM entries WHERE "+where,
		args, func(r row) error {
			if err := r.Scan(&at, &latency, &failed, &verdict); err != nil {
				return err
			}
			s.count(time.UnixMicro(at).UTC(), verdict, failed != 0)
			latencies = append(latencies, time.Duration(latency)*time.Microsecond)
			return nil
		})
	if err != nil {
		return Stats{}, err
	}
	s.Latency = latencyOf(latencies)
	if s.Review, err = l.reviewStats(where, args); err != nil {
		return Stats{}, err
	}
	s.Rules, err = l.ruleStats(where, args)
	return s, err
}

func (s *Stats) count(at time.Time, verdict capability.Verdict, failed bool) {
	if s.Calls++; s.Calls == 1 || at.Before(s.First) {
		s.First = at
	}
	if at.After(s.Last) {
		s.Last = at
	}
	if failed {
		s.Failures++
	}
	*[...]*int{&s.Allow, &s.Ask, &s.Deny}[verdict]++
	start := at.Truncate(slot).Unix()
	if s.Activity[start] == nil {
		s.Activity[start] = new([3]int)
	}
	s.Activity[start][verdict]++
}

func latencyOf(times []time.Duration) Latency {
	if len(times) == 0 {
		return Latency{}
	}
	slices.Sort(times)
	return Latency{Median: times[len(times)/2], P99: times[len(times)*99/100], Max: times[len(times)-1]}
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
