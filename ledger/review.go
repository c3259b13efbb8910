package ledger

import (
	"cmp"
	"encoding/json"
	"fmt"
	"guard/internal/slice"
	"maps"
	"slices"
	"strings"
	"time"
)

// Review is what an entry keeps of a review. It holds no code.
type Review struct {
	Reviewer string `json:"reviewer"`
	// Laws lists those that covered the change, and Broken those whose objections were upheld.
	Laws     []string `json:"laws"`
	LawsHash string   `json:"laws_hash"`
	Broken   []string `json:"broken,omitempty"`
	// Cached is set, and there are no stages, if the same change had been reviewed before.
	Cached bool    `json:"cached,omitempty"`
	Stages []Stage `json:"stages,omitempty"`
}

// Stage is one step of a review.
type Stage struct {
	Stage string `json:"stage"`
	// Verdict is "object", "contest" or "uphold" for a stage that lists objections, else "pass" or "error".
	Verdict string `json:"verdict"`
	// Laws are those of the objections that counted. Discarded counts the others.
	Laws      []string `json:"laws,omitempty"`
	Discarded int      `json:"discarded,omitempty"`
	Usage
}

// Usage is what calls to a reviewer took.
type Usage struct {
	Calls        int   `json:"calls"`
	InputTokens  int64 `json:"input_tokens"`
	OutputTokens int64 `json:"output_tokens"`
	// Estimated is set if a reviewer gave no counts, so that they were taken from the size of the text.
	Estimated bool `json:"estimated,omitempty"`
	// Cost is in US dollars, as far as the reviewer tells it.
	Cost float64       `json:"cost_usd"`
	Time time.Duration `json:"time_ns"`
}

// Add adds further calls.
func (u *Usage) Add(more Usage) {
	u.Calls += more.Calls
	u.InputTokens += more.InputTokens
	u.OutputTokens += more.OutputTokens
	u.Estimated = u.Estimated || more.Estimated
	u.Cost += more.Cost
	u.Time += more.Time
}

// Words gives the tokens, the time and the cost.
func (u *Usage) Words() string {
	text := fmt.Sprintf("%d tokens in, %d out", u.InputTokens, u.OutputTokens)
	if u.Estimated {
		text += " (estimated)"
	}
	if text += fmt.Sprintf(", %.1f s", u.Time.Seconds()); u.Cost > 0 {
		return text + fmt.Sprintf(", cost $%.4f", u.Cost)
	}
	return text + ", no cost reported"
}

// Lines words the review, and then each stage.
func (r *Review) Lines() []string {
	lines := []string{fmt.Sprintf("by %s, against %s (laws' hash %s)", r.Reviewer, strings.Join(r.Laws, ", "), r.LawsHash)}
	var total Usage
	for _, s := range r.Stages {
		line := strings.TrimSpace(s.Stage + ": " + s.Verdict + " " + strings.Join(s.Laws, ", "))
		if s.Discarded > 0 {
			line += fmt.Sprintf(", %d discarded", s.Discarded)
		}
		lines = append(lines, line+"; "+s.Words())
		total.Add(s.Usage)
	}
	if r.Cached {
		lines = append(lines, "answered from the cache, at no cost")
	} else if len(r.Stages) > 1 {
		lines = append(lines, "in all: "+total.Words())
	}
	if r.Broken != nil {
		lines = append(lines, "broken: "+strings.Join(r.Broken, ", "))
	}
	return lines
}

// ReviewStats sums up reviews.
type ReviewStats struct {
	Reviews int `json:"reviews"`
	Cached  int `json:"cached"`
	Usage
	// Stages counts each stage's verdicts, and Broken the reviews in which each law was found broken.
	Stages map[string]map[string]int `json:"stages"`
	Broken map[string]int            `json:"broken"`
}

// Count adds a review.
func (s *ReviewStats) Count(r *Review) {
	if s.Reviews++; s.Stages == nil {
		s.Stages, s.Broken = map[string]map[string]int{}, map[string]int{}
	}
	if r.Cached {
		s.Cached++
	}
	for _, stage := range r.Stages {
		if s.Add(stage.Usage); s.Stages[stage.Stage] == nil {
			s.Stages[stage.Stage] = map[string]int{}
		}
		s.Stages[stage.Stage][stage.Verdict]++
	}
	for _, law := range r.Broken {
		s.Broken[law]++
	}
}

// Lines words the sums.
func (s *ReviewStats) Lines() []string {
	counts := func(of map[string]int) string {
		withCount := func(name string) string { return fmt.Sprintf("%s %d", name, of[name]) }
		return strings.Join(slice.Map(slices.Sorted(maps.Keys(of)), withCount), ", ")
	}
	lines := []string{fmt.Sprintf("%d, of them %d from the cache; calls to the reviewer: %d", s.Reviews, s.Cached, s.Calls)}
	for _, stage := range slices.Sorted(maps.Keys(s.Stages)) {
		lines = append(lines, stage+": "+counts(s.Stages[stage]))
	}
	if len(s.Broken) > 0 {
		lines = append(lines, "broken: "+counts(s.Broken))
	}
	return append(lines, "in all: "+s.Words())
}

// reviewStats returns nil if no call was reviewed.
func (l *Ledger) reviewStats(where string, args []any) (stats *ReviewStats, err error) {
	const query = `SELECT details ->> 'review' AS review FROM entries WHERE details != '' AND review IS NOT NULL AND `
	err = l.query(query+where, args, func(r row) error {
		var text string
		var review Review
		if err := r.Scan(&text); err != nil {
			return err
		}
		stats = cmp.Or(stats, &ReviewStats{})
		err := json.Unmarshal([]byte(text), &review)
		stats.Count(&review)
		return err
	})
	return stats, err
}
