package hook

import (
	"cmp"

	"guard/capability"
	"guard/hook/internal/host"
	"guard/hook/internal/install"
	"guard/hook/internal/settings"
	"guard/internal/home"
)

// settingsChanged answers Claude Code's ConfigChange event. The file is already written, but a denial
// keeps the running session from loading it, so the hook stays alive.
func (r *run) settingsChanged(request *host.Request, pinned home.Folders) reply {
	m, err := findMachine(pinned)
	if err != nil {
		return r.fail(err)
	}
	claude, err := install.Lookup(install.Claude)
	if err != nil {
		return r.fail(err)
	}
	project := cmp.Or(request.Start, request.Call.Dir)
	lapse := settings.Lapse(install.Site{Host: claude, Machine: m.layout(), Project: project}, request.Changed)
	if lapse == "" {
		return replyTo(request, capability.Decision{}, "")
	}
	change := capability.Effect{Step: "the change to " + m.layout().Short(request.Changed), Target: capability.Target{Path: request.Changed}}
	finding := capability.RuleByID(capability.RuleSelfHooksOff).Finding(&change, lapse)
	j := judgement{project: project, Decision: capability.Decision{Verdict: finding.Verdict, Findings: []capability.Finding{finding}}}
	book, err := openBook(m.folders.Database())
	if err != nil {
		return replyTo(request, j.Decision, "")
	}
	request.Call.Tool, request.Call.Paths = request.Event, []string{request.Changed}
	return r.conclude(book, &j)
}
