// Package judge takes a call to its verdict: it joins classify, selfguard, the policy and the grants.
package judge

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/account"
	"guard/hook/internal/mask"
	"guard/internal/fspath"
	"guard/internal/hint"
	"guard/internal/limit"
	"guard/internal/saves"
)

// Judge holds what all the calls of one user have in common. It is safe for concurrent use.
type Judge struct {
	User account.Account
	// Draft, if not empty, is read in place of the user's policy file.
	Draft    string
	policies sync.Map // by scope
}

// Input is one call with what is known of its agent session.
type Input struct {
	Call classify.Call
	// Start is the directory where the agent session began.
	Start string
	Facts capability.Facts
	// Lasting holds what all agent sessions have left about files and resources. It may be nil.
	Lasting capability.Facts
	// Time is that of a call from the past, by which facts age.
	Time       time.Time
	Grants     Grants
	BlindInput bool
	// Saves is set for a call that may really run. For any other, what could be saved is taken to be.
	Saves bool
	// MakeRoom returns the time that a review may take. Without it, no call is reviewed.
	MakeRoom func(user account.Account, project string, wanted time.Duration) time.Duration
	// Began is when guard's time for this call started to run.
	Began time.Time
	// HeadStart, if not nil, was begun on this call.
	HeadStart *HeadStart
}

// Judgement is all that guard works out about a call.
type Judgement struct {
	capability.Decision
	classify.Result
	// opening holds the facts to store whatever the verdict.
	opening                         []capability.Fact
	Project, Repository, PolicyHash string
	Keeping
	Reviewing
	policy capability.Policy
	// described is set by a head start.
	described string
}

// Judge is the one way from a call to a verdict, for the hook, check and replay alike. Any failure is a denial.
func (judge *Judge) Judge(in Input) (j Judgement) {
	defer OnPanic(func(crash error) { j.Decision = Failure(crash) })
	if in.Lasting != nil {
		in.Facts = joinedFacts{own: in.Facts, lasting: in.Lasting, disk: judge.User.Until(in.deadline()).Disk, now: in.Began}
	}
	r := in.HeadStart.finish(in.Facts, &j)
	if r == nil {
		r = judge.read(in, &j)
	}
	if r.err == nil {
		r.err = j.decide(in, r)
	}
	if r.err != nil {
		j.Decision = Failure(r.err)
	}
	return j
}

func (in *Input) deadline() time.Time { return in.Began.Add(limit.Looking) }

// reading is what the first half of judging hands to the second.
type reading struct {
	user      account.Account
	session   *classify.Session
	policies  *policies
	situation capability.Situation
	own       []capability.Finding
	err       error
}

// read works out what the call would do, and under which policies. It changes nothing, so it can be done again.
func (judge *Judge) read(in Input, j *Judgement) *reading {
	user := judge.User.Until(in.deadline())
	session := classify.Open(classify.Setting{
		Home: user.Home, Getenv: user.Getenv, Start: in.Start, Facts: in.Facts, Now: in.Time, Deadline: in.deadline(),
	})
	j.opening, j.Project, j.Repository = session.Opening(), session.Project(), session.Repository()
	policies := judge.policiesFor(user, j.Project, in.Call.Dir)
	r := &reading{user: user, session: session, policies: policies, situation: capability.Situation{
		Facts: in.Facts, Remotes: session.Remotes, SSHHosts: session.SSHHosts, BlindInput: in.BlindInput,
		Workspace: workspace(user, j.Project), Call: func() string { return Describe(&in.Call) },
	}}
	situation := &r.situation
	if situation.Policy = *policies.merged(policies.here, nil); policies.err != nil {
		return &reading{err: policies.err}
	}
	j.policy, j.PolicyHash = situation.Policy, situation.Policy.Hash()
	session.Secret = policies.secrets(&situation.Policy, &situation.Workspace)
	j.Store = saves.Store{Dir: user.Saves(), Undo: situation.Policy.Undo()}
	session.Saves = user.Disk.Resolve(fspath.From(user.Saves()))
	// What is a change depends on what is production, and the folders that a call reaches may list more.
	for known, again := &situation.Policy, true; again; {
		if known.ListsProduction() {
			session.Production = known.Production
		}
		if j.Result, r.err = session.Classify(in.Call); r.err != nil {
			return r
		}
		if situation.Local, known = policies.byEffect(j.Effects); policies.err != nil {
			return &reading{err: policies.err}
		}
		again, j.PolicyHash = known.ListsProduction() && known.Hash() != j.PolicyHash, known.Hash()
	}
	overwrites := mask.NewFinder(session, in.Call.Dir).Overwrites(&in.Call, j.Effects, in.Facts, situation.Workspace.Read)
	r.own = append(ownFindings(policies, situation.Policy.Reviewer(), j.Effects, in.Call.Dir), overwrites...)
	return r
}

// decide uses up grants, has the call reviewed and saves what it would destroy, so it is done only once.
func (j *Judgement) decide(in Input, r *reading) (err error) {
	j.Decision, err = in.Grants.decide(j.Repository, &j.policy, func(grants []capability.Grant) capability.Decision {
		r.situation.Grants = grants
		decide := func() capability.Decision { return capability.Decide(j.Effects, r.own, r.situation) }
		if err := j.review(&in, r.policies, &r.situation, r.session, decide); err != nil {
			failure := Failure(err)
			failure.IfStopped = decide().IfStopped
			return failure
		}
		return j.decideAndSave(in, r.user, decide)
	})
	return err
}

// Opening returns the facts that hold whatever becomes of the call.
func (j *Judgement) Opening() []capability.Fact { return slices.Clip(j.opening) }

// IfItRuns returns the facts that hold once the call has run.
func (j *Judgement) IfItRuns() []capability.Fact { return slices.Concat(j.Facts, j.IfRun) }

// Describe gives the judged call as [Describe] does.
func (j *Judgement) Describe(call *classify.Call) string {
	if j.described == "" {
		j.described = Describe(call)
	}
	return j.described
}

// Told returns the verdict for the host, which is what the policy's on_ask makes of an ask.
func (j *Judgement) Told() capability.Verdict { return j.policy.Deliver(&j.Decision) }

// OnPanic hands a panic to then, as an error. It must be deferred directly.
func OnPanic(then func(crash error)) {
	if cause := recover(); cause != nil {
		then(fmt.Errorf("it crashed (%v), which is a bug in guard", cause))
	}
}

// Failure is the decision on a call that guard could not judge.
func Failure(err error) capability.Decision {
	return capability.Decision{Verdict: capability.Deny, Findings: []capability.Finding{{
		Rule: capability.RuleError, Verdict: capability.Deny, Message: hint.Sentence("this call could not be judged: " + err.Error()),
	}}}
}

// Failed reports whether the decision is a [Failure].
func Failed(d capability.Decision) bool {
	return len(d.Findings) > 0 && d.Findings[0].Rule == capability.RuleError
}
