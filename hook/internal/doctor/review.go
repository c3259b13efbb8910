package doctor

import (
	"cmp"
	"fmt"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/settings"
	"guard/internal/limit"
	"guard/internal/review"
)

// checkReview has nothing to say without laws or a reviewer. It never starts the reviewer.
func checkReview(user account.Account, project string, laws []string, reviewer *capability.Reviewer) []Checkup {
	c := Checkup{Subject: "Review", State: fmt.Sprintf("laws here: %d", len(laws))}
	switch {
	case reviewer == nil && laws == nil:
		return nil
	case reviewer == nil:
		c.Notes = []string{"no reviewer is named, so the laws do nothing; name one under [review] in " + user.Short(user.Policy())}
		return []Checkup{c}
	}
	panel := review.Panel{Reviewer: *reviewer, Home: user.Home, Project: project}
	program, err := panel.Program()
	c.State += fmt.Sprintf("; reviewer: %s (%s), within %v", panel.Name(), user.Short(program), reviewer.Timeout)
	if err != nil {
		c = c.with("the reviewer "+err.Error()+", so every change that a law covers is denied",
			"Install it outside the project, or mend [review] in "+user.Short(reviewer.File)+".")
	}
	if user.IsHome(project) {
		project = ""
	}
	for _, site := range settings.Sites(user, project) {
		entries, _ := settings.Examine(site)
		for _, e := range entries {
			room := min(e.Wait, cmp.Or(e.Command.Timeout, limit.ShortEntry)) - limit.AfterReview
			if room < reviewer.Timeout {
				const problem = "the entry in %s leaves too little room for review: %v, and the reviewer's timeout is %v"
				repair := e.Layer.Reconnect()
				if e.Wait == site.Host.LongestWait {
					repair = "The host waits no longer. Lower timeout under [review] in " + user.Short(reviewer.File) + "."
				}
				c = c.with(fmt.Sprintf(problem, user.Short(e.Layer.Path), max(room, 0), reviewer.Timeout), repair)
			}
		}
	}
	return []Checkup{c}
}
