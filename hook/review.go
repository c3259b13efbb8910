package hook

import (
	"slices"
	"strings"
	"time"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/entry"
	"guard/hook/internal/settings"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/redact"
	"guard/internal/slice"
	"guard/internal/visible"
)

// makeRoom moves the deadline for a review, and returns the time that the review may take.
// Some hosts run the call when a hook outlasts its entry's timeout, so nothing moves it past that.
func (r *run) makeRoom(user account.Account, project string, wanted time.Duration) time.Duration {
	site := settings.Site{Host: r.request.Load().Host, Account: user, Project: fspath.Native(project)}
	own := entry.ParseTimeout(r.args)
	left := settings.Patience(site, own) - time.Since(r.began)
	room := max(0, min(wanted, left-limit.AfterReview))
	if !r.watchdog.Stop() {
		select {} // The watchdog is answering.
	}
	r.watchdog.Reset(min(room+limit.Deadline, left-2*limit.RecordOverdue))
	return room
}

// warningLines words the breaches of laws that stop nothing.
func warningLines(warnings []capability.Finding) (lines []string) {
	for _, f := range warnings[:min(len(warnings), limit.ShownFindings)] {
		lines = slices.Concat(lines, []string{"guard: warning: " + tagged(f)}, evidence(f))
	}
	if len(warnings) > limit.ShownFindings {
		var others []string
		for _, f := range warnings[limit.ShownFindings:] {
			others = append(others, f.Target+" ["+f.Rule+"]")
		}
		lines = append(lines, "Also: "+printable(strings.Join(others, ", ")))
	}
	return lines
}

func evidence(f capability.Finding) []string {
	return slice.Map(f.Evidence, func(line string) string { return visible.Line(redact.Clip(line, limit.CallBytes)) })
}
