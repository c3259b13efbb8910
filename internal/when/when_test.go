package when

import (
	"testing"
	"time"
)

func TestTime(t *testing.T) {
	now := time.Date(2026, 3, 10, 12, 0, 0, 0, time.FixedZone("", 3600))
	for text, want := range map[string]string{
		"90m":                      "2026-03-10T10:30:00+01:00",
		"1.5d":                     "2026-03-09T00:00:00+01:00",
		"1w":                       "2026-03-03T12:00:00+01:00",
		"2 days ago":               "2026-03-08T12:00:00+01:00",
		"1y":                       "2025-03-10T12:00:00+01:00",
		"2026-01-31T14:05:06+0200": "2026-01-31T14:05:06+02:00",
		"now":                      "2026-03-10T12:00:00+01:00",
		"Yesterday":                "2026-03-09T00:00:00+01:00",
		"2026-01-31":               "2026-01-31T00:00:00+01:00",
		"2026-01-31 14:05":         "2026-01-31T14:05:00+01:00",
		"2026-01-31T14:05:06Z":     "2026-01-31T14:05:06Z",
	} {
		if got, err := Time(text, now); err != nil || got.Format(time.RFC3339) != want {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "30", "3M", "days", "-1d", "-2h", "NaNd", "-Infd", "999999999w", "2026-02-30", "soon"} {
		if got, err := Time(text, now); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
