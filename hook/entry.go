package hook

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/judge"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/redact"
	"guard/internal/slice"
	"guard/ledger"
)

func newEntry(l *ledger.Ledger, request *host.Request, j *judge.Judgement) *ledger.Entry {
	e := identify(l, request)
	e.Verdict, e.Delivered, e.Error = j.Verdict, request.Delivered(j.Told()), judge.Failed(j.Decision)
	e.ToolUse = cmp.Or(e.ToolUse, request.Moment)
	e.Project, e.Repository, e.Policy = j.Project, j.Repository, j.PolicyHash
	e.Call, e.Findings = j.Describe(&request.Call), redactFindings(j.Findings)
	if e.Review = j.Review; j.Save != nil {
		e.Saved = len(j.Save.Lost())
	}
	e.Skimmed, e.Unread = targetsOf(j.Effects, capability.CodeSkimmed), targetsOf(j.Effects, capability.CodeUnread)
	return e
}

// targetsOf names the first targets of one kind of effect.
func targetsOf(effects []capability.Effect, kind capability.Capability) (names []string) {
	for i := range effects {
		if effects[i].Capability != kind {
			continue
		}
		if len(names) == limit.NamedTargets {
			return append(names, "and more")
		}
		if name := redact.Brief(effects[i].Target.Name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// identify begins an entry with what tells its call from others.
func identify(l *ledger.Ledger, request *host.Request) *ledger.Entry {
	call := &request.Call
	e := &ledger.Entry{
		Session: sessionKey(request), Tool: redact.Clip(call.Tool, limit.NameBytes),
		ToolUse: redact.Clip(request.CallID, limit.NameBytes), Dir: redact.Clip(call.Dir, limit.CallBytes),
		Fingerprint: l.Fingerprint(identity(call)...),
	}
	if request.Host != nil {
		e.Host = request.Host.ID
	}
	return e
}

// sessionKey keeps apart the sessions of different hosts. Calls without an ID share no facts.
func sessionKey(request *host.Request) string {
	if request.Session == "" {
		return ""
	}
	return redact.Clip(request.Session, limit.NameBytes) + "@" + request.Host.ID
}

// identity lists what makes two calls the same one, whatever description or timeout came with them.
// Stored grants depend on every part, the number of the kind included.
func identity(call *classify.Call) []string {
	parts := []string{strconv.Itoa(int(call.Kind)), call.Text, call.Glob}
	parts = append(append(parts, call.Paths...), call.URLs...)
	for _, edit := range call.Edits {
		parts = append(parts, edit.Old, edit.New)
	}
	if call.Kind == classify.MCP || call.Kind == classify.Inert {
		arguments, _ := json.Marshal(call.Arguments) // They were decoded from JSON.
		parts = append(parts, call.Tool, string(arguments))
	}
	return parts
}

func redactFindings(findings []capability.Finding) []capability.Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		f := &findings[i]
		f.Message, f.Target, f.Destination = redact.Brief(f.Message), redact.Brief(f.Target), redact.Brief(f.Destination)
		f.Trail, f.Sources, f.Covers = redactEach(f.Trail), redactEach(f.Sources), redact.Brief(f.Covers)
	}
	return findings
}

func redactEach(texts []string) []string { return slice.Map(texts, redact.Brief) }
