// Package when reads times and durations as people type them.
package when

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// Duration reads what [time.ParseDuration] does, and days and weeks such as "30d" and "2w".
func Duration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	for suffix, unit := range map[string]time.Duration{"d": day, "w": 7 * day} {
		number, ok := strings.CutSuffix(text, suffix)
		if count, parseErr := strconv.ParseFloat(number, 64); ok && parseErr == nil && count >= 0 && count*float64(unit) < math.MaxInt64 {
			d, err = time.Duration(count*float64(unit)), nil
		}
	}
	if err != nil || d < 0 {
		return 0, fmt.Errorf("%q is not a duration such as 45m, 8h, 30d or 2w", text)
	}
	return d, nil
}

// Time reads a date, a date and time, "now", "today", "yesterday", or a [Duration] before now.
// A time without a zone is in that of now.
func Time(text string, now time.Time) (time.Time, error) {
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch strings.ToLower(text) {
	case "now":
		return now, nil
	case "today":
		return midnight, nil
	case "yesterday":
		return midnight.AddDate(0, 0, -1), nil
	}
	if d, err := Duration(text); err == nil {
		return now.Add(-d), nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time such as 2h, 30d, yesterday, 2026-01-31 or '2026-01-31 14:00'", text)
}
