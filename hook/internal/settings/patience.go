package settings

import (
	"cmp"
	"time"

	"guard/internal/limit"
)

// Patience returns how long the host waits for a hook whose command has this --timeout, or 0 for none.
// A session may still run an entry that has since been replaced, so the files can only shorten the time.
func Patience(site Site, told time.Duration) time.Duration {
	wait := cmp.Or(told, limit.ShortEntry)
	entries, _ := Examine(site)
	for _, e := range entries {
		if e.Command.Timeout == told {
			wait = min(wait, e.Wait)
		}
	}
	return wait
}
