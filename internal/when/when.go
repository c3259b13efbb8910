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

// Duration reads what [time.ParseDuration] does, and a number with a longer unit, such as "30d" or "2 weeks".
func Duration(text string) (time.Duration, error) {
	if d, err := time.ParseDuration(text); err == nil && d >= 0 {
		return d, nil
	}
	name := strings.TrimLeft(text, "0123456789.")
	count, err := strconv.ParseFloat(strings.TrimSuffix(text, name), 64)
	size := float64(unit(strings.ToLower(strings.TrimSpace(name))))
	if err != nil || size == 0 || count*size >= math.MaxInt64 {
		return 0, fmt.Errorf("%q is not a duration such as 45m, 8h, 30d or 2w", text)
	}
	return time.Duration(count * size), nil
}

// unit leaves out "m", since "3M" may mean months or minutes.
func unit(name string) time.Duration {
	switch strings.TrimSuffix(name, "s") {
	case "sec", "second":
		return time.Second
	case "min", "minute":
		return time.Minute
	case "h", "hr", "hour":
		return time.Hour
	case "d", "day":
		return day
	case "w", "week":
		return 7 * day
	case "mo", "month":
		return 30 * day
	case "y", "year":
		return 365 * day
	}
	return 0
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
	if d, err := Duration(strings.TrimSuffix(text, " ago")); err == nil {
		return now.Add(-d), nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time such as 2h, 30d, yesterday, 2026-01-31 or '2026-01-31 14:00'", text)
}
