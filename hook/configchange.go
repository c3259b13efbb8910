package hook

import (
	"cmp"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/judge"
	"guard/hook/internal/settings"
	"guard/internal/host"
)

// settingsChanged answers Claude Code's ConfigChange event. The file is already written, but a denial
// keeps the running session from loading it, so the hook stays alive.
func (r *run) settingsChanged(request *host.Request, user account.Account) reply {
	project := cmp.Or(request.Start, request.Call.Dir)
	lapse := settings.Lapse(settings.Site{Host: request.Host, Account: user, Project: project}, request.Changed)
	if lapse == "" {
		return replyTo(request, capability.Decision{})
	}
	change := capability.Effect{Step: "the change to " + user.Short(request.Changed), Target: capability.Target{Path: request.Changed}}
	finding := capability.RuleByID(capability.RuleSelfHooksOff).Finding(&change, lapse)
	j := judge.Judgement{Project: project, Decision: capability.Decision{Verdict: finding.Verdict, Findings: []capability.Finding{finding}}}
	records, err := openRecorder(user.Database())
	if err != nil {
		return replyTo(request, j.Decision)
	}
	request.Call.Tool, request.Call.Paths = request.Event, []string{request.Changed}
	return r.conclude(records, user, &j)
}
