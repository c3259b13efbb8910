package hook

import (
	"fmt"
	"os"
	"time"

	"guard/capability"
	"guard/classify"
	"guard/internal/limit"
)

// scene is one call with what is known of its agent session.
type scene struct {
	call classify.Call
	// start is the directory where the agent session began.
	start      string
	facts      capability.Facts
	grants     grantSource
	blindInput bool
	// began is when guard's time for this call started to run.
	began time.Time
}

// judgement is all that guard works out about a call.
type judgement struct {
	capability.Decision
	classify.Result
	// opening holds the facts to store whatever the verdict.
	opening             []capability.Fact
	project, repository string
	policyHash          string
}

// judge is the one way from a call to a verdict, for the hook, check and replay alike.
// After an error the call must be denied.
func (m *machine) judge(s scene) (j judgement, err error) {
	defer catchPanic(&err)
	session := classify.Open(classify.Setting{
		Home: m.home, Getenv: os.Getenv, Start: s.start, Facts: s.facts, Deadline: s.began.Add(limit.Looking),
	})
	j.opening, j.project, j.repository = session.Opening(), session.Project(), session.Repository()
	situation := capability.Situation{
		Facts: s.facts, Remotes: session.Remotes, SSHHosts: session.SSHHosts, BlindInput: s.blindInput,
		Workspace: m.workspace(j.project, s.began.Add(limit.Looking)),
	}
	if situation.Policy, err = m.policy(j.project); err != nil {
		return j, err
	}
	j.policyHash = situation.Policy.Hash()
	session.Secret = func(path string) bool { return situation.Policy.Secret(path, &situation.Workspace) }
	if j.Result, err = session.Classify(s.call); err != nil {
		return j, err
	}
	own := m.ownFindings(j.Effects, j.project, s.call.Dir)
	j.Decision, err = s.grants.decide(j.repository, func(grants []capability.Grant) capability.Decision {
		situation.Grants = grants
		return capability.Decide(j.Effects, own, situation)
	})
	return j, err
}

// factsAfter returns what the session knows once the host has been told a verdict.
func (j *judgement) factsAfter(delivered capability.Verdict) []capability.Fact {
	if delivered == capability.Deny {
		return j.opening
	}
	return append(j.opening[:len(j.opening):len(j.opening)], j.Facts...)
}

// catchPanic must be deferred directly.
func catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it crashed (%v), which is a bug in guard", cause)
	}
}

// failure is the decision on a call that guard could not judge.
func failure(err error) capability.Decision {
	return capability.Decision{Verdict: capability.Deny, Findings: []capability.Finding{{
		Rule: capability.RuleError, Verdict: capability.Deny, Message: sentence("this call could not be judged: " + err.Error()),
	}}}
}

func failed(d capability.Decision) bool {
	return len(d.Findings) > 0 && d.Findings[0].Rule == capability.RuleError
}
