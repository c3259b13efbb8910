package hook

import (
	"fmt"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/judge"
	"guard/internal/hint"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/redact"
	"guard/internal/visible"
)

// ruling is a decision on its way to the host.
type ruling struct {
	capability.Decision
	delivered capability.Verdict
	// id is empty if the call could not be recorded.
	id string
	// remembers is set if an approval would last for the agent session.
	remembers bool
	// note is one more line for an ask.
	note string
	// warnings are the breaches of laws that stop nothing.
	warnings []capability.Finding
}

func (r ruling) reply(request *host.Request) reply {
	var reason string
	if r.delivered != capability.Allow {
		reason = r.explain(r.delivered == capability.Ask && !request.Unattended)
	}
	return reply{Answer: request.Answer(r.delivered, reason), reason: reason}
}

// explain words a stop, for the person at the host's prompt or else for the model.
func (r ruling) explain(toPerson bool) string {
	d := r.Decision
	d.Findings = judge.Standing(d.Findings)
	first := d.Findings[0]
	lines := append([]string{"guard: " + tagged(first)}, evidence(first)...)
	if len(first.Trail) > 0 {
		lines = append(lines, "Via: "+printable(strings.Join(first.Trail, " → ")))
	}
	if first.Policy != "" {
		lines = append(lines, "Policy: "+visible.Line(first.Policy))
	}
	if unnamed := unnamedCalls(first); len(unnamed) > 0 {
		lines = append(lines, "Earlier calls: "+printable(strings.Join(unnamed, ", ")))
	}
	if first.Safer != "" {
		lines = append(lines, "Safer: "+printable(first.Safer))
	}
	lines = slices.Concat(lines, summarize(d.Findings[1:]), warningLines(r.warnings))
	if r.note != "" {
		lines = append(lines, r.note)
	}
	if covered := r.covered(); covered != "" {
		lines = append(lines, "Approving also covers, for the rest of this agent session: "+covered+".")
	} else if toPerson {
		lines = append(lines, "Approving covers this call only.")
	}
	return strings.Join(append(lines, closing(d, r.id, toPerson)), "\n")
}

// covered words what an approval would cover beyond the call itself.
func (r ruling) covered() string {
	approval, ok := capability.Approval(r.Findings)
	remembered := r.remembers && r.id != ""
	if !ok || !remembered || r.Verdict != capability.Ask {
		return ""
	}
	return printable(approval.Covers())
}

func tagged(f capability.Finding) string {
	return printable(f.Message) + " [" + visible.Line(f.Rule) + "]"
}

// unnamedCalls returns the earlier calls of a chain that the finding's message does not name.
func unnamedCalls(f capability.Finding) []string {
	return slices.DeleteFunc(slices.Clone(f.Chain), func(id string) bool { return strings.Contains(f.Message, id) })
}

func summarize(others []capability.Finding) []string {
	var lines []string
	for i, f := range others {
		if i == limit.ShownFindings-1 {
			return append(lines, fmt.Sprintf("And %d more.", len(others)-i))
		}
		lines = append(append(lines, "Also: "+tagged(f)), evidence(f)...)
	}
	return lines
}

// closing offers the feedback command only where it would work.
func closing(d capability.Decision, id string, toPerson bool) string {
	liftable := id != "" && !slices.ContainsFunc(d.Findings, func(f capability.Finding) bool { return !f.Liftable() })
	switch {
	case toPerson && liftable:
		return "Approve only if you intend this. To stop being asked, run in your own terminal: guard feedback " + id + " legit"
	case toPerson:
		return "Approve only if you intend this."
	case liftable:
		return "Do not try another route. If this is intended, the user can run: guard feedback " + id + " legit"
	case id != "":
		return "Do not try another route. Tell the user, and give them this ID: " + id
	}
	return "Do not try another route. Tell the user."
}

func unrecorded(what string, err error) string {
	return "guard: warning: " + what + " was not recorded: " + printable(hint.Sentence(err.Error())) + "\n"
}

// printable makes text from a call fit for one line of an answer.
func printable(text string) string { return visible.Line(redact.Brief(text)) }
