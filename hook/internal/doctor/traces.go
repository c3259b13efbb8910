package doctor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"guard/hook/internal/settings"
	"guard/internal/limit"
	"guard/ledger"
)

// unseenWork tells of work that the host did after guard last heard from it, or returns "".
func unseenWork(site settings.Site, entries []settings.Installed) string {
	traces, folder := site.Host.Traces, site.Folder()
	pattern, inHome := strings.CutPrefix(traces.Files, "~/")
	if inHome {
		folder = site.Home
	}
	since := lastHeard(site, entries)
	files, _ := doublestar.Glob(os.DirFS(folder), pattern, doublestar.WithFilesOnly()) // Without them there is no sign.
	for _, name := range files {
		file := filepath.Join(folder, name)
		written := site.Disk.Modified(file)
		if !written.After(since) {
			continue
		}
		if traces.Call == "" && written.Sub(since) > limit.TraceGrace {
			return site.Short(file) + " is newer than guard's last call from this host. " +
				"If the agent has used tools since, they went unjudged. " + unseenAdvice
		}
		// Only a whole agent session counts, since one may end in calls that no hook gets.
		text, _ := site.Disk.Text(file, limit.TraceBytes)
		if traces.Call != "" && strings.Contains(text, traces.Call) && began(text).After(since) {
			return site.Short(file) + " holds tool calls that guard never got. " + unseenAdvice
		}
	}
	return ""
}

const unseenAdvice = "Restart the agent, and look for a flag or a variable that switches its hooks off."

// lastHeard is the time of the host's last call, or of its connection if that is later.
func lastHeard(site settings.Site, entries []settings.Installed) time.Time {
	times := []time.Time{time.Now().Add(-limit.TraceAge)}
	for _, e := range entries {
		times = append(times, site.Disk.Modified(e.Layer.Path))
	}
	// A fault in the database has a checkup of its own.
	if l, err := ledger.OpenReadOnly(site.Database()); err == nil {
		defer l.Close()
		last, _ := l.Entries(ledger.Filter{Host: site.Host.ID, Since: times[0], Limit: 1})
		for i := range last {
			times = append(times, last[i].Time)
		}
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

func began(transcript string) time.Time {
	for line := range strings.Lines(transcript) {
		if stamp := gjson.Get(line, "timestamp"); stamp.Type == gjson.Number {
			return time.UnixMilli(stamp.Int())
		} else if stamp.Exists() {
			return stamp.Time()
		}
	}
	return time.Time{}
}
